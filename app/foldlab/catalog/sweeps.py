"""Running several iterations of a loop over seeds at once."""

from typing import Generic, TypeVar

T = TypeVar("T")


class Together(list[T], Generic[T]):
    """Consecutive items for `Context.each` that differ only in the seeds which they set.

    The engine offers them to the loop's body at once, with `Context.iterations` above 1. If anything raises
    `CannotBatch`, fails or warns, that attempt leaves no trace and the body gets them one by one. Either way
    `each` yields a list of their results.

    >>> def size(item):  # for `Context.each`
    ...     return len(item) if isinstance(item, Together) else 1
    >>> [size(seeds) for seeds in (1, Together([2, 3, 4]), 5)]
    [1, 3, 1]
    """


class PerIteration(list[T], Generic[T]):
    """A seed or a value for a log, with one entry for each of the iterations that run at once.

    >>> cells = ["k-NN", PerIteration([0.7, 0.8])]  # what a Log reads in two iterations at once
    >>> list(zip(*(cell if isinstance(cell, PerIteration) else [cell] * 2 for cell in cells)))
    [('k-NN', 0.7), ('k-NN', 0.8)]
    """
