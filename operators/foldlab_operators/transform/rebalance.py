"""Rebalance: making the classes equally large."""

from dataclasses import replace
from typing import Literal

import numpy as np

from foldlab.catalog import (
    Boolean,
    Choice,
    ClassName,
    Context,
    Fixed,
    Integer,
    Trait,
    Values,
    seed_parameters,
)
from foldlab.stats.rebalance import rebalance as balanced_rows
from foldlab.values import class_label
from foldlab_operators import _
from foldlab_operators.common.ports import INPUT, OUTPUT, table_operator
from foldlab_operators.transform.smote import SMOTE_PARAMETERS, with_blends

METHOD = Choice("method", "up", ("up", "down", "SMOTE"), help=_("Repeat rows, drop rows, or invent rows."))


@table_operator(
    "rebalance",
    "Rebalance",
    "Data Transformation/Filtering/Sampling",
    icon="scale",
    help=_(
        "Makes the classes equally large: up repeats rows of the small ones, down drops rows of the large "
        "ones, and SMOTE invents rows between near neighbours.\n\n"
        "Put it in the Training side of a validation. Before the validation, copies of a row would land on "
        "both sides and the score would be far too high. It also shifts the model's confidences."
    ),
    keywords=_("upsampling downsampling oversample undersample imbalanced"),
    parameters=[METHOD, *SMOTE_PARAMETERS, *seed_parameters()],
    traits=Trait.RESAMPLES | Trait.SELECTS_ROWS | Trait.NEEDS_CLASSES,
    idle_traits=lambda values: Trait.RESAMPLES if values.get("method") == "down" else Trait.NONE,
)
def rebalance(context: Context) -> Values:
    table = context.input(INPUT)
    label = class_label(table)
    if context[METHOD] == "SMOTE":
        sizes = label.counts()
        return {OUTPUT.id: with_blends(context, table, np.where(sizes > 0, sizes.max() - sizes, 0))}
    labelled = np.flatnonzero(~label.missing)
    method: Literal["up", "down"] = "up" if context[METHOD] == "up" else "down"
    rows = labelled[balanced_rows(label.data[labelled], method, context.generator().integers)]
    return {OUTPUT.id: table.take(np.sort(np.concatenate([rows, np.flatnonzero(label.missing)])))}


def _upsample_one_class(context: Context) -> Values:
    table = context.input(INPUT)
    label = class_label(table)
    sizes = label.counts()
    minority = int(np.where(sizes > 0, sizes, np.inf).argmin())
    if not context[AUTO_DETECT_MINORITY_CLASS]:
        name = context[MINORITY_CLASS]
        if name not in label.values:
            message = _('There is no class "{name}"; correct the minority class.', name=name)
            raise MINORITY_CLASS.refused(message)
        minority = label.values.index(name)
    wanted = np.zeros_like(sizes)
    if sizes[minority]:
        wanted[minority] = (
            sizes.max() - sizes[minority] if context[EQUALIZE_CLASSES] else context[UPSAMPLING_SIZE]
        )
    return {OUTPUT.id: with_blends(context, table, wanted)}


EQUALIZE_CLASSES = Boolean(
    "equalize_classes", True, help=_("Add rows until the class is as large as the largest.")
)
UPSAMPLING_SIZE = Integer(
    "upsampling_size",
    1000,
    0,
    10_000_000,
    when=("equalize_classes", (False,)),
    help=_("How many rows to add."),
)
AUTO_DETECT_MINORITY_CLASS = Boolean(
    "auto_detect_minority_class", True, help=_("Add rows to the smallest class.")
)
MINORITY_CLASS = ClassName(
    "minority_class",
    required=True,
    when=("auto_detect_minority_class", (False,)),
    help=_("The class to add rows to."),
)


smote_upsampling = rebalance.spelled(
    "operator_toolbox:smote",
    "SMOTE Upsampling",
    ports={INPUT.id: "exa", OUTPUT.id: "ups", "original": "ori"},
    parameters=[
        replace(METHOD, default="SMOTE", choices=("SMOTE",), advanced=True),
        *SMOTE_PARAMETERS,
        EQUALIZE_CLASSES,
        UPSAMPLING_SIZE,
        AUTO_DETECT_MINORITY_CLASS,
        MINORITY_CLASS,
        Fixed("append_to_original", "true"),
        *seed_parameters(),
    ],
    run=_upsample_one_class,
)
