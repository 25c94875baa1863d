"""Several learners validated on the same splits: what Compare Models and Compare ROCs run on."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import reduce

from foldlab.catalog import MODEL, TABLE, Context, Port, Subprocess, UserError, Values, numbered
from foldlab.catalog.applying import applied
from foldlab.stats import roc
from foldlab.values import Evidence, ExampleSet, Performance
from foldlab.values.blocks import Alternatives, Block, Section
from foldlab_operators import _
from foldlab_operators.scoring.constant_answers import point_out_constant
from foldlab_operators.scoring.performance import NATURAL, scored
from foldlab_operators.significance import performances
from foldlab_operators.significance.findings.charts import roc_chart
from foldlab_operators.validation.common import KEPT_MODELS, design_of, round_models
from foldlab_operators.validation.loop import SplitScheme, run_rounds

_MOST_ROC_CLASSES = 30


def learners(source: str) -> Subprocess:
    training = Port("training", TABLE, grows=True, spelling=source)
    return Subprocess("Learners", [training], [Port("model", MODEL, grows=True)], gathers_steps=True)


@dataclass(frozen=True)
class Contest:
    """A round trains every learner in the subprocess and scores each model as Performance would."""

    criterion: str = "automatic"
    positive: str | None = None
    weighted: bool = True

    def batched(self, context: Context) -> bool:
        return context.subprocess().batched

    def train(self, context: Context, table: ExampleSet) -> Values:
        sources = (f"training {number}" for number in range(1, performances.MOST_MODELS + 1))
        return context.subprocess().run(dict.fromkeys(sources, table))

    def test(self, context: Context, trained: Values, table: ExampleSet) -> Values:
        scores = {}
        for sink in (f"model {number}" for number in numbered(trained, "model")):
            models = [*numbered(trained, f"{sink} step").values(), trained[sink]]
            predicted = reduce(lambda rows, model: applied(context, model, rows), models, table)
            scores[sink] = self._score(context, sink, predicted)
        return scores

    def _score(self, context: Context, sink: str, predicted: ExampleSet) -> Performance:
        if predicted.with_role("prediction") is None:
            message = _(
                'The model of "{name}" predicts nothing; join it to a learner\'s model with Group Models.',
                name=context.subprocess().maker(sink),
            )
            raise UserError(message, "no-prediction")
        evidence = Evidence.of(predicted, self.weighted, self.positive, context[NATURAL])
        if self.criterion == "automatic":
            return scored(evidence)
        performances.check_criterion(self.criterion, evidence.classes, bool(self.positive))
        return scored(evidence, self.criterion)

    def run(self, context: Context, table: ExampleSet, scheme: SplitScheme) -> dict[int, Performance]:
        """Each learner's performance, by the number of its sink."""
        inner = context.subprocess()
        makers = {number: inner.maker(f"model {number}") for number in numbered(inner.suppliers, "model")}
        performances.check_count(len(makers))
        shown = not context.repeated and any(port.startswith("performance") for port in context.wired)
        finished = list(run_rounds(context, table, scheme, self, KEPT_MODELS if shown else 0))
        design, kept, scores = design_of(table, scheme, finished), round_models(finished), {}
        for number, name in zip(makers, performances.distinct(list(makers.values())), strict=True):
            sink = f"model {number}"
            score = Performance.joined([each.tested[-1][sink] for each in finished])
            scores[number] = score.having(
                design=design, subject=name, models=tuple(each[sink] for each in kept)
            )
            point_out_constant(context, makers[number], score.evidence)
        return scores


def entered(table: ExampleSet) -> ExampleSet:
    """The table, ready to be split."""
    if table.label.missing.all():
        raise UserError(
            _("The table has no labelled rows; check the operators that feed it."),
            "empty-table",
            depends_on_rows=True,
        )
    return table.renumbered()


def overlaid_rocs(models: Mapping[str, Performance], positive: str | None) -> list[Block]:
    """The pooled curves: for the positive class or, with more classes and none chosen, for each in turn."""
    evidence = next(iter(models.values())).evidence
    if not evidence.classes:
        return []
    if len(evidence.classes) == 2 or positive:
        classes = [evidence.positive]
    else:
        classes = list(evidence.ordered.classes[:_MOST_ROC_CLASSES])
    charts = {}
    for name in classes:
        if curves := pooled_curves(models, name):
            charts[name] = roc_chart(list(curves), list(curves.values()), name)
    if len(charts) < 2:
        return list(charts.values())
    return [Alternatives(_("Positive class"), [Section(name, [chart]) for name, chart in charts.items()])]


def pooled_curves(models: Mapping[str, Performance], positive: str) -> dict[str, roc.RocCurve]:
    """Leaves out the models for which the curve is undefined."""
    curves = {}
    for name, performance in models.items():
        rows, code = performance.evidence.rows.answered, performance.evidence.classes.index(positive)
        if rows.confidences is not None:
            curves[name] = roc.curve(rows.truth == code, rows.confidences[code], rows.weights)
    return {name: curve for name, curve in curves.items() if not curve.flag}
