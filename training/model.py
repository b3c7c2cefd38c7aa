"""The network in JAX, in floating point, and the way to and from the engine's integers.

While it is fitted, a feature's weights are its own plus those that it shares with its plane, its rank and its file. So
what is learned on one square serves the others. The engine gets only the sums.
"""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
from jax.experimental.buffer_callback import buffer_callback
from numpy.typing import NDArray

from heterodox.engine.evaluation.layout import Layout
from heterodox.engine.evaluation.network import DIRECT_UNIT, HIDDEN_UNIT, LARGEST_OUTPUT_WEIGHT, OUTPUT_UNIT, Network

from . import sparse

_INTEGER = np.dtype("<i2")
_LARGEST_INTEGER = np.iinfo(_INTEGER).max
_LARGEST_FITTED_SUM = 0.97 * _LARGEST_INTEGER  # the rest is for what grows between two looks, and for rounding
_FIRST_HIDDEN_SPREAD = 0.03
_FIRST_HIDDEN_BIAS = 0.3  # the middle of the range in which a unit learns
_FIRST_OUTPUT_SPREAD = 0.02

RowSums = Callable[[jax.Array, Any], jax.Array]


class Weights(NamedTuple):
    """A table has a column for each hidden unit, then one for the direct weight, and then padding."""

    own: jax.Array
    shared: jax.Array
    hidden_bias: jax.Array
    output: jax.Array
    """What all buckets share."""
    bucket_output: jax.Array
    output_bias: jax.Array


def gathered_sums(table: jax.Array, rows: Any) -> jax.Array:
    """The sum of each list of a table's rows. A number beyond the table is padding."""
    return table.at[rows.astype(jnp.int32)].get(mode="fill", fill_value=0).sum(axis=1)


def compiled_sums(table: jax.Array, rows: Any) -> jax.Array:
    """The same, many times as fast on a processor."""
    sums: jax.Array = _compiled_sums(table.shape, table, rows)
    return sums


def _floats(shape: tuple[int, ...]) -> Any:
    return jax.ShapeDtypeStruct(shape, jnp.float32)  # type: ignore[no-untyped-call]


@partial(jax.custom_vjp, nondiff_argnums=(0,))
def _compiled_sums(shape: tuple[int, ...], table: jax.Array, rows: jax.Array) -> Any:
    def on_host(_: Any, sums: Any, table: Any, rows: Any) -> None:
        sparse.sum_rows(np.asarray(table), np.asarray(rows), np.asarray(sums))

    # `jax.pure_callback` would copy the arguments on JAX's own threads, and on one core wait for that for ever.
    return buffer_callback(on_host, _floats((len(rows), shape[1])))(table, rows)


def _forward(shape: tuple[int, ...], table: jax.Array, rows: jax.Array) -> tuple[Any, jax.Array]:
    return _compiled_sums(shape, table, rows), rows


def _backward(shape: tuple[int, ...], rows: jax.Array, gradients: jax.Array) -> tuple[Any, None]:
    def on_host(_: Any, table: Any, rows: Any, gradients: Any) -> None:
        np.asarray(table).fill(0)
        sparse.add_to_rows(np.asarray(table), np.asarray(rows), np.asarray(gradients))

    return buffer_callback(on_host, _floats(shape))(rows, gradients), None


_compiled_sums.defvjp(_forward, _backward)


def sharing(layout: Layout) -> tuple[NDArray[np.uint16], int]:
    """For each row, the shared rows of its plane, rank and file; and how many shared rows there are.

    A fact that belongs to no square has one to itself, since shared rows are decayed less.
    """
    lists, count = [], 0
    padding = np.iinfo(np.uint16).max
    for plane in layout.planes:
        if plane.turns:
            first_rank, first_file = count + 1, count + 1 + plane.ranks
            lists += [(count, first_rank + y, first_file + x) for y in range(plane.ranks) for x in range(plane.files)]
            count = first_file + plane.files
        else:
            lists += [(count + fact, padding, padding) for fact in range(plane.size)]
            count += plane.size
    return np.array(lists, np.uint16), max(count, 1)


class Model:
    def __init__(self, layout: Layout, width: int, row_sums: RowSums | None = None) -> None:
        self.layout, self.width = layout, width
        self._row_sums = row_sums or (compiled_sums if jax.default_backend() == "cpu" else gathered_sums)
        self._sharing, self._shared_rows = sharing(layout)
        self._columns = width + sparse.WIDTH_STEP

    def logits(self, weights: Weights, rows: jax.Array, buckets: jax.Array) -> jax.Array:
        """`rows` has, for each position, the mover's and the opponent's."""
        count = len(rows)
        sums = self._row_sums(self._table(weights), rows.reshape(2 * count, -1)).reshape(count, 2, self._columns)
        hidden = jnp.clip(sums[:, :, : self.width] + weights.hidden_bias, 0, 1) ** 2
        by_bucket = hidden.reshape(count, -1) @ self._output(weights).T + weights.output_bias
        chosen = (by_bucket * jax.nn.one_hot(buckets, self.layout.buckets)).sum(axis=1)
        return chosen + sums[:, 0, self.width] - sums[:, 1, self.width]

    def _table(self, weights: Weights) -> jax.Array:
        return weights.own + self._row_sums(weights.shared, self._sharing)

    def _output(self, weights: Weights) -> jax.Array:
        largest = LARGEST_OUTPUT_WEIGHT / OUTPUT_UNIT
        return jnp.clip(weights.output + weights.bucket_output, -largest, largest)

    def random_weights(self, rng: np.random.Generator) -> Weights:
        table = np.zeros((self.layout.rows, self._columns))
        table[:, : self.width] = rng.normal(0, _FIRST_HIDDEN_SPREAD, (self.layout.rows, self.width))
        output = np.tile(rng.normal(0, _FIRST_OUTPUT_SPREAD, 2 * self.width), (self.layout.buckets, 1))
        return self._weights(table, np.full(self.width, _FIRST_HIDDEN_BIAS), output, np.zeros(self.layout.buckets))

    def widened(self, network: Network, rng: np.random.Generator) -> Network:
        """With random units beside its own. They have no output yet, so every score stays the same."""
        parts, added = _parts_of(network), self.width - network.width
        hidden = rng.normal(0, _FIRST_HIDDEN_SPREAD * HIDDEN_UNIT, (network.rows, added))
        parts["hidden"] = np.hstack([parts["hidden"], _integers(hidden)])
        parts["hidden_bias"] = np.append(parts["hidden_bias"], [round(_FIRST_HIDDEN_BIAS * HIDDEN_UNIT)] * added)
        parts["output"] = np.pad(parts["output"], ((0, 0), (0, 0), (0, added)))
        return network._replace(width=self.width, weights=_bytes_of(parts.values()))

    def weights_of(self, network: Network) -> Weights:
        parts = _parts_of(network)
        table = np.zeros((network.rows, self._columns))
        table[:, : self.width] = parts["hidden"] / HIDDEN_UNIT
        table[:, self.width] = parts["direct"] / DIRECT_UNIT
        output = parts["output"].reshape(network.buckets, -1) / OUTPUT_UNIT
        return self._weights(table, parts["hidden_bias"] / HIDDEN_UNIT, output, parts["output_bias"] / DIRECT_UNIT)

    def _weights(self, table: Any, hidden_bias: Any, output: Any, output_bias: Any) -> Weights:
        """What a plane, a rank or a file has in common goes to its shared row, where it is not decayed."""
        own, shared = table.copy(), np.zeros((self._shared_rows, self._columns))
        for members in self._sharing.T:
            for row in np.unique(members[members < self._shared_rows]):
                shared[row] = own[members == row].mean(axis=0)
                own[members == row] -= shared[row]
        parts = own, shared, hidden_bias, output.mean(axis=0), output - output.mean(axis=0), output_bias
        return Weights(*(jnp.asarray(part, jnp.float32) for part in parts))

    def restrained(self, weights: Weights) -> Weights:
        """Scale down each unit that is close to overflowing.

        Weights grow throughout a long fit. Done often, this is a small change, which the other weights make up for.
        Left to `quantize`, it would be a large one.
        """
        hidden, bias, _ = self._rounded_first_layer(weights)
        sums = largest_sums(hidden, bias, self.layout.most_active)
        scales = np.ones(self._columns, np.float32)
        scales[: self.width] = _LARGEST_FITTED_SUM / np.maximum(sums, _LARGEST_FITTED_SUM)
        return weights._replace(own=weights.own * scales, shared=weights.shared * scales)

    def quantize(self, weights: Weights) -> bytes:
        """As a `Network` holds them."""
        hidden, bias, direct = self._rounded_first_layer(weights)
        parts = (
            without_overflow(hidden, bias, self.layout.most_active),
            bias,
            _integers(np.asarray(self._output(weights)) * OUTPUT_UNIT),
            _integers(np.asarray(weights.output_bias) * DIRECT_UNIT),
            direct,
        )
        return _bytes_of(parts)

    def _rounded_first_layer(self, weights: Weights) -> tuple[NDArray[np.int64], NDArray[np.int64], NDArray[np.int64]]:
        """The hidden weights, their bias and the direct weights."""
        table = np.asarray(self._table(weights))
        hidden = _integers(table[:, : self.width] * HIDDEN_UNIT)
        bias = _integers(np.asarray(weights.hidden_bias) * HIDDEN_UNIT)
        return hidden, bias, _integers(table[:, self.width] * DIRECT_UNIT)


def _parts_of(network: Network) -> dict[str, NDArray[Any]]:
    parts, numbers = {}, np.frombuffer(network.weights, _INTEGER)
    for name, shape in network.shapes().items():
        size = int(np.prod(shape))
        parts[name], numbers = numbers[:size].reshape(shape), numbers[size:]
    return parts


def _bytes_of(parts: Iterable[NDArray[Any]]) -> bytes:
    return b"".join(part.astype(_INTEGER).tobytes() for part in parts)


def _integers(numbers: Any) -> NDArray[np.int64]:
    integers: NDArray[np.int64] = np.clip(np.rint(numbers), -_LARGEST_INTEGER, _LARGEST_INTEGER).astype(np.int64)
    return integers


def largest_sums(hidden: NDArray[np.int64], bias: NDArray[np.int64], most_active: int) -> NDArray[np.int64]:
    """For each unit, a bound on the size of its accumulator in any position."""
    ordered = np.sort(hidden, axis=0)
    lowest, highest = ordered[:most_active].clip(max=0).sum(axis=0), ordered[-most_active:].clip(min=0).sum(axis=0)
    bounds: NDArray[np.int64] = np.maximum(abs(bias + lowest), abs(bias + highest))
    return bounds


def without_overflow(hidden: NDArray[np.int64], bias: NDArray[np.int64], most_active: int) -> NDArray[np.int64]:
    """Shrink all weights of any unit that some position could take beyond 16 bits.

    The bound is a sum of hundreds of small weights, so clipping only the large ones would have to ruin them.
    """
    while (excess := (largest_sums(hidden, bias, most_active) - _LARGEST_INTEGER).clip(min=0)).any():
        step = np.ceil(excess / most_active).astype(np.int64)
        hidden = hidden - hidden.clip(-step, step)
    return hidden
