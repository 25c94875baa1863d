"""A Performance: criteria that derive on demand from their evidence."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, partial
from typing import Any, Literal

import numpy as np

from foldlab.messages import Message, Number, UserError, Words, _, ngettext
from foldlab.stats.classes import class_mean
from foldlab.stats.criteria import BY_CLASS, MEASURES, ScoreFormula, mean_cost
from foldlab.stats.predictions import Predictions
from foldlab.values.base import Json, Ticket, Value
from foldlab.values.evidence import Evidence
from foldlab.values.model import Model
from foldlab.values.terms import term

DesignMethod = Literal["split", "folds", "bootstrap", "subsets", "forward"]


@dataclass(frozen=True, eq=False, repr=False)
class Criterion:
    """One measure of a Performance, such as its accuracy, over one or more rounds. NaN means undefined.

    Args:
        name: The measure, as RapidMiner names it.
        evidence: The predictions that it scores.
        class_weights: For a mean over classes, the weight of each.

    >>> from foldlab.values import Column, ExampleSet
    >>> truth, guess = Column.of_texts("y", "aabb"), Column.of_texts("guess", "abbb")
    >>> scored = ExampleSet([truth, guess], {"y": "label", "guess": "prediction"})
    >>> Criterion("accuracy", Evidence.of(scored)).value
    0.75
    """

    name: str
    evidence: Evidence
    class_weights: Mapping[str, float] = field(default_factory=dict)
    estimates: np.ndarray | None = None
    """Values that stand in for the evidence's own, such as a bootstrap's corrected one."""
    costs: Mapping[tuple[str, str], float] = field(default_factory=dict)
    """For a mean cost: the cost of each pair of a predicted and a true class."""
    formula: ScoreFormula | None = None
    """For a measure that is not built in. It must be picklable."""

    @property
    def measure(self) -> ScoreFormula:
        return self.formula or MEASURES[self.name]

    @property
    def cost_matrix(self) -> np.ndarray:
        """`costs`, indexed [predicted, true] by the evidence's classes."""
        classes = self.evidence.classes
        return np.array(
            [[self.costs.get((guess, truth), math.nan) for truth in classes] for guess in classes]
        )

    def _compute(self, rows: Predictions) -> np.ndarray:
        if self.costs:
            return mean_cost(rows, self.cost_matrix)
        if not self.class_weights:
            return self.measure.compute(rows)
        weights = np.array([self.class_weights.get(name, 1.0) for name in self.evidence.classes])
        return class_mean(BY_CLASS[self.name](rows), weights)

    @cached_property
    def rounds(self) -> np.ndarray:
        """The score of each round."""
        return self._compute(self.evidence.rows) if self.estimates is None else self.estimates

    @cached_property
    def micro(self) -> float:
        """The score of all rounds' rows together."""
        if self.estimates is None and self.evidence.rows.count > 1:
            return float(self._compute(self.evidence.rows.pooled)[0])
        return float(self.rounds.mean())

    @cached_property
    def has_spread(self) -> bool:
        """Whether there are several rounds whose own scores mean something, which one-row tests do not."""
        if self.estimates is not None:
            return len(self.estimates) > 1
        return self.evidence.rows.count > 1 and bool(self.evidence.rows.sizes.max() > 1)

    @cached_property
    def _mean(self) -> float:
        return float(self.rounds.sum()) / len(self.rounds) if self.has_spread else math.nan

    @property
    def is_averaged(self) -> bool:
        """Whether `value` is the mean of the rounds."""
        return not math.isnan(self._mean)

    @property
    def value(self) -> float:
        """The mean over rounds where that is sound, else `micro`."""
        return self._mean if self.is_averaged else self.micro

    @property
    def std(self) -> float:
        """The standard deviation between rounds, divided by n - 1; NaN if `value` is not their mean."""
        if not self.is_averaged or not np.isfinite(self.rounds).all():
            return math.nan
        return float(self.rounds.std(ddof=1))

    @property
    def fitness(self) -> float:
        """Higher is better, and undefined ranks last."""
        value = self.value
        return -math.inf if math.isnan(value) else -value if self.measure.lower_is_better else value

    def spec(self, number: float) -> str:
        """RapidMiner's format, for the command line. The screen's is `foldlab.views.scores.score`."""
        return ".2%" if self.measure.percent else ".3g" if 0 < abs(number) < 0.001 else ".3f"

    def format(self, number: float) -> str:
        return "unknown" if math.isnan(number) else format(number, self.spec(number))

    def line(self, name: Words) -> Message:
        """As RapidMiner prints it, under this name."""
        value, std, micro = (
            Number(number, self.spec(number)) for number in (self.value, self.std, self.micro)
        )
        line = _("{criterion}: {value}", criterion=name, value=value)
        if self.is_averaged:
            line = _("{score} +/- {deviation} (micro: {micro})", score=line, deviation=std, micro=micro)
        if self.measure.two_class:
            line = _("{score} (positive class: {name})", score=line, name=self.evidence.positive)
        return line

    def __str__(self) -> str:
        return self.line(self.name).english()

    __repr__ = __str__

    @property
    def is_pooled(self) -> bool:
        """Whether the rounds have scores of their own, but some are undefined, so `value` is `micro`."""
        return self.has_spread and not self.is_averaged and not math.isnan(self.micro)

    def notices(self, pooling: bool = True) -> list[Message]:
        notices = []
        if pooling and self.is_pooled:
            notices.append(
                _(
                    "{criterion} is undefined in some rounds, so it is computed once on all rounds' rows "
                    "and has no ±.",
                    criterion=term(self.name),
                )
            )
        if self.name.startswith("AUC") and self.evidence.rows.saturated:
            notices.append(
                _(
                    "Confidences of exactly 1 tie rows that the model ranks apart, so the AUC depends on the "
                    "positive class; also try another class as the positive one."
                )
            )
        if self.name in BY_CLASS:
            rows = self.evidence.rows if self.is_averaged else self.evidence.rows.pooled
            if np.isnan(BY_CLASS[self.name](rows)).any():
                notices.append(
                    _(
                        "{criterion} leaves out the classes for which it is undefined.",
                        criterion=term(self.name),
                    )
                )
        return notices


def positive_class(criteria: Iterable[Criterion]) -> str | None:
    """That of the first criterion that depends on which class is positive."""
    return next((each.evidence.positive for each in criteria if each.measure.two_class), None)


@dataclass(frozen=True, eq=False)
class Design:
    """How a validation divided a table into rounds.

    Args:
        method: The kind of division.
        rows: How many rows the table has. The evidence's origin counts in that table.
        training_sizes: How many rows each round trained on.

    >>> five_by_two = Design("folds", 100, np.full(10, 50), repeats=5)
    >>> len(five_by_two.training_sizes) // five_by_two.repeats
    2
    """

    method: DesignMethod
    rows: int
    training_sizes: np.ndarray
    repeats: int = 1
    """How often the folds were drawn: 5 with ten rounds is 5x2."""
    unused: np.ndarray | None = None
    """The rows that neither trained nor tested."""
    trained: np.ndarray | None = None
    """Each round's training rows as packed bits, where they are not simply the rest."""
    time: str | None = None
    """The column that orders the rows of a `forward` design. None means the table's order."""
    names: tuple[str, ...] = ()
    """What each round is called, if not by its number."""
    chosen: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """For each search in Training, what it chose in each round."""


@dataclass(frozen=True)
class Part:
    """One term of a bootstrap's formula, such as its optimism.

    Args:
        key: Its name in JSON.
        label: Its name on the screen.
        criterion: The measure in whose units it is.
        value: The number.
        sides: For the optimism, each round's score on its own sample and on all rows, shaped (2, rounds).

    >>> from foldlab import run
    >>> optimism = Part("optimism", _("mean optimism"), "classification_error", 0.04)
    >>> run("task.xml")[0].having(estimator="optimism", parts=(optimism,)).json()["parts"]
    {'optimism': 0.04}
    """

    key: str
    label: Message
    criterion: str
    value: float
    sides: np.ndarray | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True, eq=False, repr=False)
class Performance(Value):
    """How well a model predicted: criteria by name, each computed on demand from the predictions.

    Args:
        criteria: Each has a `value`, which is the headline number, and a `std`, a `micro` and its `rounds`.
        main_name: The criterion by which models are ranked.
        design: How a validation made the rounds; None for a single test.

    >>> from foldlab.values import Column, ExampleSet
    >>> truth, guess = Column.of_texts("y", "aabb"), Column.of_texts("guess", "abbb")
    >>> scored = ExampleSet([truth, guess], {"y": "label", "guess": "prediction"})
    >>> once = Performance({"accuracy": Criterion("accuracy", Evidence.of(scored))}, "accuracy")
    >>> print(once)
    accuracy: 75.00%
    >>> Performance.joined([once, once])["accuracy"].rounds.tolist()
    [0.75, 0.75]
    """

    criteria: Mapping[str, Criterion]
    main_name: str
    design: Design | None = None
    estimator: str | None = None
    """Set when a bootstrap formula gave the values. The evidence is then the out-of-bag tests."""
    parts: tuple[Part, ...] = ()
    remarks: tuple[Message, ...] = ()
    subject: str = ""
    """What was scored, such as the learner's name."""
    models: tuple[Value, ...] = ()
    """The models of the first rounds. A validation inside a loop keeps none."""
    passed: tuple[tuple[Model, ...], ...] = ()
    """For each of those rounds, the other models that Training passed to Testing."""
    ticket: Ticket | None = None

    title = _("Performance")

    def __getitem__(self, name: str) -> Criterion:
        return self.criteria[name]

    @property
    def main(self) -> Criterion:
        """The criterion by which models are ranked."""
        return self.criteria[self.main_name]

    @property
    def evidence(self) -> Evidence:
        return self.main.evidence

    @property
    def has_predictions(self) -> bool:
        """False if no row was tested, and for a score of something else, such as clusters."""
        return self.main.measure.of_predictions and len(self.evidence.rows.truth) > 0

    @classmethod
    def joined(cls, parts: Sequence[Performance]) -> Performance:
        """The rounds of all parts, one after another."""
        first = parts[0]
        if len(parts) == 1:
            return first
        if any(part.criteria.keys() != first.criteria.keys() for part in parts):
            raise UserError(_("These performances have different criteria; switch on the same ones in each."))
        join = cache(Evidence.joined)

        def combine(each: list[Criterion]) -> Criterion:
            estimated = any(criterion.estimates is not None for criterion in each)
            return replace(
                each[0],
                evidence=join(tuple(criterion.evidence for criterion in each)),
                estimates=np.concatenate([criterion.rounds for criterion in each]) if estimated else None,
            )

        criteria = {name: combine([part[name] for part in parts]) for name in first.criteria}
        return cls(criteria, first.main_name, estimator=first.estimator, subject=first.subject)

    def with_evidence(self, change: Callable[[Evidence], Evidence]) -> Performance:
        """The same criteria on the evidence that `change` returns."""
        changed = {e: change(e) for e in dict.fromkeys(c.evidence for c in self.criteria.values())}
        criteria = {
            n: Criterion(n, changed[c.evidence], c.class_weights, c.estimates, c.costs, c.formula)
            for n, c in self.criteria.items()
        }
        return self.having(criteria=criteria)

    def having(self, **fields: Any) -> Performance:
        """A copy with other fields. It is several times quicker than `dataclasses.replace`."""
        return type(self)(**(vars(self) | fields))

    def tested(self) -> Performance:
        """The scores on the rounds' test rows: for a bootstrap formula, its out-of-bag score."""
        if not self.estimator:
            return self
        criteria = {name: replace(criterion, estimates=None) for name, criterion in self.criteria.items()}
        return replace(self, criteria=criteria, estimator=None, parts=())

    def as_one_round(self) -> Performance:
        """With its rounds pooled, so that it counts once, by its `micro`, when joined with others."""
        if self.evidence.rows.count == 1:
            return self
        criteria = {
            name: criterion
            if criterion.estimates is None
            else replace(criterion, estimates=np.array([criterion.micro]))
            for name, criterion in self.criteria.items()
        }
        return replace(self, criteria=criteria, design=None).with_evidence(Evidence.pooled)

    def round(self, index: int) -> Performance:
        """One round's own scores."""
        criteria = {name: replace(criterion, estimates=None) for name, criterion in self.criteria.items()}
        return Performance(criteria, self.main_name).with_evidence(lambda evidence: evidence.round(index))

    def divided(self, count: int) -> list[Performance]:
        """A validation's result for each of `count` iterations that it ran at once."""
        assert self.design
        sizes = self.design.training_sizes.reshape(count, -1)
        return [
            self.with_evidence(partial(Evidence.round, index=index * len(own), count=len(own))).having(
                design=replace(self.design, training_sizes=own)
            )
            for index, own in enumerate(sizes)
        ]

    def __str__(self) -> str:
        return "\n".join(map(str, self.criteria.values()))

    def notices(self) -> Sequence[Message]:
        several = sum(criterion.is_pooled for criterion in self.criteria.values()) > 1
        notices = [
            *self.remarks,
            *(notice for criterion in self.criteria.values() for notice in criterion.notices(not several)),
        ]
        if several:
            notices.append(
                _(
                    "Several criteria are undefined in some rounds, as when a fold lacks a class. Those without a ± "
                    "are computed once on all rounds' rows."
                )
            )
        if unpredicted := int(self.evidence.rows.unpredicted.sum()):
            notices.append(
                ngettext(
                    "{n} row got no prediction. It counts as wrong in accuracy and is left out of the "
                    "other scores.",
                    "{n} rows got no prediction. They count as wrong in accuracy and are left out of the "
                    "other scores.",
                    unpredicted,
                )
            )
        return notices

    def json(self) -> Json:
        criteria = {n: {"value": c.value, "std": c.std, "micro": c.micro} for n, c in self.criteria.items()}
        data: Json = {"type": "performance", "main": self.main_name, "criteria": criteria}
        evidence = self.evidence
        if evidence.classes:
            data |= {"classes": evidence.classes, "confusion": evidence.rows.confusion}
        if (positive := positive_class(self.criteria.values())) is not None:
            data["positive"] = positive
        if unpredicted := int(evidence.rows.unpredicted.sum()):
            data["unpredicted"] = unpredicted
        if self.design and self.design.chosen:
            data["chosen"] = self.design.chosen
        if self.estimator:
            data |= {"estimator": self.estimator, "parts": {part.key: part.value for part in self.parts}}
        return data

    def portable(self) -> Value:
        models = tuple(model.portable() for model in self.models)
        return replace(self, models=models, passed=()) if models else self
