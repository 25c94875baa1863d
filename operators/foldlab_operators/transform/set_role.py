"""Set Role."""

from dataclasses import replace

from foldlab.catalog import ColumnName, Context, PairList, RoleName, Trait, UserError, Values
from foldlab_operators import _
from foldlab_operators.common.ports import INPUT, OUTPUT, table_operator
from foldlab_operators.common.versions import AFTER_5

ROLE = RoleName(
    "target_role",
    "regular",
    choices=("regular", "label", "id", "weight", "prediction", "cluster", "batch"),
    open=True,
    synonyms={"attribute": "regular", "Label": "label"},
    help=_("The label is what a model predicts. Only regular columns are learned from."),
)
MORE_ROLES = PairList(
    "set_additional_roles",
    first=ColumnName("attribute_name"),
    second=ROLE,
    help=_("Further columns, each with its role."),
)
ATTRIBUTE_NAME = ColumnName("attribute_name", help=_("The column that gets the role."))
NAME = ColumnName("name", advanced=True, help=_("What early RapidMiner 5 files call attribute name."))


@table_operator(
    "set_role",
    "Set Role",
    "Data Transformation/Name and Role Modification",
    icon="tag",
    help=_(
        "Marks a column as the label, an id or a weight.\n\n"
        "One column holds a role at a time: its previous holder becomes regular."
    ),
    keywords=_("label target class"),
    parameters=[ATTRIBUTE_NAME, replace(ROLE, initial="label"), MORE_ROLES, NAME],
    traits=Trait.ARRANGES | Trait.BATCHED,
)
def set_role(context: Context) -> Values:
    name = context.get(ATTRIBUTE_NAME) or context.get(NAME)
    return _assign(context, [(name, context[ROLE])] if name else [])


def _assign(context: Context, roles: list[tuple[str, str]]) -> Values:
    table = context.input(INPUT)
    roles = [*roles, *context[MORE_ROLES]]
    if not roles:
        raise UserError(_('No column is chosen; pick one in "attribute name".'), "bad-parameter")
    for name, role in roles:
        if role == "regular" and name in table.roles and context.since(AFTER_5):
            table = table.having(sorted(table.columns, key=lambda column: column.name == name))
        table = table.assigning(name, role)
    return {OUTPUT.id: table}


@set_role.spelled("blending:set_role", keys={"set_additional_roles": "set_roles"}, parameters=[MORE_ROLES])
def set_roles(context: Context) -> Values:
    return _assign(context, [])
