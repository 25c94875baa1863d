"""Generate Data: random tables whose label follows a known rule."""

import numpy as np

from foldlab.catalog import (
    TABLE,
    Choice,
    Context,
    Integer,
    Operator,
    Port,
    Real,
    Text,
    Trait,
    UserError,
    Values,
    seed_parameters,
)
from foldlab.stats.generator import Generator
from foldlab.values import Column, ExampleSet
from foldlab_operators import _
from foldlab_operators.data.target_functions import CLUSTERS, PUBLISHED, RULES

MAX_CELLS = 200_000_000


NOISE, GAUSSIANS = "random classification", "two gaussians classification"
_LACKING = (
    "random dots classification", "global and local models classification", "transactions dataset", "grid function",
    "driller oscillation timeseries",
)  # fmt: skip
_UNIFORM = ("target_function", ("random", NOISE, *RULES, *CLUSTERS))
_FUNCTION = Choice(
    "target_function",
    "random",
    ("random", NOISE, GAUSSIANS, *RULES, *CLUSTERS),
    initial=GAUSSIANS,
    lacking=_LACKING,
    help=_("The rule that gives the label."),
)
_ROWS = Integer("number_examples", 100, minimum=1, help=_("The number of rows."))
_COLUMNS = Integer("number_of_attributes", 5, 1, 100_000, help=_("The number of columns besides the label."))
_LOW = Real("attributes_lower_bound", -10.0, when=_UNIFORM, help=_("The least value in a column."))
_HIGH = Real("attributes_upper_bound", 10.0, when=_UNIFORM, help=_("The greatest value in a column."))
_SHARE = Real(
    "positive_share",
    None,
    0,
    1,
    initial=0.5,
    when=("target_function", (NOISE, GAUSSIANS)),
    help=_("The share of positive rows."),
)
_DISTANCE = Real(
    "class_distance",
    1.0,
    minimum=0,
    when=("target_function", (GAUSSIANS,)),
    help=_("How far apart the classes' means are in each column."),
)
_CLASSES = Text(
    "class_names", advanced=True, help=_("Two names with a comma between, in place of negative and positive.")
)


@Operator(
    "generate_data",
    "Generate Data",
    "Utility/Data Generation",
    icon="dice-5",
    help=_(
        "Makes a random table whose label follows a known rule, so that you know what a method should "
        "find.\n\n"
        "With random and random classification the label is pure noise. Two gaussians draws each class "
        "from a normal distribution with deviation 1. The clusters are blobs, rings or spirals in the first two "
        "columns. The other rules are formulas on evenly spread columns, such as a³ + b² + c for polynomial; "
        "the manual's page on data lists them."
    ),
    keywords=_("synthetic noise"),
    outputs=[Port("output", TABLE)],
    parameters=[
        _FUNCTION,
        _ROWS,
        _COLUMNS,
        _LOW,
        _HIGH,
        _SHARE,
        _DISTANCE,
        _CLASSES,
        *seed_parameters(),
    ],
    inert=["gaussian_standard_deviation", "largest_radius"],
    traits=Trait.READS,
)
def generate_data(context: Context) -> Values:
    rows, count, function = context[_ROWS], context[_COLUMNS], context[_FUNCTION]
    if rows * count > MAX_CELLS:
        raise UserError(
            _("The table would have more than {limit:,} cells; make it smaller.", limit=MAX_CELLS),
            "too-large",
        )
    if (rule := RULES.get(function) or CLUSTERS.get(function)) and count < rule.columns:
        message = _("This rule needs {count} columns; raise the number of attributes.", count=rule.columns)
        raise _COLUMNS.refused(message)
    if context.imported and function not in ("random", NOISE, *PUBLISHED):
        message = _(
            "\"{rule}\" is Foldlab's own rule of that name, so the rows differ from RapidMiner's.",
            rule=function,
        )
        context.warn(message, "approximated")
    generator = context.generator()
    numbers, label = _draws(context, generator)
    if function == GAUSSIANS:
        numbers = _normal(numbers, generator) + label * context[_DISTANCE]
    else:
        if clusters := CLUSTERS.get(function):
            label = generator.permutation(rows) % clusters.number
            numbers = clusters.deviation * _normal(numbers, generator)
            numbers[: clusters.columns] += clusters.centres(label, generator.doubles(rows))
            numbers = (numbers + 1) / 2
        numbers = context[_LOW] + numbers * (context[_HIGH] - context[_LOW])
        if function in RULES:
            with np.errstate(all="ignore"):
                label = RULES[function].label(numbers)
    columns = [Column.of_numbers(f"att{number}", line) for number, line in enumerate(numbers, 1)]
    if label.dtype == bool:
        columns.append(Column.of_codes("label", label, _class_names(context), "binominal"))
    elif label.dtype.kind == "i":
        names = (
            f"{'cluster' if function in CLUSTERS else 'class'}{number}" for number in range(label.max() + 1)
        )
        columns.append(Column.of_codes("label", label, names))
    else:
        columns.append(Column.of_numbers("label", label))
    return {"output": ExampleSet(columns, {"label": "label"})}


def _normal(even: np.ndarray, generator: Generator) -> np.ndarray:
    """Standard normal numbers from evenly spread ones, by Box and Muller's method."""
    angles = 2 * np.pi * generator.doubles(even.size).reshape(even.T.shape).T
    return np.sqrt(-2 * np.log1p(-even)) * np.cos(angles)


def _draws(context: Context, generator: Generator) -> tuple[np.ndarray, np.ndarray]:
    """Numbers from 0 to 1, a line for each column, and the label if it is random. RapidMiner draws row by row."""
    rows, count = context[_ROWS], context[_COLUMNS]
    function, share = context[_FUNCTION], context.get(_SHARE)
    if function == "random":
        drawn = generator.doubles(rows * (count + 1)).reshape(rows, -1).T
        return drawn[:-1], drawn[-1]
    if function == NOISE and share is None:  # two draws make a number, and a row's last is a coin toss
        bits = generator.integers(1 << 27, rows * (2 * count + 1)).reshape(rows, -1).T
        return ((bits[:-1:2] >> 1) * 2.0**27 + bits[1::2]) / 2.0**53, bits[-1] >= 1 << 26
    numbers = generator.doubles(rows * count).reshape(rows, count).T
    if function in RULES or function in CLUSTERS:
        return numbers, np.empty(0)
    return numbers, generator.permutation(rows) < round(rows * (0.5 if share is None else share))


def _class_names(context: Context) -> list[str]:
    names = [name.strip() for name in (context.get(_CLASSES) or "negative,positive").split(",")]
    if len(names) != 2 or len(set(names) - {""}) != 2:
        message = _("Class names needs two different names with a comma between, such as healthy,sick.")
        raise _CLASSES.refused(message)
    return names
