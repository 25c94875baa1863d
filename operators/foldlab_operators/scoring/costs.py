"""Performance (Costs): the mean cost of the predictions, when mistakes differ in what they cost."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from foldlab.catalog import (
    PERFORMANCE,
    ClassName,
    Context,
    CostMatrix,
    Loggable,
    Operator,
    Port,
    Trait,
    ValueList,
    Values,
    name_list,
)
from foldlab.stats.criteria import COSTS
from foldlab.values import Criterion, Evidence, Performance, class_label, tab
from foldlab.values.blocks import Block, Cell, Number, Paragraph, Table
from foldlab.views.scores import score
from foldlab_operators import _
from foldlab_operators.common.ports import EXAMPLE_SET, EXAMPLE_SET_PASSED
from foldlab_operators.scoring.performance import FOLDER, require_labels

CLASS_ORDER = ValueList(
    "class_order_definition",
    entry=ClassName("class_name"),
    advanced=True,
    help=_("The order of the matrix's rows and columns. If empty: that of the label's values."),
)
COST_MATRIX = CostMatrix(
    "cost_matrix",
    classes=CLASS_ORDER,
    help=_("What each prediction costs: a row is the predicted class, and a column the true one."),
)


def _last_round(result: Performance, key: str) -> Loggable:
    return float(result.main.rounds[-1]) if key in ("costs", "performance") else None


@Operator(
    "performance_costs",
    "Performance (Costs)",
    f"{FOLDER}/Classification and Regression",
    node_name="Performance",
    icon="percent",
    help=_(
        "Scores predicted classes by their mean cost, from a matrix of what each mistake costs.\n\n"
        "Lower is better. Row weights are not used. The model does not learn from the costs; Find Threshold "
        "moves its decisions towards the cheaper mistakes."
    ),
    keywords=_("cost matrix, misclassification costs, loss"),
    inputs=[EXAMPLE_SET],
    outputs=[EXAMPLE_SET_PASSED, Port("performance", PERFORMANCE)],
    parameters=[COST_MATRIX, CLASS_ORDER],
    inert=["keep_exampleSet"],
    log_values=["performance", "costs"],
    traits=Trait.SCORES | Trait.NEEDS_CLASSES | Trait.BATCHED,
)
def performance_costs(context: Context) -> Values:
    table = context.input(EXAMPLE_SET)
    label, evidence = class_label(table), Evidence.of(table, weighted=False)
    require_labels(context, table, evidence)
    classes = context[CLASS_ORDER] or evidence.classes
    if unlisted := [name for name in evidence.classes if name not in classes]:
        message = _('The class "{name}" is not in the class order; add it, and its costs.', name=unlisted[0])
        raise CLASS_ORDER.refused(message, column=label.name)
    matrix = context[COST_MATRIX] or 1 - np.eye(len(classes))
    if np.shape(matrix) != (len(classes), len(classes)) or len(set(classes)) < len(classes):
        message = _(
            "The cost matrix needs one row and one column for each of: {names}.", names=name_list(classes)
        )
        raise COST_MATRIX.refused(message)
    costs = {
        (guess, truth): float(matrix[i][j])
        for i, guess in enumerate(classes)
        for j, truth in enumerate(classes)
    }
    result = Performance({COSTS: Criterion(COSTS, evidence, costs=costs)}, COSTS)
    context.publish(partial(_last_round, result))
    return {"performance": result}


@tab(Performance, _("Costs"), when=lambda performance: COSTS in performance.criteria)
def _cost_view(performance: Performance) -> Sequence[Block]:
    criterion = performance[COSTS]
    classes, counts, each = (
        criterion.evidence.classes,
        criterion.evidence.rows.confusion.T,
        criterion.cost_matrix,
    )
    constant = each @ counts.sum(axis=0) / max(counts.sum(), 1)
    verdict = _(
        'A row costs {cost} on average. The cheapest constant answer, "{name}", would cost {baseline}.',
        cost=score(criterion, criterion.micro),
        name=classes[constant.argmin()],
        baseline=score(criterion, constant.min()),
    )
    totals = counts * each
    rows: list[Sequence[Cell]] = [
        (classes[i], classes[j], int(counts[i, j]), Number(each[i, j], ".6g"), Number(totals[i, j], ".6g"))
        for i, j in sorted(np.argwhere(totals != 0).tolist(), key=lambda cell: -totals[*cell])
    ]
    header = [_("Predicted class"), _("True class"), _("Rows"), _("Cost of each"), _("Total cost")]
    return [Paragraph(verdict, "verdict"), Table(_("Where the costs come from"), header, rows)]
