"""A batch's loss and its gradient: in JAX for a GPU, and in compiled code for a processor."""

from collections.abc import Callable
from typing import NamedTuple

import jax
import jax.numpy as jnp
import numpy as np

from .batches import Batch
from .gradient import add_gradients
from .layers import Layers
from .model import row_sums

_LENGTH_STEP = 32  # the lists' length changes seldom, since each new one is compiled


class Loss(NamedTuple):
    total: float
    """Of the squared errors of the expected score, each times its position's importance."""
    importance: float
    """Of all its positions."""
    gradients: Layers
    """Of the total."""


LossFunction = Callable[[Layers, Batch], Loss]


def quickest_loss() -> LossFunction:
    return compiled_loss if jax.default_backend() == "cpu" else framework_loss


def compiled_loss(layers: Layers, batch: Batch) -> Loss:
    weights = Layers(*(np.ascontiguousarray(part, np.float32) for part in layers))
    gradients = Layers(*map(np.zeros_like, weights))
    return Loss(*add_gradients(batch.samples, batch.places, weights, gradients), gradients)


def framework_loss(layers: Layers, batch: Batch) -> Loss:
    count, length = len(batch.places), (batch.samples.most_active // _LENGTH_STEP + 1) * _LENGTH_STEP
    rows, buckets = np.empty((count, 2, length), np.uint16), np.empty(count, np.int32)
    targets, importances = np.empty(count, np.float32), np.empty(count, np.float32)
    batch.samples.fill_batch(batch.places, rows, buckets, targets, importances)
    total, gradients = _total_with_gradients(layers, rows, buckets, targets, importances)
    return Loss(total, float(importances.sum()), gradients)


@jax.jit
@jax.value_and_grad
def _total_with_gradients(
    layers: Layers, rows: jax.Array, buckets: jax.Array, targets: jax.Array, importances: jax.Array
) -> jax.Array:
    """`rows` has, for each position, the mover's and the opponent's."""
    rows = rows.astype(jnp.int32)
    squares = jnp.clip(row_sums(layers.hidden, rows) + layers.hidden_bias, 0, 1) ** 2
    direct = row_sums(layers.direct, rows)
    logits = (squares * layers.output[buckets]).sum(axis=(1, 2)) + layers.output_bias[buckets]
    errors = jax.nn.sigmoid(logits + direct[:, 0] - direct[:, 1]) - targets
    return (importances * errors**2).sum()
