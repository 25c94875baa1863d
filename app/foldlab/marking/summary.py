"""A row for each submission, to mark from. The window shows it in the user's language, and the file in English."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from foldlab.catalog import Trait
from foldlab.datafiles.search import file_name
from foldlab.engine import Results
from foldlab.language import localized
from foldlab.marking.held_out import held_out
from foldlab.messages import Message, Number, Problem, Words, _, english, listed, pgettext
from foldlab.plan import Plan, Step
from foldlab.report.facts import data_files, settings_of
from foldlab.report.text import cell_words, readable_number, shortened
from foldlab.stats.criteria import MEASURES
from foldlab.stats.fold_tests import summary
from foldlab.values import Collection, Column, ExampleSet, Model, ParameterSet, Performance, Value
from foldlab.values.blocks import Paragraph
from foldlab.values.export import write_csv, write_excel
from foldlab.values.table import LogTable
from foldlab.values.terms import term
from foldlab.views.logs import score_columns
from foldlab.views.performance import method
from foldlab.views.scores import score

LONGEST_CELL = 2000
MOST_ITEMS = 20
FEW_VALUES = 6
YES, NO = _("yes"), _("no")


@dataclass(frozen=True)
class SummaryRow:
    """The fields in `HEADINGS` are the columns."""

    file: str = ""
    ran: Words = NO
    error: Words = ""
    validation: Words = ""
    settings: Words = ""
    learners: str = ""
    criterion: Words = ""
    score: float = math.nan
    deviation: float = math.nan
    scores: Words = ""
    mistakes: str = ""
    warnings: Words = ""
    data: Words = ""
    replaced: Words = ""
    seconds: float = math.nan
    student: str = ""
    number: str = ""
    task: str = ""
    reproduces: Words = ""
    agrees: Words = ""
    agreement: Words = ""
    conclusion: str = ""
    same_as: Words = ""
    advice: tuple[Words, ...] = ()
    """The mistakes in sentences."""
    headlines: tuple[tuple[Words, Words], ...] = ()
    """The criterion and the score of each result, as the window words them. The main one comes first."""

    def shown(self, column: str) -> Words:
        """A cell for the window, where no code or identifier stands for words."""
        if column == "mistakes":
            return listed(self.advice, " ")
        if column == "criterion" and self.headlines:
            return self.headlines[0][0]
        if column == "scores" and self.headlines:
            return listed(_phrase("{name} {score}", name=name, score=score) for name, score in self.headlines)
        cell = getattr(self, column)
        return cell if not isinstance(cell, float) else "" if math.isnan(cell) else Number(cell, ".4g").words

    def failed(self, error: Problem) -> "SummaryRow":
        return replace(self, ran=NO, error=error.sentence)

    def with_mistake(self, problem: Problem) -> "SummaryRow":
        return replace(
            self,
            mistakes="; ".join(dict.fromkeys(filter(None, [*self.mistakes.split("; "), problem.code]))),
            warnings=listed([self.warnings, problem.sentence], " "),
            advice=(*self.advice, problem.sentence),
        )

    def findings(self) -> list[Words]:
        """What a student can be told of it."""
        return list(dict.fromkeys(filter(None, [self.error, self.agreement, *self.advice])))


HEADINGS = {
    "file": pgettext("column", "file"),
    "ran": pgettext("column", "ran"),
    "error": pgettext("column", "error"),
    "validation": pgettext("column", "validation"),
    "settings": pgettext("column", "settings"),
    "learners": pgettext("column", "learners"),
    "criterion": pgettext("column", "criterion"),
    "score": pgettext("column", "score"),
    "deviation": pgettext("column", "deviation"),
    "scores": pgettext("column", "scores"),
    "mistakes": pgettext("column", "mistakes"),
    "warnings": pgettext("column", "warnings"),
    "data": pgettext("column", "data"),
    "replaced": pgettext("column", "replaced data"),
    "seconds": pgettext("column", "seconds"),
    "student": pgettext("column", "student"),
    "number": pgettext("column", "student number"),
    "task": pgettext("column", "task"),
    "reproduces": pgettext("column", "reproduces"),
    "agrees": pgettext("column", "agrees"),
    "agreement": pgettext("column", "why"),
    "conclusion": pgettext("column", "conclusion"),
    "same_as": pgettext("column", "same as"),
}
"""What the window calls each column. The file uses the keys."""


def outline(plan: Plan) -> SummaryRow:
    """What is known without a run."""
    steps = [plan.steps[name] for name in plan.document.nodes if name in plan.steps]
    splits, learners, scorers, partitions, loops = (
        [step for step in steps if step.operator.traits & trait]
        for trait in (
            Trait.SPLITS,
            Trait.LEARNS,
            Trait.SCORES,
            Trait.PARTITIONS,
            Trait.REPEATS | Trait.SEARCHES,
        )
    )
    methods = splits or [step for step in partitions if scorers]
    loops = [step for step in loops if step not in splits]
    names: list[Words] = [step.operator.name for step in methods]
    names += [_("separate test data")] * bool(held_out(plan).readers)
    return SummaryRow(
        validation=listed(names) or pgettext("validation", "none"),
        settings=listed([_settings(plan, step) for step in (*methods, *loops, plan.root)]),
        learners="; ".join(dict.fromkeys(step.operator.name for step in learners)),
    )


def _settings(plan: Plan, step: Step) -> Words:
    advanced = {parameter.label for parameter in step.operator.parameters if parameter.advanced}
    settings = [
        _phrase("{label} = {text}", label=label, text=text)
        for label, text, default in settings_of(plan, step)
        if not default or label not in advanced
    ]
    return _phrase("{name}: {settings}", name=step.name, settings=listed(settings, ", ")) if settings else ""


def completed(row: SummaryRow, plan: Plan, results: Results, scratch: Path | None) -> SummaryRow:
    files = data_files(plan.document, results, scratch)
    row = replace(
        row,
        ran=YES,
        scores=listed(
            [
                f"{name}: {text}"
                for name, value in results.named[:MOST_ITEMS]
                if (text := " | ".join(_scores(value)))
            ]
        ),
        mistakes="; ".join(dict.fromkeys(problem.code for problem in results.advice)),
        advice=tuple(problem.sentence for problem in results.advice),
        warnings=listed([problem.sentence for problem in (*results.advice, *results.warnings)], " "),
        data=listed([f"{file_name(name)} ({sha256[:8]})" for name, sha256 in files]),
    )
    if results.error:
        return row.failed(results.error)
    tests = held_out(plan).scorers
    ranked = sorted(results.named, key=lambda result: result[0] not in tests)
    if found := list(filter(None, (_headline(value) for _name, value in ranked[:MOST_ITEMS]))):
        name, count, mean, deviation = found[0]
        criterion = f"{name} (mean of {count})" if count else name
        headlines = tuple(_worded(*each) for each in found)
        row = replace(row, criterion=criterion, score=mean, deviation=deviation, headlines=headlines)
    return row if results.values else replace(row, scores=_("nothing is wired to a result"))


def _performances(value: Value) -> list[Performance]:
    return [item for item in value.flattened() if isinstance(item, Performance)]


def _spread(numbers: np.ndarray) -> tuple[float, float]:
    mean, deviation = summary(numbers[np.isfinite(numbers)])
    return mean, 0.0 if deviation < 1e-12 * abs(mean) else deviation  # equal scores, but for rounding


def _worded(name: str, count: int, mean: float, deviation: float) -> tuple[Words, Words]:
    known = name in MEASURES
    words, number = (
        (term(name), score(name, mean, deviation)) if known else (name, Number(mean, ".4g", deviation))
    )
    return _("{criterion} (mean of {count})", criterion=words, count=count) if count else words, number.words


def _headline(value: Value) -> tuple[str, int, float, float] | None:
    """The criterion, how many iterations it is the mean of (0 for a single score), the score and its deviation."""
    if isinstance(value, Performance):
        return value.main_name, 0, value.main.value, value.main.std
    if found := _performances(value):
        numbers = np.array([each.main.value for each in found if each.main_name == found[0].main_name])
        return found[0].main_name, len(numbers), *_spread(numbers)
    if isinstance(value, LogTable) and (names := score_columns(value)):
        return names[0], len(value), *_spread(value[names[0]].data)
    return None


def _scores(value: Value) -> Iterator[str]:
    if isinstance(value, Performance):
        criteria = dict.fromkeys([value.main, *value.criteria.values()])
        scores = (
            f"{c.name} {c.format(c.value)}" + (f" +/- {c.format(c.std)}" if c.is_averaged else "")
            for c in criteria
        )
        yield f"{', '.join(scores)} ({english(method(value))})"
    elif found := _performances(value):
        yield _series(found[0].main_name, np.array([each.main.value for each in found]))
    elif isinstance(value, ParameterSet):
        yield ", ".join(f"{key} = {setting}" for key, setting in value.parameters.items())
    elif isinstance(value, LogTable):
        logged = [c for c in value.columns if c.is_numeric and len(c) and c.name not in value.parameters]
        yield from (_series(column.name, column.data) for column in logged[:MOST_ITEMS])
    elif isinstance(value, ExampleSet):
        if len(value) <= FEW_VALUES and len(value.columns) <= MOST_ITEMS:  # such as the means of a log
            for cells in value.cells():
                yield ", ".join(
                    f"{name} {english(cell_words(cell))}"
                    for name, cell in zip(value.names, cells, strict=True)
                )
    elif not isinstance(value, Collection | Model):
        yield from (
            english(b.text) for b in value.blocks() if isinstance(b, Paragraph) and b.style == "verdict"
        )


def _series(name: str, numbers: np.ndarray) -> str:
    known = numbers[np.isfinite(numbers)]
    if len(known) <= FEW_VALUES:
        return f"{name} {', '.join(readable_number(number) for number in known.tolist()) or '?'}"
    mean, deviation, low, high = map(
        readable_number, (*_spread(known), float(known.min()), float(known.max()))
    )
    return f"{name} {mean} +/- {deviation} ({len(known)} values from {low} to {high})"


def _phrase(template: str, **parts: object) -> Message:
    """Parts joined by punctuation alone."""
    return Message(template, parts, domain="")


def write_summary(rows: Sequence[SummaryRow], path: Path) -> None:
    """In English, like JSON."""
    columns = []
    for name in HEADINGS:
        cells = [getattr(row, name) for row in rows]
        if isinstance(getattr(SummaryRow, name), float):
            columns.append(Column.of_numbers(name, cells))
        else:
            columns.append(
                Column.of_texts(name, [shortened(english(cell), LONGEST_CELL) or None for cell in cells])
            )
    write_table(columns, path, "Summary")


def write_table(columns: Sequence[Column], path: Path, sheet: str, local: bool = False) -> None:
    """A workbook, or a CSV file. A `local` one has the separators that the user's spreadsheet expects."""
    if path.suffix.lower() == ".xlsx":
        write_excel(ExampleSet(columns), path, sheet=sheet)
    else:
        decimal = localized(0.5, ".1f")[1] if local else "."
        write_csv(
            ExampleSet(columns),
            path,
            separator="," if decimal == "." else ";",
            decimal=decimal,
            encoding="utf-8-sig",
        )
