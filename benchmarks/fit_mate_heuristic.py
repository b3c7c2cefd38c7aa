"""Fit the weights that guide the mate beam search of progressive chess, to puzzles that series_puzzles.py has made.

After each move of a series, some position on the way to the known mate should outrank the others that a beam meets.
Each round runs the beams with the last round's weights, and fits a softmax to all that the rounds have met. The
weights in use come from about 1,650 puzzles.
"""

import argparse
import json
import random
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from heterodox.engine.games.progressive.mates.heuristic import features
from heterodox.engine.kernel import Kernel
from heterodox.engine.text import KernelText
from heterodox.engine.worker import load_kernel
from heterodox.variants.registry import find_variant

WEIGHTS = Path(__file__).parent.parent / "engine/games/progressive/mates/heuristic.json"
SCALE = 64  # the weights in the file, for one unit of the softmax
WIDTH = 12
RIVALS = 40  # of each kind: the best, and any
STEPS = 150
LEARNING_RATE = 0.08
DECAY, STAGE_DECAY = 1e-4, 1e-3  # towards zero, and towards what the stages share

Line = tuple[int, ...]


class Group(NamedTuple):
    stage: int
    rows: np.ndarray
    """Features; those of the positions that lead to the mate come first."""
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


def good_layers(text: KernelText, series: str) -> list[dict[int, bytes]]:
    """For each number of moves made, the positions that some order of the mate's moves passes, with their features."""
    kernel, parts = text.kernel, list(text.read_parts(series))[:-1]
    lines: dict[int, Line] = {kernel.key: ()}
    layers = []
    for _ in parts:
        found = [
            (kernel.key, line, parent, features(kernel)[2])
            for parent, earlier in lines.items()
            for line in children(kernel, earlier, parts)
        ]
        layers.append(found)
        lines = {key: line for key, line, _, _ in found}
    good, wanted = [], set(lines)
    for found in reversed(layers):
        good.append({key: row for key, _, _, row in found if key in wanted})
        wanted = {parent for key, _, parent, _ in found if key in wanted}
    return good[::-1]


def groups_of(text: KernelText, series: str, weights: np.ndarray, rng: random.Random) -> Iterator[Group]:
    kernel, beam = text.kernel, [()]
    for good in good_layers(text, series)[:-1]:
        met = {}
        for earlier in beam:
            for line in children(kernel, earlier):
                met[kernel.key] = line, features(kernel)
        if not met:
            return
        keys, stage = list(met), next(iter(met.values()))[1][0]
        rows = np.frombuffer(b"".join(found[2] for _, found in met.values()), np.uint8).reshape(len(met), -1)
        order = np.argsort(-(rows @ weights[stage]) + [rng.random() / SCALE for _ in keys])
        rivals = [place for place in order if keys[place] not in good]
        rivals = rivals[:RIVALS] + rng.sample(rivals[RIVALS:], max(0, min(RIVALS // 4, len(rivals) - RIVALS)))
        good_rows = np.frombuffer(b"".join(good.values()), np.uint8).reshape(len(good), -1)
        yield Group(stage, np.concatenate([good_rows, rows[rivals]]), len(good))
        # One good line is kept in any case, so that the later moves have rivals that are nearly right.
        kept = [*order[:WIDTH], *[place for place in order if keys[place] in good][:1]]
        beam = [met[keys[place]][0] for place in dict.fromkeys(kept)]


class Stage:
    def __init__(self, groups: list[Group]) -> None:
        self.rows = np.concatenate([group.rows for group in groups]).astype(np.float32)
        self.sizes = np.array([len(group.rows) for group in groups])
        self.starts = np.cumsum(self.sizes) - self.sizes
        self.is_good = np.concatenate([np.arange(len(group.rows)) < group.good for group in groups])

    def loss_and_gradient(self, weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores = self.rows @ weights
        every = np.exp(scores - np.repeat(np.maximum.reduceat(scores, self.starts), self.sizes)) + np.float32(1e-20)
        good = every * self.is_good
        total, good_total = np.add.reduceat(every, self.starts), np.add.reduceat(good, self.starts)
        errors = every / np.repeat(total, self.sizes) - good / np.repeat(good_total, self.sizes)
        return float(np.log(total / good_total).sum()), errors @ self.rows


def fit(groups: list[Group], weights: np.ndarray) -> np.ndarray:
    """By Adam, with all the groups in every step."""
    stages = [Stage([group for group in groups if group.stage == stage]) for stage in range(len(weights))]
    mean, variance = np.zeros_like(weights), np.zeros_like(weights)
    for step in range(1, STEPS + 1):
        losses, gradients = zip(*map(Stage.loss_and_gradient, stages, weights), strict=True)
        gradient = np.array(gradients) / len(groups) + DECAY * weights + STAGE_DECAY * (weights - weights.mean(0))
        mean, variance = 0.9 * mean + 0.1 * gradient, 0.99 * variance + 0.01 * gradient**2
        change = mean / (1 - 0.9**step) / (np.sqrt(variance / (1 - 0.99**step)) + 1e-8)
        weights = (weights - LEARNING_RATE * (1 - step / STEPS) * change).astype(np.float32)
    print(f"{len(groups)} groups, loss {sum(losses) / len(groups):.3f}", flush=True)
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("puzzles", type=Path)
    parser.add_argument("--rounds", type=int, default=4)
    options = parser.parse_args()
    puzzles = [[field.strip() for field in line.split(";")] for line in options.puzzles.read_text().splitlines()]
    texts = {variant: load_kernel(find_variant(variant)) for variant, _, _ in puzzles}
    weights, rng = np.zeros_like(json.loads(WEIGHTS.read_text()), np.float32), random.Random(1)
    groups: list[Group] = []
    for number in range(options.rounds):
        for variant, position, series in puzzles[number :: options.rounds]:
            texts[variant].load(position)
            groups += groups_of(texts[variant], series, weights, rng)
        weights = fit(groups, weights)
    rows = [json.dumps(row) for row in np.rint(weights * SCALE).astype(int).tolist()]
    WEIGHTS.write_text("[\n" + ",\n".join(rows) + "\n]\n")


if __name__ == "__main__":
    main()
