"""Fit the network that guides the mate beam search of progressive chess, to puzzles that series_puzzles.py has made.

After each move of a series, some position on the way to the known mate should outrank the others that a beam meets.
Each round runs the beams of its share of the puzzles with the network so far, and fits a softmax to all that the rounds
have met. It needs SciPy, which the `train` extra brings. The weights in use come from about 36,000 puzzles: 20,000
that were made with the usual `--nodes`, and the rest with 40,000.
"""

import argparse
import json
import random
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from heterodox.engine.games.progressive.mates.beam import MateBeam
from heterodox.engine.games.progressive.mates.heuristic import SHAPE, features, set_weights
from heterodox.engine.kernel import Kernel
from heterodox.engine.text import KernelText
from heterodox.engine.worker import load_kernel
from heterodox.variants.registry import find_variant

WEIGHTS = Path(__file__).parent.parent / "engine/games/progressive/mates/heuristic.json"
FEATURES, UNITS, STAGES = SHAPE
SCALE = 64  # the weights in the file, for 1
LARGEST_WEIGHT = 4.0  # so that a position's sums fit in 16 bits
FIRST_SPREAD = 0.05, 0.3  # of the inputs' and the outputs' weights

WIDTH = 48
BEST_RIVALS, OTHER_RIVALS, SIBLINGS = 8, 12, 8
MOST_GOOD = 8

BATCH = 128  # groups
LEARNING_RATE = 0.015
DECAY = 0.1
MOMENTUM, SMOOTHING = 0.9, 0.99

Line = tuple[int, ...]


class Group(NamedTuple):
    stage: int
    rows: list[bytes]
    """The features of each position; those that lead to the mate come first."""
    good: int


def children(kernel: Kernel, line: Line, parts: list[int] | None = None) -> Iterator[Line]:
    """Stands the kernel after each part, or each of `parts`, that can follow the line without ending the series."""
    for part in line:
        kernel.push(part)
    for part in kernel.parts():
        if (parts is None or parts.count(part) > line.count(part)) and kernel.push(part):
            if kernel.in_mid_turn:
                yield (*line, part)
            kernel.pop()
    for _ in line:
        kernel.pop()


def good_layers(kernel: Kernel, parts: list[int]) -> list[dict[int, Line]]:
    """For each number of moves made, the positions that some order of these moves passes, by their keys."""
    lines: dict[int, Line] = {kernel.key: ()}
    layers = []
    for _ in parts:
        found = [
            (kernel.key, line, parent) for parent, earlier in lines.items() for line in children(kernel, earlier, parts)
        ]
        layers.append(found)
        lines = {key: line for key, line, _ in found}
    good, wanted = [], set(lines)
    for found in reversed(layers):
        good.append({key: line for key, line, _ in found if key in wanted})
        wanted = {parent for key, _, parent in found if key in wanted}
    return good[::-1]


def look_at(kernel: Kernel, line: Line) -> tuple[int, int, bytes]:
    """The key, the stage and the features of the position after a line."""
    for part in line:
        kernel.push(part)
    key, (stage, _, row) = kernel.key, features(kernel)
    for _ in line:
        kernel.pop()
    return key, stage, row


def some(lines: list[Line], count: int, rng: random.Random) -> list[Line]:
    return rng.sample(lines, min(count, len(lines)))


def groups_of(text: KernelText, series: str, beam: MateBeam, rng: random.Random) -> Iterator[Group]:
    """The rivals are what the beam keeps, and other moves from a good position, which are nearly right."""
    kernel, earlier = text.kernel, ()
    layers = good_layers(kernel, list(text.read_parts(series))[:-1])[:-1]
    for good, kept in zip(layers, beam.lines(kernel, WIDTH), strict=False):
        lines = some(list(good.values()), MOST_GOOD, rng)
        rivals = kept[:BEST_RIVALS] + some(kept[BEST_RIVALS:], OTHER_RIVALS, rng)
        rivals += some(list(children(kernel, earlier)), SIBLINGS, rng)
        seen = [look_at(kernel, line) for line in lines + rivals]
        rival_rows = {key: row for key, _, row in seen if key not in good}
        yield Group(seen[0][1], [row for _, _, row in seen[: len(lines)]] + list(rival_rows.values()), len(lines))
        earlier = lines[0]


class Batch:
    def __init__(self, groups: list[Group]) -> None:
        rows = [row for group in groups for row in group.rows]
        self.features = np.frombuffer(b"".join(rows), np.uint16)
        self.row_starts = np.cumsum([0, *map(len, rows)]) // self.features.itemsize
        self.sizes = np.array([len(group.rows) for group in groups])
        self.starts = np.cumsum(self.sizes) - self.sizes
        self.stages = np.repeat([group.stage for group in groups], self.sizes)
        self.is_good = np.concatenate([np.arange(len(group.rows)) < group.good for group in groups])

    def loss_and_gradients(self, inputs: np.ndarray, outputs: np.ndarray) -> tuple[float, list[np.ndarray]]:
        ones = np.ones(len(self.features), np.float32)
        rows = csr_array((ones, self.features, self.row_starts), (len(self.stages), FEATURES))
        hidden, heads = np.maximum(rows @ inputs, 0), outputs[self.stages]
        scores = np.einsum("ij,ij->i", hidden, heads)
        every = np.exp(scores - np.repeat(np.maximum.reduceat(scores, self.starts), self.sizes)) + np.float32(1e-20)
        good = every * self.is_good
        total, good_total = np.add.reduceat(every, self.starts), np.add.reduceat(good, self.starts)
        errors = every / np.repeat(total, self.sizes) - good / np.repeat(good_total, self.sizes)
        errors_by_stage = (self.stages == np.arange(STAGES)[:, None]) * errors
        gradients = [rows.T @ (errors[:, None] * heads * (hidden > 0)), errors_by_stage @ hidden]
        return float(np.log(total / good_total).mean()), gradients


def batches_of(groups: list[Group], rng: random.Random) -> list[Batch]:
    rng.shuffle(groups)
    return [Batch(groups[start : start + BATCH]) for start in range(0, len(groups), BATCH)]


def fit(batches: list[Batch], weights: list[np.ndarray], epochs: int, rng: random.Random) -> float:
    """By AdamW, in place. Returns the loss of the last epoch."""
    means, variances = ([np.zeros_like(layer) for layer in weights] for _ in range(2))
    order = [batch for _ in range(epochs) for batch in rng.sample(batches, len(batches))]
    losses = []
    for step, batch in enumerate(order, 1):
        loss, gradients = batch.loss_and_gradients(*weights)
        losses.append(loss)
        rate = LEARNING_RATE * (1 - step / len(order))
        for layer, gradient, mean, variance in zip(weights, gradients, means, variances, strict=True):
            mean += (1 - MOMENTUM) * (gradient - mean)
            variance += (1 - SMOOTHING) * (gradient**2 - variance)
            change = mean / (1 - MOMENTUM**step) / (np.sqrt(variance / (1 - SMOOTHING**step)) + 1e-2)
            layer -= rate * (change + DECAY * layer)
            layer.clip(-LARGEST_WEIGHT, LARGEST_WEIGHT, out=layer)
    return float(np.mean(losses[-len(batches) :]))


def first_weights() -> list[np.ndarray]:
    """The stages start alike."""
    rng = np.random.default_rng(1)
    inputs, outputs = rng.normal(0, FIRST_SPREAD[0], (FEATURES, UNITS)), rng.normal(0, FIRST_SPREAD[1], UNITS)
    return [inputs.astype(np.float32), np.tile(outputs, (STAGES, 1)).astype(np.float32)]


def rounded(weights: list[np.ndarray]) -> list[list[list[int]]]:
    return [np.rint(layer * SCALE).astype(int).tolist() for layer in weights]


def write(weights: list[np.ndarray]) -> None:
    inputs, outputs = (",\n".join(json.dumps(row, separators=(",", ":")) for row in rows) for rows in rounded(weights))
    WEIGHTS.write_text(f'{{"inputs": [\n{inputs}\n], "outputs": [\n{outputs}\n]}}\n')


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("puzzles", type=Path)
    parser.add_argument("--rounds", type=int, default=4)
    parser.add_argument("--epochs", type=int, default=6, help="of the last round; the others have one")
    options = parser.parse_args()
    puzzles = [[field.strip() for field in line.split(";")] for line in options.puzzles.read_text().splitlines()]
    texts = {variant: load_kernel(find_variant(variant)) for variant in {variant for variant, _, _ in puzzles}}
    weights, rng, beam = first_weights(), random.Random(1), MateBeam()
    groups: list[Group] = []
    for number in range(options.rounds):
        for variant, position, series in puzzles[number :: options.rounds]:
            texts[variant].load(position)
            groups += groups_of(texts[variant], series, beam, rng)
        loss = fit(batches_of(groups, rng), weights, options.epochs if number + 1 == options.rounds else 1, rng)
        set_weights(*rounded(weights))
        print(f"{len(groups)} groups, loss {loss:.3f}", flush=True)
    write(weights)


if __name__ == "__main__":
    main()
