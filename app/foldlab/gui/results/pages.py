"""The page of a value. Tables, logs and collections have their own; any other value shows its blocks."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from foldlab.gui.results.blocks import blocks_page, widget
from foldlab.gui.results.explain import ExplainView, ModelKeeper, explaining_rows
from foldlab.gui.results.parts import (
    Opener,
    Slot,
    SplitPane,
    captioned,
    chooser,
    label,
    page,
    stack,
)
from foldlab.gui.results.table import TitledTable
from foldlab.gui.results.table_models import BlockModel, ExampleModel
from foldlab.gui.results.tabs import Pages, TabsView
from foldlab.gui.widgets import column
from foldlab.messages import Words, _, ngettext
from foldlab.values import Collection, ExampleSet, LogTable, Value
from foldlab.values.blocks import Each, Section, Table, Tabs
from foldlab.values.showing import added_tabs
from foldlab.views import collections, logs, plots, tables


def value_page(value: Value, opener: Opener, keeper: ModelKeeper | None, further: Pages = ()) -> QWidget:
    """`further` tabs come last."""
    pages: Pages
    if explains := bool(keeper and value.ticket and value.ticket.topics):
        assert keeper
        further = [(_("Explain"), partial(ExplainView, keeper, value, opener)), *further]
        opener = explaining_rows(value, opener)

    def explain_row(row: int) -> None:
        tabs.setCurrentIndex(len(pages) - len(further))
        if explain := tabs.findChild(ExplainView):
            explain.explain_row(row)

    added = [(tab.title, partial(blocks_page, tab.blocks, opener)) for tab in added_tabs(value)]
    if isinstance(value, LogTable) and value.columns:
        pages = [(value.title, partial(_log_page, value, opener)), *added]
    elif isinstance(value, ExampleSet) and value.columns:
        pages = [*_table_pages(value, opener, explain_row if explains else None), *added]
    elif isinstance(value, Collection) and (items := collections.leaves(value)):
        pages = [(value.title, partial(CollectionView, items, opener, keeper)), *added]
    else:
        blocks = value.view()
        tabbed = blocks[0].sections if len(blocks) == 1 and isinstance(blocks[0], Tabs) else None
        sections = tabbed or [Section(value.title, blocks)]
        pages = [(section.title, partial(blocks_page, section.blocks, opener)) for section in sections]
    pages = [*pages, *further]
    if len(pages) == 1:
        return pages[0][1]()
    tabs = TabsView(pages)
    return tabs


def _data(table: ExampleSet) -> TitledTable:
    return TitledTable(ExampleModel(table), tables.size(table), fill=True, numbered=True)


def _table_pages(table: ExampleSet, opener: Opener, explain_row: Callable[[int], None] | None) -> Pages:
    def data() -> QWidget:
        grid = _data(table)
        if explain_row:
            grid.view.opened.connect(lambda row, _column: explain_row(row))
            hint = label(_("Double-click a row to see what pushed its prediction."), "muted", wrap=False)
            hint.setMinimumWidth(1)  # wrapping would make the page as tall as the table asks for
            grid.body.addWidget(hint)
        return page([grid])

    def statistics() -> QWidget:
        return page([TitledTable(BlockModel(tables.statistics(table)), tables.size(table), fill=True)])

    return [
        (_("Data"), data),
        (_("Statistics"), statistics),
        (_("Plot"), lambda: page([PlotView(table, opener)])),
    ]


def _log_page(log: LogTable, opener: Opener) -> QWidget:
    data, summary = _data(log), logs.summary(log)
    left = [data, widget(summary, opener)] if summary.rows and len(log) > 1 else [data]
    return SplitPane(page(left), page([PlotView(log, opener)]), max(grid.sizeHint().width() for grid in left))


class PlotView(QWidget):
    """A column alone or against another, in colours by a third."""

    def __init__(self, table: ExampleSet, opener: Opener) -> None:
        super().__init__()
        self._table, self._opener = table, opener
        names: dict[str | None, Words] = {name: name for name in table.names}
        ys, xs = names, {None: _("(nothing)"), plots.ROW: _("(row number)"), **names}
        if isinstance(table, LogTable):
            settings, seeds = logs.varied(table)
            xs = {None: _("(all seeds)") if seeds and not settings else _("(row number)"), **names}
            ys = {**names, None: _("(every score)")} if len(logs.scores_and_levels(table)[0]) > 1 else names
        axes = xs, ys, {None: _("(nothing)"), **names}
        titles = _("against"), _("Plot"), _("coloured by")
        x, y, group = (
            chooser(title, [*options.values()], [*options].index(name))
            for title, options, name in zip(titles, axes, plots.default_axes(table), strict=True)
        )
        self._axes = [([*options], box) for options, (_title, box) in zip(axes, (x, y, group), strict=True)]
        for _names, box in self._axes:
            box.currentIndexChanged.connect(self._show)
        self.slot = Slot()
        column(self, spacing=8, parts=[captioned(y, x, group)]).addWidget(self.slot, 1)
        self.setProperty("grows", True)
        self._show()

    def _show(self) -> None:
        axes = (names[box.currentIndex()] for names, box in self._axes)
        self.slot.put(stack([widget(plots.plot(self._table, *axes), self._opener)]))


class CollectionView(QWidget):
    """The items, with their scores if they are Performances, beside the one that is chosen."""

    def __init__(self, items: list[tuple[str, Value]], opener: Opener, keeper: ModelKeeper | None) -> None:
        super().__init__()
        self._items, self._opener, self._keeper = items, opener, keeper
        table = collections.performance_summary(items) or Table(
            "",
            [_("Item"), _("Type")],
            Each(len(items), lambda index: [items[index][0], items[index][1].title]),
        )
        self.grid = TitledTable(BlockModel(table), ngettext("{n} item", "{n} items", len(items)), fill=True)
        view = self.grid.view
        self.slot = Slot()
        overall = collections.overall(items)
        means = [widget(overall, opener)] if overall else []
        wanted = sum(view.columnWidth(j) for j in range(min(3, view.cells.columnCount())))
        column(self).addWidget(SplitPane(page([self.grid, *means]), self.slot, wanted))
        view.offer_rows(self._show)

    def _show(self, row: int) -> None:
        _label, value = self._items[row]
        self.slot.put(value_page(value, self._opener, self._keeper))
