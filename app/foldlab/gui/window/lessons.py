"""The lessons that come with Foldlab: their topics and pictures, and which of them the user has run."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from foldlab.bundled import bundled
from foldlab.document import Document, read_file
from foldlab.document.notes import note_text
from foldlab.editing.lesson_names import translated
from foldlab.gui import preferences
from foldlab.messages import Message, _

TOPICS = {
    _("The lab sheet, solved"): {
        "testing_on_training_data": "overfit", "split_validation": "split", "cross_validation": "folds",
        "bootstrap": "bootstrap", "leave_one_out": "leave-one-out", "true_accuracy": "target",
        "random_seeds": "seeds", "which_method_is_best": "intervals",
    },
    _("Splitting the data"): {"k_fold": "folds", "five_by_two": "halves", "test_sets": "test-sets"},
    _("Measuring a model"): {
        "confusion_matrix": "matrix", "imbalanced_classes": "imbalance", "precision_and_recall": "overlap",
        "roc": "roc", "regression": "regression",
    },
    _("Chance or a real difference?"): {
        "beating_chance": "chance", "mcnemar": "disagreement", "two_models": "two-bells", "many_data_sets": "ranks",
    },
    _("Traps that flatter a score"): {
        "rebalancing": "balance", "data_shift": "shift", "honest_selection": "columns", "honest_tuning": "tuning",
        "groups": "groups", "time": "time", "audit": "audit",
    },
    _("Costs, clusters and baskets"): {"costs": "balance", "choosing_k": "groups", "association_rules": "baskets"},
    _("A whole project"): {"saved_model": "saved-model"},
}  # fmt: skip
"""For each topic, its lessons by file name (less the number), each with a picture from `resources/pictures`."""
OTHER_TOPIC, OTHER_PICTURE = _("More lessons"), "scores"
"""For a file in `workflows` that no topic lists."""
_DONE = "lessons/done"


@dataclass(frozen=True)
class Lesson:
    key: str
    title: str
    summary: str
    topic: Message
    picture: Path
    original: Document

    @cached_property
    def document(self) -> Document:
        """With its operators, columns and classes named in the user's language."""
        return translated(self.original)


def lessons() -> list[Lesson]:
    """Every process in a folder of `workflows`, by topic and then by file name."""
    found = [_lesson(path) for path in sorted(bundled("workflows").glob("*/*.xml"))]
    return sorted(found, key=lambda lesson: [*TOPICS, OTHER_TOPIC].index(lesson.topic))


def _lesson(path: Path) -> Lesson:
    """The root operator's note gives the title, then the summary."""
    key, document = path.stem.lstrip("0123456789_"), read_file(path)
    title, _newline, summary = note_text(document.root.note).partition("\n")
    topic = next((topic for topic, keys in TOPICS.items() if key in keys), OTHER_TOPIC)
    picture = bundled("resources") / "pictures" / f"{TOPICS.get(topic, {}).get(key, OTHER_PICTURE)}.svg"
    return Lesson(key, title or path.stem, " ".join(summary.split()), topic, picture, document)


def done_lessons() -> set[str]:
    """The keys of the lessons that the user has run to the end."""
    return set(preferences.text_list(_DONE))


def mark_done(key: str) -> None:
    preferences.settings().setValue(_DONE, sorted({key, *done_lessons()}))
