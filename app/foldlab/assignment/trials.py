"""What a run tested and how it scored, in terms that do not depend on how the process was drawn."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from tempfile import mkdtemp

from foldlab.catalog import Trait, Values, installed
from foldlab.checks.run import run_advised
from foldlab.document import Document
from foldlab.engine import Observer, Options, Results
from foldlab.labbook.entries import numbers_of
from foldlab.messages import Problem
from foldlab.plan import Plan, Step, bind
from foldlab.plan.loops import looped
from foldlab.plan.settings import applies
from foldlab.values import Performance

MOST_TRIALS = 10_000
_SHAPING = Trait.FITS | Trait.RESAMPLES | Trait.SEARCHES | Trait.PAIRS


@dataclass(frozen=True)
class Trial:
    """One estimate: what a validation gave in one iteration, or a score outside any validation."""

    method: str
    """`split`, `folds`, `leave-one-out`, `bootstrap`, `test` for a plain test, or another design's name."""
    estimator: str
    learners: tuple[str, ...]
    size: int
    """The method's setting: the tested rows of a split or a plain test, and otherwise the rounds."""
    criterion: str
    scores: Mapping[str, float]
    rows: int | None
    """Of the table that a validation divided."""
    sources: frozenset[str]
    """The checksums of the files that lead to it. Until the run has ended, the operators that do."""

    @property
    def subject(self) -> tuple[str, str, tuple[str, ...]]:
        """Trials of one subject differ only in their setting and their random draws."""
        return self.method, self.estimator, self.learners


@dataclass(frozen=True)
class Attempt:
    """One run of a process, as far as comparing it with another goes."""

    trials: tuple[Trial, ...]
    numbers: Mapping[str, float]
    settings: Mapping[tuple[str, str], str]
    """Those of its learners that no loop varies, by the learner and the parameter's label."""
    steps: frozenset[str]
    """The kinds of operator that prepare, tune or compare."""
    mistakes: tuple[Problem, ...]
    error: Problem | None


def trial_run(document: Document, scratch: Path) -> Attempt:
    """A run that changes no file: it writes into a new folder in `scratch`."""
    options = Options(write_anywhere=True, scratch=Path(mkdtemp(dir=scratch)))
    return attempt(bind(document, installed()), options)[0]


def attempt(plan: Plan, options: Options) -> tuple[Attempt, Results]:
    """Run on one core and iteration by iteration, since otherwise not each could be watched."""
    watcher = _TrialWatcher(plan)
    results = run_advised(
        plan, replace(options, jobs=1, cluster=None, checksums=True, stepwise=True), watcher
    )
    scratch = options.scratch and options.scratch.resolve()

    @cache
    def files(operators: frozenset[str]) -> frozenset[str]:
        reads = (read for read in results.reads if read.operator in operators)
        return frozenset(read.sha256 for read in reads if scratch not in read.path.parents)

    found = Attempt(
        tuple(replace(trial, sources=files(trial.sources)) for trial in watcher.trials),
        numbers_of(results),
        dict(_learner_settings(plan)),
        frozenset(step.operator.name for step in plan.steps.values() if step.operator.traits & _SHAPING),
        results.advice,
        results.error,
    )
    return found, results


class _TrialWatcher(Observer):
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self.trials: list[Trial] = []
        inner = {
            each.name for step in plan.steps.values() if _has(step, Trait.SPLITS) for each in step.inside
        }
        self._behind = {
            name: _behind(plan, step)
            for name, step in plan.steps.items()
            if _has(step, Trait.SPLITS | Trait.SCORES) and name not in inner
        }

    def finished(self, operator: str, outputs: Values) -> None:
        if operator in self._behind and len(self.trials) < MOST_TRIALS:
            found = dict.fromkeys(
                each
                for value in outputs.values()
                for each in value.flattened()
                if isinstance(each, Performance)
            )
            self.trials += [self._trial(operator, performance) for performance in found]

    def _trial(self, operator: str, performance: Performance) -> Trial:
        behind, design, rows = self._behind[operator], performance.design, performance.evidence.rows
        own = self._plan.steps[operator]
        learners = [
            step for step in (own.inside if _has(own, Trait.SPLITS) else behind) if _has(step, Trait.LEARNS)
        ]
        learners = [step for step in learners if step.name == performance.subject] or learners
        method: str = design.method if design else "test"
        if not design and any(_has(step, Trait.PARTITIONS) for step in behind):
            method = "split"
        elif design and method == "folds" and rows.count == design.rows:
            method = "leave-one-out"
        scores = {name: criterion.value for name, criterion in performance.criteria.items()}
        for name, other in (("accuracy", "classification_error"), ("classification_error", "accuracy")):
            if other in scores:
                scores.setdefault(name, 1 - scores[other])
        return Trial(
            method,
            performance.estimator or "",
            tuple(sorted({step.operator.name for step in learners})),
            len(rows.truth) if method in ("split", "test") else rows.count,
            performance.main_name,
            scores,
            design.rows if design else None,
            frozenset(step.name for step in behind),
        )


def _has(step: Step, traits: Trait) -> bool:
    return bool(step.operator.traits & traits)


def _behind(plan: Plan, step: Step) -> list[Step]:
    """The steps that feed this one, however indirectly."""
    found: dict[str, Step] = {}
    waiting = [step]
    while waiting:
        current = waiting.pop()
        for wire in current.incoming:
            supplier = plan.steps[wire.supplier or plan.document.places[current.name].owner]
            if supplier.name not in found:
                waiting.append(supplier)
            found |= {each.name: each for each in (supplier, *(supplier.inside if wire.supplier else ()))}
    return list(found.values())


def _learner_settings(plan: Plan) -> Iterator[tuple[tuple[str, str], str]]:
    """Several learners of one kind give all their values."""
    values: dict[tuple[str, str], set[str]] = {}
    varied = set()
    for step in plan.steps.values():
        if _has(step, Trait.LEARNS):
            keys = {key for _loop, key, _values in looped(plan, step.name)}
            for parameter in step.operator.parameters:
                name, value = (step.operator.name, parameter.label), step.values.get(parameter.id)
                if parameter.key in keys or parameter.id in step.pending:
                    varied.add(name)
                elif (
                    value is not None
                    and not parameter.advanced
                    and applies(parameter, step.operator, step.values)
                ):
                    values.setdefault(name, set()).add(str(parameter.format(value)))
    return ((name, ", ".join(sorted(texts))) for name, texts in values.items() if name not in varied)
