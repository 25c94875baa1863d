"""An audit as the worker does it for the window: it reports its progress, and can be stopped."""

from foldlab.catalog import installed
from foldlab.checks.audit.result import Audit
from foldlab.checks.audit.run import audit
from foldlab.document import Document
from foldlab.engine import Observer
from foldlab.messages import tr
from foldlab.plan import bind
from foldlab.worker import server
from foldlab.worker.watched_run import Progress

QUICK_SECONDS = 10.0


class _AuditWatcher(Observer):
    def __init__(self, root: str) -> None:
        self._root = root

    def progress(self, operator: str, done: int, total: int) -> None:
        server.line.obey()
        if operator == self._root and total:
            server.line.tell(Progress(frozenset(), ((operator, 0, 0), (tr("Audit"), done, total))))


def full(document: Document) -> Audit:
    return audit(bind(document, installed()), observer=_AuditWatcher(document.root.name))


def quick(document: Document) -> Audit:
    watcher = _AuditWatcher(document.root.name)
    return audit(bind(document, installed()), observer=watcher, seconds=QUICK_SECONDS, quick=True)
