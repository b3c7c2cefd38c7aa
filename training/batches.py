"""Streams shards through a buffer of fixed size, so that fitting needs the same memory for any amount of data."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from heterodox.engine.spec import EngineSpec
from heterodox.engine.worker import new_features, new_kernel

from .samples import Samples
from .shards import read_shard

BUFFER_POSITIONS = 400_000
HELD_OUT_POSITIONS = 100_000
_RUN = 16  # positions that stay together when they are shuffled, since fitting is quicker on those that are alike


class Batch(NamedTuple):
    """It holds only until the buffer is filled again."""

    samples: Samples
    places: NDArray[np.int32]


def new_samples(spec: EngineSpec, capacity: int) -> Samples:
    text = new_kernel(spec)
    return Samples(text, new_features(spec, text), capacity, spec.targets)


def held_out_samples(spec: EngineSpec, shards: Sequence[Path]) -> Samples:
    """The newest of them."""
    samples = new_samples(spec, HELD_OUT_POSITIONS)
    samples.outcomes = []
    for path in reversed(shards):
        if samples.add(read_shard(path), True) is not None:
            break
    return samples


def in_order(samples: Samples, size: int) -> Iterator[Batch]:
    for first in range(0, samples.count, size):
        yield Batch(samples, np.arange(first, min(first + size, samples.count), dtype=np.int32))


def shuffled(samples: Samples, shards: Sequence[Path], size: int, rng: np.random.Generator) -> Iterator[Batch]:
    """One pass over the games that are not held out, with `samples` as the buffer."""
    samples.count = 0
    for index in rng.permutation(len(shards)):
        shard, offset = read_shard(shards[index]), 0
        while (rest := samples.add(shard, False, offset)) is not None:
            yield from _drain(samples, size, rng)
            offset = rest
    yield from _drain(samples, size, rng)


def _drain(samples: Samples, size: int, rng: np.random.Generator) -> Iterator[Batch]:
    """The last batch is filled up from the first."""
    runs = rng.permutation(np.arange(0, samples.count, _RUN))
    order = (runs[:, None] + np.arange(_RUN)).astype(np.int32).ravel()
    order = np.resize(order[order < samples.count], -(-samples.count // size) * size)
    for first in range(0, len(order), size):
        yield Batch(samples, order[first : first + size])
    samples.count = 0
