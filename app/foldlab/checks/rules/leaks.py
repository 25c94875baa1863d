"""Advice on scores that are too hopeful because the test rows were not new."""

from collections.abc import Container, Iterator

from foldlab.catalog import PERFORMANCE, Trait
from foldlab.checks.findings import Finding, advice
from foldlab.checks.lineage.origins import Fitting, overlap
from foldlab.checks.lineage.table_facts import TableFacts
from foldlab.checks.lineage.tracer import Trace, Visit
from foldlab.messages import _
from foldlab.plan.loops import SCORE


def saw(facts: TableFacts, fit: Fitting, visit: Visit) -> bool:
    """Whether a fit had rows of the visit's table. The real rows decide what the wires leave open."""
    by_wires = overlap(fit.rows, visit.table.rows)
    if by_wires is False:
        return False
    by_rows = facts.shared_rows(fit.witness, visit.step.name)
    return bool(by_wires if by_rows is None else by_rows)


def learners_that_saw(facts: TableFacts, scoring: Visit) -> list[str]:
    return sorted(fit.operator for fit in scoring.table.learners if saw(facts, fit, scoring))


def _has_honest_test(facts: TableFacts, searches: Container[str]) -> bool:
    """Whether the outcome of one of these searches is scored on rows that are new to it."""
    return any(
        fit.trait is Trait.SEARCHES
        and fit.operator in searches
        and scoring.table.learners
        and not saw(facts, fit, scoring)
        and not learners_that_saw(facts, scoring)
        for scoring in facts.trace.scorings
        for fit in scoring.table.fits
    )


def only_steers(facts: TableFacts, name: str) -> bool:
    """Whether an operator's scores just guide the making of a model that gets a test of its own."""
    trace = facts.trace
    around = trace.plan.document.owners(name)
    in_training = any(trace.traits.get(owner, Trait.NONE) & (Trait.SPLITS | Trait.LEARNS) for owner in around)
    return in_training or _only_tunes(trace, name) or _has_honest_test(facts, [name, *around])


def _only_tunes(trace: Trace, name: str) -> bool:
    """Whether a validation is there for its out-of-fold predictions, on which a threshold is found."""
    if not any(table.whole == name and table.learners for table in trace.fitted.values()):
        return False
    step = trace.plan.steps[name]
    scores = tuple(port.id for port in step.operator.outputs if port.kind is PERFORMANCE)
    return Trait.SPLITS in trace.traits[name] and not any(id.startswith(scores) for id in step.wired)


def tested_on_training_data(facts: TableFacts) -> Iterator[Finding]:
    for scoring in facts.trace.scorings:
        if learners := learners_that_saw(facts, scoring):
            message = _(
                "The model of {learner} is scored on rows that it learned from. That measures memory, not "
                "prediction, so the score is too hopeful; test it in a validation or on separate data.",
                learner=learners[0],
            )
            yield advice(
                "tested-on-training-data", scoring.step.name, message, learners[0], inflates=scoring.step.name
            )


def leakage(facts: TableFacts) -> Iterator[Finding]:
    trace = facts.trace
    order = {name: index for index, name in enumerate(trace.traits)}
    for visit in (*trace.splits, *trace.scorings):
        fits = [
            fit
            for fit in visit.table.fits
            if fit.trait not in (Trait.SEARCHES, Trait.SCORES) and saw(facts, fit, visit)
        ]
        if Trait.SPLITS not in trace.traits[visit.step.name]:  # a split made by hand
            learners = [] if fits and learners_that_saw(facts, visit) else visit.table.learners
            fits = [fit for fit in fits if any(overlap(fit.rows, learner.rows) for learner in learners)]
        if fits and not only_steers(facts, visit.step.name):
            for fit in sorted(fits, key=lambda fit: order[fit.operator]):
                yield _leak(fit, visit.step.name)


def _leak(fit: Fitting, test: str) -> Finding:
    if fit.trait is Trait.RESAMPLES:
        message = _(
            "It repeats or invents rows before the split, so {test} tests on copies of training rows. The "
            "score comes out too hopeful; resample only the training part.",
            test=test,
        )
    else:
        message = _(
            "It is fitted on all rows before the split, so it has seen the rows that {test} tests on. The "
            "score can come out too hopeful; fit it on the training part only.",
            test=test,
        )
    return advice("leakage", fit.operator, message, test, inflates=test)


def _chosen_on_test_rows(facts: TableFacts, trait: Trait) -> Iterator[tuple[str, str]]:
    """Each operator that chose something on rows that a scorer tests on, and that scorer. Its learners are honest."""
    for scoring in facts.trace.scorings:
        for fit in scoring.table.fits:
            if fit.trait is trait and saw(facts, fit, scoring) and not learners_that_saw(facts, scoring):
                yield fit.operator, scoring.step.name


def tuned_on_test_data(facts: TableFacts) -> Iterator[Finding]:
    trace = facts.trace
    reported = set(trace.reported.best_of)
    for step in trace.plan.steps.values():
        for logged in step.logged_values():
            outside = logged.operator not in trace.plan.document.owners(step.name)
            if logged.key == SCORE and outside and not only_steers(facts, logged.operator):
                reported.add(logged.operator)
    for name, traits in trace.traits.items():
        if name in reported and Trait.SEARCHES in traits and not _has_honest_test(facts, [name]):
            message = _(
                "The best score of this search is reported as the estimate. It was picked for being high "
                "on these very rows, so it is too hopeful; test the whole search in an outer validation."
            )
            yield advice("tuned-on-test-data", name, message, inflates=name)
    for name, test in _chosen_on_test_rows(facts, Trait.SEARCHES):
        if Trait.FITS not in trace.traits[name]:
            message = _(
                "This search chose its settings on rows that {test} then tests on. They were picked "
                "for doing well there, so the score is too hopeful; test on rows that the search never "
                "saw.",
                test=test,
            )
            yield advice("tuned-on-test-data", name, message, test, inflates=test)


def threshold_on_test_data(facts: TableFacts) -> Iterator[Finding]:
    """A finding's `texts` are the learners whose predictions it was found on."""
    for name, test in _chosen_on_test_rows(facts, Trait.SCORES):
        message = _(
            "It is found on the rows that {test} then tests on. It was picked for doing well there, so the "
            "score is too hopeful; find it on out-of-fold predictions for the training rows.",
            test=test,
        )
        learners = sorted(each.operator for each in facts.trace.fitted[name].learners)
        yield advice("tuned-on-test-data", name, message, test, tuple(learners), inflates=test)
