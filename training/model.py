"""The weights that are fitted, and how a network's layers follow from them.

A feature's weights are its own plus those that it shares with its plane, its rank and its file. So what is learned on
one square serves the others. The engine gets only the sums.
"""

from typing import NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
from numpy.typing import NDArray

from heterodox.engine.evaluation.layout import Layout
from heterodox.engine.evaluation.network import LARGEST_OUTPUT_WEIGHT, OUTPUT_UNIT

from .layers import LARGEST_INTEGER, Layers, largest_sums, rounded

_LARGEST_FITTED_SUM = 0.97 * LARGEST_INTEGER  # the rest is for what grows between two looks, and for rounding
_LARGEST_OUTPUT = LARGEST_OUTPUT_WEIGHT / OUTPUT_UNIT
_FIRST_HIDDEN_SPREAD = 0.03
_FIRST_HIDDEN_BIAS = 0.3  # the middle of the range in which a unit learns
_FIRST_OUTPUT_SPREAD = 0.02
_NO_ROW = np.iinfo(np.int32).max


class Rows(NamedTuple):
    hidden: jax.Array
    direct: jax.Array


class Weights(NamedTuple):
    own: Rows
    shared: Rows
    hidden_bias: jax.Array
    output: jax.Array
    """What all buckets share."""
    bucket_output: jax.Array
    output_bias: jax.Array


def row_sums(table: jax.Array, lists: jax.Array | NDArray[np.int32]) -> jax.Array:
    """The sum of each list of a table's rows. A number beyond the table is padding."""
    return jnp.asarray(table).at[lists].get(mode="fill", fill_value=0).sum(axis=lists.ndim - 1)


def sharing(layout: Layout) -> tuple[NDArray[np.int32], int]:
    """For each row, the shared rows of its plane, rank and file; and how many shared rows there are.

    A fact that belongs to no square has one to itself, since shared rows are decayed less.
    """
    lists, count = [], 0
    for plane in layout.planes:
        if plane.turns:
            first_rank, first_file = count + 1, count + 1 + plane.ranks
            lists += [(count, first_rank + y, first_file + x) for y in range(plane.ranks) for x in range(plane.files)]
            count = first_file + plane.files
        else:
            lists += [(count + fact, _NO_ROW, _NO_ROW) for fact in range(plane.size)]
            count += plane.size
    return np.array(lists, np.int32), max(count, 1)


class Model:
    def __init__(self, layout: Layout, width: int) -> None:
        self.layout, self.width = layout, width
        self._sharing, self._shared_rows = sharing(layout)

    def layers(self, weights: Weights) -> Layers:
        hidden = weights.own.hidden + row_sums(weights.shared.hidden, self._sharing)
        direct = weights.own.direct + row_sums(weights.shared.direct, self._sharing)
        output = jnp.clip(weights.output + weights.bucket_output, -_LARGEST_OUTPUT, _LARGEST_OUTPUT)
        return Layers(hidden, weights.hidden_bias, output, weights.output_bias, direct)

    def random_layers(self, rng: np.random.Generator) -> Layers:
        rows, buckets = self.layout.rows, self.layout.buckets
        hidden = rng.normal(0, _FIRST_HIDDEN_SPREAD, (rows, self.width))
        output = np.tile(rng.normal(0, _FIRST_OUTPUT_SPREAD, (2, self.width)), (buckets, 1, 1))
        return Layers(hidden, np.full(self.width, _FIRST_HIDDEN_BIAS), output, np.zeros(buckets), np.zeros(rows))

    def padded(self, layers: Layers) -> Layers:
        """With further units that are all zero."""
        added = (0, self.width - len(layers.hidden_bias))
        return layers._replace(
            hidden=np.pad(layers.hidden, ((0, 0), added)),
            hidden_bias=np.pad(layers.hidden_bias, added),
            output=np.pad(layers.output, ((0, 0), (0, 0), added)),
        )

    def widened(self, layers: Layers, rng: np.random.Generator) -> Layers:
        """With random units beside its own. They have no output yet, so every score stays the same."""
        wide, random, width = self.padded(layers), self.random_layers(rng), len(layers.hidden_bias)
        wide.hidden[:, width:] = random.hidden[:, width:]
        wide.hidden_bias[width:] = random.hidden_bias[width:]
        return wide

    def weights_of(self, layers: Layers) -> Weights:
        own, shared = zip(self._split(layers.hidden), self._split(layers.direct), strict=True)
        output = layers.output.mean(axis=0)
        weights = Weights(
            Rows(*own), Rows(*shared), layers.hidden_bias, output, layers.output - output, layers.output_bias
        )
        converted: Weights = jax.tree.map(lambda part: jnp.array(part, jnp.float32), weights)
        return converted

    def _split(self, table: NDArray[np.float32]) -> tuple[jax.Array, jax.Array]:
        """What a plane, a rank or a file has in common goes to its shared row, where it is decayed less."""
        own, shared = table.copy(), np.zeros((self._shared_rows, *table.shape[1:]))
        for members in self._sharing.T:
            for row in np.unique(members[members != _NO_ROW]):
                shared[row] = own[members == row].mean(axis=0)
                own[members == row] -= shared[row]
        return jnp.asarray(own), jnp.asarray(shared)

    def restrained(self, weights: Weights, layers: Layers) -> Weights:
        """Scale down each unit that is close to overflowing. The layers are those of the weights.

        Weights grow throughout a long fit. Done often, this is a small change, which the other weights make up for.
        Left to `quantize`, it would be a large one.
        """
        integers = rounded(layers)
        sums = largest_sums(integers.hidden, integers.hidden_bias, self.layout.most_active)
        scales = (_LARGEST_FITTED_SUM / np.maximum(sums, _LARGEST_FITTED_SUM)).astype(np.float32)
        own, shared = (rows._replace(hidden=rows.hidden * scales) for rows in (weights.own, weights.shared))
        return weights._replace(own=own, shared=shared)
