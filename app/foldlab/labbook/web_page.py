"""Pages as one HTML file that needs nothing else and holds no script."""

import base64
from contextlib import suppress
from pathlib import Path

from jinja2 import Environment, PackageLoader
from markupsafe import Markup

from foldlab.labbook.pages import Diagrams, Pages
from foldlab.labbook.storage import picture_file
from foldlab.labbook.tables import numeric_columns, padded
from foldlab.language import language
from foldlab.report.diagram_svg import svg_of
from foldlab.report.text import printable


def web_page(pages: Pages) -> str:
    environment = Environment(loader=PackageLoader("foldlab.labbook"), autoescape=True, trim_blocks=True)
    environment.filters |= {
        "printable": printable,
        "padded": padded,
        "numeric_columns": numeric_columns,
        "address": lambda name: _address(pages.folder, name),
        "svg": lambda owner, document: Markup(svg_of(document, owner)),
    }
    environment.tests["diagrams"] = lambda part: isinstance(part, Diagrams)
    return environment.get_template("pages.html").render(pages=pages, language=language())


def _address(folder: Path | None, name: str) -> str:
    content = b""
    with suppress(OSError):  # the browser then shows the picture's title
        content = picture_file(folder, name).read_bytes() if folder else b""
    return "data:image/png;base64," + base64.b64encode(content).decode("ascii")
