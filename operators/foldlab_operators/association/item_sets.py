"""FP-Growth, and the frequent item sets that it delivers."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from foldlab.catalog import (
    Boolean,
    Context,
    Fixed,
    Integer,
    Kind,
    Message,
    Operator,
    Port,
    Real,
    Text,
    Trait,
    Values,
)
from foldlab.values import Json, Value
from foldlab.values.blocks import Bars, Block, Cell, Chart, Number, Paragraph, SearchableTable
from foldlab_operators import _, ngettext
from foldlab_operators.association import baskets
from foldlab_operators.association.mining import Counts, frequent_sets
from foldlab_operators.common.patterns import Pattern
from foldlab_operators.common.ports import EXAMPLE_SET, EXAMPLE_SET_PASSED

FOLDER = "Modeling/Association and Item Set Mining"
SLACK = 1e-9
"""A value that misses a limit by less than this has only been rounded."""
SHOWN_ROWS = 20_000
SHOWN_BARS = 10


@dataclass(frozen=True, eq=False, repr=False)
class ItemSets(Value):
    source: baskets.Baskets
    counts: Counts
    level: float
    """The support that was searched for."""
    asked: float

    title = _("Frequent item sets")

    @cached_property
    def ordered(self) -> list[tuple[int, ...]]:
        return sorted(self.counts, key=lambda items: (len(items), -self.counts[items], items))

    def names(self, items: tuple[int, ...]) -> list[str]:
        return [self.source.items[item] for item in items]

    def text(self, items: tuple[int, ...]) -> str:
        return ", ".join(self.names(items))

    def notices(self) -> Sequence[Message]:
        if self.level == self.asked:
            return ()
        message = _(
            'To find more sets, the support was lowered from {asked:.3g} to {level:.3g}; switch off "find min '
            'number of itemsets" to keep yours.',
            asked=self.asked,
            level=self.level,
        )
        return [message]

    def blocks(self) -> Sequence[Block]:
        size, counts = len(self.source), self.counts
        verdict = ngettext(
            "{n} set of items is in at least {level:.1%} of the {baskets:,} baskets.",
            "{n} sets of items are in at least {level:.1%} of the {baskets:,} baskets.",
            len(counts),
            level=self.level,
            baskets=size,
        )
        if not counts:
            return [Paragraph(verdict, "verdict"), Paragraph(_('Lower "min support" to find some.'), "note")]
        commonest = sorted(self.ordered, key=lambda items: -counts[items])
        drawn = ([items for items in commonest if len(items) > 1] or commonest)[:SHOWN_BARS]
        bars = Bars("", [self.text(items) for items in drawn], [counts[items] / size for items in drawn])
        rows: list[Sequence[Cell]] = [
            (self.text(items), len(items), counts[items], Number(counts[items] / size, ".1%"))
            for items in commonest[:SHOWN_ROWS]
        ]
        header = [_("Items"), _("Size"), _("Baskets"), _("Support")]
        return [
            Paragraph(verdict, "verdict"),
            Chart(_("The commonest combinations"), [bars], _("Support"), x_unit="percent"),
            SearchableTable(self.title, header, rows),
            *cut_short(len(counts)),
        ]

    def json(self) -> Json:
        size = len(self.source)
        sets = [
            {"items": self.names(items), "count": self.counts[items], "support": self.counts[items] / size}
            for items in self.ordered
        ]
        return {"type": "item_sets", "transactions": size, "min_support": self.level, "sets": sets}


def cut_short(rows: int) -> list[Block]:
    note = _(
        "The table shows the first {shown:,} of {rows:,}; raise the limits to see fewer.",
        shown=SHOWN_ROWS,
        rows=rows,
    )
    return [Paragraph(note, "note")] if rows > SHOWN_ROWS else []


ITEM_SETS = Kind("item sets", _("frequent item sets"), ItemSets)
MIN_SUPPORT = Real(
    "min_support",
    0.95,
    0,
    1,
    initial=0.1,
    help=_("The share of the baskets that must hold all of a set's items."),
)
FIND_MIN_NUMBER = Boolean(
    "find_min_number_of_itemsets",
    True,
    initial=False,
    help=_("Lower the support until there are enough sets."),
)
_FINDING = (FIND_MIN_NUMBER.id, (True,))
MIN_NUMBER = Integer("min_number_of_itemsets", 100, 0, when=_FINDING, help=_("How many sets are enough."))
MAX_RETRIES = Integer(
    "max_number_of_retries",
    15,
    1,
    1000,
    when=_FINDING,
    advanced=True,
    help=_("The most searches, the first included."),
)
DECREASE = Real(
    "requirement_decrease_factor",
    0.9,
    0,
    1,
    when=_FINDING,
    advanced=True,
    help=_("What the support is multiplied by for the next search."),
)
MAX_ITEMS = Integer("max_items", -1, help=_("The most items in a set. With 0 or less there is no limit."))
MUST_CONTAIN = Text(
    "must_contain",
    style="pattern",
    help=_("A set must hold every item whose whole name matches, such as bread|milk."),
)


@Operator(
    "fp_growth",
    "FP-Growth",
    FOLDER,
    icon="shopping-bag",
    help=_(
        "Finds the sets of items that are often in one basket. Each row is a basket.\n\n"
        "A file with one basket on each line works as it is. If each row holds one item of a basket, put Pivot "
        "before it. Create Association Rules turns the sets into rules."
    ),
    keywords=_("market basket analysis, frequent item sets, Apriori"),
    inputs=[EXAMPLE_SET],
    outputs=[EXAMPLE_SET_PASSED, Port("frequent sets", ITEM_SETS)],
    parameters=[
        MIN_SUPPORT,
        FIND_MIN_NUMBER,
        MIN_NUMBER,
        MAX_RETRIES,
        DECREASE,
        MAX_ITEMS,
        MUST_CONTAIN,
        *baskets.PARAMETERS,
    ],
    inert=["keep_example_set"],
    traits=Trait.FITS,
)
def fp_growth(context: Context) -> Values:
    source = baskets.baskets(context, context.input(EXAMPLE_SET))
    longest = context[MAX_ITEMS] if context[MAX_ITEMS] > 0 else len(source.items)
    required: tuple[int, ...] = ()
    if pattern := context.get(MUST_CONTAIN):
        matches = Pattern(pattern).matches
        required = tuple(item for item, name in enumerate(source.items) if matches(name))
        if not required:
            context.warn(_('No item matches "must contain", so it has no effect.'))
    level = context[MIN_SUPPORT]
    for search in range(context[MAX_RETRIES] if context[FIND_MIN_NUMBER] else 1):
        level *= context[DECREASE] if search else 1
        fewest = max(math.ceil(level * len(source) - SLACK), 1)
        counts = frequent_sets(source, fewest, longest, required, context.progress)
        if len(counts) >= context[MIN_NUMBER]:
            break
    return {"frequent sets": ItemSets(source, counts, level, context[MIN_SUPPORT])}


concurrent_fp_growth = fp_growth.spelled(
    "concurrency:fp_growth",
    keys={MAX_ITEMS.id: "max_items_per_itemset", MUST_CONTAIN.id: "must_contain_regexp"},
    defaults={baskets.INPUT_FORMAT.id: baskets.FLAGS},
    parameters=[
        *fp_growth.parameters,
        Fixed("min_requirement", "support"),
        Fixed("min_items_per_itemset", "1"),
        Fixed("must_contain_list"),
        Fixed("use_quotes", "false"),
        Fixed("max_number_of_itemsets", "1000000"),
    ],
    inert=["min_frequency", "quotes_character", "escape_character"],
)
