"""The thread pools of the numerical libraries that are loaded."""

import sys
from functools import lru_cache
from typing import Any


def thread_pools() -> Any:
    """A `ThreadpoolController`. Making one takes milliseconds, and only an import can add a pool.

    >>> import numpy  # loads a pool
    >>> with thread_pools().limit(limits=1):
    ...     max((pool["num_threads"] for pool in thread_pools().info()), default=1)
    1
    """
    return _controller(len(sys.modules))


@lru_cache(maxsize=1)
def _controller(imported_modules: int) -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()
