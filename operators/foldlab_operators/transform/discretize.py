"""The Discretize operators. They differ only in where they put the edges."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from foldlab.catalog import (
    Boolean,
    Choice,
    Context,
    Integer,
    PairList,
    Real,
    Text,
    Trait,
    Values,
    name_list,
)
from foldlab.stats.radix_sort import stable_order
from foldlab.values import Column, class_label, storable
from foldlab.values.blocks import Cell
from foldlab_operators import _
from foldlab_operators.common.columns import coded
from foldlab_operators.common.ports import INPUT, modelling_operator
from foldlab_operators.common.selector import SELECTOR, chosen_numeric
from foldlab_operators.transform.column_model import ColumnRule, Removal, delivered

PATH = "Data Transformation/Type Conversion/Discretization"
MAX_BINS = 100_000

_ICON = "chart-column"
RANGE_NAME_TYPE = Choice(
    "range_name_type",
    "long",
    ("long", "short", "interval"),
    help=_("Names like range1 [-∞ - 74.500], range1, or [-∞ - 74.5]."),
)
AUTOMATIC_NUMBER_OF_DIGITS = Boolean(
    "automatic_number_of_digits",
    True,
    when=("range_name_type", ("interval",)),
    advanced=True,
    help=_("Write as many decimals as tell the edges apart."),
)
NUMBER_OF_DIGITS = Integer(
    "number_of_digits",
    3,
    -1,
    20,
    when=("automatic_number_of_digits", (False,)),
    help=_("The decimals of the edges in the names."),
)
_NAMING = (RANGE_NAME_TYPE, AUTOMATIC_NUMBER_OF_DIGITS, NUMBER_OF_DIGITS)


@storable("bins")
@dataclass(frozen=True, eq=False)
class Bins:
    """A value on an edge is in the lower bin. One in a bin without a name goes missing."""

    edges: np.ndarray
    names: Sequence[str]

    def __call__(self, column: Column) -> list[Column]:
        bins = self.edges.searchsorted(column.data)
        codes = np.where(column.missing | (bins >= len(self.names)), -1, bins)
        return [coded(column.name, codes, self.names)]

    def summary(self) -> Cell:
        return name_list(self.names)


def _edge_texts(edges: np.ndarray, noise: float) -> list[str]:
    """Three decimals, and none for a whole number; more where that would hide an edge or make two look alike."""
    numbers = np.where(np.abs(edges - edges.round()) < noise, edges.round(), edges).tolist()
    for digits in range(3, 330):
        texts = [f"{number:z.{0 if number.is_integer() else digits}f}" for number in numbers]
        error = 0.99 if digits == 3 else 0.01
        close = all(
            abs(float(t) - number) <= error * abs(number) for t, number in zip(texts, numbers, strict=True)
        )
        if close and len(set(texts)) == len(set(numbers)):
            break
    return texts


def _named(edges: np.ndarray, known: np.ndarray, context: Context) -> Bins:
    style = context[RANGE_NAME_TYPE]
    if style == "interval":
        digits = context[NUMBER_OF_DIGITS]
        if context[AUTOMATIC_NUMBER_OF_DIGITS] or digits < 0:
            distinct = set(edges.tolist())
            digits = next(
                (d for d in range(1, 30) if len({f"{e:z.{d}f}" for e in distinct}) == len(distinct)), 30
            )
        texts = [f"{edge:z.{digits}f}" for edge in edges]
    else:
        texts = _edge_texts(edges, 1e-10 * min(np.abs(known).max(initial=0), 1))
    form = {"long": "range{0} [{1} - {2}]", "short": "range{0}", "interval": "[{1} - {2}]"}[style]
    return Bins(edges, [form.format(n, *ends) for n, ends in enumerate(pairwise(["-∞", *texts, "∞"]), 1)])


def _discretized(context: Context, edges: Callable[[np.ndarray], np.ndarray]) -> Values:
    """`edges` gets a column's finite numbers, if it has any."""
    rules = {}
    for column in chosen_numeric(context):
        known = column.data[np.isfinite(column.data)]
        rules[column.name] = _named(edges(known) if len(known) else known, known, context)
    return delivered(context, rules)


def _cuts(ordered: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """Edges after these numbers of the sorted values, or as many more as keeps equal values together."""
    ends = np.unique(ordered.searchsorted(ordered[counts - 1], "right"))
    ends = ends[ends < len(ordered)]
    return ordered[ends - 1] / 2 + ordered[ends] / 2


_BOUNDED = ("define_boundaries", (True,))
NUMBER_OF_BINS = Integer("number_of_bins", 2, 2, MAX_BINS, help=_("How many ranges to make."))
DEFINE_BOUNDARIES = Boolean(
    "define_boundaries",
    advanced=True,
    help=_("Spread the bins between two numbers of yours. Values outside get a bin of their own."),
)
MIN_VALUE = Real("min_value", required=True, when=_BOUNDED, help=_("Where the first range starts."))
MAX_VALUE = Real("max_value", required=True, when=_BOUNDED, help=_("Where the last range ends."))


@modelling_operator(
    "discretize_by_bins",
    "Discretize by Binning",
    PATH,
    icon=_ICON,
    node_name="Discretize",
    help=_("Turns numbers into ranges of equal width. A value on an edge goes to the lower range."),
    keywords=_("bins, ranges, intervals, categorize, equal width"),
    parameters=[*SELECTOR, NUMBER_OF_BINS, DEFINE_BOUNDARIES, MIN_VALUE, MAX_VALUE, *_NAMING],
    traits=Trait.FITS,
)
def discretize_by_bins(context: Context) -> Values:
    bins, bounded = context[NUMBER_OF_BINS], context[DEFINE_BOUNDARIES]
    if bounded and not -math.inf < context[MIN_VALUE] < context[MAX_VALUE] < math.inf:
        message = _("The min value must be below the max value; correct them.")
        raise MIN_VALUE.refused(message)

    def edges(known: np.ndarray) -> np.ndarray:
        low, high = (context[MIN_VALUE], context[MAX_VALUE]) if bounded else (known.min(), known.max())
        below = [low] if known.min() < low else []
        above = [high] if known.max() > high else []
        return np.concatenate([below, low + np.arange(1, bins) / bins * (high - low), above])

    return _discretized(context, edges)


USE_SQRT_OF_EXAMPLES = Boolean(
    "use_sqrt_of_examples", help=_("Make as many bins as the square root of the number of values.")
)
FREQUENCY_BINS = replace(NUMBER_OF_BINS, when=("use_sqrt_of_examples", (False,)))


@modelling_operator(
    "discretize_by_frequency",
    "Discretize by Frequency",
    PATH,
    icon=_ICON,
    help=_("Turns numbers into ranges that hold equally many rows. Equal values stay together."),
    keywords=_("bins, quantiles, quartiles"),
    parameters=[*SELECTOR, USE_SQRT_OF_EXAMPLES, FREQUENCY_BINS, *_NAMING],
    traits=Trait.FITS,
)
def discretize_by_frequency(context: Context) -> Values:
    def edges(known: np.ndarray) -> np.ndarray:
        bins = round(math.sqrt(len(known))) if context[USE_SQRT_OF_EXAMPLES] else context[FREQUENCY_BINS]
        ordered = np.sort(known)
        cuts = _cuts(ordered, np.maximum(np.arange(1, bins) * len(known) // bins, 1))
        # If the highest value fills all the bins, the lower ones still get a bin of their own.
        return cuts if len(cuts) or bins < 2 else _cuts(ordered, ordered.searchsorted(ordered[-1:]))

    return _discretized(context, edges)


SIZE_OF_BINS = Integer(
    "size_of_bins", minimum=1, initial=10, required=True, help=_("The number of rows in each range.")
)
SORTING_DIRECTION = Choice(
    "sorting_direction",
    "decreasing",
    ("decreasing", "increasing"),
    help=_("Whether counting starts at the highest or the lowest value."),
)


@modelling_operator(
    "discretize_by_size",
    "Discretize by Size",
    PATH,
    icon=_ICON,
    help=_("Turns numbers into ranges that each hold a given number of rows. Equal values stay together."),
    keywords=_("bins, ranges, intervals, categorize, rows per bin"),
    parameters=[*SELECTOR, SIZE_OF_BINS, SORTING_DIRECTION, *_NAMING],
    traits=Trait.FITS,
)
def discretize_by_size(context: Context) -> Values:
    size, sign = context[SIZE_OF_BINS], -1 if context[SORTING_DIRECTION] == "decreasing" else 1
    return _discretized(
        context, lambda known: np.sort(sign * _cuts(np.sort(sign * known), np.arange(size, len(known), size)))
    )


CLASSES = PairList(
    "classes",
    (("first", -math.inf), ("last", math.inf)),
    first=Text("class_names"),
    second=Real("upper_limit"),
    initial=(("low", 0.0), ("high", math.inf)),
    required=True,
    help=_("Each range's name and its highest value. The last is usually Infinity."),
)


@modelling_operator(
    "discretize_by_user_specification",
    "Discretize by User Specification",
    PATH,
    icon=_ICON,
    help=_("Turns numbers into ranges with your own names and limits."),
    keywords=_("bins, ranges, intervals, categorize, own limits"),
    parameters=[*SELECTOR, CLASSES],
    inert=["return_preprocessing_model", "attribute_type"],
)
def discretize_by_user_specification(context: Context) -> Values:
    names, limits = zip(*sorted(context[CLASSES], key=lambda pair: pair[1]), strict=True)
    columns = chosen_numeric(context)
    if over := [column.name for column in columns if (column.data > limits[-1]).any()]:
        message = _(
            'Some values of "{name}" are above the last limit and became missing; add a range up to '
            "Infinity.",
            name=over[0],
        )
        context.warn(message, column=over[0])
    return delivered(context, {column.name: Bins(np.array(limits), names) for column in columns})


def _information(classes: np.ndarray) -> np.ndarray:
    """For each n from 1, n times the entropy in bits of the first n classes."""

    def growth(count: np.ndarray) -> np.ndarray:
        return count * np.log2(count) - (count - 1) * np.log2(np.maximum(count - 1, 1))

    order = stable_order(classes, int(classes.max()) + 1)
    counts = np.arange(1.0, len(classes) + 1)
    seen = np.empty(len(classes))
    seen[order] = counts - classes[order].searchsorted(classes[order])
    return (growth(counts) - growth(seen)).cumsum()


def _entropy_edges(numbers: np.ndarray, classes: np.ndarray) -> np.ndarray:
    """Fayyad and Irani's method: cut where the entropy falls most, while that pays for describing the cut."""
    order = numbers.argsort()
    numbers, classes = numbers[order], classes[order]
    cuts, spans = [], [(0, len(numbers))]
    while spans:
        start, end = spans.pop()
        span, size = classes[start:end], end - start
        candidates = np.flatnonzero(np.diff(numbers[start:end]) > 0)
        if not len(candidates):
            continue
        heads, tails = _information(span), _information(span[::-1])[::-1]
        cut = candidates[(heads[candidates] + tails[candidates + 1]).round(7).argmin()] + 1
        k, k_head, k_tail = (
            int(np.count_nonzero(np.bincount(part))) for part in (span, span[:cut], span[cut:])
        )
        whole, head, tail = heads[-1], heads[cut - 1], tails[cut]
        cost = math.log2(3**k - 2) - k * whole / size + k_head * head / cut + k_tail * tail / (size - cut)
        if k > 1 and whole - head - tail > math.log2(size - 1) + cost:
            cuts.append(start + cut)
            spans += [(start, start + cut), (start + cut, end)]
    return numbers[np.sort(np.array(cuts, np.intp)) - 1]


REMOVE_USELESS = Boolean("remove_useless", True, help=_("Remove a column in which no cut is worth making."))


@modelling_operator(
    "discretize_by_entropy",
    "Discretize by Entropy",
    PATH,
    icon=_ICON,
    help=_(
        "Turns numbers into the ranges that best separate the classes, by Fayyad and Irani's method.\n\n"
        "It learns from the label, so it belongs on the Training side of a validation."
    ),
    keywords=_("bins, ranges, intervals, categorize, supervised"),
    parameters=[*SELECTOR, REMOVE_USELESS, *_NAMING],
    traits=Trait.FITS | Trait.NEEDS_CLASSES,
)
def discretize_by_entropy(context: Context) -> Values:
    table = context.input(INPUT)
    label = class_label(table)
    rules: dict[str, ColumnRule] = {}
    for column in chosen_numeric(context):
        known = np.isfinite(column.data) & ~label.missing
        edges = _entropy_edges(column.data[known], label.data[known])
        useless = context[REMOVE_USELESS] and len(table) and not len(edges)
        rules[column.name] = Removal() if useless else _named(edges, column.data[known], context)
    return delivered(context, rules)
