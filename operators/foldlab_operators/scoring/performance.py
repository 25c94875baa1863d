"""The Performance operators. They differ only in which criteria they offer."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from foldlab.catalog import (
    PERFORMANCE,
    TABLE,
    Boolean,
    Choice,
    ClassName,
    Context,
    Fixed,
    Loggable,
    Message,
    Operator,
    PairList,
    Parameter,
    Port,
    Real,
    Trait,
    UserError,
    Values,
)
from foldlab.stats.criteria import MEASURES
from foldlab.values import Criterion, Evidence, ExampleSet, Performance, class_label, numeric_label
from foldlab_operators import _
from foldlab_operators.scoring.constant_answers import point_out_constant
from foldlab_operators.scoring.criteria import AUTOMATIC, BINOMINAL, CLASSIFICATION, COMMON, HELP, REGRESSION

FOLDER = "Evaluation/Performance Measurement"
WEIGHTED = Boolean(
    "use_example_weights",
    True,
    advanced=True,
    help=_("Count each row by its weight column, if there is one."),
)
POSITIVE = ClassName(
    "positive_class",
    help=_('The class that counts as positive. If empty, "natural positive class" decides.'),
)
NATURAL = Boolean(
    "natural_positive_class",
    initial=True,
    advanced=True,
    help=_(
        "Of 0/1, no/yes, false/true and the like, the latter is positive. If off, or for other names, it is the "
        "second value of the training label."
    ),
)
SKIP_UNLABELLED = Boolean(
    "skip_undefined_labels",
    True,
    advanced=True,
    help=_("Leave out rows without a label. If off, such a row is an error."),
)
_MAIN = Choice("main_criterion", "first", help=_("The score that logs, searches and tests go by."))
_SWITCHES = {name: Boolean(name, help=help, advanced=name not in COMMON) for name, help in HELP.items()}
_LABELLED_DATA = Port("labelled data", TABLE)
_PERFORMANCE = Port("performance", PERFORMANCE, optional=True)


def _declare(
    kind: str,
    name: str,
    help: Message,
    criteria: Sequence[str],
    parameters: Sequence[Parameter],
    traits: Trait = Trait.NONE,
    *,
    keywords: Message,
) -> Operator:
    return Operator(
        kind,
        name,
        FOLDER if kind == "performance" else f"{FOLDER}/Classification and Regression",
        icon="percent",
        node_name="Performance",
        help=help,
        keywords=keywords,
        inputs=[_LABELLED_DATA, _PERFORMANCE],
        outputs=[Port("performance", PERFORMANCE), Port("example set", TABLE, passes="labelled data")],
        parameters=[*parameters, *[NATURAL] * (Trait.NEEDS_NUMBERS not in traits), WEIGHTED],
        log_values=["performance", *criteria],
        traits=Trait.SCORES | Trait.BATCHED | traits,
    )


def _switches(criteria: Sequence[str]) -> list[Parameter]:
    # RapidMiner's list has this one twice.
    positions = ["first", *(name for name in criteria for _twice in range(1 + (name == "AUC (optimistic)")))]
    main = replace(_MAIN, choices=("first", *criteria), positions=positions)
    switches = [replace(_SWITCHES[name], default=name == criteria[0]) for name in criteria]
    return [main, *switches, SKIP_UNLABELLED, Fixed("comparator_class")]


def _evidence(context: Context, positive: str | None = None) -> Evidence:
    table = context.input(_LABELLED_DATA)
    evidence = Evidence.of(table, context[WEIGHTED], positive, table.label.is_nominal and context[NATURAL])
    require_labels(context, table, evidence)
    return evidence


def require_labels(context: Context, table: ExampleSet, evidence: Evidence) -> None:
    """Only one round of many may test rows of which none has a label."""
    if not len(evidence.rows.truth) and not (len(table) and context.repeated):
        message = _("No row has a label to compare the prediction with; score a labelled table.")
        raise UserError(message, "no-label", depends_on_rows=True)


def _chosen(
    context: Context, evidence: Evidence, offered: Sequence[str], weights: Mapping[str, float] | None = None
) -> Values:
    if not context[SKIP_UNLABELLED] and len(evidence.rows.truth) < len(context.input(_LABELLED_DATA)):
        raise UserError(_('Some rows have no label; switch on "skip undefined labels" or remove those rows.'))
    main = context[_MAIN]
    names = [name for name in offered if name == main or context[_SWITCHES[name]]]
    if not names:
        raise UserError(_("No criterion is switched on; tick at least one."), "bad-parameter")
    return _deliver(context, evidence, names, names[0] if main == "first" else main, weights)


def _deliver(
    context: Context,
    evidence: Evidence,
    names: Sequence[str],
    main: str,
    weights: Mapping[str, float] | None = None,
) -> Values:
    criteria = {
        name: Criterion(name, evidence, weights if weights and name.startswith("weighted_mean") else {})
        for name in names
    }
    if earlier := context.optional_input(_PERFORMANCE):
        criteria |= {name: criterion for name, criterion in earlier.criteria.items() if name not in criteria}
    result = Performance(criteria, main)
    if not context.repeated:
        point_out_constant(context, context.learner(_LABELLED_DATA.id), evidence)
    context.publish(partial(_last_round, result))
    return {"performance": result}


def _last_round(result: Performance, key: str) -> Loggable:
    if key == "criterion":
        return result.main_name
    name = result.main_name if key == "performance" else key
    if name not in result.criteria:
        return None
    count = result.evidence.rows.count
    return (result.round(count - 1) if count > 1 else result)[name].value


def scored(evidence: Evidence, *first: str) -> Performance:
    """What a plain Performance gives, after any `first` criteria. The foremost is the main one."""
    names = *first, *_automatic_criteria(evidence)
    return Performance({name: Criterion(name, evidence) for name in names}, names[0])


def _automatic_criteria(evidence: Evidence) -> Sequence[str]:
    """What suits the label; the first is the main one."""
    return AUTOMATIC[
        "numbers" if not evidence.classes else "two classes" if len(evidence.classes) == 2 else "classes"
    ]


@_declare(
    "performance",
    "Performance",
    _(
        "Scores predictions against the true label, with criteria that suit the label.\n\n"
        "Two classes get accuracy, precision, recall and AUC; more classes get accuracy and kappa; numbers "
        "get the squared error and its root.\n\n"
        "To log a validation's score, read it from the validation: this operator only knows the last round."
    ),
    [name for name in MEASURES if any(name in names for names in AUTOMATIC.values())],
    [POSITIVE],
    keywords=_("score accuracy error metric"),
)
def performance(context: Context) -> Values:
    evidence = _evidence(context, context.get(POSITIVE))
    names = _automatic_criteria(evidence)
    return _deliver(context, evidence, names, names[0])


_CLASS_WEIGHTS = PairList(
    "class_weights",
    first=ClassName("class_name"),
    second=Real("weight", 1.0, minimum=0),
    advanced=True,
    help=_("How much each class counts in the weighted means; 1 if it is not listed."),
)


@_declare(
    "performance_classification",
    "Performance (Classification)",
    _(
        "Scores predicted classes with the criteria that you tick.\n\n"
        "With classes of very different sizes, accuracy flatters a model that ignores the small ones: look "
        "at balanced accuracy or kappa too."
    ),
    CLASSIFICATION,
    [*_switches(CLASSIFICATION), _CLASS_WEIGHTS],
    Trait.NEEDS_CLASSES,
    keywords=_("score accuracy error metric, confusion matrix, kappa"),
)
def performance_classification(context: Context) -> Values:
    class_label(context.input(_LABELLED_DATA))
    return _chosen(context, _evidence(context), CLASSIFICATION, dict(context[_CLASS_WEIGHTS]))


_MANUALLY_SET_POSITIVE_CLASS = Boolean(
    "manually_set_positive_class", True, advanced=True, help=_('If off, "positive class" is not used.')
)


@_declare(
    "performance_binominal_classification",
    "Performance (Binominal Classification)",
    _(
        "Scores predictions of two classes, one of which counts as positive.\n\n"
        "Precision is TP / (TP + FP), from counts. A formula in the rates TPR and FPR gives the same only "
        "when both classes are equally large. With more classes, name the positive one: it is scored "
        "against the rest."
    ),
    BINOMINAL,
    [_MANUALLY_SET_POSITIVE_CLASS, POSITIVE, *_switches(BINOMINAL)],
    Trait.NEEDS_CLASSES,
    keywords=_("score metric precision recall sensitivity specificity F measure ROC AUC EER TPR TNR FPR FNR"),
)
def performance_binominal(context: Context) -> Values:
    label = class_label(context.input(_LABELLED_DATA))
    positive = context.get(POSITIVE) if context[_MANUALLY_SET_POSITIVE_CLASS] else None
    evidence = _evidence(context, positive)
    if len(evidence.classes) != 2 and not positive:
        message = _(
            'The label "{name}" needs two classes and has {count}; use Performance (Classification), or set '
            '"positive class" to score one class against the rest.',
            name=label.name,
            count=len(evidence.classes),
        )
        raise UserError(message, "not-two-classes", column=label.name)
    return _chosen(context, evidence, BINOMINAL)


@_declare(
    "performance_regression",
    "Performance (Regression)",
    _(
        "Scores predicted numbers with the criteria that you tick.\n\n"
        "Squared errors stress large misses more than absolute ones do. Score rows that the model has not "
        "learned from."
    ),
    REGRESSION,
    _switches(REGRESSION),
    Trait.NEEDS_NUMBERS,
    keywords=_("score error metric MSE RMSE MAE cosine similarity"),
)
def performance_regression(context: Context) -> Values:
    numeric_label(context.input(_LABELLED_DATA))
    return _chosen(context, _evidence(context), REGRESSION)
