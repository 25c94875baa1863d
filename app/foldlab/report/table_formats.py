"""A table for a thesis: as LaTeX, as Markdown, and as the HTML that Word and LibreOffice paste as a table."""

import html
import re
from collections.abc import Callable

from foldlab.messages import Words
from foldlab.report.text import cell_text, column_groups, is_number, printable
from foldlab.values.blocks import Sparkline, Table

LONG_CELL, WRAPPED = 40, 35
"""A column with a longer cell is wrapped, to about this many letters."""
LINE, SMALL_LINE = 68, 82
"""How many letters fit across an A4 article's text, in its normal and its footnote size."""
_LATEX = str.maketrans(
    {
        **{sign: f"\\{sign}" for sign in "&%$#_{}"},
        **{
            "\\": r"\textbackslash{}",
            "~": r"\textasciitilde{}",
            "^": r"\textasciicircum{}",
            '"': r"\textquotedbl{}",
            "`": r"\textasciigrave{}",
        },
        **{"[": "{[}", "]": "{]}", "*": "{*}"},  # after a row's \\ they would be its arguments
        **{"\N{NO-BREAK SPACE}": "~", "²": "$^2$", "−": "$-$", "<": "$<$", ">": "$>$", "|": "$|$"},
        **{
            sign: f"$\\{name}$"
            for sign, name in zip(
                "±×≤≥≠≈∞→←√∑∈αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ",
                "pm times le ge ne approx infty rightarrow leftarrow surd sum in alpha beta gamma delta "  # noqa: SIM905
                "varepsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau upsilon varphi chi psi "
                "omega Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega".split(),
                strict=True,
            )
        },
    }
)


class _Texts:
    """A table's cells in one format. Columns of small charts are left out."""

    def __init__(self, table: Table, escape: Callable[[str], str], bold: str) -> None:
        rows = list(table.rows)
        width = max(map(len, [table.header, *rows]))
        rows = [[*row, *[""] * (width - len(row))] for row in rows]
        kept = [j for j in range(width) if not any(isinstance(row[j], Sparkline) for row in rows)]
        header: list[Words] = [*table.header, *[""] * width]
        self.title = escape(printable(table.title))
        self.header = [escape(printable(header[j])) for j in kept] if any(table.header) else []
        self.numeric = [any(is_number(row[j]) for row in rows) for j in kept]
        self.widths = [max(len(cell_text(row[j])) for row in (header, *rows)) for j in kept]
        self.rows = [
            [
                (bold if (i, j) in table.emphasis and row[j] != "" else "%s") % escape(cell_text(row[j]))
                for j in kept
            ]
            for i, row in enumerate(rows)
        ]


def latex(table: Table) -> str:
    """It needs no package. Polish letters need the T1 font encoding, which a Polish document has.

    A table that is too wide for a page is set smaller, and then in parts that each start with its first column.
    """
    texts = _Texts(table, _latex_text, r"\textbf{%s}")
    widths = [3 + (WRAPPED if width > LONG_CELL else width) for width in texts.widths]
    parts = [_tabular(texts, columns, table.footer) for columns in column_groups(widths, SMALL_LINE)]
    head = [r"\begin{table}[htbp]", r"\centering", *([rf"\caption{{{texts.title}}}"] if texts.title else [])]
    head += [r"\footnotesize"] * (sum(widths) > LINE)
    return "\n".join([*head, "\n\\par\\medskip\n".join(parts), r"\end{table}", ""])


def _latex_text(text: str) -> str:
    escaped = re.sub(r"^-(?=\d)", "−", text).translate(_LATEX)
    return re.sub(r"([-,'])(?=\1)", r"\1{}", escaped)  # doubled, they would merge into a dash or a quote


def _tabular(texts: _Texts, columns: list[int], footer: int) -> str:
    def line(cells: list[str]) -> str:
        return " & ".join(cells[j] for j in columns) + r" \\"

    sides = "".join(
        r"p{0.45\linewidth}" if texts.widths[j] > LONG_CELL else "r" if texts.numeric[j] else "l"
        for j in columns
    )
    rows = [*map(line, texts.rows)]
    if 0 < footer < len(rows):
        rows.insert(-footer, r"\hline")
    header = [line(texts.header), r"\hline"] if texts.header else []
    return "\n".join(
        [rf"\begin{{tabular}}{{{sides}}}", r"\hline", *header, *rows, r"\hline", r"\end{tabular}"]
    )


def markdown(table: Table) -> str:
    """GitHub's and Pandoc's kind."""
    texts = _Texts(table, lambda text: re.sub(r"[\\`*_\[\]<>|&~$]", r"\\\g<0>", text), "**%s**")
    rule = ["---:" if numeric else "---" for numeric in texts.numeric]
    lines = [f"| {' | '.join(row)} |" for row in (texts.header or [""] * len(rule), rule, *texts.rows)]
    return "\n".join([*([f"**{texts.title}**", ""] if texts.title else []), *lines, ""])


def word(table: Table) -> str:
    """Its looks are in attributes, since a word processor drops a style sheet."""
    texts = _Texts(table, html.escape, "<b>%s</b>")
    sides = ["right" if numeric else "left" for numeric in texts.numeric]

    def row(cells: list[str], tag: str) -> str:
        return (
            "<tr>"
            + "".join(f'<{tag} align="{a}">{c}</{tag}>' for a, c in zip(sides, cells, strict=True))
            + "</tr>"
        )

    rows = [*([row(texts.header, "th")] if texts.header else []), *(row(cells, "td") for cells in texts.rows)]
    title = f"<p>{texts.title}</p>" if texts.title else ""
    grid = '<table border="1" cellspacing="0" cellpadding="4" style="border-collapse: collapse">'
    page = (
        f'<html><head><meta charset="utf-8"></head><body>{title}{grid}{"".join(rows)}</table></body></html>'
    )
    return page.encode("ascii", "xmlcharrefreplace").decode()  # the same in whatever encoding it is read
