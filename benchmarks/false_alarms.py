"""How often each test reports a difference that is not there.

    python benchmarks/false_alarms.py [--data-sets 1000] [--jobs 2]

One learner is trained on two sets of columns that are equally informative, so every rejection is a false
alarm. The validations run in Compare Models, and the tests are those that the operators call. Prints a
Markdown table, and fails if the default of Compare Models exceeds the limit.
"""

import argparse
import itertools
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from joblib import Parallel, delayed
from threadpoolctl import threadpool_limits

from foldlab.catalog import TABLE, Context, Operator, Port, Text, Trait, Values, installed
from foldlab.document import Document, Node, Subgraph, Wire
from foldlab.engine import Options, run_plan
from foldlab.plan import bind
from foldlab.values import Column, ExampleSet, Performance
from foldlab_operators.significance import compare_predictions, performances
from foldlab_operators.significance.findings import many_data_sets, one_data_set, one_model, one_test_set
from foldlab_operators.significance.findings.conclusion import Conclusion

ALPHA = 0.05
LIMIT = 0.07
DEFAULT = "**Compare Models' default:** corrected t, 10 folds"
COLUMNS = 5
SIGNAL = 0.5
"""The distance between the classes' means in every column, in standard deviations."""
TABLE_ROWS = 10
LEARNERS = {"NB": ("naive_bayes", {}), "1-NN": ("k_nn", {"k": "1"})}
DESIGNS = {"10 folds": {}, "10 x 10 folds": {"repeats": "10"}, "5x2": {"test": "5x2cv F"}}

Alarms = Iterator[tuple[str, bool]]


@dataclass(frozen=True)
class Setting:
    learner: str
    rows: int
    signal: bool

    def __str__(self) -> str:
        return f"{self.learner}, {self.rows}, {'signal' if self.signal else 'noise'}"

    def draw(self, generator: np.random.Generator) -> ExampleSet:
        classes = generator.integers(2, size=self.rows)
        columns = [
            Column.of_numbers(f"{side}{index}", generator.normal(SIGNAL * self.signal * classes))
            for side in "AB"
            for index in range(COLUMNS)
        ]
        return ExampleSet([*columns, Column.of_codes("class", classes, ["no", "yes"])], {"class": "label"})


@Operator(
    "side",
    "Side",
    "",
    inputs=[Port("in", TABLE)],
    outputs=[Port("out", TABLE)],
    parameters=[Text("side")],
    traits=Trait.BATCHED,
)
def keep_side(context: Context) -> Values:
    table = context.input("in")
    return {"out": table.having(c for c in table.columns if c.name.startswith((context["side"], "class")))}


def comparison(learner: str, settings: dict[str, str]) -> Document:
    """Data, then Compare Models around the learner on either side's columns."""
    kind, parameters = LEARNERS[learner]
    nodes, inner, outer = [], [], [Wire("Data", "out", "Compare", "training 1")]
    for number, side in enumerate("AB", 1):
        nodes += [Node("side", f"Side {side}", {"side": side}), Node(kind, side, parameters)]
        inner += [
            Wire(None, f"training {number}", f"Side {side}", "in"),
            Wire(f"Side {side}", "out", side, "training set"),
            Wire(side, "model", None, f"model {number}"),
        ]
        outer.append(Wire("Compare", f"performance {number}", None, f"result {number}"))
    outer.append(Wire("Compare", "comparison", None, "result 3"))
    compare = Node("compare_models", "Compare", settings, (Subgraph(tuple(nodes), tuple(inner)),))
    return Document(
        Node("process", "Process", {}, (Subgraph((Node("data", "Data"), compare), tuple(outer)),))
    )


def on_folds(design: str, models: dict[str, Performance]) -> Alarms:
    scores = performances.fold_scores(models, "accuracy")[0]
    tests = {
        "10 folds": ("paired t", "Bayesian correlated t"),
        "10 x 10 folds": ("corrected t", "paired t", "Bayesian correlated t"),
        "5x2": ("5x2cv t", "5x2cv F", "corrected t"),
    }
    for test in tests[design]:
        yield f"{test}, {design}", one_data_set.compare_folds(scores, test, ALPHA).significant
    if design == "10 folds":
        yield "ANOVA, 10 folds", one_data_set.compare_folds(scores, "ANOVA", ALPHA).significant


def on_rows(design: str, models: dict[str, Performance], signal: bool) -> Alarms:
    """Against chance, only a data set without signal can give a false alarm."""
    for test in (*one_test_set.MCNEMAR, "Cochran Q", "DeLong"):
        answers = compare_predictions.of_performances(models, test, "")
        yield f"{test}, {design}", compare_predictions.judge(answers, test, ALPHA).significant
    if not signal:
        confusion = models["A"].evidence.rows.confusion
        yield f"binomial, {design}", one_model.binomial(confusion, "majority class", ALPHA).significant
        for test in ("chi-square", "Fisher exact"):
            yield (
                f"{test}, {design}",
                one_model.association(confusion, ["no", "yes"], test, ALPHA).significant,
            )


def on_data_sets(accuracies: np.ndarray, generator: np.random.Generator) -> Alarms:
    """Draws a score table. For four models, each row joins the accuracies from two data sets."""
    four = generator.choice(accuracies, 2 * TABLE_ROWS, replace=False).reshape(TABLE_ROWS, 4)

    def compare(scores: np.ndarray, test: str, *post_hoc: object) -> Conclusion:
        table = many_data_sets.ScoreTable("ABCD"[: scores.shape[1]], [""] * TABLE_ROWS, scores, "", True)
        return many_data_sets.compare_data_sets(table, test, ALPHA, *post_hoc)

    for test in ("Wilcoxon", "sign"):
        yield f"{test}, 2 models", compare(four[:, :2], test).significant
    found = {
        test: compare(four, test).significant
        for test in ("Friedman", "Iman-Davenport", "aligned ranks", "Quade")
    }
    yield from ((f"{test}, 4 models", alarm) for test, alarm in found.items())
    for method in many_data_sets.POST_HOC[1:]:
        control = 0 if method == "Bonferroni-Dunn" else None
        alarm = found["Iman-Davenport"] and compare(four, "Iman-Davenport", method, control).pairs.differing
        yield f"then {method}, any pair", bool(alarm)


@threadpool_limits.wrap(limits=1)
def simulate(setting: Setting, count: int, seed: int) -> dict[str, float]:
    generator = np.random.default_rng(seed)
    source = Operator("data", "Data", "", outputs=[Port("out", TABLE)])
    catalog = {**installed(), "side": keep_side, "data": source(lambda context: {"out": table})}
    plans = {name: bind(comparison(setting.learner, settings), catalog) for name, settings in DESIGNS.items()}
    alarms, accuracies = defaultdict(list), []
    for _ in range(count):
        table, found = setting.draw(generator), []
        for design, plan in plans.items():
            results = run_plan(plan, Options(jobs=1))
            if results.error:
                sys.exit(str(results.error.sentence))
            models = {"A": results[0], "B": results[1]}
            if design == "10 folds":
                found.append((DEFAULT, results[2].findings[0].significant))
                accuracies.append([model.main.value for model in models.values()])
                pooled = list(on_rows("10 folds pooled", models, setting.signal))
            found += on_folds(design, models)
        halves = {name: model.round(0) for name, model in models.items()}
        for name, alarm in (*found, *on_rows("half held out", halves, setting.signal), *pooled):
            alarms[name].append(alarm)
    for _ in range(count):
        for name, alarm in on_data_sets(np.array(accuracies), generator):
            alarms[name].append(alarm)
    return {name: float(np.mean(each)) for name, each in alarms.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--data-sets", type=int, default=1000, help="for each setting; at least 20")
    parser.add_argument("--jobs", type=int, default=1)
    arguments = parser.parse_args()
    settings = [Setting(*each) for each in itertools.product(LEARNERS, (100, 300), (False, True))]
    columns = Parallel(arguments.jobs)(
        delayed(simulate)(setting, arguments.data_sets, seed) for seed, setting in enumerate(settings)
    )
    print("| Test and design |", " | ".join(map(str, settings)), "|")
    print("|---|" + "--:|" * len(settings))
    for name in columns[0]:
        print(
            f"| {name} |", " | ".join(f"{rates[name]:.3f}" if name in rates else "" for rates in columns), "|"
        )
    if (worst := max(rates[DEFAULT] for rates in columns)) > LIMIT:
        sys.exit(f"The default of Compare Models gives {worst:.3f} false alarms; the limit is {LIMIT}.")


if __name__ == "__main__":
    main()
