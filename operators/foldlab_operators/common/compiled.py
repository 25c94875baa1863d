"""Inner loops that Numba compiles.

They live in modules whose names start with an underscore, which nothing imports until an operator needs them.
The machine code is kept beside the source or, on Windows and where that is read-only, in the user's cache folder.
"""

from __future__ import annotations

import importlib
import sys
import threading
from collections.abc import Callable
from typing import Any

from foldlab.catalog import Context
from foldlab.user_folder import cache_folder
from foldlab_operators import _

_loading = threading.Lock()
_loaded: dict[str, Any] = {}


def kernel(
    *signature: Any, blas: bool = False, any_order: bool = False
) -> Callable[[Callable[..., Any]], Any]:
    """Compile a function of scalars and ready arrays, which runs without the GIL. It allocates nothing.

    With the types of its arguments it is compiled at once and cached; without, as part of its callers.
    `blas` lets it call `np.dot`, at the price of counting references to its arrays.
    `any_order` lets it add a sum's terms in the order that vector code needs.
    """
    from numba import njit

    config: Any = importlib.import_module("numba.core.config")  # it sets its names at run time
    if sys.platform == "win32" and not config.CACHE_DIR:
        # Numba probes a folder with `tempfile`, which there tries two billion names in one that is read-only.
        config.CACHE_DIR = str(cache_folder() / "numba")
    options: dict[str, Any] = {
        "nogil": True,
        "error_model": "numpy",
        "no_cfunc_wrapper": True,
        "_nrt": blas,
        "fastmath": {"reassoc", "contract"} if any_order else False,
        "no_cpython_wrapper": not signature,
    }

    def compile(function: Callable[..., Any]) -> Any:
        if not signature:
            return njit(**options)(function)
        try:
            return njit(signature, cache=True, **options)(function)
        except (RuntimeError, OSError):  # no folder can be written
            return njit(signature, **options)(function)

    return compile


def kernels(module: str, context: Context | None = None) -> Any:
    """Import a module of kernels. If they must first be compiled, the user is told."""
    if module not in _loaded:
        importlib.import_module("numba")  # whole: two threads that start with a part of it can deadlock
        from numba.core import event

        class CompileListener(event.Listener):
            def on_start(self, _event: Any) -> None:
                if context:
                    context.status(_("Compiling this learner. It takes a few seconds, only the first time."))

            def on_end(self, _event: Any) -> None:
                pass

        # The listener also hears other threads.
        with event.install_listener("numba:compile", CompileListener()), _loading:
            _loaded[module] = importlib.import_module(module)
        if context:
            context.status(None)
    return _loaded[module]
