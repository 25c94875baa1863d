"""Auditing a plan: the real run, the shuffled runs, and the search for a leak's cause."""

import math
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

import numpy as np

from foldlab.catalog import TABLE, Trait
from foldlab.checks.audit.result import Audit, AuditedScore
from foldlab.checks.audit.shuffling import Shuffler
from foldlab.checks.audit.skill import FEWEST_SHUFFLES, Measured, is_settled, leaking, measured, skill_of
from foldlab.checks.audit.sources import TableRecorder
from foldlab.checks.run import run_with_findings
from foldlab.checks.scores import OutOfTime, ScoreCollector, without_writing
from foldlab.engine import Observer, Options, run_plan
from foldlab.messages import Message, Problem, _
from foldlab.plan import Plan
from foldlab.values import Performance
from foldlab.views.scores import score

SHUFFLES = 99
PATIENCE_SECONDS = 15.0
"""A full audit goes on for this long even if its answer is settled, for a finer picture and p-value."""
QUICK_SHUFFLES = 30
MAX_SUSPECTS = 25
_OF_THE_TEST = ("tested-on-training-data", "tuned-on-test-data")
_OF_THE_DATA = ("dependent-rows", "label-in-a-column")
"""These say what is wrong with the data, and the audit's finding says better which operator made it so."""

Key = tuple[str, str]
Collector = TypeVar("Collector", bound=ScoreCollector)


def audit(
    plan: Plan,
    options: Options | None = None,
    observer: Observer | None = None,
    *,
    seconds: float = math.inf,
    quick: bool = False,
) -> Audit:
    """Run a plan, and then again on shuffled labels. It writes no file.

    It ends within about `seconds`, with the warning `unchecked` if that was too short. A `quick` audit stops as soon
    as its answer is clear, which for an honest process is usually after three shuffles. `observer` is told of
    progress, that of the shuffles under the name of the process, and may raise `Stopped`.
    """
    with np.errstate(all="ignore"):
        return _Auditor(plan, options or Options(), observer or Observer(), seconds, quick).audit()


class _Auditor:
    def __init__(self, plan: Plan, options: Options, observer: Observer, seconds: float, quick: bool) -> None:
        self.plan = plan
        self.options = options
        self.observer = observer
        self.deadline = time.monotonic() + seconds
        self.quick = quick
        self.runs: dict[Key, list[Measured]] = defaultdict(list)
        self.computed: dict[str, Problem] = {}
        """By scorer: the finding that its rows have a column which was computed from their labels."""

    def audit(self) -> Audit:
        real = TableRecorder(self.plan, self.deadline, self.observer)
        try:
            with without_writing(self.options) as options:
                results, self.findings = run_with_findings(self.plan, options, real)
        except OutOfTime:
            return self._unaudited(
                (), _("The audit ran out of time; give it longer, or use fewer rows or rounds.")
            )
        if results.error:
            return Audit(problems=results.problems)
        scores = {key: found for key, found in real.scores.items() if self._is_estimate(key[0], found[0])}
        rereaders = {read.operator for read in results.reads if options.scratch in read.path.parents}
        sources, labels = real.label_sources(rereaders)
        if not scores:
            return self._unaudited(
                results.problems,
                _("There is no score of predictions to audit; add a validation or a Performance."),
            )
        if not sources or self.plan.root.values["sources"]:
            message = _("The audit cannot reach the labels; read the data with an operator in the process.")
            return self._unaudited(results.problems, message)
        self.shuffler = Shuffler(real, sources, labels)
        with suppress(OutOfTime):
            if any(real.runs[source] > 1 for source in sources):
                self._run(None, ScoreCollector)
            self._shuffle(real, list(scores), sources)
        audited = [
            self._judged(key, found)
            for key, found in scores.items()
            if len(self.runs[key]) >= FEWEST_SHUFFLES
        ]
        if not audited:
            message = _(
                "The process fails on shuffled labels, or takes too long, so it could not be audited."
            )
            return self._unaudited(results.problems, message)
        return self._concluded(sorted(audited, key=lambda each: not each.leaks), results.problems)

    def _unaudited(self, problems: Sequence[Problem], reason: Message) -> Audit:
        return Audit(problems=(*problems, Problem("warning", "unchecked", self.plan.root.name, reason)))

    def _is_estimate(self, operator: str, performance: Performance) -> bool:
        """A search's best score is hopeful by nature, which matters only where it is given as the estimate."""
        if not performance.main.measure.of_predictions:
            return False
        if Trait.SEARCHES in self.plan.operators[operator].traits:
            return "tuned-on-test-data" in self._codes(operator)
        # A bootstrap may have no out-of-bag rows.
        return bool(performance.design or not performance.estimator)

    def _run(self, draw: int | None, kind: Callable[[Plan, float, Observer], Collector]) -> Collector:
        self.shuffler.draw = draw
        collector = kind(self.plan, self.deadline, self.observer)
        with without_writing(self.options) as options:
            run_plan(self.shuffler.plan, options, collector)  # the scores before a failure still count
        return collector

    def _shuffle(self, real: TableRecorder, keys: list[Key], sources: set[str]) -> None:
        count, patience = (QUICK_SHUFFLES, 0.0) if self.quick else (SHUFFLES, PATIENCE_SECONDS)
        enough = time.monotonic() + patience
        for draw in range(count):
            self.observer.progress(self.plan.root.name, draw, count)
            run = self._run(draw, ScoreCollector if draw else TableRecorder)
            for key in run.scores.keys() & keys:
                self.runs[key].append(measured(run.scores[key]))
            if isinstance(run, TableRecorder):
                for scorer in {key[0] for key in keys}:
                    if found := real.made_from_label(run, scorer, sources):
                        self.computed[scorer] = _computed_from_label(scorer, *found)
            settled = draw >= QUICK_SHUFFLES or all(map(is_settled, self.runs.values()))
            if settled and draw + 1 >= FEWEST_SHUFFLES and time.monotonic() >= enough:
                return

    def _judged(self, key: Key, performances: list[Performance]) -> AuditedScore:
        runs, real = self.runs[key], measured(performances)
        skill = leaking(runs)
        values = np.array([run.value for run in runs if math.isfinite(run.value)])
        chance = float(np.mean([run.chance for run in runs if math.isfinite(run.chance)] or [math.nan]))
        known = [*self._about(key[0]), self.computed.get(key[0])]
        advice = next((problem.sentence for problem in known if problem and problem.inflates), None)
        judged = AuditedScore(
            key[0],
            performances[0].subject,
            real.criterion,
            -1 if performances[0].main.measure.lower_is_better else 1,
            real.value,
            values,
            chance,
            bool(skill),
            advice=advice,
        )
        if not math.isfinite(judged.on_noise + chance) or (
            skill and judged.sign * (judged.on_noise - chance) <= 0
        ):
            name = skill or next(iter(real.skills))  # the main criterion does not show it
            scale, base = (0.5, 0.5) if name == "AUC" else (1, 0)
            values, value = base + scale * skill_of(runs, name), base + scale * real.skills.get(name, 0)
            judged = replace(judged, criterion=name, sign=1, real=value, shuffled=values, chance=base)
        if estimator := performances[0].estimator:
            remark = _(
                'These are out-of-bag scores. The "{estimator}" formula gives {formula} on shuffled labels; that is '
                "its own bias, and no leak.",
                estimator=estimator,
                formula=score(real.criterion, float(np.mean([run.reported for run in runs]))),
            )
            judged = replace(judged, remarks=(remark,))
        if skill and self._codes(key[0]).isdisjoint(_OF_THE_TEST):
            with suppress(OutOfTime):
                judged = replace(judged, cause=self._cause(key, skill))
        return judged

    def _cause(self, key: Key, skill: str) -> str | None:
        """The first operator after which shuffling once more takes the leak away."""
        skills = skill_of(self.runs[key], skill)
        draws = range(int(np.clip((6 * skills.std() / skills.mean()) ** 2, 2, 20)))
        suspects = self._run(0, TableRecorder).suspects(self._run(1, TableRecorder), self.shuffler.labels)
        try:
            for self.shuffler.again_after in suspects[:MAX_SUSPECTS]:
                found = (self._run(draw, ScoreCollector).scores.get(key) for draw in draws)
                runs = [measured(each) for each in found if each]
                if runs and skill_of(runs, skill).mean() < skills.mean() / 2:
                    return self.shuffler.again_after
        finally:
            self.shuffler.again_after = None
        return None

    def _about(self, scorer: str) -> list[Problem]:
        """The advice that bears on an operator's score."""
        scope = {scorer, *(step.name for step in self.plan.steps[scorer].inside)}
        return [f.problem for f in self.findings if scope & {f.problem.operator, f.other, *f.texts}]

    def _codes(self, scorer: str) -> set[str]:
        return {problem.code for problem in self._about(scorer)}

    def _is_explained(self, audited: AuditedScore) -> bool:
        """Whether advice already names this leak's cause."""
        if audited.cause is None:
            return not self._codes(audited.operator).isdisjoint(("leakage", *_OF_THE_TEST, *_OF_THE_DATA))
        wires = self.plan.steps[audited.cause].incoming
        makers = {audited.cause, *(wire.supplier for wire in wires if wire.port.kind is not TABLE)}
        return any(
            f.problem.code in ("leakage", *_OF_THE_TEST) and f.problem.operator in makers
            for f in self.findings
        )

    def _concluded(self, scores: list[AuditedScore], problems: Sequence[Problem]) -> Audit:
        found: dict[str, Problem] = {}
        replaced: list[Problem] = []
        news = []
        for each in scores:
            name = each.cause or each.operator
            if each.leaks and not self._is_explained(each):
                known = [problem for problem in self._about(each.operator) if problem.code in _OF_THE_DATA]
                replaced += known
                if name not in found:
                    found[name] = Problem(
                        "warning", "scores-on-noise", name, _accusation(each), inflates=each.operator
                    )
                    news += [] if known else [found[name]]
            elif not each.leaks and (computed := self.computed.get(each.operator)):
                name = computed.operator or ""
                if computed.code not in self._codes(each.operator) and name not in found:
                    news.append(found.setdefault(name, computed))
        kept = [problem for problem in problems if problem not in replaced]
        return Audit(tuple(scores), (*kept, *found.values()), tuple(news))


def _computed_from_label(scorer: str, operator: str, column: str) -> Problem:
    message = _(
        'It computes "{name}" from the label, which new rows will not have. The score of {test} is too hopeful; '
        "compute it from the other columns alone.",
        name=column,
        test=scorer,
    )
    return Problem("warning", "label-in-a-column", operator, message, column=column, inflates=scorer)


def _accusation(audited: AuditedScore) -> Message:
    if audited.cause:
        return _(
            "After this operator the answers leak into the test: with shuffled labels, the {criterion} of {test} is "
            "still {shuffled}, where chance is {chance}. Do not let it use the labels of test rows, or repeat rows "
            "before the split.",
            test=audited.operator,
            **audited.numbers,
        )
    return _(
        "With shuffled labels its {criterion} is still {shuffled}, where chance is {chance}, so the answers leak "
        "into the test. Look for test rows, or their labels, that reach the model.",
        **audited.numbers,
    )
