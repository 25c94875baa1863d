"""A multi-layer perceptron with the methods of a scikit-learn estimator, and a compiled inner loop."""

from __future__ import annotations

import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from foldlab.catalog import Context, UserError
from foldlab.values import storable
from foldlab_operators import _
from foldlab_operators.common.compiled import kernels
from foldlab_operators.learners.library_fits import NotConverged

SIGMOID, RECTIFIER, TANH = range(3)
LEAST_RATE = 1e-6


@storable("perceptron", "activation sizes layers losses")
@dataclass
class Perceptron:
    """With `classes` 0 it lowers the squared error, and otherwise the log loss. `context` serves only `fit`.

    It stops, or with `decay` takes shorter steps, once the loss has not fallen by `tolerance` for `patience` passes.
    """

    context: Context
    classes: int
    hidden: Sequence[int]
    activation: int
    epochs: int
    rate: float
    tolerance: float
    patience: int
    penalty: float
    momentum: float = 0.9
    adam: bool = False
    decay: bool = False
    shuffle: bool = True

    def _start(self, sizes: np.ndarray, random: np.random.Generator) -> np.ndarray:
        """Glorot's random links, layer after layer."""
        gain = 2 if self.activation == SIGMOID else 6
        return np.concatenate(
            [
                random.uniform(-1, 1, (fan + 1) * width) * np.sqrt(gain / (fan + width))
                for fan, width in pairwise(sizes)
            ]
        )

    def fit(self, x: np.ndarray, y: np.ndarray, sample_weight: np.ndarray | None = None) -> Perceptron:
        context, size = vars(self).pop("context"), len(y)
        epoch, random = (
            kernels(f"{__package__}._backpropagation", context).epoch,
            np.random.default_rng(context.seed()),
        )
        self.sizes = sizes = np.array(
            [x.shape[1], *self.hidden, self.classes if self.classes > 2 else 1], np.int64
        )
        batch = min(max(size // 8, 2), 200)  # a small table still gets several steps an epoch
        links = self._start(sizes, random)
        state, space = np.zeros((4, len(links))), np.empty((2, (sizes + 1).sum() * batch))
        state[0], order = links, np.arange(size, dtype=np.int64)
        rows = (
            np.ascontiguousarray(x),
            y.astype(float),
            np.ones(size) if sample_weight is None else sample_weight,
        )
        self.losses: list[float] = []
        rate, best, idle = self.rate, np.inf, 0
        for number in range(self.epochs):
            context.progress(number, self.epochs)
            if self.shuffle:
                random.shuffle(order)
            steps = number * -(-size // batch) if self.adam else -1
            settings = self.classes, self.activation, batch, rate, self.momentum, self.penalty, steps
            self.losses.append(loss := epoch(*rows, order, sizes, *settings, state, space))
            if not np.isfinite(loss):
                message = _('Training diverged; lower "learning rate", or scale the columns.')
                raise UserError(message, depends_on_rows=True)
            idle, best = idle + 1 if loss > best - self.tolerance else 0, min(best, loss)
            if idle > self.patience:
                if not self.decay or rate <= LEAST_RATE:
                    break
                rate, idle = rate / 5, 0
        else:
            warnings.warn(NotConverged(), stacklevel=1)
        ends = np.cumsum((sizes[:-1] + 1) * sizes[1:])[:-1]
        self.layers = [
            part.reshape(width, -1)
            for part, width in zip(np.split(state[0].copy(), ends), sizes[1:], strict=True)
        ]
        return self

    def predict(self, x: np.ndarray) -> np.ndarray:
        """The output units, shaped (rows, units)."""
        for depth, layer in enumerate(self.layers):
            if depth and self.activation == RECTIFIER:
                x = np.maximum(x, 0)
            elif depth:
                x = np.tanh(x) if self.activation == TANH else 0.5 + np.tanh(x / 2) / 2
            x = x @ layer[:, :-1].T + layer[:, -1]
        return x

    decision_function = predict
