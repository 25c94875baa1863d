"""Advice on what a learner's columns hold, and on whether the test rows have the same."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from foldlab.catalog import Trait
from foldlab.checks.findings import Finding, advice
from foldlab.checks.lineage.table_facts import TableFacts
from foldlab.checks.lineage.tracer import Visit
from foldlab.checks.rules.leaks import saw
from foldlab.messages import Words, _, listed


def _quoted(names: Sequence[str]) -> Words:
    return listed((_('"{name}"', name=name) for name in names[:3]), ", ")


def _outer_learnings(facts: TableFacts) -> Iterator[Visit]:
    """Less the learners that only fill gaps, and the members of ensembles."""
    trace = facts.trace
    for visit in trace.learnings:
        name = visit.step.name
        inside = any(
            Trait.LEARNS in trace.traits.get(o, Trait.NONE) for o in trace.plan.document.owners(name)
        )
        if Trait.FITS not in trace.traits[name] and not inside:
            yield visit


def id_as_feature(facts: TableFacts) -> Iterator[Finding]:
    """A column that was an id when it was read is one still, however it has been rescaled since."""
    for step, table in _outer_learnings(facts):
        sources = {rows.source for rows in table.rows}
        readers = [reader for reader, source in facts.trace.sources.items() if source in sources]
        suspects = {
            name for operator in (step.name, *readers) for name in facts.identifiers.get(operator, ())
        }
        if names := tuple(name for name in facts.features.get(step.name, ()) if name in suspects):
            message = _(
                "It learns from {names}, which only numbers or names the rows. A model can memorise it or "
                "pick up the order of the file, and neither holds for new rows; give it the role id.",
                names=_quoted(names),
            )
            yield advice("id-as-feature", step.name, message, texts=names)


def changed_ids(facts: TableFacts, earlier: Sequence[Finding]) -> Iterator[Finding]:
    """A step that changes a column before it becomes the id. Moving a leaking step into Training mends that too."""
    named = {found.problem.operator for found in earlier if found.problem.code == "leakage"}
    for step, table in _outer_learnings(facts):
        for name in sorted(table.prepared - named):
            if (column := facts.ids.get(step.name, "")) in facts.changed_identifiers.get(name, ()):
                named.add(name)
                message = _(
                    'It changes "{name}", which only later gets the role id, so the predictions no longer say which '
                    "row they are for; give it that role first.",
                    name=column,
                )
                yield advice("id-as-feature", name, message, texts=(column,))


def label_in_a_column(facts: TableFacts, earlier: Sequence[Finding]) -> Iterator[Finding]:
    """Each column is named once, and not if `earlier` advice explains it."""
    trace = facts.trace
    named = {name for found in earlier if found.problem.code == "id-as-feature" for name in found.texts}
    dependent = [found for found in earlier if found.problem.code == "dependent-rows"]
    named |= {found.problem.column or "" for found in dependent}
    for step, table in _outer_learnings(facts):
        scorings = [v for v in trace.scorings if any(fit.operator == step.name for fit in v.table.learners)]
        seen = any(saw(facts, fit, scoring) for fit in table.learners for scoring in scorings)
        predicted = [
            name for name in facts.features.get(step.name, ()) if seen and name in facts.predicted_columns
        ]
        # Among dependent rows, any column that is constant for a subject predicts the label value by value.
        copies = [
            name for name, whole in facts.label_copies.get(step.name, {}).items() if whole or not dependent
        ]
        if names := tuple(name for name in dict.fromkeys([*predicted, *copies]) if name not in named):
            named.update(names)
            message = _(
                "It learns from {names}, which alone gives away the label. If new rows will not have it before "
                "their label is known, the score means nothing; leave it out.",
                names=_quoted(names),
            )
            if names[0] in predicted:
                message = _(
                    'It learns from "{name}", made by a model that knew the labels of the test rows. The score is '
                    "too hopeful; leave it out, or combine the models with Stacking.",
                    name=names[0],
                )
            validations = trace.plan.having(Trait.SPLITS)
            scorers = [owner for owner in trace.plan.document.owners(step.name) if owner in validations]
            scorers += [scoring.step.name for scoring in scorings]
            scorer = next(iter(scorers), None)
            yield advice(
                "label-in-a-column", step.name, message, scorer, names, column=names[0], inflates=scorer
            )


def unapplied_steps(facts: TableFacts) -> Iterator[Finding]:
    """A finding's `texts` are the learners whose models miss the step."""
    trace, missed = facts.trace, defaultdict[str, set[str]](set)
    learned = {visit.step.name: visit.table.prepared for visit in trace.learnings}
    for _step, table in trace.applications:
        redone = {trace.plan.operators[name].run for name in table.prepared - set().union(*learned.values())}
        for fit in table.learners:
            for name in (learned[fit.operator] - table.prepared) & facts.changers:
                if trace.plan.operators[name].run not in redone:
                    missed[name].add(fit.operator)
    for name, learners in missed.items():
        message = _(
            "It changes the rows that {learner} learns from, but never the rows that are predicted. The model then "
            "gets values unlike those it learned, so its answers are wrong; group the two models.",
            learner=min(learners),
        )
        yield advice("unapplied-step", name, message, texts=tuple(sorted(learners)))
