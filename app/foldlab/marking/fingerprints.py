"""Telling that two processes are the same, however they are named, placed and annotated."""

import hashlib
import re
from collections.abc import Mapping
from functools import cache

from foldlab.bundled import bundled
from foldlab.catalog import File, LogColumns, Parameter, installed
from foldlab.catalog.registry import is_seed
from foldlab.datafiles.reads import checksum
from foldlab.datafiles.relocation import file_uses, files_read
from foldlab.document import read_file
from foldlab.plan import Plan, Step, bind
from foldlab.plan.settings import applies


def fingerprint(plan: Plan, seeded: bool = True) -> str:
    """A checksum of the operators, their settings and wires, and the contents of the data files.

    Without `seeded`, the seed of the process does not count. Empty for a process without operators.
    """
    steps = (plan.root, *plan.root.inside)
    numbers = {step.name: f"#{number}" for number, step in enumerate(steps)}
    uses = [use for use in file_uses(plan.document) if use.operator in plan.steps]
    files = files_read(plan.document, uses)
    data = [(numbers[use.operator], checksum(files[use.text])) for use in uses if use.text in files]
    described = [
        (
            step.operator.kind,
            [
                _setting(step, parameter, numbers)
                for parameter in step.operator.parameters
                if not isinstance(parameter, File)
                and applies(parameter, step.operator, step.values)
                and (seeded or step is not plan.root or not is_seed(parameter))
            ],
            [
                sorted((wire.id, numbers.get(wire.supplier or "", ""), wire.supplier_port) for wire in wires)
                for wires in (step.incoming, *(flow.sinks for flow in step.flows))
            ],
        )
        for step in steps
    ]
    text = ascii([described, data, plan.document.macros])
    return hashlib.sha256(text.encode("ascii")).hexdigest() if len(steps) > 1 else ""


def _setting(step: Step, parameter: Parameter, numbers: Mapping[str, str]) -> object:
    """Operators' names give way to their numbers, also in `Name.key` and `operator.Name.value.key`."""

    def nameless(text: str) -> str:
        found = re.fullmatch(r"(operator\.)?(.+?)((?:\.value|\.parameter)?\.[^.]*)", text)
        return numbers[found[2]] + found[3] if found and found[2] in numbers else numbers.get(text, text)

    value = step.values.get(parameter.id)
    raw = step.pending.get(parameter.id, "") if value is None else parameter.format(value)
    if isinstance(raw, str):
        return nameless(raw)
    return [("" if isinstance(parameter, LogColumns) else nameless(key), nameless(item)) for key, item in raw]


@cache
def lesson_fingerprints() -> dict[str, str]:
    """The name of each lesson's file, by the lesson's fingerprint."""
    paths = sorted(bundled("workflows").rglob("*.xml"))
    return {fingerprint(bind(read_file(path), installed())): path.stem for path in paths}
