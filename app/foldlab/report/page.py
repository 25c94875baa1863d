"""A process and its results as one HTML page, which needs nothing else and prints well."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

from markupsafe import Markup

from foldlab.catalog import Trait, installed
from foldlab.catalog.registry import is_seed
from foldlab.document import Document, Place
from foldlab.document.notes import note_text, notes_in
from foldlab.engine import Results
from foldlab.engine.failures import problem_of
from foldlab.language import language
from foldlab.messages import Words, _, ngettext, tr
from foldlab.plan import Plan, bind
from foldlab.report import html
from foldlab.report.diagram_svg import svg_of
from foldlab.report.facts import LONGEST_TEXT, data_files, settings_of
from foldlab.report.methods import has_methods, methods
from foldlab.report.paper import Paper
from foldlab.report.takeaway import takeaway
from foldlab.report.text import result_title, shortened
from foldlab.values import Value
from foldlab.values.blocks import Block, Later, Paragraph, Section

MOST_RESULTS = 50
MOST_LISTED = 500
"""Of operators, warnings and data files."""


class _Operator(NamedTuple):
    name: str
    kind: Words
    settings: list[tuple[str, Words, bool]]
    """Each parameter's label and value, and whether that is the default."""
    note: str


class _Part(NamedTuple):
    """The process, or an operator with subprocesses."""

    name: str
    picture: Markup
    notes: list[str]
    operators: list[_Operator]


def page(title: str, document: Document | None, results: Results, scratch: Path | None = None) -> str:
    """Without a document it holds only the error. Files that the run wrote to `scratch` are not data."""
    shown = results.named[:MOST_RESULTS]
    return (
        html.environment()
        .get_template("page.html")
        .render(
            title=title,
            language=language(),
            made=tr(
                "Foldlab {version}, {time}",
                version=version("foldlab"),
                time=f"{datetime.now():%Y-%m-%d %H:%M}",
            ),
            words={
                "error": _("The run failed"),
                "warnings": _("Warnings"),
                "results": _("Results"),
                "no results": _("The process ran but delivered nothing; connect an output to a result port."),
                "process": _("The process"),
                "seeds": _("Random seeds"),
                "macros": _("Macros"),
                "files": _("Data files"),
                "changed": _(
                    "Parameters in bold differ from their defaults. Switches that are off, as by default, "
                    "are left out."
                ),
            },
            more=lambda n: ngettext("and {n} more", "and {n} more", n),
            most=MOST_LISTED,
            style=html.style(),
            error=results.error and shortened(results.error.sentence, LONGEST_TEXT),
            warnings=[shortened(warning.sentence, LONGEST_TEXT) for warning in results.warnings],
            summary=_drawn(point, 1) if document and (point := takeaway(results, document)) else "",
            results=[
                (result_title(name, value), _drawn(value, len(shown), _methods(results, document, index)))
                for index, (name, value) in enumerate(shown)
            ],
            more_results=len(results) - len(shown),
            **(_process(document, results, scratch) if document else {}),
        )
    )


def _process(document: Document, results: Results, scratch: Path | None) -> dict[str, object]:
    """What the template says of the process itself."""
    plan = bind(document, installed())
    return {
        "parts": list(_parts(plan)),
        "more_operators": len(plan.document.nodes) - MOST_LISTED,
        "seeds": list(_seeds(plan)),
        "macros": [(name, shortened(text, LONGEST_TEXT)) for name, text in document.macros],
        "files": data_files(document, results, scratch),
    }


def _drawn(value: Value, count: int, further: Sequence[Block] = ()) -> Markup:
    try:
        return html.fragment(Paper.share(count).fitted([*value.view(), *further]))
    except Exception as error:  # one view must not cost the whole report
        return html.fragment([Paragraph(problem_of(error).message, "warning")])


def _methods(results: Results, document: Document | None, index: int) -> list[Block]:
    if not (document and has_methods(results, index)):
        return []
    return [Section(_("Methods"), Later(lambda: [Paragraph(methods(results, document, index))]))]


def _parts(plan: Plan) -> Iterator[_Part]:
    document = plan.document
    listed = dict(list(document.nodes.items())[:MOST_LISTED])
    for owner in listed.values():
        if owner.subprocesses:
            places = [Place(owner.name, index) for index in range(len(owner.subprocesses))]
            notes = sorted(
                (n for p in places for n in notes_in(document, p)), key=lambda n: n is not owner.note
            )
            names = [node.name for inner in owner.subprocesses for node in inner.nodes if node.name in listed]
            yield _Part(
                owner.name,
                Markup(svg_of(document, owner.name)),
                [note_text(note) for note in notes],
                [_operator(plan, name) for name in names],
            )


def _operator(plan: Plan, name: str) -> _Operator:
    node, step = plan.document.nodes[name], plan.steps.get(name)
    note = note_text(node.note)
    if step is None:
        return _Operator(name, _("disabled"), [], note)
    kind = "" if name.startswith(step.operator.name) else step.operator.name
    return _Operator(name, kind, list(settings_of(plan, step)), note)


def _seeds(plan: Plan) -> Iterator[tuple[str, Words]]:
    for name in list(plan.document.nodes)[:MOST_LISTED]:
        step = plan.steps.get(name)
        if step and (seed := next(filter(is_seed, step.operator.parameters), None)):
            values = {label: text for label, text, _default in settings_of(plan, step)}
            if seed.label in values:
                yield name, values[seed.label]
            elif Trait.SPLITS in step.operator.traits:
                yield name, _("the seed of the process")
