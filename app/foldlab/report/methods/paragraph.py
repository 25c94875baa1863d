"""The sentences of a Methods paragraph: data, preparation, learner, tuning, validation, test and seeds."""

from __future__ import annotations

from collections.abc import Iterator
from importlib.metadata import version
from itertools import chain
from pathlib import Path

from foldlab.catalog import TABLE, Trait, installed
from foldlab.catalog.parameters import LOCAL_SEED, USE_LOCAL_SEED
from foldlab.catalog.registry import RANDOM_SEED
from foldlab.datafiles.search import sample_file
from foldlab.document import Document
from foldlab.engine import Results
from foldlab.messages import Number, Words, _, listed, ngettext
from foldlab.plan import Step, bind
from foldlab.plan.loops import loops_over
from foldlab.report.methods import phrases
from foldlab.report.methods.course import Course
from foldlab.report.methods.phrases import and_list, noted
from foldlab.values import Collection, ExampleSet, Json, Model, Performance, Value
from foldlab.values.class_order import class_order
from foldlab.values.performance import positive_class
from foldlab.values.saved_files import is_saved
from foldlab.values.terms import term

_WITHIN_A_FIT = Trait.LEARNS | Trait.SEARCHES | Trait.FITS
"""What runs inside such an operator is part of making one model."""
_NO_PREPARATION = Trait.READS | Trait.APPLIES | Trait.SCORES | Trait.SEARCHES | Trait.ARRANGES


def has_methods(results: Results, index: int) -> bool:
    """Whether a run's result is a Performance, a collection of them, or that of a statistical test."""
    value = results[index]
    return bool(results.ran and (isinstance(next(value.flattened(), None), Performance) or _test_of(value)))


def _test_of(value: Value) -> Json:
    found = {} if isinstance(value, ExampleSet | Model | Collection | Performance) else value.json()
    return found if found.get("type") == "significance" else {}


def methods(results: Results, document: Document, index: int) -> Words:
    """The paragraph for the result at `index` of the run of `document`. It is translated when it is shown."""
    course = Course(bind(document, installed()), results, results.names[index])
    return listed(_Writer(course, results, results[index]).sentences(), " ")


class _Writer:
    def __init__(self, course: Course, results: Results, value: Value) -> None:
        self.course, self.results, self.value = course, results, value
        self.performance = next(value.flattened())

        def outermost(steps: list[Step]) -> list[Step]:
            return [step for step in steps if not course.is_inside(step, _WITHIN_A_FIT)] or [
                step for step in steps if not course.is_inside(step, Trait.LEARNS)
            ]

        self.learners = outermost([step for step in course.having(Trait.LEARNS) if not _prepares(step)])
        self.scorers = outermost(course.having(Trait.SCORES | Trait.SPLITS))
        self.splits = outermost([step for step in course.steps if _splits(step)])
        if any(not course.is_inside(step, _WITHIN_A_FIT) for step in self.scorers):
            self.splits = [step for step in self.splits if not course.is_inside(step, _WITHIN_A_FIT)]
        self.tested = set().union(*(course.behind(step.name, rows_only=True) for step in self.scorers))
        """The operators that the tested rows went through."""

    def sentences(self) -> Iterator[Words]:
        for_all, for_training = self._preparation()
        yield from chain(self._data(), for_all, self._examples(), self._validation(), for_training)
        yield from chain(self._learners(), self._searches(), self._criteria(), self._test())
        yield from chain(self._flaws(), self._seeds())
        yield _(
            "The analysis was run in Foldlab {version}; settings not given here had their default values.",
            version=version("foldlab"),
        )

    def _files(self, step: Step) -> list[str]:
        reads = (read for read in self.results.reads if read.operator == step.name)
        return [read.text.rpartition("/")[2] if sample_file(read.text) else read.path.name for read in reads]

    def _source(self, step: Step) -> Words:
        return and_list(self._files(step) or [_('"{name}"', name=step.name)])

    def _data(self) -> Iterator[Words]:
        course, sources, kept = self.course, [], []
        for step in course.having(Trait.READS):
            details: list[Words] = []
            if table := course.table(step):
                rows = ngettext("{n} row", "{n} rows", table.rows)
                details.append(listed([rows, ngettext("{n} column", "{n} columns", table.columns)], ", "))
            elif saved := [name for name in self._files(step) if is_saved(Path(name))]:
                kept += saved
                continue
            if not self._files(step):
                details += [step.operator.name, *phrases.settings(course, step)]
            sources.append(noted(self._source(step), details))
        if sources:
            yield _("The data came from {sources}.", sources=and_list(sources))
        if kept:
            yield _("Saved earlier and read again: {files}.", files=and_list(kept))

    def _examples(self) -> Iterator[Words]:
        """The one table that the validations, or else the learners, were given."""
        course = self.course
        steps = [step for step in self.splits if Trait.APPLIES not in step.operator.traits] or self.learners
        loops = [s for s in course.having(Trait.REPEATS) if not any(map(_prepares, s.inside))]
        tables = [*filter(None, map(course.table, steps))] or [*filter(None, map(course.table, loops))][:1]
        if not tables or not tables[0].label or any(table != tables[0] for table in tables):
            return
        table, names = tables[0], list(tables[0].counts)
        yield _(
            "The analysis used {rows} with {columns}.",
            rows=ngettext("{n} example", "{n} examples", table.rows),
            columns=ngettext("{n} input attribute", "{n} input attributes", table.regular),
        )
        if names:
            quoted = (
                noted(_('"{name}"', name=names[i]), [str(table.counts[names[i]])]) for i in class_order(names)
            )
            yield _(
                'The label was "{name}", with the classes {classes}.',
                name=table.label,
                classes=and_list(quoted),
            )
        elif table.classes:
            yield _('The label was "{name}", with {count} classes.', name=table.label, count=table.classes)
        else:
            yield _('The label was the number "{name}".', name=table.label)

    def _preparation(self) -> tuple[list[Words], list[Words]]:
        """The sentences on steps that saw all rows, as they fed both a learner and its test, and on the others."""
        course, feeding = self.course, [self.course.behind(learner.name) for learner in self.learners]
        groups: dict[tuple[bool, bool, tuple[int, ...]], list[Words]] = {}
        for step in filter(_prepares, course.steps):
            fed = tuple(number for number, names in enumerate(feeding) if step.name in names)
            if (fed or not course.is_inside(step, _WITHIN_A_FIT)) and not course.is_inside(
                step, Trait.LEARNS
            ):
                saw_all = not feeding or (bool(fed) and step.name in self.tested)
                key = saw_all, course.is_inside(step, Trait.SPLITS), fed
                groups.setdefault(key, []).append(phrases.operator(course, step))
        for_all: list[Words] = []
        others: list[Words] = []
        for (saw_all, in_rounds, fed), names in groups.items():
            steps = and_list(names)
            if saw_all:
                sentence = _("All rows first went through these steps: {steps}.", steps=steps)
            elif not fed:
                sentence = _("The tested rows went through these steps: {steps}.", steps=steps)
            elif in_rounds:
                sentence = _("In each round, these steps saw only the training rows: {steps}.", steps=steps)
            else:
                sentence = _("These steps saw only the training rows: {steps}.", steps=steps)
            if 0 < len(fed) < len(feeding):
                learners = and_list(self.learners[number].operator.name for number in fed)
                sentence = _("{sentence} That holds for {learners}.", sentence=sentence, learners=learners)
            (for_all if saw_all else others).append(sentence)
        return for_all, others

    def _learners(self) -> Iterator[Words]:
        names = [phrases.operator(self.course, step) for step in self.learners]
        if len(set(map(repr, names))) > 1:
            yield _("The learners were {learners}.", learners=and_list(names))
            yield _("All had the same splits.") if len(self.splits) == 1 else ""
        elif names:
            yield _("The learner was {learner}.", learner=names[0])

    def _searches(self) -> Iterator[Words]:
        course = self.course
        for step in course.having(Trait.SEARCHES):
            inside = {each.name for each in step.inside}
            judges = [phrases.splitting(course, s) for s in course.steps if s.name in inside and _splits(s)]
            grid = listed(phrases.grid(course, step))
            search = (
                _("a grid search over {grid}", grid=grid)
                if grid
                else noted(step.operator.name, phrases.settings(course, step))
            )
            if course.is_inside(step, Trait.SPLITS):
                yield _("Tuning was nested: each round ran {search} on its own training rows.", search=search)
            else:
                yield _("The model was tuned by {search}.", search=search)
            if judges:
                yield _("The candidates were judged by {method}.", method=and_list(judges))

    def _validation(self) -> Iterator[Words]:
        course, performance = self.course, self.value
        if self.splits:
            how = and_list(phrases.splitting(course, step) for step in self.splits)
            yield _("Performance was estimated by {method}.", method=how)
        elif self.learners:
            trained = set().union(*(course.behind(step.name, rows_only=True) for step in self.learners))
            sides = [
                [self._source(s) for s in course.having(Trait.READS) if s.name in names]
                for names in (trained, self.tested)
            ]
            if all(sides):
                training, test = map(and_list, sides)
                yield _("Training used {training}, and testing used {test}.", training=training, test=test)
        if isinstance(performance, Performance) and performance.evidence.rows.count == 1:
            yield ngettext(
                "The test had {n} row.", "The test had {n} rows.", len(performance.evidence.rows.truth)
            )
        for step in course.having(Trait.REPEATS):
            if Trait.SEARCHES not in step.operator.traits and not course.is_inside(step, _WITHIN_A_FIT):
                how = listed(phrases.grid(course, step)) or phrases.operator(course, step)
                yield _("The procedure was repeated in a loop: {loop}.", loop=how)

    def _criteria(self) -> Iterator[Words]:
        performance = self.performance
        if not isinstance(performance, Performance):
            if criterion := _test_of(performance).get("criterion"):
                name = term(criterion) if isinstance(criterion, str) else criterion
                yield _("The main criterion was {criterion}.", criterion=name)
            return
        yield _("The main criterion was {criterion}.", criterion=term(performance.main_name))
        criteria = list(performance.criteria.values())
        if "AUC" in performance.criteria:
            criteria = [each for each in criteria if not each.name.startswith("AUC (")]
        if others := [term(each.name) for each in criteria if each is not performance.main]:
            yield _("Also measured: {criteria}.", criteria=and_list(others))
        if (positive := positive_class(criteria)) is not None:
            yield _('The positive class was "{name}".', name=positive)
        if performance.main.evidence.rows.weights is not None:
            yield _("Each tested row counted by its weight.")
        if performance.main.is_averaged:
            yield _("Scores are given as the mean ± the standard deviation over the rounds.")

    def _test(self) -> Iterator[Words]:
        found = _test_of(self.value)
        if test := found.get("test"):
            yield _(
                "Statistical test: {test}, at the significance level α = {alpha}.",
                test=test,
                alpha=Number(found["alpha"], "g"),
            )
        if further := [each["test"] for each in found.get("further_tests", ())]:
            yield _("Further tests: {tests}.", tests=and_list(further))
        if len(found.get("pairs", ())) > 1 and found.get("correction"):
            yield _("Pairs were compared with this correction: {name}.", name=found["correction"])

    def _flaws(self) -> Iterator[Words]:
        names = {step.name for step in self.course.steps}
        if any(problem.inflates in names for problem in self.results.warnings):
            yield _("A check found a leak in this design, so the estimate is optimistic.")

    def _seeds(self) -> Iterator[Words]:
        course = self.course
        draws = self.learners or any(step.operator.seeded for step in course.steps)
        if draws and not loops_over(course.plan, course.root.name, RANDOM_SEED):
            yield _(
                "The random seed of the process was {seed}.", seed=str(course.root.values[RANDOM_SEED.id])
            )
        own = [
            noted(step.operator.name, [str(step.values[LOCAL_SEED.id])])
            for step in course.steps
            if step.operator.seeded
            and (step.values.get(USE_LOCAL_SEED.id) or LOCAL_SEED.id in course.given_by_others(step))
            and not loops_over(course.plan, step.name, step.operator.by_id[LOCAL_SEED.id])
        ]
        if own:
            yield _("These had seeds of their own: {operators}.", operators=and_list(own))


def _splits(step: Step) -> bool:
    return step.operator.splitting_for(step.values) is not None


def _prepares(step: Step) -> bool:
    """Whether it changes rows or predictions, or fits what does, such as weights or a threshold."""
    traits, made = step.operator.traits, [port.kind for port in step.operator.outputs if not port.passes]
    if traits & _NO_PREPARATION or _splits(step):
        return False
    if Trait.FITS in traits:
        return TABLE in made or Trait.LEARNS not in traits
    changes = TABLE in made or any(getattr(kind.type, "decides", False) for kind in made)
    return changes and not step.flows and Trait.LEARNS not in traits
