"""A network's weights in floating point, and the way to and from the engine's integers."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from heterodox.engine.evaluation.network import DIRECT_UNIT, HIDDEN_UNIT, OUTPUT_UNIT, Network

_INTEGER = np.dtype("<i2")
LARGEST_INTEGER = np.iinfo(_INTEGER).max


class Layers(NamedTuple):
    """Arrays, as in `Network.shapes`."""

    hidden: Any
    hidden_bias: Any
    output: Any
    output_bias: Any
    direct: Any


_UNITS = Layers(HIDDEN_UNIT, HIDDEN_UNIT, OUTPUT_UNIT, DIRECT_UNIT, DIRECT_UNIT)


def layers_of(network: Network) -> Layers:
    parts, numbers = [], np.frombuffer(network.weights, _INTEGER)
    for shape, unit in zip(network.shapes().values(), _UNITS, strict=True):
        part, numbers = np.split(numbers, [np.prod(shape)])
        parts.append(part.reshape(shape) / np.float32(unit))
    return Layers(*parts)


def rounded(layers: Layers) -> Layers:
    """In the engine's units."""
    parts = (np.rint(np.asarray(part) * unit) for part, unit in zip(layers, _UNITS, strict=True))
    return Layers(*(part.clip(-LARGEST_INTEGER, LARGEST_INTEGER).astype(np.int64) for part in parts))


def quantize(layers: Layers, most_active: int) -> bytes:
    """As a `Network` holds them."""
    integers = rounded(layers)
    safe = integers._replace(hidden=without_overflow(integers.hidden, integers.hidden_bias, most_active))
    return b"".join(part.astype(_INTEGER).tobytes() for part in safe)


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
    while (excess := (largest_sums(hidden, bias, most_active) - LARGEST_INTEGER).clip(min=0)).any():
        step = np.ceil(excess / most_active).astype(np.int64)
        hidden = hidden - hidden.clip(-step, step)
    return hidden
