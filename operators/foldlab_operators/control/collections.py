"""Making collections, picking from them and averaging them."""

from collections.abc import Iterable, Sequence

from foldlab.catalog import ANY, PERFORMANCE, Boolean, Context, Integer, Operator, Port, UserError, Values
from foldlab.values import Collection, Performance, Value
from foldlab_operators import _, pgettext
from foldlab_operators.validation.common import SCORE_VALUES, publish_scores

FOLDER = "Process Control/Collections"
_UNFOLD = Boolean("unfold", help=_("Open collections inside the collection too."))


def _opened(values: Iterable[Value]) -> tuple[Value, ...]:
    return tuple(Collection(tuple(values)).flattened())


def averaged(performances: Sequence[Performance]) -> Performance:
    return Performance.joined([performance.as_one_round() for performance in performances])


_AVERAGABLE = Port("averagable", PERFORMANCE, grows=True, collections=True)


@Operator(
    "average",
    "Average",
    FOLDER,
    icon="sigma",
    help=_(
        "Combines performances, or collections of them, into one.\n\n"
        "Each counts once, by its score on all its test rows, and the +/- is the deviation between them."
    ),
    keywords=pgettext("keywords", "mean"),
    inputs=[_AVERAGABLE],
    outputs=[Port("average", PERFORMANCE)],
    log_values=SCORE_VALUES,
)
def average(context: Context) -> Values:
    performances = [
        value for value in _opened(context.inputs(_AVERAGABLE).values()) if isinstance(value, Performance)
    ]
    if not performances:
        raise UserError(_("The collection is empty; let the loop run at least once."))
    result = averaged(performances)
    publish_scores(context, result)
    return {"average": result}


_INPUT = Port("input", ANY, grows=True)


@Operator(
    "collect",
    "Collect",
    FOLDER,
    icon="layers",
    help=_("Puts its inputs into one collection."),
    keywords=_("make a collection"),
    inputs=[_INPUT],
    outputs=[Port("collection", collections=True)],
    parameters=[_UNFOLD],
)
def collect(context: Context) -> Values:
    values = context.inputs(_INPUT).values()
    return {"collection": Collection(_opened(values) if context[_UNFOLD] else tuple(values))}


_COLLECTION = Port("collection", ANY, collections=True)
_INDEX = Integer("index", 1, minimum=1, help=_("Counted from 1."))


@Operator(
    "select",
    "Select",
    FOLDER,
    icon="layers",
    help=_("Takes one item out of a collection."),
    keywords=_("item of a collection"),
    inputs=[_COLLECTION],
    outputs=[Port("selected")],
    parameters=[_INDEX, _UNFOLD],
)
def select(context: Context) -> Values:
    value = context.input(_COLLECTION)
    items = value.items if isinstance(value, Collection) and not context[_UNFOLD] else _opened([value])
    if context[_INDEX] > len(items):
        message = _(
            "There is no item {index} in a collection of {count}; lower the index.",
            index=context[_INDEX],
            count=len(items),
        )
        raise _INDEX.refused(message)
    return {"selected": items[context[_INDEX] - 1]}
