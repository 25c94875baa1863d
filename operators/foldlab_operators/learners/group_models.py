"""Several models applied one after another."""

from collections.abc import Sequence

from foldlab.catalog import MODEL, Context, Message, Operator, Port, Trait, Values
from foldlab.values import ExampleSet, Json, Model, storable
from foldlab.values.blocks import Block, Section
from foldlab_operators import _

MODELS = Port("models in", MODEL, grows=True)


@storable("grouped_model", "models")
class GroupedModel(Model):
    kind = "group_models"
    title = _("Grouped model")

    def __init__(self, models: Sequence[Model]) -> None:
        self.models = tuple(models)

    def apply(self, table: ExampleSet) -> ExampleSet:
        for model in self.models:
            table = model.apply(table)
        return table

    def parts(self) -> Sequence[Model]:
        return [part for model in self.models for part in model.parts()]

    def round(self, index: int) -> Model:
        return GroupedModel([model.round(index) for model in self.models])

    def blocks(self) -> Sequence[Block]:
        return sections(self.models)

    def notices(self) -> Sequence[Message]:
        return [notice for model in self.models for notice in model.notices()]

    def json(self) -> Json:
        return super().json() | {"models": [model.json() for model in self.models]}


def sections(models: Sequence[Model]) -> list[Section]:
    return [
        Section(_("{number}. {title}", number=number, title=model.title), model.blocks())
        for number, model in enumerate(models, 1)
    ]


@Operator(
    "group_models",
    "Group Models",
    "Modeling/Model Application",
    icon="layers",
    help=_(
        "Joins models into one that applies them in the order of the ports.\n\n"
        "In a validation's Training, wire the preprocessing model first and the learner's model last. Test "
        "rows are then prepared with numbers from the training rows alone."
    ),
    keywords=_("pipeline chain combine preprocessing"),
    inputs=[MODELS],
    outputs=[Port("model out", MODEL)],
    traits=Trait.BATCHED,
)
def group_models(context: Context) -> Values:
    return {"model out": GroupedModel(list(context.inputs(MODELS).values()))}
