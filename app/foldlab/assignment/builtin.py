"""The built-in lab as an assignment. Its model answers are the lab's lessons."""

from dataclasses import replace
from pathlib import Path

from foldlab.assignment.authoring import new_assignment
from foldlab.bundled import bundled
from foldlab.datafiles.relocation import file_uses
from foldlab.datafiles.swap import substituted
from foldlab.document import Document, read_file
from foldlab.labbook.entries import process_entry
from foldlab.labbook.model import Assignment, Task
from foldlab.messages import _

LAB = "foldlab-lab"
TRAINING, TEST = "//Samples/data/SimpleTrain", "//Samples/data/SimpleTest"
TITLE = _("Testing predictive models")
TEXT = _(
    "Which way of testing best predicts how Naive Bayes will do on new data? Estimate its accuracy from "
    "the training file in four ways, then compare the estimates with its accuracy on the test file."
)
TASKS = {
    "1_split_validation": (
        _("Task 1: training and test parts"),
        _(
            "How does the estimate depend on the share of rows that go to training?\n"
            "1. Click the training file below, and accept its label.\n"
            "2. Type “split val” on the canvas and press Enter.\n"
            "3. Double-click the validation, type “naive” and press Enter. Go back with Alt+Up.\n"
            "4. Select the validation, and click the arrows beside split ratio to try several values.\n"
            "5. Run (F5), and add the result to the lab book."
        ),
    ),
    "2_cross_validation": (
        _("Task 2: cross-validation"),
        _(
            "Does the estimate change with the number of folds?\n"
            "1. Start from an empty canvas, and add the training file.\n"
            "2. Add X-Validation, with Naive Bayes inside.\n"
            "3. Try several values of number of validations.\n"
            "4. Run, and compare the spread with that of task 1."
        ),
    ),
    "3_bootstrap": (
        _("Task 3: bootstrap"),
        _(
            "How many bootstrap samples does the estimate need to settle?\n"
            "1. Start from an empty canvas, and add the training file.\n"
            "2. Add Bootstrapping Validation, with Naive Bayes inside. Leave estimator at optimism.\n"
            "3. Try several values of number of validations, and run."
        ),
    ),
    "4_leave_one_out": (
        _("Task 4: leave one out"),
        _(
            "What is the estimate when each row is tested alone, and would another seed change it?\n"
            "1. Start from an empty canvas, and add the training file.\n"
            "2. Add X-Validation, with Naive Bayes inside.\n"
            "3. Tick leave one out, and run."
        ),
    ),
    "5_true_accuracy": (
        _("Task 5: the true accuracy"),
        _(
            "How well does the model really do, and which estimate came closest?\n"
            "1. Start from an empty canvas. Add the training file, then Naive Bayes.\n"
            "2. Add the test file, then Apply Model: it takes the model at mod and the test rows at unl.\n"
            "3. Add Performance, wire per to res, and run."
        ),
    ),
    "6_random_seeds": (
        _("Task 6: many random seeds"),
        _(
            "How much of an estimate is luck?\n"
            "1. Build a split, a cross-validation or a bootstrap, without a loop.\n"
            "2. Click the empty canvas, then the arrows beside random seed to try several values.\n"
            "3. Run, and read the mean and the deviation.\n"
            "4. Do the same for the other two methods. Which would you trust?"
        ),
    ),
}
_METHODS = {
    "1": ("split",), "2": ("folds",), "3": ("bootstrap",), "4": ("leave-one-out",), "5": ("test",),
    "6": ("split", "folds", "bootstrap"),
}  # fmt: skip


def sample_readers(document: Document) -> dict[str, str]:
    """The operators that read TRAINING or TEST, with which of the two. Those of TRAINING come first."""
    uses = [use for use in file_uses(document) if use.operator in document.places]
    return {use.operator: sample for sample in (TRAINING, TEST) for use in uses if use.text == sample}


def builtin_lab(folder: Path, own: tuple[Path, Path, str | None] | None = None) -> Assignment:
    """Its files go into a book's `folder`. `own` gives a training file, a test file and the label to run it on."""
    tasks = []
    for name in TASKS:
        lesson = read_file(bundled("workflows") / "lab" / f"{name}.xml")
        if own:
            training, test, label = own
            files = {
                reader: test if sample == TEST else training
                for reader, sample in sample_readers(lesson).items()
            }
            lesson = substituted(lesson, files, label)
        answer = replace(process_entry("", lesson, folder, {}), id=name)
        tasks.append(Task(name, "", answers=(answer,), methods=_METHODS[name[0]], any_method=name[0] == "6"))
    return in_this_language(new_assignment(LAB, "", "", tasks, folder))


def in_this_language(assignment: Assignment) -> Assignment:
    """A teacher's assignment stays as it was written."""
    if assignment.id != LAB:
        return assignment
    tasks = (
        replace(task, heading=str(TASKS[task.id][0]), text=str(TASKS[task.id][1]))
        if task.id in TASKS
        else task
        for task in assignment.tasks
    )
    return replace(assignment, title=str(TITLE), text=str(TEXT), tasks=tuple(tasks))
