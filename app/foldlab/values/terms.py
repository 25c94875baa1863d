"""What criteria, column types and roles are called on the screen. Files and JSON keep their identifiers."""

from foldlab.messages import Words, _, pgettext

_CRITERIA: dict[str, Words] = {
    "accuracy": _("accuracy"),
    "classification_error": _("classification error"),
    "weighted_mean_recall": _("weighted mean recall"),
    "weighted_mean_precision": _("weighted mean precision"),
    "balanced_accuracy": _("balanced accuracy"),
    "macro_f_measure": _("macro F"),
    "AUC (optimistic)": _("AUC (optimistic)"),
    "AUC (pessimistic)": _("AUC (pessimistic)"),
    "equal_error_rate": _("equal error rate (EER)"),
    "precision": _("precision"),
    "positive_predictive_value": _("positive predictive value"),
    "negative_predictive_value": _("negative predictive value"),
    "recall": _("recall"),
    "sensitivity": _("sensitivity"),
    "specificity": _("specificity"),
    "fallout": _("fallout (FPR)"),
    "miss_rate": _("miss rate (FNR)"),
    "f_measure": _("F measure"),
    "true_positive": _("true positives"),
    "false_positive": _("false positives"),
    "false_negative": _("false negatives"),
    "true_negative": _("true negatives"),
    "youden": _("Youden's J"),
    "psep": "PSEP",
    "correlation": _("correlation"),
    "squared_correlation": _("squared correlation"),
    "spearman_rho": _("Spearman's rho"),
    "kendall_tau": _("Kendall's tau"),
    "absolute_error": _("absolute error (MAE)"),
    "squared_error": _("squared error (MSE)"),
    "root_mean_squared_error": _("root mean squared error (RMSE)"),
    "relative_error": _("relative error"),
    "relative_error_lenient": _("relative error (lenient)"),
    "relative_error_strict": _("relative error (strict)"),
    "normalized_absolute_error": _("normalized absolute error"),
    "root_relative_squared_error": _("root relative squared error"),
    "r_squared": "R²",
    "cosine_similarity": _("cosine similarity"),
    "prediction_average": _("mean prediction"),
    "Misclassificationcosts": _("mean cost"),
    "Avg. within centroid distance": _("mean squared distance to the centroid"),
    "Davies Bouldin": _("Davies-Bouldin index"),
    "silhouette": _("silhouette"),
    "margin": _("margin"),
    "soft_margin_loss": _("soft margin loss"),
    "cross-entropy": _("cross-entropy"),
    "logistic_loss": _("logistic loss"),
}
OF_ONE_CLUSTER = "Avg. within centroid distance_"
"""A criterion whose name starts so is about the cluster that the rest names."""
_KINDS = {
    "real": pgettext("column type", "real"),
    "integer": pgettext("column type", "integer"),
    "numeric": pgettext("column type", "numeric"),
    "date_time": pgettext("column type", "date"),
    "nominal": pgettext("column type", "nominal"),
    "binominal": pgettext("column type", "binominal"),
    "text": pgettext("column type", "text"),
}
_ROLES = {
    "label": pgettext("role", "label"),
    "prediction": pgettext("role", "prediction"),
    "confidence": pgettext("role", "confidence"),
    "weight": pgettext("role", "weight"),
    "cluster": pgettext("role", "cluster"),
    "batch": pgettext("role", "batch"),
    "outlier": pgettext("role", "outlier"),
}


def term(criterion: str) -> Words:
    """The name of a criterion, such as "F measure" for `f_measure`."""
    if criterion.startswith(OF_ONE_CLUSTER):
        return _("mean squared distance in {cluster}", cluster=criterion.removeprefix(OF_ONE_CLUSTER))
    return _CRITERIA.get(criterion) or criterion.replace("_", " ")


def kind_term(kind: str) -> Words:
    """The name of a column's type."""
    return _KINDS.get(kind, kind)


def role_term(role: str) -> Words:
    """The name of a role. One that the user made up stays as it is."""
    return _ROLES.get("confidence" if role.startswith("confidence_") else role, role)
