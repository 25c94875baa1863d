"""Running a task's model answer: under one student's seed, and under many for its spread."""

import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from foldlab.assignment.seeds import with_seed
from foldlab.assignment.trials import Attempt, Trial, trial_run
from foldlab.catalog.parameters import LOCAL_SEED
from foldlab.document import Document, Node
from foldlab.document.edits import change_nodes
from foldlab.labbook.model import Task

SEEDS, FEWEST_SEEDS, SECONDS = 30, 5, 20.0
"""The spread comes from `SEEDS` runs. A slow model answer stops after `SECONDS`, but not before the fewest."""

_spreads: dict[object, list[Trial]] = {}
"""By the answers' XML and data, so that a class shares them."""


class ModelAnswer:
    """`folder` has its data. Whatever its processes write goes into `scratch`."""

    def __init__(self, task: Task, folder: Path, seed: int, scratch: Path) -> None:
        self.task = task
        self._documents = [entry.document(folder) for entry in task.answers]
        self._scratch = scratch
        self.attempts = self._run([with_seed(document, seed) for document in self._documents])
        self.trials = self._wanted(self.attempts)

    def _run(self, documents: Sequence[Document]) -> list[Attempt]:
        return [trial_run(document, self._scratch) for document in documents]

    def _wanted(self, attempts: Sequence[Attempt]) -> list[Trial]:
        trials = (trial for each in attempts for trial in each.trials)
        return [trial for trial in trials if not self.task.methods or trial.method in self.task.methods]

    def over_seeds(self) -> list[Trial]:
        """Its trials under the seeds 1, 2, 3…, whoever the student is. Local seeds vary too."""
        key = self.task.methods, *((entry.process, entry.data) for entry in self.task.answers)
        if key not in _spreads:
            deadline = time.process_time() + SECONDS
            runs: list[list[Trial]] = []
            while len(runs) < (SEEDS if time.process_time() < deadline else FEWEST_SEEDS):
                runs.append(self._wanted(self._run([_reseeded(d, len(runs) + 1) for d in self._documents])))
                if len(runs) == FEWEST_SEEDS and all(run == runs[0] for run in runs):
                    break  # the seed makes no difference
            _spreads[key] = [trial for run in runs for trial in run]
        return _spreads[key]


def _reseeded(document: Document, seed: int) -> Document:
    def change(node: Node) -> Node:
        return (
            replace(node, settings={**node.settings, LOCAL_SEED.key: str(seed)})
            if LOCAL_SEED.key in node.settings
            else node
        )

    return with_seed(change_nodes(document, change), seed)
