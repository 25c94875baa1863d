"""Blocks as an HTML fragment that stands alone: no script, and charts as inline SVG."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import Any

from jinja2 import Environment, PackageLoader
from markupsafe import Markup

from foldlab.engine import Results
from foldlab.messages import _, ngettext
from foldlab.report import figures
from foldlab.report.text import cell_text, printable, result_title
from foldlab.values.blocks import (
    Alternatives,
    Beside,
    Block,
    Chart,
    Headline,
    Number,
    Paragraph,
    Section,
    Table,
    Tabs,
    Tree,
)

MOST_ROWS = 200
MOST_COLUMNS = 60
MOST_OPTIONS = 4
_KINDS: dict[str, Any] = {
    "text": Paragraph, "headline": Headline, "table": Table, "picture": Chart | Tree, "beside": Beside,
    "tabs": Tabs, "alternatives": Alternatives, "section": Section, "figure": Number | int | float,
}  # fmt: skip


@cache
def environment() -> Environment:
    """It escapes everything that it is given."""
    found = Environment(loader=PackageLoader("foldlab.report"), autoescape=True, trim_blocks=True)
    found.filters |= {
        "printable": printable,
        "cell": cell_text,
        "svg": lambda block: Markup(figures.svg(block)),
    }
    found.tests |= {name: lambda item, kind=kind: isinstance(item, kind) for name, kind in _KINDS.items()}
    return found


def style() -> Markup:
    """The `<style>` element for fragments. It takes its text colour from the page."""
    sheet = files("foldlab.report").joinpath("templates/blocks.css").read_text(encoding="utf-8")
    return Markup(f"<style>\n{sheet}</style>")


def fragment(blocks: Sequence[Block], *, details: bool = True) -> Markup:
    """Further tabs and alternatives follow the first, folded away, or without `details` are left out."""
    template = environment().get_template("blocks.html")
    text = template.render(
        blocks=blocks,
        details=details,
        most_rows=MOST_ROWS,
        most_columns=MOST_COLUMNS,
        most_options=MOST_OPTIONS,
        more_rows=_("Only the first {count} rows are shown.", count=MOST_ROWS),
        more_columns=_("Only the first {count} columns are shown.", count=MOST_COLUMNS),
        more_options=lambda n: ngettext("The window shows {n} more.", "The window shows {n} more.", n),
    )
    return Markup(text.strip())


def results_blocks(results: Results) -> list[Block]:
    """The run's problems, then a section for each result."""
    return [
        *(Paragraph(problem.sentence, "warning") for problem in results.problems),
        *(Section(result_title(name, value), value.view()) for name, value in results.named),
    ]
