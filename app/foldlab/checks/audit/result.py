"""What an audit found, and its picture."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from foldlab.engine.results import problem_json
from foldlab.messages import Message, Number, Problem, Words, _
from foldlab.values import Json, Value, plain
from foldlab.values.blocks import (
    Alternatives,
    Block,
    Cell,
    Chart,
    Fact,
    Headline,
    Paragraph,
    Rule,
    Section,
    Series,
    Table,
)
from foldlab.values.terms import term
from foldlab.views.scores import score, score_axis

_BINS = 12


@dataclass(frozen=True, eq=False)
class AuditedScore:
    """One score of the process, on the real labels and on shuffled ones. In a loop it is the iterations' mean."""

    operator: str
    subject: str
    """What was scored, such as the learner's name."""
    criterion: str
    sign: int
    """Times this, a higher score is better."""
    real: float
    shuffled: np.ndarray
    chance: float
    """What the best constant answer scores on the rows that the shuffled runs tested."""
    leaks: bool
    cause: str | None = None
    """The operator at which the leak arises, if that is known."""
    remarks: tuple[Message, ...] = ()
    advice: Message | None = None
    """A finding that this score is too hopeful, which stands even if shuffling shows nothing."""

    @property
    def on_noise(self) -> float:
        """The mean of the shuffled scores."""
        return float(self.shuffled.mean()) if len(self.shuffled) else math.nan

    @property
    def p_value(self) -> float:
        """The share of all runs, the real one included, that score at least as well as the real one."""
        if math.isnan(self.real):
            return math.nan
        return float(1 + (self.sign * (self.shuffled - self.real) >= -1e-12).sum()) / (1 + len(self.shuffled))

    @property
    def name(self) -> str:
        return f"{self.operator}: {self.subject}" if self.subject else self.operator

    @property
    def numbers(self) -> dict[str, object]:
        """As the arguments of a message."""
        values = {"real": self.real, "shuffled": self.on_noise, "chance": self.chance}
        return {"criterion": term(self.criterion), **{k: score(self.criterion, v) for k, v in values.items()}}

    @property
    def verdict(self) -> Message:
        if self.leaks:
            return _(
                "This score cannot be trusted. With shuffled labels there is nothing to learn, yet {name} gets "
                "{shuffled}, which beats chance at {chance}.",
                name=self.operator,
                **self.numbers,
            )
        if self.advice:
            return _("Shuffling shows no leak, but it cannot see every fault. {advice}", advice=self.advice)
        if self.p_value <= 0.05:
            return _(
                "No leak found. With shuffled labels {name} falls from {real} to {shuffled}, where chance is {chance}.",
                name=self.operator,
                **self.numbers,
            )
        return _(
            "No leak found, but the real score of {name}, {real}, is not clearly better than on shuffled labels.",
            name=self.operator,
            **self.numbers,
        )

    def json(self) -> Json:
        fields = (
            "operator",
            "subject",
            "criterion",
            "real",
            "chance",
            "on_noise",
            "p_value",
            "leaks",
            "cause",
        )
        return {field: getattr(self, field) for field in (*fields, "remarks", "shuffled")}

    def blocks(self) -> list[Block]:
        def text(value: float) -> Words:
            return score(self.criterion, value).words

        facts = [
            Fact(_("Real labels"), text(self.real), _("permutation p = {p:.2g}", p=self.p_value)),
            Fact(
                _("Shuffled labels"), text(self.on_noise), _("mean of {count} runs", count=len(self.shuffled))
            ),
            Fact(_("Chance"), text(self.chance), _("the best constant answer")),
        ]
        remarks = [Paragraph(remark, "note") for remark in self.remarks]
        return [Paragraph(self.verdict, "verdict"), self._chart(), Headline(facts, int(self.leaks)), *remarks]

    def _chart(self) -> Chart:
        marks = [self.real, self.chance, *self.shuffled]
        axis = score_axis(self.criterion, marks, "x")
        low, high = axis.pop("x_range", (0, 1))
        middle, half = (
            (self.shuffled.max() + self.shuffled.min()) / 2,
            max(np.ptp(self.shuffled), (high - low) / 50) / 2,
        )
        bins = int(np.clip(100 * half / (high - low), 1, _BINS))
        counts, edges = np.histogram(self.shuffled, bins, (middle - 1.001 * half, middle + 1.001 * half))
        layers: list[Series | Rule] = [
            Series(_("shuffled labels"), edges.repeat(2), np.r_[0, counts.repeat(2), 0], "area"),
            Series(_("real labels, p = {p:.2g}", p=self.p_value), [self.real] * 2, [0, counts.max()]),
            Rule(_("chance"), "x", self.chance),
        ]
        margin = (high - low) / 40
        return Chart(
            _("Scores on shuffled labels"),
            layers,
            term(self.criterion),
            _("runs"),
            x_range=(low - margin, high + margin),
            **axis,
        )


@dataclass(frozen=True, eq=False, repr=False)
class Audit(Value):
    """The result of running a process again on shuffled labels.

    Args:
        scores: Each score that the process reports, those that leak first.
        problems: The warnings, the advice and any error of the real run, with what the audit found.
        news: Those of the problems whose cause nothing but the audit has pointed out.

    >>> from foldlab import load
    >>> audit = load("task.xml").audit()
    >>> audit.leaks, [(each.criterion, round(each.real, 2), round(each.chance, 2)) for each in audit.scores]
    (False, [('accuracy', 0.7, 0.5)])
    """

    scores: tuple[AuditedScore, ...] = ()
    problems: tuple[Problem, ...] = ()
    news: tuple[Problem, ...] = ()

    title = _("Audit")

    @property
    def leaks(self) -> bool:
        """Whether a score beats chance on shuffled labels."""
        return any(each.leaks for each in self.scores)

    def blocks(self) -> Sequence[Block]:
        if not self.scores:
            return [Paragraph(problem.sentence, "warning") for problem in self.problems]
        if len(self.scores) == 1:
            return self.scores[0].blocks()
        each = Alternatives(_("Score"), [Section(each.name, each.blocks()) for each in self.scores])
        return [each, self.table(_("All scores"))]

    def table(self, title: Words) -> Table:
        """A row for each score."""
        header: list[Words] = [
            _("Score"),
            _("Criterion"),
            _("Real labels"),
            _("Shuffled labels"),
            _("Chance"),
            "p",
            _("Leak"),
        ]
        rows: list[list[Cell]] = [
            [
                each.name,
                term(each.criterion),
                *(score(each.criterion, value) for value in (each.real, each.on_noise, each.chance)),
                Number(each.p_value, ".2g"),
                _("yes") if each.leaks else _("no"),
            ]
            for each in self.scores
        ]
        return Table(title, header, rows)

    def json(self) -> Json:
        scores = plain([each.json() for each in self.scores])
        return {"type": "audit", "problems": [*map(problem_json, self.problems)], "scores": scores}

    def portable(self) -> Value:
        return self
