"""Renaming columns and exchanging their roles."""

from collections.abc import Iterable
from dataclasses import replace

from foldlab.catalog import ColumnName, Context, Fixed, PairList, Text, Trait, UserError, Values
from foldlab.values import ExampleSet
from foldlab_operators import _
from foldlab_operators.common.patterns import Pattern
from foldlab_operators.common.ports import INPUT, OUTPUT, table_operator
from foldlab_operators.common.selector import SELECTOR, chosen

PATH = "Data Transformation/Name and Role Modification"
REPLACEMENT = Text("replace_by", "", help=_("$1 stands for what the first pair of parentheses matched."))


def _renamed(table: ExampleSet, pairs: Iterable[tuple[str, str]]) -> Values:
    """A pair names a column as the input has it, or else as an earlier pair has renamed it."""
    names: dict[str, str] = {}
    for old, new in pairs:
        if old not in table or old in names:
            old = next((first for first, current in names.items() if current == old), old)
        if not new:
            message = _('The column "{name}" would have no name; give it one.', name=old)
            raise UserError(message, "bad-parameter")
        names[table[old].name] = new
    return {OUTPUT.id: table.renamed(names)}


OLD_NAME = ColumnName("old_name", required=True, help=_("The column to rename."))
NEW_NAME = Text("new_name", required=True, help=_("Its new name."))
RENAME_ADDITIONAL_ATTRIBUTES = PairList(
    "rename_additional_attributes",
    first=ColumnName("old_name"),
    second=Text("new_name"),
    help=_("Further columns, each with its new name."),
)


@table_operator(
    "rename",
    "Rename",
    PATH,
    icon="pencil",
    help=_("Gives columns new names. They keep their roles."),
    keywords=_("column name"),
    parameters=[OLD_NAME, NEW_NAME, RENAME_ADDITIONAL_ATTRIBUTES],
    traits=Trait.ROW_BY_ROW,
)
def rename(context: Context) -> Values:
    pairs = [(context[OLD_NAME], context[NEW_NAME]), *context[RENAME_ADDITIONAL_ATTRIBUTES]]
    return _renamed(context.input(INPUT), pairs)


RENAME_ATTRIBUTES = replace(
    RENAME_ADDITIONAL_ATTRIBUTES, id="rename attributes", help=_("The columns, each with its new name.")
)


@rename.spelled(
    "blending:rename", parameters=[RENAME_ATTRIBUTES, Fixed("from_attribute"), Fixed("to_attribute")]
)
def newer_rename(context: Context) -> Values:
    return _renamed(context.input(INPUT), context[RENAME_ATTRIBUTES])


REPLACE_WHAT = Text(
    "replace_what",
    r"\W",
    style="pattern",
    required=True,
    help=_("A regular expression for the text to replace."),
)


@table_operator(
    "rename_by_replacing",
    "Rename by Replacing",
    PATH,
    icon="pencil",
    help=_("Replaces whatever matches a regular expression in the names of the chosen columns."),
    keywords=_("column names, regex"),
    parameters=[*SELECTOR, REPLACE_WHAT, REPLACEMENT],
    traits=Trait.ROW_BY_ROW,
)
def rename_by_replacing(context: Context) -> Values:
    table = context.input(INPUT)
    replacer = Pattern(context[REPLACE_WHAT]).replacer(context[REPLACEMENT])
    return _renamed(table, [(column.name, replacer(column.name)) for column in chosen(context, table)])


GENERIC_NAME_STEM = Text("generic_name_stem", "att", help=_("What stands before each number."))


@table_operator(
    "rename_by_generic_names",
    "Rename by Generic Names",
    PATH,
    icon="pencil",
    help=_("Calls the chosen columns att1, att2 and so on."),
    keywords=_("number the columns"),
    parameters=[*SELECTOR, GENERIC_NAME_STEM],
    depends_on={"column order": "It numbers the columns."},
    traits=Trait.ROW_BY_ROW,
)
def rename_by_generic_names(context: Context) -> Values:
    table = context.input(INPUT)
    stem = context[GENERIC_NAME_STEM]
    return _renamed(
        table, [(c.name, f"{stem}{number}") for number, c in enumerate(chosen(context, table), 1)]
    )


FIRST_ATTRIBUTE = ColumnName("first_attribute", required=True, help=_("One of the two columns."))
SECOND_ATTRIBUTE = ColumnName("second_attribute", required=True, help=_("The other column."))


@table_operator(
    "exchange_roles",
    "Exchange Roles",
    PATH,
    icon="arrow-left-right",
    help=_("Gives each of two columns the other's role."),
    keywords=_("swap roles"),
    parameters=[FIRST_ATTRIBUTE, SECOND_ATTRIBUTE],
)
def exchange_roles(context: Context) -> Values:
    table = context.input(INPUT)
    first, second = table[context[FIRST_ATTRIBUTE]].name, table[context[SECOND_ATTRIBUTE]].name
    other = {first: second, second: first}
    return {
        OUTPUT.id: table.having(table.columns, {other.get(n, n): role for n, role in table.roles.items()})
    }
