"""Read CSV, Read Excel, Read ARFF and Retrieve. `table_files` does the reading."""

from functools import partial
from itertools import chain

from foldlab.catalog import (
    TABLE,
    Boolean,
    Choice,
    ColumnTypes,
    Context,
    File,
    Fixed,
    Integer,
    Operator,
    PairList,
    Parameter,
    Port,
    Purpose,
    Text,
    Trait,
    Values,
    seed_parameters,
)
from foldlab.catalog.readers import SETTLED
from foldlab.values.saved_files import MODEL_SUFFIX, RESULT_SUFFIX, is_saved, read_value
from foldlab_operators import _
from foldlab_operators.common.date_formats import TIME_ZONE
from foldlab_operators.table_files import SUFFIXES, read_table

_FILE_HELP = _("The file to read, as a path from the folder of the process.")
ENCODING = Choice(
    "encoding",
    "SYSTEM",
    choices=("SYSTEM", "UTF-8", "windows-1250", "ISO-8859-2", "windows-1252", "ISO-8859-1", "UTF-16"),
    open=True,
    advanced=True,
    help=_("SYSTEM detects it from the file."),
)
COLUMN_TYPES = ColumnTypes(
    "data_set_meta_data_information",
    help=_("Each column's name, type and role. The import dialog sets them."),
)


def table_parameters() -> list[Parameter]:
    """For a file that declares neither its layout nor its types."""
    return [
        Boolean("first_row_as_names", None, help=_("Whether the table has a header. Detected unless set.")),
        Integer(
            "starting_row",
            purpose=Purpose.PART_OF_FILE,
            minimum=1,
            advanced=True,
            help=_("The line on which the table starts. Detected unless set."),
        ),
        Boolean("use_header_row", None, advanced=True, help=_('The newer name of "first row as names".')),
        Integer(
            "header_row",
            minimum=1,
            advanced=True,
            help=_("The line that holds the names, if it is not the table's first."),
        ),
        PairList(
            "annotations",
            first=Integer("row_number", minimum=0),
            second=Choice("annotation", "Name", choices=("Name", "Comment", "Unit"), open=True),
            advanced=True,
            help=_("Rows that are not data, counted from 0. The one marked Name is the header."),
        ),
        Text("decimal_character", help=_("A point or a comma. Detected if empty.")),
        Text("date_format", advanced=True, help=_("Such as dd/MM/yyyy. Common spellings are detected.")),
        Boolean("read_all_values_as_polynominal", advanced=True, help=_("Read every column as text.")),
        Boolean(
            "read_not_matching_values_as_missings",
            advanced=True,
            help=_("In a column of numbers or dates, read stray values as missing."),
        ),
        Boolean(
            "read_na_as_missing",
            advanced=True,
            help=_("Read NA, N/A, NaN and null as missing among categories too, and not only among numbers."),
        ),
        Boolean(
            "one_basket_per_line",
            None,
            advanced=True,
            help=_("Whether each line lists any number of items, as for FP-Growth. Detected unless set."),
        ),
        COLUMN_TYPES,
        SETTLED,
        TIME_ZONE,
    ]


def _run(context: Context) -> Values:
    operator = context.operators[context.name]
    settings = {parameter.id: context.get(parameter) for parameter in operator.parameters}
    file = operator.parameters_of(File)[0]
    assert operator.read
    path = context.locate(context[file], file.suffixes)
    if file.entry and is_saved(path):
        return {"output": read_value(path)}
    found = operator.read(path, settings, None)
    settled = (context.get(SETTLED) or "").split()
    for notice in found.notices:
        if notice.key not in settled:
            context.warn(notice.message, notice.code, column=notice.column)
    return {"output": found.table}


_reader = partial(Operator, outputs=[Port("output", TABLE)], traits=Trait.READS, run=_run)

read_csv = _reader(
    "read_csv",
    "Read CSV",
    "Import/Data",
    icon="file-text",
    help=_(
        "Reads a table from a text file. Use the import dialog to see it and to choose the label.\n\n"
        "The encoding, separator, decimal mark, header and types are detected unless you set them. "
        "An empty field or ? is missing, and so is NA among numbers."
    ),
    keywords=_("import open load file text tsv"),
    parameters=[
        File("csv_file", required=True, suffixes=SUFFIXES["csv"], help=_FILE_HELP),
        Text(
            "column_separators",
            help=_("One character, \\t for a tab, or a regular expression. Detected if empty."),
        ),
        *table_parameters(),
        Boolean(
            "count_blank_lines",
            True,
            since={"6.0": False},
            advanced=True,
            help=_("Whether blank lines count towards the starting row. In RapidMiner's files they do not."),
        ),
        ENCODING,
        Boolean(
            "use_quotes", True, advanced=True, help=_("A value in quotes may hold separators and line ends.")
        ),
        Text("quotes_character", advanced=True, help=_("Double quotes, unless others are detected.")),
        Text(
            "escape_character",
            advanced=True,
            help=_("Makes the quote or separator after it part of the value."),
        ),
        Text("escape_character_for_quotes", advanced=True, help=_('The older name of "escape character".')),
        Boolean("trim_lines", advanced=True, help=_("Drop the blanks around each line before splitting it.")),
        Boolean(
            "skip_comments",
            advanced=True,
            help=_("Skip the rest of a line from a comment character on, unless it is in quotes."),
        ),
        Text(
            "comment_characters",
            "#",
            advanced=True,
            when=("skip_comments", (True,)),
            help=_("Each of these starts a comment."),
        ),
        Boolean("parse_numbers", True, advanced=True, help=_("If off, columns without a set type are text.")),
        Boolean(
            "grouped_digits",
            None,
            advanced=True,
            help=_("Whether thousands are set apart. Detected unless set."),
        ),
        Text(
            "grouping_character",
            ",",
            advanced=True,
            when=("grouped_digits", (True,)),
            help=_("The character between the thousands."),
        ),
        Text("infinity_representation", advanced=True, help=_("A further word for infinity.")),
    ],
    inert=["multiline_text", "locale"],
    inert_ports=["file"],
    read=partial(read_table, format="csv"),
)


read_excel = _reader(
    "read_excel",
    "Read Excel",
    "Import/Data",
    icon="file-spreadsheet",
    help=_(
        "Reads a table from a sheet of an xlsx, xls or ods workbook.\n\n"
        "Titles above the table, the header and the types are detected unless you set them. "
        "A formula gives the value that was last saved with it."
    ),
    keywords=_("import open load file spreadsheet xlsx xls ods"),
    parameters=[
        File("excel_file", required=True, suffixes=SUFFIXES["excel"], help=_FILE_HELP),
        Choice(
            "sheet_selection",
            "sheet number",
            choices=("sheet number", "sheet name"),
            help=_("Whether the sheet is chosen by its position or by its name."),
        ),
        Integer(
            "sheet_number",
            purpose=Purpose.PART_OF_FILE,
            minimum=1,
            when=("sheet_selection", ("sheet number",)),
            help=_("Unless set, the first sheet that holds a table."),
        ),
        Text(
            "sheet_name",
            purpose=Purpose.PART_OF_FILE,
            when=("sheet_selection", ("sheet name",)),
            help=_("The name on the sheet's tab."),
        ),
        Text(
            "imported_cell_range",
            purpose=Purpose.PART_OF_FILE,
            help=_("Such as A1:F100, or only the first cell. The whole sheet if empty."),
        ),
        *table_parameters(),
    ],
    inert=["encoding", "locale"],
    inert_ports=["file"],
    read=partial(read_table, format="excel"),
)


read_arff = _reader(
    "read_arff",
    "Read ARFF",
    "Import/Data",
    icon="file-text",
    help=_("Reads a table in Weka's ARFF format, with the types and values that its header declares."),
    keywords=_("import open load file weka"),
    parameters=[
        File("data_file", required=True, suffixes=SUFFIXES["arff"], help=_FILE_HELP),
        ENCODING,
        COLUMN_TYPES,
        SETTLED,
        Fixed("decimal_character", "."),
        Fixed("grouped_digits", "false"),
        Fixed("infinity_representation", ""),
        Fixed("sample_ratio", "1.0"),
        Fixed("sample_size", "-1"),
    ],
    inert=["read_not_matching_values_as_missings", "grouping_character", *(p.id for p in seed_parameters())],
    read=partial(read_table, format="arff"),
)


retrieve = _reader(
    "retrieve",
    "Retrieve",
    "Repository Access",
    icon="database",
    help=_(
        "Brings in a sample table, whatever Store saved, a table of RapidMiner's, or a CSV, Excel or ARFF "
        "file.\n\n"
        "The samples are //Samples/data/ followed by Iris, Golf, Wine, Breast Cancer, Digits, Diabetes, "
        "Sonar, Labor-Negotiations, SimpleTrain or SimpleTest. The last two are synthetic stand-ins."
    ),
    keywords=_("sample data set load iris golf wine"),
    parameters=[
        File(
            "repository_entry",
            required=True,
            suffixes=tuple(
                dict.fromkeys(chain(SUFFIXES["stored"], (MODEL_SUFFIX, RESULT_SUFFIX), *SUFFIXES.values()))
            ),
            entry=True,
            help=_("A sample, or a file's path from the process, with or without its ending."),
        ),
        COLUMN_TYPES,
        SETTLED,
    ],
    read=read_table,
)
