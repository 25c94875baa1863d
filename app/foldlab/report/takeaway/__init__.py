"""The point of a run, as one sentence and one chart. It is read from the results, so any process has one."""

from collections.abc import Iterator, Sequence

from foldlab.catalog import Trait, installed
from foldlab.document import Document
from foldlab.document.notes import note_text
from foldlab.engine import Results
from foldlab.messages import Words, _
from foldlab.names import distinct
from foldlab.plan import bind
from foldlab.report.concerns import is_inflated
from foldlab.report.takeaway import loops, performances
from foldlab.values import Collection, Described, ExampleSet, LogTable, Model, Performance, Value
from foldlab.values.blocks import Alternatives, Beside, Block, Chart, Condensed, Paragraph, Section, Tabs
from foldlab.views import logs
from foldlab.views.collections import as_log
from foldlab.views.performance import method
from foldlab.views.side_by_side import Entrant

LONGEST_TITLE = 70


def takeaway(results: Results, document: Document) -> Described | None:
    """None if nothing was scored or tested. It is in today's language."""
    found = _point(results, document)
    if found is None:
        return None
    sentence, title = str(found[0]), note_text(document.root.note).partition("\n")[0]
    heading = [Paragraph(title, "note")] if 0 < len(title) <= LONGEST_TITLE else []
    blocks = [*heading, Paragraph(sentence[:1].upper() + sentence[1:], "verdict"), *found[1]]
    return Described(_("Summary"), blocks, {"type": "summary"})


def _point(results: Results, document: Document) -> tuple[Words, Sequence[Block]] | None:
    """A verdict on the first port leads; then a loop's scores; then the first score or verdict of any port."""
    entrants = [
        Entrant(label, value, is_inflated(results, document, name))
        for label, name, value in zip(distinct(results.names), results.names, results.values, strict=True)
        if isinstance(value, Performance)
    ]
    if results and (found := _verdict(results[0])):
        return found
    for value in sorted(results, key=_place):
        log = as_log(value) if isinstance(value, Collection) else value
        if isinstance(log, LogTable) and len(log) > 1 and logs.score_columns(log):
            if entrants and not any(logs.varied(log)):
                continue  # such as a log of the folds, which the Performance shows better
            levels = [
                logs.Level(_('"{name}"', name=e.name), e.performance.main_name, e.performance.main.value)
                for e in entrants
                if e.performance.evidence.rows.count == 1 and not e.inflated
            ]
            inflated = any(problem.inflates for problem in results.warnings) and not any(
                e.inflated for e in entrants
            )
            validations = bind(document, installed()).having(Trait.SPLITS)
            return loops.point(log, levels, inflated, validations, _shared_method(value))
    for value in results:
        if isinstance(value, Performance):
            return performances.point([e for e in entrants if e.performance.main_name == value.main_name])
        if found := _verdict(value):
            return found
    return None


def _place(value: Value) -> int:
    """A Log leads, unless it has just the score: the loop's collection also knows the spread and the method."""
    if not isinstance(value, LogTable):
        return 1
    scores = logs.score_columns(value)
    return 2 if len(scores) == 1 and logs.is_untitled(value, scores[0]) else 0


def _shared_method(value: Value) -> Words:
    methods = {str(method(item)) for item in value.flattened() if isinstance(item, Performance)}
    return methods.pop() if len(methods) == 1 else ""


def _verdict(value: Value) -> tuple[Words, Sequence[Block]] | None:
    """A value's own verdict with its warnings, and its first chart."""
    if isinstance(value, ExampleSet | Collection | Model):
        return None
    if isinstance(value, Performance) and value.main.measure.of_predictions:
        return None
    shown = list(_in_front(value.blocks()))
    if not shown or not isinstance(first := shown[0], Paragraph) or first.style != "verdict":
        return None
    cautions = [block for block in shown if isinstance(block, Paragraph) and block.style == "warning"]
    return first.text, [*[block for block in shown if isinstance(block, Chart)][:1], *cautions[:1]]


def _in_front(blocks: Sequence[Block]) -> Iterator[Block]:
    """What is seen without a click."""
    for block in blocks:
        match block:
            case Section(folded=True):
                pass
            case Section() | Beside() | Condensed():
                yield from _in_front(block.blocks)
            case Tabs(sections) | Alternatives(options=sections):
                yield from _in_front(sections[:1])
            case _:
                yield block
