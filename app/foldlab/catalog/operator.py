"""How an operator is declared. The palette, form, help, checks, file and reference all derive from this."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from enum import Flag, auto
from functools import cached_property
from typing import Any, Literal, TypeVar

from foldlab.catalog.parameters import LOCAL_SEED, Parameter
from foldlab.catalog.ports import MODEL, TABLE, Port
from foldlab.catalog.readers import Read
from foldlab.catalog.splitting import KnownValues, ParameterValues, Splitting
from foldlab.messages import Message

Run = Callable[[Any], Mapping[str, Any]]
"""An operator's function. It takes a `Context`."""
Invariance = Literal["scale", "units", "weights", "column order", "class names"]
"""A change to a table that should not change a result; see `foldlab.testing.check_operator`."""
P = TypeVar("P", bound=Parameter)


class Trait(Flag):
    """What an operator does, as far as the engine and the checks need to know.

    >>> from foldlab.catalog import installed
    >>> traits = installed()["normalize"].traits
    >>> Trait.FITS in traits, Trait.LEARNS in traits
    (True, False)
    """

    NONE = 0
    READS = auto()
    """Brings a table into the process."""
    WRITES = auto()
    """Writes a file."""
    LEARNS = auto()
    """Fits a model of the label."""
    GUESSES = auto()
    """Its model gives every row the same answer on purpose."""
    NEEDS_CLASSES = auto()
    """Takes only a nominal label."""
    NEEDS_NUMBERS = auto()
    """Takes only a numeric label."""
    FITS = auto()
    """Learns something else from the rows: a scale, replacements, bins, a choice of columns."""
    RESAMPLES = auto()
    """Repeats or invents rows."""
    SELECTS_ROWS = auto()
    """Delivers some of its input's rows."""
    PARTITIONS = auto()
    """Its outputs have no rows in common."""
    ARRANGES = auto()
    """Only sets roles or orders rows."""
    APPLIES = auto()
    """Applies a model to a table."""
    SCORES = auto()
    """Compares predictions with the label."""
    SPLITS = auto()
    """Trains and tests in subprocesses."""
    REPEATS = auto()
    """Runs its subprocess several times."""
    SEARCHES = auto()
    """Keeps the best of several tries."""
    PAIRS = auto()
    """Needs performances that share their splits."""
    REMEMBERS = auto()
    """Keeps its input under the name in its parameter with `Purpose.MEMORY`."""
    RECALLS = auto()
    """Delivers what was kept under the name in its parameter with `Purpose.MEMORY`."""
    EXECUTES = auto()
    """Runs the process that its `File` parameter names."""
    ROW_BY_ROW = auto()
    """Changes one table's columns by its settings alone, so a saved model can repeat it on new rows."""
    ORDERED = auto()
    """Reads the logs so far, so the rounds around it cannot run side by side."""
    BATCHED = auto()
    """Takes all of `table.rounds` at once. It draws no random numbers and changes nothing in the run."""
    SWEEPS = auto()
    """Takes several iterations of a loop over seeds at once; see `Together`."""


@dataclass(frozen=True)
class Subprocess:
    """A canvas inside an operator. Values enter at its `sources` and leave at its `sinks`.

    >>> training = Subprocess("Training", [Port("training")], [Port("model")])
    >>> Operator("course:train", "Train", "Utility", subprocesses=[training]).subprocess(0).sinks[0].id
    'model'
    """

    name: str
    sources: Sequence[Port] = ()
    sinks: Sequence[Port] = ()
    gathers_steps: bool = False
    """Whether a learner's model at `model 1` comes with those that prepared its rows: `model 1 step 1`, ..."""


@dataclass(frozen=True, eq=False)
class Operator:
    """The declaration of an operator. Decorate the function that runs it.

    The function gets a `Context`, and returns the outputs by port id, less those that pass an input on.

    >>> from foldlab.catalog import TABLE
    >>> ROWS = Port("table", TABLE)
    >>> @Operator("course:count_rows", "Count Rows", "Utility", inputs=[ROWS], log_values=["rows"])
    ... def count_rows(context):
    ...     context.publish({"rows": len(context.input(ROWS))})
    ...     return {}
    >>> count_rows.name
    'Count Rows'
    """

    kind: str
    """The class in the file."""
    name: str
    """What the palette calls it."""
    path: str
    """The folder in the palette, such as `Evaluation/Validation`."""
    _: KW_ONLY
    help: Message | None = None
    """Paragraphs of plain text. The first sentence says what the operator does."""
    keywords: Message | None = None
    """Further words that search finds it by. A translation adds the operator's name in that language."""
    icon: str = "box"
    """A file in `resources/icons`, without `.svg`, or the path of an SVG file."""
    node_name: str | None = None
    """What a new one is called, where that is not `name`."""
    inputs: Sequence[Port] = ()
    outputs: Sequence[Port] = ()
    subprocesses: Sequence[Subprocess] = ()
    repeats_subprocess: bool = False
    """Whether the user may add more subprocesses like the last."""
    parameters: Sequence[Parameter] = ()
    inert: Sequence[str] = ()
    """Keys that RapidMiner writes and that change no result."""
    inert_ports: Sequence[str] = ()
    """RapidMiner's ports that carry nothing here. A wire between one and an edge of the process is left out."""
    approximated: bool = False
    """Whether another algorithm stands in for RapidMiner's."""
    log_values: Sequence[str] = ()
    """The keys that it sets with `Context.publish`, which a Log may read."""
    proposed_values: Sequence[str] = ()
    """The log values that a new Log records, where "performance" alone would not do."""
    value_spellings: Mapping[str, str] = field(default_factory=dict)
    """Other keys by which a Log may read the values."""
    traits: Trait = Trait.NONE
    idle_traits: Callable[[Mapping[str, Any]], Trait] | None = None
    """The traits that these settings switch off: filling gaps with a constant fits nothing."""
    splitting: Callable[[ParameterValues], Splitting] | None = None
    """How it divides rows under given settings. Every operator that holds rows out declares it."""
    depends_on: Mapping[Invariance, str] = field(default_factory=dict)
    """The changes that rightly alter its result, each with the reason. The conformance suite skips them."""
    spelling_of: str | None = None
    """The class that the palette lists in place of this one."""
    read: Read | None = None
    """For a reader with one `File` parameter: what the import dialog previews the file with."""
    run: Run | None = None

    def __call__(self, run: Run) -> Operator:
        return replace(self, run=run)

    @cached_property
    def by_id(self) -> Mapping[str, Parameter]:
        return {parameter.id: parameter for parameter in self.parameters}

    @cached_property
    def by_key(self) -> Mapping[str, Parameter]:
        return {parameter.key: parameter for parameter in self.parameters}

    @cached_property
    def seeded(self) -> bool:
        """Whether it declares `seed_parameters()`, and so draws random numbers."""
        return LOCAL_SEED.id in self.by_id

    @cached_property
    def preprocessing_port(self) -> Port | None:
        """If it changes a table, as Normalize does: the output of the model that does the same to others."""
        made = {port.kind: port for port in reversed(self.outputs) if not port.passes}
        prepares = TABLE in made and not self.subprocesses and Trait.LEARNS not in self.traits
        return made.get(MODEL) if prepares else None

    def splitting_for(self, values: Mapping[str, Any]) -> Splitting | None:
        """How it divides rows, given its settings by parameter id. None if it does not divide them.

        A setting that is absent counts as its default. The result's parameters carry this operator's own keys.
        """
        if self.splitting is None:
            return Splitting("folds", random=self.seeded) if Trait.SPLITS in self.traits else None
        found = self.splitting(KnownValues(self.by_id, values))
        own: dict[str, Any] = {
            f: self.by_id[p.id] for f, p in vars(found).items() if isinstance(p, Parameter)
        }
        return replace(found, **own)

    def parameters_of(self, kind: type[P]) -> list[P]:
        """Its parameters of one kind, such as `File`."""
        return [parameter for parameter in self.parameters if isinstance(parameter, kind)]

    def subprocess(self, index: int) -> Subprocess:
        """The declaration of its subprocess with this index, from 0."""
        return self.subprocesses[min(index, len(self.subprocesses) - 1)]

    def spelled(
        self,
        kind: str,
        name: str | None = None,
        *,
        ports: Mapping[str, str] | None = None,
        inner_ports: Mapping[str, str] | None = None,
        keys: Mapping[str, str] | None = None,
        defaults: Mapping[str, Any] | None = None,
        **changes: Any,
    ) -> Operator:
        """Another class that runs on this implementation. Keep it in a module variable, like any declaration.

        `ports`, `inner_ports` and `keys` map ids to what that class calls them. `changes` replace any other
        field first, so they may add ports and parameters.
        """
        base = replace(
            self, kind=kind, name=name or self.name, spelling_of=self.spelling_of or self.kind, **changes
        )

        def respell(declared: Sequence[Port], names: Mapping[str, str] | None) -> list[Port]:
            return [replace(port, spelling=(names or {}).get(port.id, port.spelling)) for port in declared]

        return replace(
            base,
            inputs=respell(base.inputs, ports),
            outputs=respell(base.outputs, ports),
            subprocesses=[
                replace(
                    inner,
                    sources=respell(inner.sources, inner_ports),
                    sinks=respell(inner.sinks, inner_ports),
                )
                for inner in base.subprocesses
            ],
            parameters=[
                replace(
                    p,
                    spelling=(keys or {}).get(p.id, p.spelling),
                    default=(defaults or {}).get(p.id, p.default),
                )
                for p in base.parameters
            ],
        )
