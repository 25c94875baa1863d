"""Which pairs of models differ, after a correction for comparing many of them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from foldlab.catalog import Message
from foldlab.values import Json
from foldlab.values.blocks import Block, Cell, Number, Paragraph, Table
from foldlab_operators import _, ngettext

_MOST_NAMES = 3
_DIFFERENCE = _("Difference")


@dataclass(frozen=True)
class Pair:
    """`gap` is the first model's figure less the second's; `leader` is the one that it favours."""

    first: int
    second: int
    leader: int
    gap: float
    statistic: float
    p: float
    adjusted: float
    effect: float = math.nan

    @property
    def trailer(self) -> int:
        return self.second if self.leader == self.first else self.first


@dataclass(frozen=True)
class Pairs:
    """`order` lists the models from best to worst.

    `gated` means that the test of all the models together found nothing, so no pair is claimed to differ.
    """

    names: Sequence[str]
    order: Sequence[int]
    rows: Sequence[Pair]
    symbol: str
    correction: str | None
    alpha: float
    gated: bool = False
    gap_title: Message = _DIFFERENCE
    gap_format: str = "+.3g"

    @property
    def differing(self) -> list[Pair]:
        return [] if self.gated else [pair for pair in self.rows if pair.adjusted <= self.alpha]

    @property
    def by_p(self) -> list[Pair]:
        """The smallest p first, and undefined ones last."""
        return sorted(self.rows, key=lambda pair: (math.isnan(pair.p), pair.p))

    @property
    def undefined(self) -> list[Pair]:
        return [pair for pair in self.rows if math.isnan(pair.p)]

    def verdict(self) -> Message:
        """For when the models are known to differ."""
        best, differing = self.order[0], self.differing
        beaten = {pair.trailer for pair in differing if pair.leader == best}
        name = self.names[best]
        if not differing:
            return _("The models differ significantly, but no single pair could be told apart.")
        if len(beaten) == len(self.names) - 1:
            return _("{name} is significantly better than every other model.", name=name)
        if not beaten:
            return ngettext(
                "{name} ranks first but was not shown to beat any model; {n} other "
                "pair differs significantly.",
                "{name} ranks first but was not shown to beat any model; {n} other "
                "pairs differ significantly.",
                len(differing),
                name=name,
            )
        return _(
            "{name} ranks first and is significantly better than {beaten}, but was not shown to beat {rest}.",
            name=name,
            beaten=in_verdict([self.names[model] for model in self.order if model in beaten]),
            rest=in_verdict([self.names[model] for model in self.order[1:] if model not in beaten]),
        )

    def blocks(self) -> list[Block]:
        differing = set(self.differing)
        with_effect = not np.isnan([pair.effect for pair in self.rows]).all()
        header: list[Message | str] = [_("First"), _("Second"), self.gap_title, self.symbol, "p"]
        header += [_("Corrected p")] * bool(self.correction) + [_("Effect size")] * with_effect
        ordered = self.by_p
        rows = []
        for pair in ordered:
            cells: list[Cell] = [
                self.names[pair.first],
                self.names[pair.second],
                Number(pair.gap, self.gap_format),
            ]
            cells += [Number(pair.statistic, ".4g"), Number(pair.p, ".3g")]
            cells += [Number(pair.adjusted, ".3g")] * bool(self.correction)
            cells += [Number(pair.effect, ".3g")] * with_effect
            undecided = _("no verdict") if math.isnan(pair.p) else _("not shown")
            rows.append([*cells, self.names[pair.leader] if pair in differing else undecided])
        stressed = frozenset((row, len(header)) for row, pair in enumerate(ordered) if pair in differing)
        title = _("Pairs, corrected by {method}", method=self.correction) if self.correction else _("Pairs")
        blocks: list[Block] = [Table(title, [*header, _("Better")], rows, stressed)]
        if self.undefined:
            blocks.append(Paragraph(_("A pair gets no verdict when its difference never varies."), "note"))
        if self.gated:
            blocks.append(
                Paragraph(_("H0 was not rejected for the models as a whole, so no pair is judged."), "note")
            )
        return blocks

    def json(self) -> Json:
        differing = set(self.differing)
        rows = [
            {
                "first": self.names[pair.first],
                "second": self.names[pair.second],
                "difference": pair.gap,
                "statistic": pair.statistic,
                "p_value": pair.p,
                "p_adjusted": pair.adjusted,
                "effect_size": pair.effect,
                "significant": pair in differing,
                "better": self.names[pair.leader] if pair in differing else None,
            }
            for pair in self.rows
        ]
        return {"correction": self.correction, "pairs": rows}


def in_verdict(names: Sequence[str]) -> Message | str:
    """Few enough names for one sentence, with a count of the rest."""
    if len(names) <= _MOST_NAMES:
        return ", ".join(names)
    shown = _MOST_NAMES - 1
    return _("{names} and {count} more", names=", ".join(names[:shown]), count=len(names) - shown)
