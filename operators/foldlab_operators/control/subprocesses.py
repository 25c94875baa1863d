"""Operators that run a subprocess once: the only one, or one of several."""

from foldlab.catalog import Context, Integer, Operator, Port, Purpose, Subprocess, Values
from foldlab_operators import _
from foldlab_operators.control.ports import INPUTS, SINKS, SOURCES


@Operator(
    "subprocess",
    "Subprocess",
    "Utility",
    icon="package",
    help=_("Holds a part of the process, to keep the canvas tidy. Double-click it to look inside."),
    keywords=_("group"),
    inputs=[Port("in", grows=True, optional=True)],
    outputs=[Port("out", grows=True, follows="out")],
    subprocesses=[
        Subprocess(
            "Nested Chain", [Port("in", grows=True, passes="in")], [Port("out", grows=True, optional=True)]
        )
    ],
)
def subprocess(context: Context) -> Values:
    return context.subprocess().run()


_SELECTION = Subprocess("Selection", [SOURCES], [SINKS])
_SELECT_WHICH = Integer("select_which", 1, minimum=1, purpose=Purpose.SUBPROCESS, help=_("Counted from 1."))


@Operator(
    "select_subprocess",
    "Select Subprocess",
    "Process Control/Branch",
    icon="git-branch",
    help=_(
        'Runs one of its subprocesses. Loop over "select which" to try each in turn, such as one learner '
        "after another."
    ),
    keywords=_("switch"),
    inputs=[INPUTS],
    outputs=[Port("output", grows=True, follows="output")],
    subprocesses=[_SELECTION, _SELECTION],
    repeats_subprocess=True,
    parameters=[_SELECT_WHICH],
)
def select_subprocess(context: Context) -> Values:
    which, count = context[_SELECT_WHICH], context.subprocess_count
    if which > count:
        raise _SELECT_WHICH.refused(
            _("There is no subprocess {which}; choose one from 1 to {count}.", which=which, count=count)
        )
    return context.subprocess(which - 1).run()
