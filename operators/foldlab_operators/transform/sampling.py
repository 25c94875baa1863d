"""Split Data, Shuffle and the Sample operators."""

import math
from dataclasses import replace

import numpy as np

from foldlab.catalog import (
    TABLE,
    Boolean,
    Choice,
    ClassName,
    Context,
    Integer,
    Operator,
    PairList,
    Parameter,
    Port,
    Real,
    Trait,
    UserError,
    ValueList,
    Values,
    seed_parameters,
)
from foldlab.stats.generator import Generator
from foldlab.stats.partitions import bootstrap_counts, round_half_up, rows_by_class
from foldlab.values import class_label
from foldlab_operators import _
from foldlab_operators.common.ports import EXAMPLE_SET, INPUT, OUTPUT, table_operator
from foldlab_operators.common.sampling_types import (
    SHUFFLED,
    STRATIFIED,
    USE_WEIGHTS,
    drawing_weights,
    partition,
    row_partition,
    sampled,
    sampling_type,
)

PATH = "Data Transformation/Filtering/Sampling"
MAX_SAMPLE = 50_000_000

_ABSOLUTE, _RELATIVE, _PROBABILITY = (("sample", (mode,)) for mode in ("absolute", "relative", "probability"))
_MODE_HELP = _("Give the size as a number of rows (absolute) or as a share of the table (relative).")
_SIZE = Integer("sample_size", 100, minimum=1, when=_ABSOLUTE, help=_("How many rows to draw."))
_RATIO = Real("sample_ratio", 0.1, 0, 1, when=_RELATIVE, help=_("The sample's size as a share of the table."))
SAMPLING_TYPE = sampling_type(SHUFFLED)
PARTITIONS = ValueList(
    "partitions",
    entry=Real("ratio", None, 0),
    initial=(0.7, 0.3),
    required=True,
    help=_("The share of each part. They are divided by their sum."),
)


@Operator(
    "split_data",
    "Split Data",
    PATH,
    icon="split",
    help=_(
        "Cuts a table into parts that share no rows, such as 70% for training and 30% for testing.\n\n"
        "The first ratio's rows go to partition 1, the second's to partition 2, and so on. "
        "Rows with the same value in a column of the role batch stay together."
    ),
    keywords=_("partition, holdout, train, test"),
    inputs=[EXAMPLE_SET],
    outputs=[Port("partition", TABLE, grows=True)],
    parameters=[PARTITIONS, SAMPLING_TYPE, *seed_parameters()],
    splitting=lambda settings: sampled(settings[SAMPLING_TYPE], "split", 1),
    traits=Trait.SELECTS_ROWS | Trait.PARTITIONS,
)
def split_data(context: Context) -> Values:
    table = context.input(EXAMPLE_SET)
    ratios = np.array(context[PARTITIONS])
    total = ratios.cumsum()[-1]
    if not 0 < total < math.inf:
        raise UserError(_("The ratios give no rows to any part; use some like 0.7 and 0.3."), "bad-parameter")
    ports = [f"partition {number}" for number in range(1, len(ratios) + 1)]
    if extra := sorted(context.wired - set(ports)):
        message = _('The port "{port}" is wired, but has no ratio; add one to "partitions".', port=extra[0])
        context.warn(message)
    parts = partition(table, ratios / total, context[SAMPLING_TYPE], context.generator())
    return {port: table.take(np.flatnonzero(parts == part)) for part, port in enumerate(ports)}


newer_split_data = split_data.spelled("blending:split_data")


@table_operator(
    "shuffle",
    "Shuffle",
    "Data Transformation/Sorting",
    icon="shuffle",
    help=_("Puts the rows in random order."),
    keywords=_("permute, randomize"),
    parameters=seed_parameters(),
)
def shuffle(context: Context) -> Values:
    table = context.input(INPUT)
    return {OUTPUT.id: table.take(context.generator().permutation(len(table)))}


def _drawn(size: int, mode: str, amount: float, generator: Generator) -> np.ndarray:
    """The positions kept out of `size`."""
    if mode == "probability":
        return np.flatnonzero(generator.doubles(size) < amount)
    wanted = int(amount if mode == "absolute" else round(size * amount, 6))  # 90 * 0.7 is 62.99999999999999
    if wanted > size:
        message = _(
            "The sample needs {wanted} rows, but there are only {size}; lower its size, or use "
            "Sample (Bootstrapping) to repeat rows.",
            wanted=wanted,
            size=size,
        )
        raise UserError(message, depends_on_rows=True)
    draws = generator.integers(np.arange(size, 0, -1), size)
    candidates = np.flatnonzero(draws < wanted)
    kept: list[int] = []
    for row, draw in zip(candidates.tolist(), draws[candidates].tolist(), strict=True):
        if draw < wanted - len(kept):
            kept.append(row)
    return np.array(kept, np.intp)


_CHANCE = Real("sample_probability", 0.1, 0, 1, when=_PROBABILITY, help=_("Each row's chance of being kept."))
_PER_CLASS_HELP = _('Used with "balance data". A class that is not listed gets no rows.')
PER_CLASS: dict[Parameter[float], PairList[str, float]] = {
    whole: PairList(
        f"{whole.id}_per_class", first=ClassName("class"), second=each, when=whole.when, help=_PER_CLASS_HELP
    )
    for whole, each in [
        (_SIZE, Integer("size", None, 0)),
        (_RATIO, Real("ratio", None, 0, 1)),
        (_CHANCE, Real("probability", None, 0, 1)),
    ]
}


MODE = Choice("sample", "absolute", ("absolute", "relative", "probability"), help=_MODE_HELP)
BALANCE_DATA = Boolean("balance_data", help=_("Give each class its own size, from the list below."))


@table_operator(
    "sample",
    "Sample",
    PATH,
    icon="dices",
    help=_("Keeps a random selection of the rows, in their order and without repeats."),
    keywords=_("subsample, undersample, random rows"),
    parameters=[MODE, BALANCE_DATA, _SIZE, _RATIO, _CHANCE, *PER_CLASS.values(), *seed_parameters()],
    traits=Trait.SELECTS_ROWS,
)
def sample(context: Context) -> Values:
    table = context.input(INPUT)
    mode, generator = context[MODE], context.generator()
    amount = next(whole for whole in PER_CLASS if whole.when == (MODE.id, (mode,)))
    if not context[BALANCE_DATA]:
        if context[PER_CLASS[amount]]:
            context.warn(_('The list of classes has no effect; switch on "balance data" to use it.'))
        return {OUTPUT.id: table.take(_drawn(len(table), mode, context[amount], generator))}
    label, amounts = class_label(table), dict(context[PER_CLASS[amount]])
    if not amounts:
        message = _('No class has a size; fill in the list, or switch off "balance data".')
        raise UserError(message, "bad-parameter")
    classes = [*label.values, "?"]
    if unknown := sorted(amounts.keys() - set(classes)):
        context.warn(_('The label has no class "{name}"; check its spelling.', name=unknown[0]))
    kept = np.zeros(len(table), bool)
    for rows in rows_by_class(label.data + 1):
        name = classes[label.data[rows[0]]]
        wanted = amounts.get(name, 0)
        if mode == "absolute" and wanted > len(rows):
            wanted = len(rows)
            context.warn(
                _('The class "{name}" has too few rows ({count}), so all are taken.', name=name, count=wanted)
            )
        kept[rows[_drawn(len(rows), mode, wanted, generator)]] = True
    return {OUTPUT.id: table.take(np.flatnonzero(kept))}


STRATIFIED_MODE = Choice("sample", "absolute", ("absolute", "relative"), help=_MODE_HELP)


@table_operator(
    "sample_stratified",
    "Sample (Stratified)",
    PATH,
    icon="dices",
    help=_(
        "Keeps a random selection of the rows in which each class has the same share as in the whole table."
    ),
    keywords=_("subsample, class shares"),
    parameters=[STRATIFIED_MODE, _SIZE, _RATIO, *seed_parameters()],
    traits=Trait.SELECTS_ROWS,
)
def sample_stratified(context: Context) -> Values:
    table = context.input(INPUT)
    absolute = context[STRATIFIED_MODE] == "absolute"
    ratio = min(1, context[_SIZE] / max(len(table), 1)) if absolute else context[_RATIO]
    parts = row_partition(table, (ratio, 1 - ratio), STRATIFIED, context.generator())
    return {OUTPUT.id: table.take(np.flatnonzero(parts == 0))}


BOOTSTRAP_MODE = replace(STRATIFIED_MODE, default="relative")
BOOTSTRAP_RATIO = replace(_RATIO, default=1.0, maximum=math.inf)


@table_operator(
    "sample_bootstrapping",
    "Sample (Bootstrapping)",
    PATH,
    icon="dices",
    help=_(
        "Draws rows at random with replacement, so some repeat and others are left out.\n\n"
        "Do not split the sample into training and test rows: copies of one row would land on both sides."
    ),
    keywords=_("resample, replacement"),
    parameters=[BOOTSTRAP_MODE, _SIZE, BOOTSTRAP_RATIO, USE_WEIGHTS, *seed_parameters()],
    traits=Trait.RESAMPLES,
)
def sample_bootstrapping(context: Context) -> Values:
    table = context.input(INPUT)
    if not len(table):
        return {OUTPUT.id: table}
    size = context[_SIZE] if context[BOOTSTRAP_MODE] == "absolute" else len(table) * context[BOOTSTRAP_RATIO]
    if size > MAX_SAMPLE:
        message = _("A sample may have at most {limit:,} rows; lower its size.", limit=MAX_SAMPLE)
        raise UserError(message, "too-large")
    weights = drawing_weights(context, table)
    counts = bootstrap_counts(len(table), round_half_up(size), 1, context.generator(), weights)[0]
    return {OUTPUT.id: table.take(np.arange(len(table)).repeat(counts))}
