"""Finding the installed operators."""

import importlib
import pkgutil
import warnings
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.metadata import entry_points
from pathlib import Path
from types import ModuleType

from foldlab.catalog.context import Context, Values
from foldlab.catalog.operator import Operator, Subprocess
from foldlab.catalog.parameters import File, Integer, Parameter
from foldlab.catalog.ports import Port
from foldlab.catalog.readers import Reading
from foldlab.messages import _
from foldlab.values import Value
from foldlab.values.saved_files import is_saved, read_value
from foldlab.values.table import SEED_KEYS

ENTRY_POINT = "foldlab.operators"

Catalog = Mapping[str, Operator]
"""Declarations by their class in the file."""

COMMON_VALUES = ("applycount", "execution-time", "time")
"""What a Log can read from any operator. The times are in milliseconds."""
RANDOM_SEED = Integer(
    "random_seed",
    2001,
    help=_("Starts the random numbers that operators share. The same seed repeats a run exactly."),
)


@Operator(
    "process",
    "Process",
    "",
    icon="workflow",
    help=_("The whole process. What you wire to the result ports on the right appears in Results."),
    subprocesses=[
        Subprocess("Main Process", [Port("input", grows=True)], [Port("result", grows=True, optional=True)])
    ],
    parameters=[RANDOM_SEED],
    inert=[
        "logverbosity",
        "logfile",
        "resultfile",
        "send_mail",
        "notification_email",
        "process_duration_for_mail",
        "encoding",
    ],
)
def process(context: Context) -> Values:
    sources = context["sources"].items()
    return context.subprocess().run(
        {id: _retrieved(context, source) if isinstance(source, str) else source for id, source in sources}
    )


def is_seed(parameter: Parameter) -> bool:
    return parameter.id in SEED_KEYS


def entry_parameter(catalog: Catalog) -> File:
    return catalog["retrieve"].parameters_of(File)[0]


def read_entry(path: Path) -> Reading:
    """A data file of any format, with everything about it detected, as Retrieve reads it."""
    read = installed()["retrieve"].read
    assert read
    return read(path, {}, None)


def _retrieved(context: Context, entry: str) -> Value:
    """What the file's context ties to an input port is read as Retrieve would."""
    path = context.locate(entry, entry_parameter(installed()).suffixes)
    if is_saved(path):
        return read_value(path)
    found = read_entry(path)
    for notice in found.notices:
        context.warn(notice.message, notice.code, column=notice.column)
    return found.table


@cache
def installed() -> Catalog:
    """The installed operators: every one that a module of an entry point's package keeps in a variable.

    >>> installed()["naive_bayes"].name
    'Naive Bayes'
    """
    catalog = {process.kind: process}
    for entry in entry_points(group=ENTRY_POINT):
        try:
            modules = list(_modules(entry.load()))
        except Exception as error:  # someone else's package: its operators open as placeholders
            message = _(
                'The operators of "{package}" could not be loaded ({error}); mend or uninstall that package.',
                package=entry.value,
                error=repr(error),
            )
            warnings.warn(str(message), RuntimeWarning, stacklevel=1)
            continue
        for module in modules:
            catalog |= {
                found.kind: found
                for found in vars(module).values()
                if isinstance(found, Operator) and found.run
            }
    return catalog


def _modules(package: ModuleType) -> Iterator[ModuleType]:
    yield package
    for found in pkgutil.walk_packages(getattr(package, "__path__", ()), f"{package.__name__}."):
        if "._" not in found.name:  # a private module may import what is heavy
            yield importlib.import_module(found.name)
