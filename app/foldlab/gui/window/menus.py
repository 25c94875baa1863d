"""The standard commands, and where they stand in the menus and the toolbar."""

from functools import partial

from PySide6.QtWidgets import QMenu, QSizePolicy, QWidget

from foldlab.gui import theme
from foldlab.gui.actions import StandardKey
from foldlab.gui.widgets import literal
from foldlab.gui.window import dialogs
from foldlab.gui.window.choice_menus import language_menu, theme_menu
from foldlab.gui.window.files import recent_files
from foldlab.gui.window.frame import WindowFrame
from foldlab.messages import tr


def install(window: WindowFrame) -> None:
    _add_file_commands(window)
    _add_process_commands(window)
    commands, canvas, offer = window.commands, window.design.canvas, window.commands.offer
    commands.add("keys", tr("&Keyboard Shortcuts"), lambda: dialogs.show_shortcuts(window))
    commands.add("about", tr("&About Foldlab"), lambda: dialogs.show_about(window), icon="info")
    offer(
        "file",
        "new",
        "open",
        _recent_menu(window),
        None,
        "save",
        "save as",
        None,
        "own data",
        "sample data",
        None,
    )
    offer("file", "report", "pack", None, "window", "close")
    offer("edit", "undo", "redo", None, *canvas.edit_actions, None, "find")
    offer("process", "run", "run to here", "stop", None, "macros", "xml", None, "cores")
    offer("view", None, *canvas.view_actions, None, _panels_menu(window), theme_menu(window))
    offer("view", language_menu(window, window.language_changed.emit))
    offer("help", "keys", "about")
    offer("toolbar", "new", "open", "save", None, "undo", "redo", None, "run", "stop", None, "own data")
    gap = QWidget()
    gap.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
    commands.toolbar.addWidget(gap)
    theme.styled(commands.show_text("run"), "primary")
    for name in ("stop", "own data"):
        commands.show_text(name)
    window.add_page("welcome", tr("&Welcome and Lessons"), window.welcome, "F1", icon="house")
    window.add_page("design", tr("&Design"), window.design, "F8", icon="workflow")
    window.add_page("results", tr("&Results"), window.results_places.page, "F9", icon="chart-column")
    commands["welcome"].setIconText(tr("Lessons"))
    window.welcome.offer([commands[name] for name in ("new", "open", "own data")])
    canvas.data_button.addActions([commands["own data"], commands["sample data"]])
    canvas.node_actions.append(commands["run to here"])
    for signal in (window.runner.phase_changed, window.files.changed):
        signal.connect(lambda: _rename_commands(window))


def _add_file_commands(window: WindowFrame) -> None:
    add, files = window.commands.add, window.files
    add("new", tr("&New Process"), files.new, StandardKey.New, icon="file-plus")
    add("open", tr("&Open…"), files.choose_and_open, StandardKey.Open, icon="folder-open")
    add("window", tr("New &Window"), window.another_wanted.emit)
    add("save", tr("&Save"), files.save, StandardKey.Save, icon="save", enabled=window.has_process)
    add("save as", tr("Save &As…"), files.save_as, "Ctrl+Shift+S", enabled=window.has_process)
    add("close", tr("&Close Window"), window.close, "Ctrl+Q")


def _add_process_commands(window: WindowFrame) -> None:
    add, runner, editor, history = window.commands.add, window.runner, window.editor, window.editor.history
    shown, working = window.is_designing, window.has_process
    add(
        "undo",
        tr("&Undo"),
        history.undo,
        StandardKey.Undo,
        icon="undo-2",
        enabled=lambda: shown() and history.canUndo(),
    )
    add("redo", tr("&Redo"), history.redo, "Ctrl+Y", StandardKey.Redo, icon="redo-2",
        enabled=lambda: shown() and history.canRedo())  # fmt: skip
    add("find", tr("&Find an Operator"), window.find_operator, StandardKey.Find, icon="search")
    run = add("run", tr("&Run"), runner.run, "F5", "Ctrl+R", "F11",
              enabled=lambda: working() and runner.phase in ("idle", "paused"))  # fmt: skip
    run.setIcon(theme.icon("play", "on_accent"))
    run.setIconVisibleInMenu(False)
    add("run to here", tr("Run up to &Here"), lambda: runner.run(editor.selection[-1]), "Ctrl+F5",
        icon="step-forward", enabled=lambda: shown() and window.can_run() and len(editor.selection) == 1)  # fmt: skip
    add("stop", tr("&Stop"), runner.stop, "Shift+F5", icon="circle-stop",
        enabled=lambda: runner.phase in ("running", "paused"))  # fmt: skip
    add("macros", tr("&Macros…"), lambda: dialogs.edit_macros(window, editor), icon="braces", enabled=working)
    add("cores", tr("&Cores and Cluster…"), lambda: dialogs.choose_cores(window), icon="cpu")
    add("xml", tr("Show &XML"), lambda: dialogs.show_xml(window, window.files.document()), icon="code",
        enabled=working)  # fmt: skip


def _recent_menu(window: WindowFrame) -> QMenu:
    menu = QMenu(tr("Open &Recent"), window)

    def fill() -> None:
        menu.clear()
        for number, path in enumerate(recent_files(), 1):
            menu.addAction(f"&{number}  {literal(str(path))}", partial(window.files.open, path))
        if menu.isEmpty():
            menu.addAction(tr("Nothing yet")).setEnabled(False)

    menu.aboutToShow.connect(fill)
    return menu


def _panels_menu(window: WindowFrame) -> QMenu:
    add, move, menu = window.commands.add, window.design.focus_next_panel, window.design.panels_menu
    menu.addAction(add("next panel", tr("&Next Panel"), lambda: move(1), "F6", enabled=window.is_designing))
    menu.addAction(
        add(
            "previous panel", tr("&Previous Panel"), lambda: move(-1), "Shift+F6", enabled=window.is_designing
        )
    )
    return menu


def _rename_commands(window: WindowFrame) -> None:
    commands, history = window.commands, window.editor.history
    undo, redo = literal(history.undoText()), literal(history.redoText())
    commands["run"].setText(tr("&Continue") if window.runner.phase == "paused" else tr("&Run"))
    commands["undo"].setText(tr("&Undo: {step}", step=undo) if history.canUndo() else tr("&Undo"))
    commands["redo"].setText(tr("&Redo: {step}", step=redo) if history.canRedo() else tr("&Redo"))
