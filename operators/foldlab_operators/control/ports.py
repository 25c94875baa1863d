"""The ports of operators that only hand values on, or hand them to a subprocess."""

from functools import partial

from foldlab.catalog import ANY, Operator, Port

THROUGH_OUT = Port("through", ANY, grows=True, passes="through")
through_operator = partial(
    Operator, inputs=[Port("through", ANY, grows=True, optional=True)], outputs=[THROUGH_OUT]
)
"""Declares an operator whose wires only decide when it runs."""

INPUTS = Port("input", ANY, grows=True, optional=True)
SOURCES = Port("input", ANY, grows=True, passes="input")
SINKS = Port("output", ANY, grows=True, optional=True)
