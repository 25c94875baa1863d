"""Which of a run's warnings concern which of its results."""

from dataclasses import replace

from foldlab.document import Document
from foldlab.engine import Results
from foldlab.messages import Problem
from foldlab.values import Collection, LogTable, Performance


def upstream(document: Document, name: str) -> set[str]:
    """This operator, those that feed it through any number of wires, and all inside them."""
    if name not in document.places:
        return set(document.nodes)
    suppliers: dict[str | None, list[str]] = {}
    for wire in document.subprocess(document.places[name]).wires:
        if wire.from_op and wire.from_op in document.nodes:
            suppliers.setdefault(wire.to_op, []).append(wire.from_op)
    found, waiting = set(), [name]
    while waiting:
        if (each := waiting.pop()) not in found:
            found |= {node.name for node in document.nodes[each].walk()}
            waiting += suppliers.get(each, ())
    return found


def concerns(results: Results, document: Document) -> list[list[Problem]]:
    """For each result, the problems of the operators that led to it, and those that belong to no result."""
    if not results.problems:
        return [[] for _value in results]
    behind = [
        None if isinstance(value, LogTable) else upstream(document, name)  # a Log reads without wires
        for name, value in results.named
    ]
    claimed = set().union(*filter(None, behind))
    blamed = [(problem, problem.inflates or problem.operator) for problem in results.problems]
    return [
        [problem for problem, operator in blamed if own is None or operator in own or operator not in claimed]
        for own in behind
    ]


def main_concerns(results: Results) -> list[Problem]:
    """The run's problems, less the notices that are only about criteria other than a result's main one."""
    values = Collection(results.values).flattened()
    scores = [value for value in values if isinstance(value, Performance)] if results.problems else []
    main = {
        notice for each in scores for notice in replace(each, criteria={each.main_name: each.main}).notices()
    }
    aside = {notice for each in scores for notice in each.notices()} - main
    return [problem for problem in results.problems if problem.message not in aside]


def is_inflated(results: Results, document: Document, name: str) -> bool:
    """Whether the score that this operator delivered comes from test rows that helped to make the model."""
    inflated = {problem.inflates for problem in results.warnings} - {None}
    return (
        bool(inflated)
        and name in document.nodes
        and any(n.name in inflated for n in document.nodes[name].walk())
    )
