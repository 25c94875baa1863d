"""Generate Macro: macros computed by expressions."""

from foldlab.catalog import Context, PairList, Text, Values
from foldlab_operators import _
from foldlab_operators.control.ports import through_operator
from foldlab_operators.expressions import evaluate_text

_DEFINITIONS = PairList(
    "function_descriptions",
    first=Text("macro_name"),
    second=Text("functions_expressions", style="expression"),
    help=_("Each macro's name, and the expression that gives its value."),
)


@through_operator(
    "generate_macro",
    "Generate Macro",
    "Utility/Macros",
    icon="square-function",
    help=_(
        "Sets macros to the values of expressions, such as %{k} * 2 + 1.\n\n"
        'A macro that holds text needs quotes: "%{name}". Each expression may use the macros above it.'
    ),
    keywords=_("variable, calculate"),
    parameters=[_DEFINITIONS],
    inert=["use_standard_constants"],
)
def generate_macro(context: Context) -> Values:
    for name, expression in context.entries(_DEFINITIONS):
        context.macros[name] = evaluate_text(expression, context)
    return {}
