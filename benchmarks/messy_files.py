"""Read each file of a folder with no setting, and compare its shape with the folder's `expected.tsv`.

python benchmarks/messy_files.py FOLDER [-v]
"""

import argparse
import csv
import sys
from pathlib import Path

from foldlab.datafiles.readers import reader_for
from foldlab.messages import UserError

MEASURES = ("rows", "columns", "numeric_columns", "all_missing_columns", "missing_cells")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("-v", "--verbose", action="store_true", help="also print what was detected")
    arguments = parser.parse_args()
    with (arguments.folder / "expected.tsv").open(encoding="utf-8", newline="") as file:
        cases = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    right = 0
    for case in cases:
        path = arguments.folder / case["file"]
        try:
            reading = reader_for(path).read(path, {}, None)
        except UserError as error:
            print(f"REFUSED {path.name}: {error}")
            continue
        columns = reading.table.columns
        filled = [column for column in columns if not column.missing.all()]
        shape = (
            len(reading.table),
            len(columns),
            sum(column.is_numeric for column in filled),
            len(columns) - len(filled),
            sum(int(column.missing.sum()) for column in columns),
        )
        expected = tuple(int(case[measure]) for measure in MEASURES)
        right += shape == expected
        print(
            f"ok      {path.name}" if shape == expected else f"WRONG   {path.name}: {shape}, not {expected}"
        )
        if arguments.verbose:
            print("       ", dict(reading.detected), *(notice.message for notice in reading.notices))
    print(f"{right} of {len(cases)} files have the expected shape.")
    return right < len(cases)


if __name__ == "__main__":
    sys.exit(main())
