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
_LENGTH_STEP = 32  # the lists' length changes seldom, since each new one is compiled


class Batch(NamedTuple):
    rows: NDArray[np.uint16]
    buckets: NDArray[np.int32]
    targets: NDArray[np.float32]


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


def batch_of(samples: Samples, places: NDArray[np.int32]) -> Batch:
    count, length = len(places), (samples.most_active // _LENGTH_STEP + 1) * _LENGTH_STEP
    batch = Batch(np.empty((count, 2, length), np.uint16), np.empty(count, np.int32), np.empty(count, np.float32))
    samples.fill_batch(places, *batch)
    return batch


def in_order(samples: Samples, size: int) -> Iterator[Batch]:
    """The last batch is filled up from the first positions."""
    for first in range(0, samples.count, size):
        yield batch_of(samples, np.arange(first, first + size, dtype=np.int32) % samples.count)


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
    order = rng.permutation(samples.count).astype(np.int32)
    order = np.resize(order, -(-samples.count // size) * size)
    for first in range(0, len(order), size):
        yield batch_of(samples, order[first : first + size])
    samples.count = 0
