"""Fit a game's evaluation weights to the engine's own games, and rewrite its file in engine/weights/.

The method is TD-leaf. Each sample is the quiet end of a principal variation, and its target is a blend of the later
searches' scores and the game's result. The evaluation is nearly linear in its weights, so its gradient is measured
once, and a logistic regression, drawn towards the present weights, gives the new ones. Check them with a match before
keeping them.
"""

import argparse
import copy
import json
import multiprocessing
import random
import re
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from heterodox.engine.engine import Engine, load_kernel
from heterodox.engine.kernel import Kernel
from heterodox.engine.search.control import Control
from heterodox.engine.values import Limits
from heterodox.variants import new_game
from heterodox.variants.registry import find_variant

WEIGHTS = Path(__file__).parent.parent / "engine" / "weights"
RANDOM_MOVES = {"move": 6, "together": 3, "series": 3, "parts": 2}
LONGEST_GAME = 200
DECIDED = 1200
QUIET = 25
NUDGE = 24

Vector = NDArray[np.float64]


class Sample(NamedTuple):
    """`leaf` is None if the turn gave no quiet position. The score is from White's side."""

    leaf: bytes | None
    leaf_is_whites: bool
    score: float


class SelfPlay(NamedTuple):
    variant: str
    weights: dict[str, Any]
    nodes: int
    seconds: float
    seed: int


def play_games(job: SelfPlay) -> list[tuple[list[Sample], float]]:
    """Each game's samples, and White's points."""
    entry, rng, games = find_variant(job.variant), random.Random(job.seed), []
    engine, kernel = Engine(entry.kernel, 2), load_kernel(entry.kernel)
    engine.weigh(job.weights)
    kernel.weigh(job.weights)
    deadline = time.monotonic() + job.seconds
    while time.monotonic() < deadline:
        games.append(play_game(job, engine, kernel, rng))
    return games


def play_game(job: SelfPlay, engine: Engine, kernel: Kernel, rng: random.Random) -> tuple[list[Sample], float]:
    game, moves, samples = new_game(job.variant), list[str](), list[Sample]()
    start = game.position()
    engine.forget()
    while not game.outcome() and len(moves) < LONGEST_GAME:
        kernel.load(game.position())
        if len(moves) < RANDOM_MOVES[find_variant(job.variant).turn.kind]:
            texts = [rng.choice(kernel.legal_moves())]
        else:
            engine.set_position(start, moves)
            line = engine.search(Limits(nodes=job.nodes), Control(), lambda _: None).lines[0]
            sign = 1 if game.turn else -1
            if abs(line.score) > DECIDED:
                return samples, float(sign * line.score > 0)
            for turn in line.turns:
                for text in game.split_moves(turn):
                    kernel.play(text)
            leaf_is_whites = game.turn == (len(line.turns) % 2 == 0)
            is_quiet = abs(kernel.evaluation() * (-1) ** len(line.turns) - line.score) <= QUIET
            samples.append(Sample(kernel.snapshot() if is_quiet else None, leaf_is_whites, sign * line.score))
            texts = game.split_moves(line.turns[0])
        for text in texts:
            game.push(game.parse_move(text))
            moves.append(text)
    outcome = game.outcome()
    return samples, 0.5 if outcome is None or outcome.winner is None else float(outcome.winner)


def chance(scores: Any, scale: float) -> Any:
    return 1 / (1 + np.exp(-scores / scale))


def best_scale(games: list[tuple[list[Sample], float]]) -> float:
    """How many points of evaluation multiply the odds of winning by e."""
    scores, results = np.array([(sample.score, result) for samples, result in games for sample in samples]).T
    return float(min(range(60, 1000, 10), key=lambda scale: np.mean((chance(scores, scale) - results) ** 2)))


def targets(games: list[tuple[list[Sample], float]], scale: float, decay: float) -> Iterator[tuple[bytes, float]]:
    """Each quiet position, with the expected points of its side to move."""
    for samples, expected in games:
        for sample in reversed(samples):
            if sample.leaf:
                yield sample.leaf, expected if sample.leaf_is_whites else 1 - expected
            expected = decay * expected + (1 - decay) * chance(sample.score, scale)


def slots(node: Any) -> Iterator[tuple[Any, Any]]:
    """The container and key of every number."""
    for key, value in node.items() if isinstance(node, dict) else enumerate(node):
        if isinstance(value, int):
            yield node, key
        else:
            yield from slots(value)


def measure_gradient(kernel: Kernel, weights: dict[str, Any], leaves: bytes) -> tuple[Vector, Vector]:
    kernel.weigh(weights)
    base, columns = np.array(kernel.evaluations(leaves), dtype=float), []
    for container, key in slots(weights):
        container[key] += NUDGE
        kernel.weigh(weights)
        columns.append((np.array(kernel.evaluations(leaves)) - base) / NUDGE)
        container[key] -= NUDGE
    return base, np.array(columns).T


def fit(base: Vector, gradient: Vector, wanted: Vector, scale: float, trust: Vector) -> Vector:
    """The change of each weight, by Newton's method. `trust` is how far each is expected to be from the truth."""
    change = np.zeros(gradient.shape[1])
    for _ in range(5):
        expected = chance(base + gradient @ change, scale)
        slope = gradient.T @ (wanted - expected) / scale - change / trust**2
        curvature = (gradient.T * (expected * (1 - expected))) @ gradient / scale**2 + np.diag(1 / trust**2)
        change += np.linalg.solve(curvature, slope)
    return change


def tune_once(options: argparse.Namespace, weights: dict[str, Any], seed: int) -> dict[str, Any]:
    jobs = [
        SelfPlay(options.variant, weights, options.nodes, options.seconds, 100 * seed + n) for n in range(options.jobs)
    ]
    with multiprocessing.Pool(options.jobs) as pool:
        games = [game for part in pool.map(play_games, jobs) for game in part]
    scale = best_scale(games)
    leaves, wanted = zip(*targets(games, scale, options.decay), strict=True)
    base, gradient = measure_gradient(load_kernel(find_variant(options.variant).kernel), weights, b"".join(leaves))
    tuned = copy.deepcopy(weights)
    trust = np.array([options.trust + abs(container[key]) / 10 for container, key in slots(tuned)])
    change = fit(base, gradient, np.array(wanted), scale, trust)
    for (container, key), step in zip(slots(tuned), change, strict=True):
        container[key] += round(step)
    errors = (np.mean((chance(scores, scale) - wanted) ** 2) for scores in (base, base + gradient @ change))
    print(
        f"{len(games)} games, {len(leaves)} positions, scale {scale:g}, error",
        *(f"{e:.4f}" for e in errors),
        flush=True,
    )
    return tuned


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variant")
    parser.add_argument("--rounds", type=int, default=2, help="each plays new games with the last round's weights")
    parser.add_argument("--seconds", type=float, default=60, help="of self-play in each round")
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--nodes", type=int, default=3000, help="for each turn")
    parser.add_argument("--decay", type=float, default=0.85, help="1 fits to results alone")
    parser.add_argument("--trust", type=float, default=12, help="how far a small weight may be wrong")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    path = WEIGHTS / f"{load_kernel(find_variant(options.variant).kernel).weights_name}.json"
    weights = json.loads(path.read_text())
    for seed in range(options.seed, options.seed + options.rounds):
        weights = tune_once(options, weights, seed)
    text = re.sub(r"\[[-\d,\s]+\]", lambda row: json.dumps(json.loads(row[0])), json.dumps(weights, indent=1))
    path.write_text(text + "\n")


if __name__ == "__main__":
    main()
