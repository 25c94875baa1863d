"""Lift Chart: how much of a class the rows with the highest confidence hold."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from foldlab.catalog import (
    MODEL,
    Choice,
    Context,
    Integer,
    Kind,
    Operator,
    Port,
    Trait,
    UserError,
    Values,
)
from foldlab.catalog.applying import applied
from foldlab.values import Evidence, Json, Value, class_label
from foldlab.values.blocks import Block
from foldlab.views.confidences import RankedRows, lift
from foldlab_operators import _
from foldlab_operators.common.ports import EXAMPLE_SET, EXAMPLE_SET_PASSED, table_with_rows
from foldlab_operators.scoring.performance import FOLDER, POSITIVE


@dataclass(frozen=True, eq=False, repr=False)
class LiftChart(Value):
    rows: RankedRows
    bins: int

    title = _("Lift chart")

    def blocks(self) -> Sequence[Block]:
        return lift(self.rows, _("all tested rows"), self.bins)

    def json(self) -> Json:
        taken = np.arange(1, self.bins + 1) / self.bins
        gain = self.rows.curve.gain(taken)
        return {
            "type": "lift",
            "positive": self.rows.name,
            "taken": taken,
            "gain": gain,
            "lift": gain / taken,
        }


_MODEL = Port("model", MODEL)
_CHART = Port("lift chart", Kind("lift chart", _("a lift chart"), LiftChart))
_TARGET = replace(
    POSITIVE, id="target_class", help=_("The class to find. If empty: the positive one of two.")
)
_BINS = Integer("number_of_bins", 10, 2, 100, help=_("In how many equal steps the rows are taken."))


@Operator(
    "lift_chart",
    "Lift Chart",
    FOLDER,
    icon="trending-up",
    help=_(
        "Ranks test rows by a model's confidence, and shows how much of a class the first of them hold.\n\n"
        "A lift of 3 at 10% means that the top tenth holds three times as much of the class as a random tenth. "
        "Every Performance of classes has the same charts in its tab Lift."
    ),
    keywords=_("gain cumulative response deciles"),
    inputs=[_MODEL, EXAMPLE_SET],
    outputs=[_CHART, EXAMPLE_SET_PASSED, Port("model", MODEL, passes="model")],
    parameters=[_TARGET, _BINS],
    traits=Trait.APPLIES | Trait.SCORES | Trait.NEEDS_CLASSES,
)
def lift_chart(context: Context) -> Values:
    table, target = table_with_rows(context, EXAMPLE_SET), context.get(_TARGET)
    class_label(table)
    evidence = Evidence.of(applied(context, context.input(_MODEL), table), positive=target, natural=True)
    if not target and len(evidence.classes) > 2:
        message = _('The label has more than two classes; set "target class" to the one to find.')
        raise _TARGET.refused(message)
    rows = RankedRows.of(evidence, evidence.rows.positive) if evidence.rows.stored_confidences else None
    if rows is None or rows.curve.flag:
        message = _(
            "It needs confidences, for rows both of the class and of another; check the model and the rows."
        )
        raise UserError(message, depends_on_rows=True)
    return {_CHART.id: LiftChart(rows, context[_BINS])}


create_lift_chart = lift_chart.spelled(
    "create_lift_chart",
    "Create Lift Chart",
    ports={_CHART.id: "lift pareto chart"},
    inputs=[EXAMPLE_SET, _MODEL],
    outputs=[*lift_chart.outputs[1:], _CHART],
    parameters=[
        _TARGET,
        Choice(
            "binning_type",
            "frequency",
            ("frequency",),
            lacking=("simple", "absolute"),
            help=_("Each step takes equally many rows."),
        ),
        _BINS,
    ],
    inert=[
        "size_of_bins",
        "automatic_number_of_digits",
        "number_of_digits",
        "show_bar_labels",
        "show_cumulative_labels",
        "rotate_labels",
    ],
)
simple_lift_chart = lift_chart.spelled(
    "model_simulator:lift_chart",
    "Lift Chart (Simple)",
    ports={EXAMPLE_SET.id: "test data"},
    keys={_TARGET.id: "target class", _BINS.id: "number of bins"},
)
