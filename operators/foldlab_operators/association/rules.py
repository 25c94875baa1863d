"""Create Association Rules, and the rules that it delivers."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import compress, product

import numpy as np

from foldlab.catalog import Choice, Context, Kind, Operator, Port, Real, UserError, Values, Words
from foldlab.values import Json, Value
from foldlab.values.blocks import Block, Cell, Chart, Layer, Number, Paragraph, Rule, SearchableTable, Series
from foldlab_operators import _, ngettext, pgettext
from foldlab_operators.association.item_sets import FOLDER, ITEM_SETS, SHOWN_ROWS, SLACK, ItemSets, cut_short

MAX_CUTS = 20_000_000
MAX_RULES = 1_000_000
_CHUNK = 100_000
Items = tuple[int, ...]


@dataclass(frozen=True, eq=False, repr=False)
class AssociationRules(Value):
    """`measures` has a number for each of the `rules`, which are pairs of a premise and a conclusion."""

    sets: ItemSets
    rules: Sequence[tuple[Items, Items]]
    measures: Mapping[str, np.ndarray]

    title = _("Association rules")

    def blocks(self) -> Sequence[Block]:
        if not self.rules:
            return [
                Paragraph(
                    _("No rule reaches the limit; lower it, or lower the support of the sets."), "verdict"
                )
            ]
        text, measures = self.sets.text, self.measures
        best = int(np.lexsort((-measures["support"], -measures["lift"].round(9)))[0])
        verdict = _(
            '{rules} The highest lift is {lift:.2f}: {confidence:.0%} of the baskets with "{premise}" also hold '
            '"{conclusion}", against {base:.0%} of all baskets.',
            rules=ngettext("There is {n} rule.", "There are {n} rules.", len(self.rules)),
            lift=measures["lift"][best],
            confidence=measures["confidence"][best],
            premise=text(self.rules[best][0]),
            conclusion=text(self.rules[best][1]),
            base=measures["confidence"][best] / measures["lift"][best],
        )
        layers: list[Layer] = [
            Series("", measures["confidence"], measures["lift"], "points"),
            Rule(_("No association"), "y", 1),
        ]
        formats = [".1%" if name in ("support", "confidence") else ".3f" for name in measures]
        numbers = np.column_stack(list(measures.values()))[:SHOWN_ROWS].tolist()
        rows: list[Sequence[Cell]] = [
            (text(premise), text(conclusion), *map(Number, line, formats))
            for (premise, conclusion), line in zip(self.rules, numbers, strict=False)
        ]
        header: list[Words] = [
            _("Premise"),
            pgettext("rule", "Conclusion"),
            _("Support"),
            pgettext("rule", "Confidence"),
            "Lift",
            "Conviction",
            "PS",
            "Gain",
            "Laplace",
        ]
        note = _(
            "Support is the share of baskets with both sides, and confidence that share among the baskets with the "
            "premise. A lift of 1 means that the premise tells nothing about the conclusion."
        )
        return [
            Paragraph(verdict, "verdict"),
            SearchableTable(self.title, header, rows),
            *cut_short(len(self.rules)),
            Paragraph(note, "note"),
            Chart(
                _("Confidence and lift of each rule"),
                layers,
                pgettext("rule", "Confidence"),
                "Lift",
                x_unit="percent",
            ),
        ]

    def json(self) -> Json:
        names, lines = self.sets.names, np.column_stack(list(self.measures.values())).tolist()
        rules = [
            {
                "premise": names(premise),
                "conclusion": names(conclusion),
                **dict(zip(self.measures, line, strict=True)),
            }
            for (premise, conclusion), line in zip(self.rules, lines, strict=True)
        ]
        return {"type": "rules", "rules": rules}


SETS = Port("item sets", ITEM_SETS)
_OTHERS = ("lift", "conviction", "ps", "gain", "laplace")
CRITERION = Choice(
    "criterion", "confidence", ("confidence", *_OTHERS), help=_("The measure by which rules are kept.")
)
MIN_CONFIDENCE = Real(
    "min_confidence",
    0.8,
    0,
    1,
    when=(CRITERION.id, ("confidence",)),
    help=_("The share of the baskets with the premise that must hold the conclusion too."),
)
MIN_VALUE = Real(
    "min_criterion_value", 0.8, when=(CRITERION.id, _OTHERS), help=_("The lowest value that is kept.")
)
THETA = Real(
    "gain_theta", 2.0, advanced=True, help=_("Gain is the support less this many times the premise's.")
)
LAPLACE_K = Real(
    "laplace_k", 1.0, 1, advanced=True, help=_("Laplace is (support + 1) / (the premise's support + k).")
)


def _measures(context: Context, counts: np.ndarray, size: int) -> dict[str, np.ndarray]:
    """`counts` are three arrays: how many baskets hold both sides, the premise, and the conclusion."""
    s, a, b = counts / size
    return {
        "support": s,
        "confidence": counts[0] / counts[1],
        "lift": s / (a * b),
        "conviction": np.where(b == 1, np.nan, a * (1 - b) / (a - s)),
        "ps": s - a * b,
        "gain": s - context[THETA] * a,
        "laplace": (s + 1) / (a + context[LAPLACE_K]),
    }


def _subset_counts(sets: ItemSets) -> Iterator[tuple[list[Items], list[tuple[int, ...]], np.ndarray]]:
    """Batches of equally large sets, the masks of their subsets, and the subsets' counts, shaped (sets, masks).

    The masks go from empty to full, so a subset's complement stands as far from the end as it does from the start.
    """
    by_size: dict[int, list[Items]] = defaultdict(list)
    for items in sets.counts:
        by_size[len(items)].append(items)
    if sum(len(each) * 2**size for size, each in by_size.items()) > MAX_CUTS:
        raise _too_many()
    counts = dict(sets.counts)

    def count(items: Items) -> int:
        if items not in counts:  # it lacks an item that every delivered set must contain
            counts[items] = len(sets.source.holding(items))
        return counts[items]

    for size, each in by_size.items():
        masks, step = list(product((0, 1), repeat=size)), max(_CHUNK >> size, 1)
        for start in range(0, len(each) if size > 1 else 0, step):
            batch = each[start : start + step]
            yield (
                batch,
                masks,
                np.array([[count(tuple(compress(items, m))) for m in masks] for items in batch], float),
            )


def _too_many() -> UserError:
    message = _(
        "There would be too many rules; raise the support or the limit, or allow fewer items in a set."
    )
    return UserError(message, "too-large", depends_on_rows=True)


@Operator(
    "create_association_rules",
    "Create Association Rules",
    FOLDER,
    icon="shopping-bag",
    help=_(
        "Turns frequent item sets into rules of the form: baskets with these items tend to hold those too.\n\n"
        "A high confidence means little if the conclusion is in most baskets anyway, so look at the lift too."
    ),
    keywords=_("market basket analysis, confidence, lift"),
    inputs=[SETS],
    outputs=[
        Port("rules", Kind("rules", _("association rules"), AssociationRules)),
        Port(SETS.id, ITEM_SETS, passes=SETS.id),
    ],
    parameters=[CRITERION, MIN_CONFIDENCE, MIN_VALUE, THETA, LAPLACE_K],
)
def create_association_rules(context: Context) -> Values:
    sets, criterion = context.input(SETS), context[CRITERION]
    limit = context[MIN_CONFIDENCE if criterion == "confidence" else MIN_VALUE] - SLACK
    rules: list[tuple[Items, Items]] = []
    kept, done = [np.empty((3, 0))], 0
    for batch, masks, counts in _subset_counts(sets):
        context.progress(done := done + len(batch), len(sets.counts))
        sides = np.array(np.broadcast_arrays(counts[:, -1:], counts[:, 1:-1], counts[:, -2:0:-1]))
        passing = _measures(context, sides, len(sets.source))[criterion] >= limit
        if len(rules) + passing.sum() > MAX_RULES:
            raise _too_many()
        kept.append(sides[:, passing])
        rules += [
            (tuple(compress(batch[row], masks[cut + 1])), tuple(compress(batch[row], masks[-cut - 2])))
            for row, cut in np.argwhere(passing).tolist()
        ]
    measures = _measures(context, np.concatenate(kept, axis=1), len(sets.source))
    confidences = measures["confidence"].tolist()
    order = sorted(range(len(rules)), key=lambda index: (-confidences[index], rules[index]))
    found = AssociationRules(
        sets, [rules[index] for index in order], {n: m[order] for n, m in measures.items()}
    )
    return {"rules": found}
