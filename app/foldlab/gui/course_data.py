"""The teacher's training and test files. Once chosen, they replace SimpleTrain and SimpleTest in every lesson."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from foldlab.assignment.builtin import TEST, TRAINING, sample_readers
from foldlab.datafiles.readers import specs_of
from foldlab.datafiles.relocation import file_uses
from foldlab.datafiles.search import SAMPLES
from foldlab.datafiles.swap import substituted
from foldlab.document import Document, Place
from foldlab.document.edits import remove
from foldlab.gui import preferences
from foldlab.gui.worker import WorkerClient
from foldlab.messages import Problem, Words, _

_KEY = "course/data"


class CourseFiles(NamedTuple):
    training: Path
    test: Path | None
    label: str | None


def _without_true_accuracy(lesson: Document) -> Document:
    """A lesson that needs TEST only for a line in its chart reads it inside a subprocess, which can go."""
    nested = [
        name for name, sample in sample_readers(lesson).items() if sample == TEST and lesson.owners(name)[1:]
    ]
    return remove(lesson, Place(lesson.root.name), [lesson.owners(name)[-2] for name in nested])


class CourseData(QObject):
    changed = Signal()

    def __init__(self, parent: QObject, worker: WorkerClient) -> None:
        super().__init__(parent)
        self._worker = worker

    @property
    def files(self) -> CourseFiles | None:
        """None while the lessons run on the samples."""
        training, test, label = [*preferences.text_list(_KEY), "", "", ""][:3]
        return CourseFiles(Path(training), Path(test) if test else None, label or None) if training else None

    def remember(self, files: CourseFiles | None) -> None:
        preferences.settings().setValue(_KEY, [str(part or "") for part in files or ()])
        self.changed.emit()

    def files_in(self, lesson: Document, changed: Document) -> CourseFiles | None:
        """The files that `changed` reads where `lesson` reads the samples. None if it still trains on a sample."""
        samples, uses = sample_readers(lesson), file_uses(changed)
        own = {samples[u.operator]: u for u in uses if u.operator in samples and u.text not in SAMPLES}
        if TRAINING not in own:
            return None
        training, before = changed.base / own[TRAINING].text, self.files
        kept = before.test if before and before.training == training else None
        labels = (
            spec.name for spec in specs_of(changed, own[TRAINING].operator).values() if spec.role == "label"
        )
        return CourseFiles(
            training, changed.base / own[TEST].text if TEST in own else kept, next(labels, None)
        )

    def apply(self, document: Document, then: Callable[[Document, Words], object]) -> None:
        """Call `then` with the process on the teacher's files or, failing that, as it is and with the reason."""
        files = self.files
        if files and files.test is None:
            document = _without_true_accuracy(document)
        samples = sample_readers(document)
        if files is None or not samples:
            then(document, "")
        elif files.test is None and TEST in samples.values():
            then(
                document,
                _("It also needs a test file, and you have chosen only {name}.", name=files.training.name),
            )
        else:

            def failed(problem: Problem) -> None:
                then(document, problem.message)

            paths = {
                name: files.training if sample == TRAINING else files.test for name, sample in samples.items()
            }
            self._worker.call(
                substituted, document, paths, files.label, done=lambda own: then(own, ""), failed=failed
            )
