"""Following lineage along the wires of a plan, by traits alone. It needs no data and runs nothing."""

from __future__ import annotations

import os
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from operator import and_
from pathlib import Path
from typing import NamedTuple

from foldlab.catalog import MODEL, PARAMETERS, PERFORMANCE, TABLE, File, Kind, Port, Purpose, Trait
from foldlab.catalog.parameters import USE_LOCAL_SEED
from foldlab.catalog.ports import numbered, split_number
from foldlab.checks.lineage.origins import NOTHING, Fitting, Lineage, RowPart, cut, merged, uncut
from foldlab.plan import BoundWire, Flow, Plan, Step
from foldlab.plan.loops import looped, settings_taken

Lineages = Mapping[str, Lineage]


class Visit(NamedTuple):
    """An operator, and the table that it works on."""

    step: Step
    table: Lineage


@dataclass
class Trace:
    plan: Plan
    traits: dict[str, Trait] = field(default_factory=dict)
    sources: dict[str, Hashable] = field(default_factory=dict)
    """By reader. Two readers of one file have the same."""
    learnings: list[Visit] = field(default_factory=list)
    splits: list[Visit] = field(default_factory=list)
    scorings: list[Visit] = field(default_factory=list)
    applications: list[Visit] = field(default_factory=list)
    """Where a model predicts, each with the table that it predicts for."""
    fitted: dict[str, Lineage] = field(default_factory=dict)
    """The table of each operator with `Trait.FITS`."""
    reported: Lineage = NOTHING
    """All that reaches the results."""


def traits_of(plan: Plan, step: Step) -> Trait:
    """Less those that the settings switch off, whichever values a loop gives them."""
    operator = step.operator
    if operator.idle_traits is None:
        return operator.traits
    idle = reduce(and_, map(operator.idle_traits, [step.values, *settings_taken(plan, step)]))
    return operator.traits & ~idle


def trace(plan: Plan) -> Trace:
    tracer = _Tracer(plan)
    tracer.found.reported = merged(tracer.flow(plan.root.flows[0], {}).values())
    return tracer.found


def _declared(ports: Sequence[Port], id: str) -> Port | None:
    stem = split_number(id)[0]
    return next((port for port in ports if port.id == (stem if port.grows else id)), None)


def own_sources(step: Step, index: int) -> dict[str, Port]:
    """The wired sources of a subprocess that the operator fills itself, by id."""
    flow, declared = step.flows[index], step.operator.subprocess(index).sources
    wires = [*flow.sinks, *(wire for inner in flow.steps for wire in inner.incoming)]
    ports = {
        wire.supplier_port: _declared(declared, wire.supplier_port) for wire in wires if not wire.supplier
    }
    return {id: port for id, port in ports.items() if port and not port.passes}


def _makes(step: Step, kind: Kind) -> bool:
    return any(port.kind is kind and not port.passes for port in step.operator.outputs)


def _followed(port: Port, id: str, sinks: Lineages) -> Lineage:
    return sinks.get(f"{port.follows} {split_number(id)[1] or 1}") or sinks.get(port.follows or "", NOTHING)


def _received(wires: Iterable[BoundWire], delivered: Mapping[str | None, Lineages]) -> dict[str, Lineage]:
    return {wire.id: delivered.get(wire.supplier, {}).get(wire.supplier_port, NOTHING) for wire in wires}


class _Tracer:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.found = Trace(plan)
        self.kept: dict[Hashable, Lineage] = {}
        """What has been remembered, or written to a file."""
        self.tuned: dict[str, frozenset[Fitting]] = {}
        """The searches whose settings were handed to an operator without a wire."""

    def flow(self, flow: Flow, sources: Lineages) -> Lineages:
        delivered: dict[str | None, Lineages] = {None: sources}
        for step in flow.steps:
            delivered[step.name] = self.step(step, _received(step.incoming, delivered))
        return _received(flow.sinks, delivered)

    def step(self, step: Step, inputs: Lineages) -> Lineages:
        traits = self.found.traits[step.name] = traits_of(self.plan, step)
        if step.operator.run is None:  # nothing is known of what a placeholder does
            for flow in step.flows:
                self.flow(flow, {})
            return {}
        table = self._table(step, traits, inputs)
        self._note(step, traits, table)
        first_scoring, first_split = len(self.found.scorings), len(self.found.splits)
        sinks = self._enter(step, traits, inputs, table) if step.flows else {}
        if len(step.flows) == 1 and traits & (Trait.SPLITS | Trait.LEARNS):  # it applies the models itself
            for id, model in sinks.items():
                prepared = merged([table, model, *numbered(sinks, f"{id} step").values()]).prepared
                self.found.applications.append(Visit(step, replace(model, prepared=prepared)))
        passed = dict(step.passed)
        outputs = {
            id: self._output(step, traits, port, id, table, sinks)
            for id in step.wired
            if id not in passed and (port := _declared(step.operator.outputs, id))
        }
        if Trait.SEARCHES in traits:
            tested = merged(visit.table for visit in self.found.scorings[first_scoring:]).rows
            rows = uncut(tested, [visit.step.name for visit in self.found.splits[first_split:]])
            outputs = {
                id: _picked(output, Fitting(step.name, Trait.SEARCHES, rows))
                for id, output in outputs.items()
            }
        return outputs | {id: inputs.get(source, NOTHING) for id, source in passed.items()}

    def _table(self, step: Step, traits: Trait, inputs: Lineages) -> Lineage:
        """All inputs as one. The rows are those of the first port for tables: a join adds only columns."""
        if Trait.READS in traits:
            source = self.found.sources[step.name] = self._source(step)
            return self.kept.get(source) or Lineage(frozenset([RowPart(source)]))
        if Trait.RECALLS in traits:
            return self.kept.get(_memory_name(step), NOTHING)
        table = merged(inputs.values())
        if len(inputs) > 1 and (ports := [port for port in step.operator.inputs if port.kind is TABLE]):
            main = merged(inputs[wire.id] for wire in step.incoming if wire.port is ports[0])
            table = replace(table, rows=main.rows, whole=main.whole)
            if any(wire.port is not ports[0] for wire in step.wires_of(TABLE)):
                table = replace(table, rows=cut(main.rows, step.name), learners=main.learners, whole=None)
        models = merged(inputs[wire.id] for wire in step.wires_of(MODEL))
        if Trait.APPLIES in traits and models.learners:
            return replace(table, learners=models.learners)
        if models.learners and not _makes(step, MODEL):
            # What is read off a model, such as a forest's weights, was fitted on the model's rows.
            read_off = {fit._replace(trait=Trait.FITS) for fit in models.learners}
            return replace(table, fits=table.fits | read_off, learners=frozenset())
        return table

    def _source(self, step: Step) -> Hashable:
        if step.pending or any(looped(self.plan, step.name)):
            return step.name
        paths = [step.values[p.id] for p in step.operator.parameters_of(File) if step.values[p.id]]
        if not paths:
            repeatable = step.values.get(USE_LOCAL_SEED.id)
            return (step.operator.kind, repr(step.values)) if repeatable else step.name
        path = os.path.normcase(os.path.normpath((self.plan.document.folder or Path()) / paths[0]))
        return (path, *map(str, filter(None, step.settings_for(Purpose.PART_OF_FILE))))

    def _note(self, step: Step, traits: Trait, table: Lineage) -> None:
        if Trait.REMEMBERS in traits:
            self.kept[_memory_name(step)] = table
        if Trait.WRITES in traits:
            self.kept[self._source(step)] = table
        if Trait.LEARNS in traits:
            self.found.learnings.append(Visit(step, table))
        if Trait.SPLITS in traits:
            self.found.splits.append(Visit(step, table))
        if Trait.APPLIES in traits:
            self.found.applications.append(Visit(step, table))
        if Trait.FITS in traits:
            self.found.fitted[step.name] = table
        if Trait.SCORES in traits:
            self.found.scorings.append(Visit(step, table))
        if step.wires_of(PARAMETERS):
            lists = [value for value in step.values.values() if isinstance(value, tuple)]
            named = [pair[-1] for pairs in lists for pair in pairs if isinstance(pair, tuple)]
            self.tuned |= dict.fromkeys(named, frozenset(f for f in table.fits if f.trait is Trait.SEARCHES))

    def _enter(self, step: Step, traits: Trait, inputs: Lineages, table: Lineage) -> Lineages:
        """What reaches the sinks of the subprocesses."""
        operator, flows = step.operator, list(enumerate(step.flows))
        chosen = next(iter(step.settings_for(Purpose.SUBPROCESS)), None)
        if isinstance(chosen, int) and not any(looped(self.plan, step.name)):
            flows = flows[chosen - 1 : chosen]
        sinks: dict[str, Lineage] = {}
        for index, flow in flows:
            own = table
            if Trait.SPLITS in traits:
                part = "test" if index and not operator.repeats_subprocess else "training"
                own = replace(table, rows=cut(table.rows, step.name, part), whole=step.name)
            sources = {source: inputs.get(id, NOTHING) for source, id in flow.passed}
            for id, port in own_sources(step, index).items():
                sources[id] = _followed(port, id, sinks) if port.follows else own
            for id, lineage in self.flow(flow, sources).items():
                # Of alternatives only one runs, so a model of one never meets the rows of another.
                clash = id in sinks and sinks[id].rows != lineage.rows
                sinks[id] = NOTHING if clash else merged([sinks[id], lineage]) if id in sinks else lineage
        return sinks

    def _output(
        self, step: Step, traits: Trait, port: Port, id: str, table: Lineage, sinks: Lineages
    ) -> Lineage:
        name = step.name
        if Trait.LEARNS in traits:
            fits = table.fits | self.tuned.get(name, frozenset())
            if port.kind is MODEL and Trait.FITS not in traits:
                return Lineage(fits=fits, learners=frozenset([Fitting(name, Trait.LEARNS, table.rows, name)]))
            fitted = replace(table, fits=fits | {Fitting(name, Trait.FITS, table.rows, name)})
            return fitted if port.kind is TABLE else Lineage(fits=fitted.fits)
        output = replace(table, fits=table.fits | merged(sinks.values()).fits) if sinks else table
        if port.follows:
            output = _followed(port, id, sinks)
            output = output.refitted(name) if Trait.SPLITS in traits and port.kind is MODEL else output
        elif (
            Trait.SPLITS in traits and port.kind is TABLE and len(step.flows) == 2
        ):  # out-of-fold predictions
            return replace(
                output,
                rows=cut(table.rows, name, "test"),
                learners=merged(sinks.values()).learners,
                whole=name,
            )
        elif traits & (Trait.SCORES | Trait.SPLITS) or port.kind is PERFORMANCE:
            return Lineage(scored=True, best_of=table.best_of)
        for trait in (Trait.FITS, Trait.RESAMPLES):
            if trait in traits:
                tunes = table.learners and Trait.NEEDS_CLASSES in traits and not _makes(step, TABLE)
                fit = Fitting(name, Trait.SCORES if tunes else trait, table.rows, name)
                output = replace(output, fits=output.fits | {fit})
        if step.operator.preprocessing_port:
            output = replace(
                output, prepared=(frozenset() if port.kind is MODEL else output.prepared) | {name}
            )
        if port.kind is MODEL or (not port.follows and port.kind is not TABLE and Trait.FITS in traits):
            return replace(
                output, rows=frozenset(), learners=frozenset() if Trait.FITS in traits else output.learners
            )
        if traits & (Trait.PARTITIONS | Trait.SELECTS_ROWS | Trait.RESAMPLES):
            plain = Trait.PARTITIONS in traits and step.operator.seeded  # not a filter
            rows = cut(output.rows, name, id if Trait.PARTITIONS in traits else "")
            return replace(output, rows=rows, whole=name if plain else None)
        return output


def _picked(output: Lineage, search: Fitting) -> Lineage:
    best_of = output.best_of | {search.operator} if output.scored else output.best_of
    return replace(output, fits=output.fits | {search}, best_of=best_of)


def _memory_name(step: Step) -> Hashable:
    return "remembered", *step.settings_for(Purpose.MEMORY)
