"""Results and problems as text. Rich lays it out, and never reads the user's text as markup."""

from __future__ import annotations

import io
from collections.abc import Iterable, Iterator, Sequence
from typing import IO

import rich.table
import rich.text
from rich import box
from rich.cells import cell_len
from rich.console import Console, RenderableType

from foldlab.engine import Results
from foldlab.messages import Problem, Words, _, ngettext
from foldlab.report.text import (
    branch_text,
    cell_text,
    column_groups,
    is_number,
    printable,
    result_title,
    shortened,
)
from foldlab.values.blocks import (
    Alternatives,
    Beside,
    Block,
    Branch,
    Condensed,
    Headline,
    Paragraph,
    Section,
    Table,
    Tabs,
    Tree,
)

MOST_ROWS = 200
MOST_COLUMNS = 40
PIPED_WIDTH = 160
STYLES = {"body": "", "verdict": "bold", "note": "dim", "warning": "yellow"}


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError  # for the caller to end on; Rich would exit by itself


def console(file: IO[str]) -> Console:
    width = None if file.isatty() else PIPED_WIDTH
    return _Console(file=file, width=width, markup=False, emoji=False, highlight=False)


def line(words: Words, style: str = "") -> rich.text.Text:
    return rich.text.Text(printable(words), style)


def print_blocks(out: Console, blocks: Iterable[Block]) -> None:
    for part in list(_parts(blocks, out.width)) or [line(_("The window shows this as a chart."), "dim")]:
        out.print(part, soft_wrap=isinstance(part, rich.text.Text))


def print_results(out: Console, results: Results) -> None:
    for name, value in results.named:
        out.print(line(result_title(name, value), "bold underline"), soft_wrap=True)
        print_blocks(out, value.view())
        out.print()


def print_problems(out: Console, problems: Iterable[Problem], file: str = "") -> None:
    for problem in problems:
        kind = line(_("error"), "bold red") if problem.severity == "error" else line(_("warning"), "yellow")
        place, code = line(f"{file}: " if file else ""), line(f" [{problem.code}]", "dim")
        out.print(rich.text.Text.assemble(place, kind, ": ", line(problem.sentence), code), soft_wrap=True)


def as_text(shown: Results | Sequence[Block]) -> str:
    """What the terminal would show, without colour."""
    file = io.StringIO()
    out = Console(file=file, width=110, color_system=None, force_jupyter=False)
    if isinstance(shown, Results):
        print_results(out, shown)
        print_problems(out, shown.problems)
    else:
        print_blocks(out, shown)
    return "\n".join(text.rstrip() for text in file.getvalue().splitlines()).strip("\n")


def _parts(blocks: Iterable[Block], width: int) -> Iterator[RenderableType]:
    """Charts are left out, and so is a section that holds nothing else."""
    for block in blocks:
        match block:
            case Paragraph():
                yield from (line(text, STYLES[block.style]) for text in str(block.text).split("\n"))
            case Headline():
                for fact in block.facts:
                    detail = f" ({fact.detail})" if fact.detail else ""
                    yield line(f"{fact.label}: {fact.value}{detail}")
            case Condensed():
                yield from _parts(block.brief, width)
            case Table():
                yield from _table(block, width)
            case Tree():
                yield from _tree(block)
            case Beside():
                yield from _parts(block.blocks, width)
            case Tabs(sections=[first, *_rest]):
                yield from _parts(first.blocks, width)
            case Alternatives(options=[first, *others]):
                if parts := list(_parts([first], width)):
                    yield from parts
                    if others:
                        more = ngettext(
                            "The window shows {n} more.", "The window shows {n} more.", len(others)
                        )
                        yield line(more, "dim")
            case Section():
                if parts := list(_parts(block.blocks, width)):
                    yield from (line(""), line(block.title, "bold"), *parts)


def _table(table: Table, width: int) -> Iterator[RenderableType]:
    body = len(table.rows) - table.footer
    rows = [row[:MOST_COLUMNS] for row in (*table.rows[: min(body, MOST_ROWS)], *table.rows[body:])]
    count = max(map(len, [table.header[:MOST_COLUMNS], *rows]))
    header = [shortened(name, 40) for name in table.header[:count]] or [""] * count
    texts = [[shortened(cell_text(cell), 400) for cell in row] + [""] * (count - len(row)) for row in rows]
    widths = [min(max(map(cell_len, column)), 60) + 3 for column in zip(header, *texts, strict=False)]
    yield line("")
    if table.title:
        yield line(table.title, "bold")
    for page, columns in enumerate(column_groups(widths, width) if table.header else [list(range(count))]):
        grid = rich.table.Table(
            box=box.HORIZONTALS, show_header=bool(table.header), show_edge=False, pad_edge=False
        )
        for j in columns:
            numeric = bool(table.header) and any(is_number(row[j]) for row in rows if j < len(row))
            grid.add_column(line(header[j]), justify="right" if numeric else "left", overflow="fold")
        for i, row in enumerate(texts):
            cells = (line(row[j], "bold" if (i, j) in table.emphasis else "") for j in columns)
            grid.add_row(*cells, end_section=i == len(rows) - table.footer - 1)
        yield from (line(""), grid) if page else (grid,)
    if body > MOST_ROWS:
        yield line(_("Only the first {count} rows are shown.", count=MOST_ROWS), "dim")
    if len(table.header) > MOST_COLUMNS:
        yield line(_("Only the first {count} columns are shown.", count=MOST_COLUMNS), "dim")


def _tree(tree: Tree) -> Iterator[RenderableType]:
    yield from (line(""), line(tree.title, "bold"))
    waiting: list[tuple[Branch, int]] = [(tree.root, 0)]
    for _line in range(MOST_ROWS):
        branch, depth = waiting.pop()
        yield line("|  " * depth + branch_text(branch))
        waiting += [(child, depth + 1) for child in reversed(branch.children)]
        if not waiting:
            return
    yield line(_("Only the first {count} nodes are shown.", count=MOST_ROWS), "dim")
