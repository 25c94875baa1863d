"""Tables that are typed into the process."""

import csv
import io
import uuid
from dataclasses import replace
from itertools import islice, zip_longest

import numpy as np

from foldlab.catalog import (
    TABLE,
    Boolean,
    Choice,
    Context,
    Integer,
    Operator,
    PairList,
    Port,
    Text,
    Trait,
    UserError,
    Values,
)
from foldlab.values import Column, ExampleSet
from foldlab.values.table import Origin
from foldlab_operators import _
from foldlab_operators.common.columns import check_size, numbered_rows
from foldlab_operators.common.number_texts import DECIMAL_POINT, guessed
from foldlab_operators.expressions import definitions, generated

PATH = "Utility/Data Generation"
_TEXT = ("generator_type", ("comma separated text",))
_FUNCTIONS = ("generator_type", ("attribute functions",))


def _without_columns(rows: int) -> ExampleSet:
    return ExampleSet([], origin=Origin(uuid.uuid4().int, np.arange(rows)))


def _lines(text: str, separator: str) -> list[list[str]]:
    separator = separator.replace("\\t", "\t")
    try:
        reader = csv.reader(
            io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True
        )
        lines = [line for line in reader if len(line) > 1 or "".join(line).strip()]
    except (csv.Error, TypeError, ValueError):
        message = _(
            "The text cannot be read; close its quotes, and use one character as the column separator."
        )
        raise UserError(message, "bad-parameter") from None
    for number, line in enumerate(lines):
        if any(cell.strip() for cell in line[len(lines[0]) :]):
            message = _(
                'Row {row} has more values than there are names; put "quotes" around a value that holds the '
                "separator.",
                row=number,
            )
            raise UserError(message, "bad-parameter")
    return lines


def _typed(context: Context) -> ExampleSet:
    lines = _lines(context[INPUT_CSV_TEXT], context[COLUMN_SEPARATOR])
    if not lines:
        raise UserError(_("The text is empty; type a line of names, then the rows."), "bad-parameter")
    columns = []
    for number, (name, *cells) in enumerate(islice(zip_longest(*lines, fillvalue=""), len(lines[0])), 1):
        name = (name.strip() if context[TRIM_ATTRIBUTE_NAMES] else name) or f"att{number}"
        column = Column.of_texts(
            name, [None if text in ("", "?") else text for text in map(str.strip, cells)]
        )
        columns.append(
            column if context[PARSE_ALL_AS_NOMINAL] else guessed(column, context[DECIMAL_POINT_CHARACTER])
        )
    return ExampleSet(columns)


GENERATOR_TYPE = Choice(
    "generator_type",
    "attribute functions",
    ("comma separated text", "attribute functions"),
    lacking=("numeric series", "date series"),
    synonyms={
        "comma_separated_text": "comma separated text",
        "attribute_functions": "attribute functions",
    },
    initial="comma separated text",
    help=_("Type the rows, or compute them."),
)
INPUT_CSV_TEXT = Text(
    "input_csv_text",
    style="lines",
    required=True,
    when=_TEXT,
    help=_("The names of the columns on the first line, then a line for each row."),
)
COLUMN_SEPARATOR = Text("column_separator", ",", when=_TEXT, help=_("One character; \\t is a tab."))
DECIMAL_POINT_CHARACTER = replace(DECIMAL_POINT, when=_TEXT)
PARSE_ALL_AS_NOMINAL = Boolean(
    "parse_all_as_nominal", when=_TEXT, advanced=True, help=_("Keep numbers as text.")
)
TRIM_ATTRIBUTE_NAMES = Boolean(
    "trim_attribute_names", True, when=_TEXT, advanced=True, help=_("Drop the blanks around the names.")
)
NUMBER_OF_EXAMPLES = Integer("number_of_examples", 100, 1, when=_FUNCTIONS, help=_("How many rows to make."))
FUNCTIONS = replace(definitions("function_descriptions"), when=_FUNCTIONS)
ADD_ID_ATTRIBUTE = Boolean(
    "add_id_attribute", when=_FUNCTIONS, help=_("Keep the column id, which the expressions may use.")
)


@Operator(
    "utility:create_exampleset",
    "Create ExampleSet",
    PATH,
    icon="table",
    help=_("Makes a table from text that you type, such as a slide's scores, or from expressions."),
    keywords=_("type in, enter data, manual table"),
    outputs=[Port("output", TABLE)],
    parameters=[
        GENERATOR_TYPE,
        INPUT_CSV_TEXT,
        COLUMN_SEPARATOR,
        DECIMAL_POINT_CHARACTER,
        PARSE_ALL_AS_NOMINAL,
        TRIM_ATTRIBUTE_NAMES,
        NUMBER_OF_EXAMPLES,
        FUNCTIONS,
        ADD_ID_ATTRIBUTE,
    ],
    inert=[  # these belong to the series, which are reported through generator_type
        "use_stepsize",
        "numeric_series_configuration",
        "date_series_configuration",
        "date_series_configuration (interval)",
        "date_format",
        "time_zone",
    ],
    traits=Trait.READS,
)
def create_example_set(context: Context) -> Values:
    if context[GENERATOR_TYPE] == "comma separated text":
        return {"output": _typed(context)}
    names = dict(context[FUNCTIONS])
    check_size(context[NUMBER_OF_EXAMPLES], len(names) + 1)
    table = generated(
        context, numbered_rows(_without_columns(context[NUMBER_OF_EXAMPLES])), context[FUNCTIONS]
    )
    return {
        "output": table if context[ADD_ID_ATTRIBUTE] else table.having([table[name] for name in names], {})
    }


VALUES = definitions("attribute_values")
SET_ADDITIONAL_ROLES = PairList(
    "set_additional_roles",
    first=Text("name"),
    second=Text("target_role"),
    help=_("Columns, each with its role."),
)


@Operator(
    "generate_data_user_specification",
    "Generate Data by User Specification",
    PATH,
    icon="table",
    help=_("Makes a table of one row, such as a new case to predict. Text goes in double quotes."),
    keywords=_("single row, new case"),
    outputs=[Port("output", TABLE)],
    parameters=[VALUES, SET_ADDITIONAL_ROLES],
    traits=Trait.READS,
)
def generate_data_user_specification(context: Context) -> Values:
    table = generated(context, _without_columns(1), context[VALUES])
    for name, role in context[SET_ADDITIONAL_ROLES]:
        table = table.assigning(name, role)
    return {"output": table}
