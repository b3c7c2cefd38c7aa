"""Check that a score means the same in every game: what does a side that leads by so much go on to score?

After a change to the search, `--calibrate` renews the scale of a network without training it.
"""

import argparse
import itertools
import math
import random
import time
from pathlib import Path

from heterodox.adapters.match.statistics import Z_95
from heterodox.engine.engine import Engine
from heterodox.engine.evaluation.chances import expected_score
from heterodox.engine.evaluation.network import read_network
from heterodox.engine.search.control import Control
from heterodox.engine.spec import load_spec
from heterodox.engine.values import Limits
from heterodox.protocol.replacing import write_whole
from heterodox.training import play as selfplay
from heterodox.training.calibration import ScoredGame, fitted_scale, mean_lead_and_result, visits
from heterodox.variants import VARIANTS, new_game
from heterodox.variants.registry import find_variant

LEADS = (100, 300, 600)
WIDEST_BAND = 100  # a score counts for a lead if it is this near, and within half of it
LONGEST_GAME = 300
FEWEST_RANDOM_TURNS = 3  # with fewer, many games would be the same


def play(variant: str, engine: Engine, rng: random.Random) -> ScoredGame:
    game, moves, scores = new_game(variant), list[str](), list[int]()
    spec = load_spec(find_variant(variant))
    start, limits = game.position(), Limits(nodes=spec.calibration_nodes)
    random_turns = rng.randint(FEWEST_RANDOM_TURNS, spec.opening_turns[1])
    engine.forget()
    for turn in range(LONGEST_GAME):
        if outcome := game.outcome():
            return ScoredGame(scores, 0.5 if outcome.winner is None else float(outcome.winner))
        if turn < random_turns:
            text = game.choose_turn(lambda position: position.random_move(rng))
        else:
            engine.set_position(start, moves)
            line = engine.search(limits, Control(), lambda _: None).lines[0]
            text = line.turns[0]
            scores.append(line.score if game.turn else -line.score)
        moves += game.push_moves_of_turn(text)
    return ScoredGame(scores, 0.5)


def result_after(lead: int, games: list[ScoredGame]) -> str:
    """With its margin of error. A game's turns share one result, so each game is one sample."""
    band = min(lead // 2, WIDEST_BAND)
    by_game = [visits(game, lead - band, lead + band) for game in games]
    seen = list(itertools.chain(*by_game))
    _, result = mean_lead_and_result(seen)
    errors = [sum(visit.weight * (visit.result - result) for visit in game) for game in by_game]
    margin = Z_95 * math.hypot(*errors) / sum(visit.weight for visit in seen)
    return f"{result:.0%} +- {margin:.0%}"


def measure(variant: str, seconds: float) -> None:
    engine, rng = Engine(find_variant(variant), 1), random.Random(1)
    games, deadline = list[ScoredGame](), time.process_time() + seconds
    while time.process_time() < deadline:
        games.append(play(variant, engine, rng))
    shown = ", ".join(f"{lead}: {result_after(lead, games)}" for lead in LEADS)
    print(f"{variant:<12} {len(games)} games; {shown}", flush=True)


def calibrate(variant: str, path: Path, seconds: float) -> None:
    """As a round of training does."""
    game, network = find_variant(variant), read_network(str(path))
    spec = load_spec(game)
    player = selfplay.SearchConfig(network, spec.calibration_nodes)
    games = selfplay.play(selfplay.Task(game, player, None, seconds, random.getrandbits(64), is_thorough=True)).scored
    scale = fitted_scale(games.values(), network.scale or spec.scale)
    write_whole(path, network._replace(scale=scale).to_bytes())
    print(f"{variant:<12} {len(games)} games; {scale}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variants", nargs="*", default=VARIANTS)
    parser.add_argument("--seconds", type=float, default=40, help="for each game")
    parser.add_argument("--calibrate", type=Path, metavar="NETWORK", help="fit this file's scale anew, in one game")
    options = parser.parse_args()
    if options.calibrate:
        (variant,) = options.variants
        calibrate(variant, options.calibrate, options.seconds)
        return
    print("promised:", ", ".join(f"{lead}: {expected_score(lead):.0%}" for lead in LEADS))
    for variant in options.variants:
        measure(variant, options.seconds)


if __name__ == "__main__":
    main()
