"""What the validation operators share: their ports, combining their rounds, and what they log."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any

import numpy as np

from foldlab.catalog import (
    MODEL,
    PERFORMANCE,
    TABLE,
    Context,
    Operator,
    Parameter,
    Port,
    Remarked,
    Subprocess,
    Trait,
    numbered,
)
from foldlab.values import Criterion, Design, ExampleSet, Model, Performance
from foldlab_operators.common.ports import table_with_rows
from foldlab_operators.scoring.constant_answers import point_out_constant
from foldlab_operators.validation.loop import FinishedRounds, SplitScheme, Subprocesses, run_rounds

KEPT_MODELS = 30
MAX_ROUNDS = 1_000_000
SCORE_VALUES = ("performance", "deviation", "variance", "performance1", "performance2", "performance3")
TRAINING = Port("training", TABLE)
AVERAGABLE = Port("averagable", PERFORMANCE, grows=True)


def validation(
    kind: str,
    name: str,
    parameters: Sequence[Parameter],
    path: str = "Evaluation/Validation",
    further_outputs: Sequence[Port] = (),
    traits: Trait = Trait.NONE,
    **details: Any,
) -> Operator:
    """Declare an operator with the ports, subprocesses and log values of every validation."""
    return Operator(
        kind,
        name,
        path,
        node_name="Validation",
        inputs=[TRAINING],
        outputs=[
            Port("model", MODEL, follows="model"),
            Port("training", TABLE, passes="training"),
            replace(AVERAGABLE, follows="averagable"),
            *further_outputs,
        ],
        subprocesses=[
            Subprocess(
                "Training",
                [Port("training", TABLE)],
                [Port("model", MODEL), Port("through", grows=True, optional=True)],
            ),
            Subprocess(
                "Testing",
                [
                    Port("model", MODEL, follows="model"),
                    Port("test set", TABLE),
                    Port("through", grows=True, follows="through"),
                ],
                [AVERAGABLE],
            ),
        ],
        parameters=parameters,
        inert=["create_complete_model", "average_performances_only"],
        log_values=[*SCORE_VALUES, "iteration"],
        traits=Trait.SPLITS | traits,
        **details,
    )


def input_table(context: Context) -> ExampleSet:
    return table_with_rows(context, TRAINING).renumbered()


def outcomes(context: Context, table: ExampleSet, scheme: SplitScheme) -> Iterable[FinishedRounds]:
    return run_rounds(context, table, scheme, Subprocesses(), 0 if context.repeated else KEPT_MODELS)


def round_models(finished: Sequence[FinishedRounds]) -> list[dict[str, Model]]:
    """For each of the first rounds, its own models by sink."""
    rounds = (
        {sink: model.round(index) for sink, model in each.models.items()}
        for each in finished
        if each.models
        for index in range(len(each.training_sizes))
    )
    return list(islice(rounds, KEPT_MODELS))


def design_of(table: ExampleSet, scheme: SplitScheme, finished: Sequence[FinishedRounds]) -> Design:
    return scheme.design(len(table), np.concatenate([each.training_sizes for each in finished]))


def combined(
    context: Context, table: ExampleSet, scheme: SplitScheme, finished: Sequence[FinishedRounds]
) -> dict[int, Performance]:
    """Each `averagable` over all rounds, from each round's last test."""
    design, subject = design_of(table, scheme, finished), context.subprocess(0).maker("model")
    made = {search: [each.chosen[search] for each in finished] for search in finished[0].chosen}
    if chosen := {search: choices for search, choices in made.items() if all(choices)}:
        design = replace(design, chosen=chosen)
    kept = round_models(finished)
    models = tuple(each["model"] for each in kept)
    passed = tuple(tuple(numbered(each, "through").values()) for each in kept)
    tests = [numbered(each.tested[-1], "averagable") for each in finished]
    return {
        number: Performance.joined([scores[number] for scores in tests]).having(
            design=design, subject=subject, models=models, passed=passed
        )
        for number in tests[0]
    }


def validate(context: Context, table: ExampleSet, scheme: SplitScheme) -> dict[str, Any]:
    """Run the rounds through Training and Testing, and return the operator's outputs."""
    return deliver(context, table, combined(context, table, scheme, list(outcomes(context, table, scheme))))


def deliver(context: Context, table: ExampleSet, scores: Mapping[int, Performance]) -> dict[str, Any]:
    """Train on all rows if the model is wanted, and make the first score loggable."""
    outputs: dict[str, Any] = {f"averagable {number}": score for number, score in scores.items()}
    if "model" in context.wired:
        outputs["model"] = Subprocesses().train(context, table)["model"]
    if scores:
        first = next(iter(scores.values()))
        publish_scores(context, first)
        point_out_constant(context, first.subject, first.evidence)
    return outputs


def publish_scores(context: Context, performance: Performance) -> None:
    context.publish(partial(_score, performance))


def criterion_for(performance: Performance, key: str) -> Criterion | None:
    """The criterion that a log value such as `deviation` or `performance2` is about."""
    if key not in SCORE_VALUES and not key.startswith("criterion"):
        return None
    if not key[-1].isdigit():
        return performance.main
    return next(islice(performance.criteria.values(), int(key[-1]) - 1, None), None)


def _score(performance: Performance, key: str) -> Remarked | None:
    if (criterion := criterion_for(performance, key)) is None:
        return None
    if key.startswith("criterion"):
        return Remarked(criterion.name, ())
    value = (
        criterion.std if key == "deviation" else criterion.std**2 if key == "variance" else criterion.value
    )
    return Remarked(value, criterion.notices())
