"""Write CSV, Write Excel and Write as Text."""

from dataclasses import replace
from pathlib import Path, PureWindowsPath

from foldlab.catalog import (
    ANY,
    TABLE,
    Boolean,
    Choice,
    Context,
    File,
    Operator,
    Port,
    Text,
    Trait,
    UserError,
    Values,
    replacing,
)
from foldlab.values import Column, export
from foldlab.values.workbooks import is_workbook
from foldlab_operators import _
from foldlab_operators.common.date_formats import formatted
from foldlab_operators.data.readers import ENCODING

_TABLE, _RESULTS = Port("input", TABLE), Port("input", ANY, grows=True)
_THROUGH = Port("through", TABLE, passes="input")
_FILE_HELP = _("The file to write, as a path from the folder of the process.")
_ENCODING = replace(
    ENCODING, choices=(*ENCODING.choices, "UTF-8-SIG"), help=_("SYSTEM is UTF-8. Excel recognises UTF-8-SIG.")
)


def _encoding(context: Context) -> str:
    return "utf-8" if context[_ENCODING] == "SYSTEM" else export.codec(context[_ENCODING])


def _text_file(context: Context, parameter: File) -> Path:
    path = context.destination(context[parameter])
    if path.is_file() and is_workbook(path):
        message = _(
            '"{name}" is a workbook, which text would replace; choose another name, or use Write Excel.',
            name=path.name,
        )
        raise UserError(message, "unwritable")
    return path


_CSV_FILE = File("csv_file", required=True, suffixes=(".csv",), writes=True, help=_FILE_HELP)
_SEPARATOR = Text("column_separator", ";", help=_("One character, or \\t for a tab."))
_DECIMAL = Choice("decimal_character", ".", choices=(".", ","), help=_("Excel in Polish expects a comma."))
_HEADER = Boolean("write_attribute_names", True, help=_("Start with a header."))
_QUOTED = Boolean("quote_nominal_values", True, help=_("If off, only text that needs quotes gets them."))
_FORMAT_DATES = Boolean(
    "format_date_attributes",
    True,
    advanced=True,
    help=_("If off, dates are milliseconds since 1970."),
)
_DATE_FORMAT = Text(
    "date_format",
    advanced=True,
    when=("format_date_attributes", (True,)),
    help=_("Such as dd.MM.yyyy. Year, month, day if empty."),
)
_APPEND = Boolean(
    "append_to_file", help=_("Add the rows to the end of an existing file, matching its columns by name.")
)


@Operator(
    "write_csv",
    "Write CSV",
    "Export/Data",
    icon="file-output",
    help=_(
        "Writes a table to a text file. If that fails, the old file stays.\n\n"
        "Text that a spreadsheet would take for a formula gets an apostrophe before it, which Read CSV "
        "removes."
    ),
    keywords=_("export save file"),
    inputs=[_TABLE],
    outputs=[_THROUGH],
    parameters=[
        _CSV_FILE,
        _SEPARATOR,
        _DECIMAL,
        _HEADER,
        _QUOTED,
        _FORMAT_DATES,
        _DATE_FORMAT,
        _APPEND,
        _ENCODING,
    ],
    inert_ports=["file"],
    traits=Trait.WRITES,
)
def write_csv(context: Context) -> Values:
    table = context.input(_TABLE)
    separator = context[_SEPARATOR].replace(r"\t", "\t")
    if not separator or any(character.isalnum() or character in '"\r\n' for character in separator):
        raise _SEPARATOR.invalid(separator, _("one character that is no letter or digit"))
    dates = [column for column in table.columns if column.kind == "date_time"]
    if not context[_FORMAT_DATES]:
        table = table.with_columns(Column.of_numbers(column.name, column.data) for column in dates)
    elif pattern := context.get(_DATE_FORMAT):
        table = table.with_columns(formatted(column, pattern) for column in dates)
    export.write_csv(
        table,
        _text_file(context, _CSV_FILE),
        separator=separator,
        decimal=context[_DECIMAL],
        header=context[_HEADER],
        quote_text=context[_QUOTED],
        encoding=_encoding(context),
        append=context[_APPEND],
    )
    return {}


_EXCEL_FILE = File("excel_file", required=True, suffixes=(".xlsx",), writes=True, help=_FILE_HELP)
_SHEET = Text("sheet_name", "Data", help=_("The sheet to write. One of that name is replaced."))
_SHOWN_DATES = Text("date_format", "yyyy-MM-dd HH:mm:ss", advanced=True, help=_("How the sheet shows dates."))


@Operator(
    "write_excel",
    "Write Excel",
    "Export/Data",
    icon="file-output",
    help=_(
        "Writes a table to a sheet of an xlsx workbook, and keeps its other sheets. Text never becomes a "
        "formula, and if writing fails, the old file stays."
    ),
    keywords=_("export save file spreadsheet xlsx"),
    inputs=[_TABLE],
    outputs=[_THROUGH],
    parameters=[
        _EXCEL_FILE,
        Choice(
            "file_format",
            "xlsx",
            choices=("xlsx",),
            lacking=("xls",),
            advanced=True,
            help=_("Only xlsx is written."),
        ),
        _SHEET,
        _SHOWN_DATES,
    ],
    inert=["encoding", "number_format"],
    inert_ports=["file"],
    traits=Trait.WRITES,
)
def write_excel(context: Context) -> Values:
    name = context[_EXCEL_FILE]
    path = context.destination(name if PureWindowsPath(name).suffix else f"{name}.xlsx")
    if path.suffix.lower() in (".xls", ".ods", ".csv"):
        raise UserError(
            _("Only xlsx workbooks can be written; end the file's name with .xlsx."), "bad-parameter"
        )
    export.write_excel(
        context.input(_TABLE),
        path,
        sheet=context[_SHEET],
        date_format=(context.get(_SHOWN_DATES) or "yyyy-mm-dd").lower(),
    )
    return {}


_RESULT_FILE = File("result_file", required=True, suffixes=(".txt", ".res"), writes=True, help=_FILE_HELP)


@Operator(
    "write_as_text",
    "Write as Text",
    "Export/Results",
    icon="file-output",
    help=_(
        "Writes performances, models and other results to a text file, as the command line shows them.\n\n"
        "Long tables are shortened; Write CSV keeps every row. Inside a loop, each iteration adds to the "
        "file."
    ),
    keywords=_("export save results file"),
    inputs=[_RESULTS],
    outputs=[Port("input", grows=True, passes="input")],
    parameters=[_RESULT_FILE, _ENCODING],
    traits=Trait.WRITES,
)
def write_as_text(context: Context) -> Values:
    path, encoding = _text_file(context, _RESULT_FILE), _encoding(context)
    text = "".join(f"{value.as_text()}\n\n" for value in context.inputs(_RESULTS).values())
    if context.value_of(context.name, str(path)):
        with path.open("a", encoding=encoding, errors="replace") as file:
            file.write(text)
    else:
        with replacing(path) as draft:
            draft.write_text(text, encoding=encoding, errors="replace")
        context.publish({str(path): "started"})
    return {}
