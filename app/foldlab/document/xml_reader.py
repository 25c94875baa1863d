"""RapidMiner's process XML, read into a document. What is not understood is kept as `Foreign`."""

import math
from collections.abc import Container, Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, ParseError, TreeBuilder, tostring

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import XMLParser

from foldlab.document.model import (
    Document,
    EnumerationSetting,
    Foreign,
    ListSetting,
    Node,
    Note,
    Setting,
    Subgraph,
    Wire,
)
from foldlab.files import reason_of
from foldlab.messages import Message, UserError, _
from foldlab.windows_paths import long_form, plain_form

FORMAT = 1
FORMAT_ATTRIBUTE = "foldlab"
MAX_BYTES = 20_000_000
MAX_ELEMENTS = 200_000
MAX_DEPTH = 100
"""Of XML elements. Each level of subprocesses takes two."""


def read_file(path: Path) -> Document:
    try:
        with long_form(path).open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise unreadable(
            _(
                '"{path}" cannot be opened ({reason}); check the path.',
                path=str(path),
                reason=reason_of(error),
            )
        ) from error
    return replace(parse(data, plain_form(path.resolve()).parent), file_name=path.name)


def parse(data: bytes | str, folder: Path | None = None) -> Document:
    root = _tree(data)
    main = root.find("operator")
    if root.tag != "process" or main is None or main.get("class") != "process":
        raise unreadable(_("The file is XML but not a process; open one that Foldlab or RapidMiner saved."))
    written = root.get(FORMAT_ATTRIBUTE, str(FORMAT))
    if written not in map(str, range(1, FORMAT + 1)):
        raise unreadable(
            _(
                "The file has format {found}, from a newer Foldlab; update Foldlab to open it.",
                found=written[:20],
            )
        )
    context = root.find("context")
    context = Element("context") if context is None else context
    document = Document(
        _node(main),
        root.get("version", Document.version),
        tuple(
            (macro.findtext("key", ""), macro.findtext("value", ""))
            for macro in context.iterfind("macros/macro")
        ),
        _foreign(context, (), [child for child in context if child.tag != "macros"]),
        _foreign(root, ("version",), [child for child in root if child is not main and child is not context]),
        folder,
        imported=FORMAT_ATTRIBUTE not in root.attrib or root.get("version") != Document.version,
    )
    if twice := next(
        (node.name for node in document.root.walk() if document.nodes[node.name] is not node), None
    ):
        raise unreadable(_('Two operators are called "{name}"; rename one of them in the file.', name=twice))
    return document


def unreadable(message: Message) -> UserError:
    return UserError(message, "unreadable")


class _Bounded(TreeBuilder):
    """Stops at a limit, before the tree has taken much memory."""

    _depth = _count = 0

    def start(self, tag: Any, attrs: Any) -> Element:
        self._depth, self._count = self._depth + 1, self._count + 1
        if self._depth > MAX_DEPTH:
            levels = MAX_DEPTH // 2 - 3
            raise unreadable(
                _("The file nests more than {limit} levels of subprocesses; flatten it.", limit=levels)
            )
        if self._count > MAX_ELEMENTS:
            raise unreadable(
                _("The file has more than {limit:,} XML elements; split the process.", limit=MAX_ELEMENTS)
            )
        return super().start(tag, attrs)

    def end(self, tag: Any) -> Element:
        self._depth -= 1
        return super().end(tag)


def _tree(data: bytes | str) -> Element:
    if len(data) > MAX_BYTES:
        raise unreadable(
            _(
                "The file is larger than {limit} MB, so it is no process; open another.",
                limit=MAX_BYTES // 10**6,
            )
        )
    if not data.strip():
        raise unreadable(_("The file is empty; open a saved process."))
    try:
        parser = XMLParser(target=_Bounded(), forbid_dtd=True)
        parser.feed(data.lstrip())
        return parser.close()
    except DefusedXmlException as error:
        raise unreadable(
            _("The file declares a DTD or entities, which no process needs; remove them.")
        ) from error
    except (ParseError, ValueError, LookupError) as error:
        raise unreadable(
            _("The file is not well-formed XML ({reason}); mend it or open another copy.", reason=str(error))
        ) from error


def _foreign(element: Element, known: Container[str], children: Iterable[Element] = ()) -> Foreign:
    attributes = tuple(item for item in element.items() if item[0] not in known)
    return Foreign(attributes, tuple(tostring(child, encoding="unicode").strip() for child in children))


def _number(element: Element, attribute: str) -> float | None:
    try:
        number = float(element.get(attribute, ""))
    except ValueError:
        return None
    return number if math.isfinite(number) and abs(number) < 1e7 else None


def _node(element: Element) -> Node:
    kind, name = element.get("class"), element.get("name")
    if not kind or not name:
        raise unreadable(_("An operator has no class or no name; mend the file or open another copy."))
    settings: dict[str, Setting] = {}
    subprocesses, others, note = [], [], None
    for child in element:
        key = child.get("key")
        pairs = tuple((item.get("key", ""), item.get("value", "")) for item in child.iterfind("parameter"))
        if child.tag == "parameter" and key is not None:
            settings[key] = child.get("value", "")
        elif child.tag in ("list", "enumeration") and key is not None:
            settings[key] = ListSetting(pairs) if child.tag == "list" else EnumerationSetting(pairs)
        elif child.tag == "process":
            subprocesses.append(_subprocess(child))
        elif child.tag == "description" and note is None:
            note = _note(child)
        else:
            others.append(child)
    return Node(
        kind,
        name,
        settings,
        tuple(subprocesses),
        element.get("activated", "true").lower() not in ("false", "no"),
        _number(element, "x"),
        _number(element, "y"),
        element.get("compatibility"),
        note,
        _foreign(element, ("class", "name", "activated", "x", "y", "compatibility"), others),
    )


def _subprocess(element: Element) -> Subgraph:
    return Subgraph(
        tuple(_node(child) for child in element.iterfind("operator")),
        tuple(
            Wire(
                child.get("from_op"), child.get("from_port", ""), child.get("to_op"), child.get("to_port", "")
            )
            for child in element.iterfind("connect")
        ),
        tuple(_note(child) for child in element.iterfind("description")),
        _foreign(
            element,
            (),
            [child for child in element if child.tag not in ("operator", "connect", "description")],
        ),
    )


def _note(element: Element) -> Note:
    x, y, width, height = (_number(element, name) for name in ("x", "y", "width", "height"))
    foreign = _foreign(element, ("x", "y", "width", "height", "color"), element)
    return Note(element.text or "", x, y, width, height, element.get("color"), foreign)
