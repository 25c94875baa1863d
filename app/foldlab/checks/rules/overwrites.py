"""A writer that would change a file which the process has read by then."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from foldlab.datafiles.paths import overwrites_input
from foldlab.datafiles.relocation import FileUse, file_uses
from foldlab.messages import Problem
from foldlab.plan import Plan


def overwritten_inputs(plan: Plan) -> Iterator[Problem]:
    order = {step.name: index for index, step in enumerate([plan.root, *plan.root.inside])}
    uses = [use for use in file_uses(plan.document) if use.operator in order]
    first_uses: dict[Path, FileUse] = {}
    for use in sorted(uses, key=lambda use: order[use.operator]):
        found = use.find(plan.document)
        if found is None or (use.parameter.writes and found.searched):
            continue
        first = first_uses.setdefault(found.path.resolve(), use)
        if use.parameter.writes and not first.parameter.writes:
            yield replace(
                overwrites_input(use.text).problem, operator=use.operator, parameter=use.parameter.id
            )
