"""Models that combine the predictions of other models."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from foldlab.catalog import UserError, Words
from foldlab.values import Column, ExampleSet, Json, Model, Prediction, storable, with_prediction
from foldlab.values.blocks import Alternatives, Block, Number, Paragraph, Section, Table
from foldlab_operators import _, ngettext
from foldlab_operators.learners.default_model import votes
from foldlab_operators.learners.group_models import sections

SHOWN_MEMBERS = 10


def prediction_of(model: Model, table: ExampleSet, label: Column) -> Prediction:
    """What any model predicts, in the label's own classes. Without confidences, its class gets them all."""
    earlier = table.with_role("prediction")
    scored = model.apply(table)
    column = scored.with_role("prediction")
    if (
        column is None
        or column is earlier
        or column.is_nominal != label.is_nominal
        or len(scored) != len(table)
    ):
        message = _(
            'The inner model "{title}" does not predict the label; wire a learner to the sink.',
            title=model.title,
        )
        raise UserError(message, "bad-wire")
    if not label.is_nominal:
        return Prediction(column.data)
    codes = column.codes_in(label.values)
    confidences = votes(codes, label)
    holders = {role: name for name, role in scored.roles.items()}
    for line, value in zip(confidences, label.values, strict=True):
        if name := holders.get(f"confidence_{value}"):
            line[:] = scored[name].data
    return Prediction(codes, confidences)


@storable("committee", "kind _title label members say _confidences")
class Committee(Model):
    """The weighted mean of its members' votes, confidences or numbers. One with no prediction abstains."""

    def __init__(
        self,
        kind: str,
        title: Words,
        label: Column,
        members: Sequence[Model],
        say: Sequence[float] | None = None,
        confidences: bool = False,
    ) -> None:
        self.kind, self._title, self.label, self.members = kind, title, label.emptied(), tuple(members)
        self.say, self._confidences = say, confidences

    def apply(self, table: ExampleSet) -> ExampleSet:
        total, voters = np.zeros((max(len(self.label.values), 1), len(table))), np.zeros(len(table))
        for member, say in zip(self.members, self.say or [1.0] * len(self.members), strict=True):
            found = prediction_of(member, table, self.label)
            if found.confidences is None:
                numbers = found.predicted[None]
            else:
                numbers = found.confidences if self._confidences else votes(found.predicted, self.label)
            voted = ~np.isnan(numbers).any(axis=0)
            total += say * np.where(voted, numbers, 0)
            voters += say * voted
        total /= np.where(voters > 0, voters, np.nan)
        result = Prediction.of_confidences(total, 1e-12) if self.label.is_nominal else Prediction(total[0])
        return with_prediction(table, self.label, result)

    @property
    def title(self) -> Words:
        return self._title

    def blocks(self) -> Sequence[Block]:
        blocks: list[Block] = [Paragraph(ngettext("{n} model", "{n} models", len(self.members)), "note")]
        if self.say:
            rows = [(number, Number(say)) for number, say in enumerate(self.say, 1)]
            blocks.append(Table("", [_("Model"), _("Weight")], rows))
        return [*blocks, Alternatives(_("Model"), sections(self.members[:SHOWN_MEMBERS]))]

    def json(self) -> Json:
        return super().json() | {"models": [member.json() for member in self.members], "weights": self.say}


@storable("stack", "label members top _confidences")
class Stack(Model):
    """Base models, and a `top` model that learned from their predictions."""

    kind = "stacking"
    title = _("Stacked model")

    def __init__(self, label: Column, members: Sequence[Model], top: Model, confidences: bool) -> None:
        self.label, self.members, self.top = label.emptied(), tuple(members), top
        self._confidences = confidences

    def apply(self, table: ExampleSet) -> ExampleSet:
        predictions = [prediction_of(member, table, self.label) for member in self.members]
        extended = table.with_columns(base_columns(predictions, self.label, self._confidences))
        return with_prediction(table, self.label, prediction_of(self.top, extended, self.label))

    def blocks(self) -> Sequence[Block]:
        top = Section(_("Stacking model: {title}", title=self.top.title), self.top.blocks())
        return [Alternatives(_("Model"), [top, *sections(self.members)])]

    def json(self) -> Json:
        return super().json() | {"models": [member.json() for member in self.members], "top": self.top.json()}


def base_columns(predictions: Sequence[Prediction], label: Column, confidences: bool) -> list[Column]:
    columns = []
    for index, found in enumerate(predictions):
        name = f"base_prediction{index}"
        if found.confidences is None:
            columns.append(Column.of_numbers(name, found.predicted))
            continue
        columns.append(Column.of_codes(name, found.predicted, label.values, label.kind))
        if confidences:
            lines = zip(label.values, found.confidences, strict=True)
            columns += [Column.of_numbers(f"base_confidence_{value}{index}", line) for value, line in lines]
    return columns
