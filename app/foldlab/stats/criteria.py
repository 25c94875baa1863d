"""Every performance criterion, computed for all rounds at once. NaN is undefined."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from foldlab.stats.classes import Counts, class_mean
from foldlab.stats.predictions import Predictions, ratio
from foldlab.stats.roc import curve

Formula = Callable[[Predictions], np.ndarray]


@dataclass(frozen=True)
class ScoreFormula:
    compute: Formula
    percent: bool = False
    lower_is_better: bool = False
    two_class: bool = False
    """Whether it depends on which class is positive."""
    of_predictions: ClassVar[bool] = True
    """False if other numbers stand where the predictions would, such as each row's distance to its cluster."""


def accuracy(rows: Predictions) -> np.ndarray:
    return rows.mean(rows.truth == rows.predicted)


def mean_prediction(rows: Predictions) -> np.ndarray:
    return rows.mean(rows.predicted)


def mean_cost(rows: Predictions, matrix: np.ndarray | None = None) -> np.ndarray:
    """`matrix` is indexed [predicted, true]. Without one, every mistake costs 1."""
    rows = rows.answered
    return rows.mean(rows.predicted != rows.truth if matrix is None else matrix[rows.predicted, rows.truth])


def kappa(rows: Predictions) -> np.ndarray:
    hits, true, predicted = rows.margins
    total = true.sum(axis=1)
    chance = (true * predicted).sum(axis=1)
    return ratio(hits.sum(axis=1) * total - chance, total * total - chance)


def class_recalls(rows: Predictions) -> np.ndarray:
    hits, true, _ = rows.margins
    return ratio(hits, true)


def class_precisions(rows: Predictions) -> np.ndarray:
    hits, _, predicted = rows.margins
    return ratio(hits, predicted)


def class_f_measures(rows: Predictions) -> np.ndarray:
    hits, true, predicted = rows.margins
    return ratio(2 * hits, true + predicted)


BY_CLASS: dict[str, Formula] = {
    "weighted_mean_recall": class_recalls,
    "weighted_mean_precision": class_precisions,
    "balanced_accuracy": class_recalls,
    "macro_f_measure": class_f_measures,
}
"""The criteria that are means over classes, with the (rounds, classes) values that they average."""


def _mean_over_classes(by_class: Formula) -> ScoreFormula:
    return ScoreFormula(lambda rows: class_mean(by_class(rows)), percent=True)


def _of_outcomes(
    formula: Callable[[Counts], np.ndarray], percent: bool = True, lower: bool = False
) -> ScoreFormula:
    return ScoreFormula(lambda rows: formula(Counts(*rows.outcomes)), percent, lower, two_class=True)


def _auc(tie: float) -> ScoreFormula:
    return ScoreFormula(lambda rows: rows.pair_shares[0] + tie * rows.pair_shares[1], two_class=True)


def _each_round(formula: Callable[[Predictions], float]) -> Formula:
    def compute(rows: Predictions) -> np.ndarray:
        rows = rows.answered
        return np.array([formula(rows.round(i)) if size else np.nan for i, size in enumerate(rows.sizes)])

    return compute


def _rank_correlation(name: str) -> Formula:
    def correlate(rows: Predictions) -> float:
        import scipy.stats

        constant = np.ptp(rows.truth) == 0 or np.ptp(rows.predicted) == 0
        return np.nan if constant else getattr(scipy.stats, name)(rows.truth, rows.predicted).statistic

    return _each_round(correlate)


def _equal_error_rate(rows: Predictions) -> float:
    if rows.confidences is None or np.isnan(rows.confidences[rows.positive]).any():
        return np.nan
    return curve(rows.truth == rows.positive, rows.confidences[rows.positive], rows.weights).eer


def correlation(rows: Predictions) -> np.ndarray:
    rows = rows.answered
    truth, predicted = rows.centred(rows.truth.astype(float)), rows.centred(rows.predicted.astype(float))
    return ratio(rows.total(truth * predicted), np.sqrt(rows.total(truth**2) * rows.total(predicted**2)))


def targets(rows: Predictions) -> tuple[np.ndarray, np.ndarray]:
    """What errors compare: label and prediction or, for classes, 1 and the confidence of the true class."""
    if not rows.class_count:
        return rows.truth, rows.predicted
    size = len(rows.truth)
    if rows.confidences is None:
        return np.ones(size), np.full(size, np.nan)
    return np.ones(size), rows.confidences[rows.truth, np.arange(size)]


def _mean_of(loss: Callable[[np.ndarray, np.ndarray], np.ndarray]) -> Formula:
    def compute(rows: Predictions) -> np.ndarray:
        rows = rows.answered
        with np.errstate(divide="ignore", invalid="ignore", over="ignore"):
            return rows.mean(loss(*targets(rows)))

    return compute


absolute_error = _mean_of(lambda y, p: abs(y - p))
squared_error = _mean_of(lambda y, p: (y - p) ** 2)


def relative_error(rows: Predictions) -> np.ndarray:
    return _mean_of(lambda y, p: abs(y - p) / abs(y))(
        rows if rows.class_count else rows.where(rows.truth != 0)
    )


def _relative_to(pick: np.ufunc) -> Formula:
    return _mean_of(lambda y, p: np.where(y == p, 0, ratio(abs(y - p), pick(abs(y), abs(p)))))


def _against_mean(rows: Predictions, power: int) -> np.ndarray:
    """The error as a share of the error of always predicting the mean."""
    if rows.class_count:
        return np.full(rows.count, np.nan)
    rows = rows.answered
    return ratio(
        rows.total(abs(rows.truth - rows.predicted) ** power),
        rows.total(abs(rows.centred(rows.truth)) ** power),
    )


def cosine_similarity(rows: Predictions) -> np.ndarray:
    rows = rows.answered
    y, p = targets(rows)
    return ratio(rows.total(y * p), np.sqrt(rows.total(y * y) * rows.total(p * p)))


def _error(compute: Formula, percent: bool = False) -> ScoreFormula:
    return ScoreFormula(compute, percent, lower_is_better=True)


_PRECISION = _of_outcomes(lambda c: c.precision)
_RECALL = _of_outcomes(lambda c: c.recall)

COSTS = "Misclassificationcosts"
MEASURES: dict[str, ScoreFormula] = {
    "accuracy": ScoreFormula(accuracy, percent=True),
    "classification_error": _error(lambda rows: 1 - accuracy(rows), percent=True),
    "kappa": ScoreFormula(kappa),
    **{name: _mean_over_classes(by_class) for name, by_class in BY_CLASS.items()},
    "AUC (optimistic)": _auc(1),
    "AUC": _auc(0.5),
    "AUC (pessimistic)": _auc(0),
    "equal_error_rate": ScoreFormula(
        _each_round(_equal_error_rate), percent=True, lower_is_better=True, two_class=True
    ),
    "precision": _PRECISION,
    "positive_predictive_value": _PRECISION,
    "recall": _RECALL,
    "sensitivity": _RECALL,
    "lift": _of_outcomes(lambda c: ratio(c.tp * (c.tp + c.fp + c.fn + c.tn), (c.tp + c.fn) * (c.tp + c.fp))),
    "fallout": _of_outcomes(lambda c: c.fpr, lower=True),
    "miss_rate": _of_outcomes(lambda c: c.fnr, lower=True),
    "f_measure": _of_outcomes(lambda c: c.f1),
    "true_positive": _of_outcomes(lambda c: c.tp, percent=False),
    "false_positive": _of_outcomes(lambda c: c.fp, percent=False, lower=True),
    "false_negative": _of_outcomes(lambda c: c.fn, percent=False, lower=True),
    "true_negative": _of_outcomes(lambda c: c.tn, percent=False),
    "specificity": _of_outcomes(lambda c: c.tnr),
    "negative_predictive_value": _of_outcomes(lambda c: c.npv),
    "youden": _of_outcomes(lambda c: c.tpr + c.tnr - 1, percent=False),
    "psep": _of_outcomes(lambda c: c.precision + c.npv - 1, percent=False),
    "correlation": ScoreFormula(correlation),
    "squared_correlation": ScoreFormula(lambda rows: correlation(rows) ** 2),
    "spearman_rho": ScoreFormula(_rank_correlation("spearmanr")),
    "kendall_tau": ScoreFormula(_rank_correlation("kendalltau")),
    "absolute_error": _error(absolute_error),
    "squared_error": _error(squared_error),
    "root_mean_squared_error": _error(lambda rows: np.sqrt(squared_error(rows))),
    "relative_error": _error(relative_error, percent=True),
    "relative_error_lenient": _error(_relative_to(np.maximum), percent=True),
    "relative_error_strict": _error(_relative_to(np.minimum), percent=True),
    "normalized_absolute_error": _error(lambda rows: _against_mean(rows, 1)),
    "root_relative_squared_error": _error(lambda rows: np.sqrt(_against_mean(rows, 2))),
    "r_squared": ScoreFormula(lambda rows: 1 - _against_mean(rows, 2)),
    "cosine_similarity": ScoreFormula(cosine_similarity),
    COSTS: ScoreFormula(mean_cost, lower_is_better=True),
    "silhouette": ScoreFormula(mean_prediction),  # each row's own stands where its prediction would
    "prediction_average": ScoreFormula(_mean_of(lambda y, p: p)),
    "margin": ScoreFormula(_each_round(lambda rows: targets(rows)[1].min())),
    "soft_margin_loss": _error(_mean_of(lambda y, p: 1 - p)),
    "cross-entropy": _error(_mean_of(lambda y, p: -np.log2(p))),
    "logistic_loss": _error(_mean_of(lambda y, p: np.log1p(np.exp(-p)))),
}
