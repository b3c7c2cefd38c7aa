"""Measure the skill levels: the lowest against plain players, each against the one two below, and their Elo in chess.

An engine's matches against itself overstate differences, so for `UCI_Elo` the ladder of chess is scaled to fit three
matches against Stockfish at given values of its own `UCI_Elo`.
"""

import argparse
import itertools
import json
import math
import random
import statistics
from pathlib import Path

from matches import play_match
from skill_games import History, Tally, level_player, play, random_opening, random_player, two_ply_player

from heterodox.adapters.match.statistics import elo_of
from heterodox.engine.search.skill import FULL_SKILL
from heterodox.engine.spec import load_spec
from heterodox.protocol.book.openings import shipped_openings
from heterodox.variants import VARIANTS, new_game
from heterodox.variants.registry import find_variant

PARTS = ("plain", "ladder", "elo")
LEVELS = range(0, FULL_SKILL, 2)
FIRST_SLOW_LEVEL = 14  # from here on, half as many games are played
ANCHORS = {8: 1500, 12: 2200, 16: 2700}  # a level, and the Elo of the Stockfish that it plays
NODES = 1_000_000  # more than any level takes


def against_plain_players(variant: str, games: int) -> None:
    beginner = level_player(variant, 0)
    two_ply = play(variant, two_ply_player(variant), beginner, games)
    random_mover = play(variant, beginner, random_player(variant), games)
    print(f"{variant:<12} two-ply against level 0: {two_ply}; level 0 against a random mover: {random_mover}")


def opening(variant: str, rng: random.Random) -> History:
    """As few random turns as begin a game of self-play. Those would decide two of the games between good players."""
    spec = find_variant(variant)
    if variant in ("graveyard", "flaggrid"):
        return History(new_game(spec).position(), rng.choice(shipped_openings(spec)))
    length, _ = load_spec(spec).opening_turns
    return random_opening(variant, rng, length)


def ladder(variant: str, games: int) -> list[Tally]:
    """The results of each level but the lowest."""
    tallies = []
    for lower, upper in itertools.pairwise(LEVELS):
        players = level_player(variant, upper), level_player(variant, lower)
        count = games if upper < FIRST_SLOW_LEVEL else games // 2
        rngs = (random.Random(f"{upper} opening {pair}") for pair in range(math.ceil(count / 2)))
        tallies.append(play(variant, *players, count, [opening(variant, rng) for rng in rngs], upper))
    print(f"{variant:<12}", *(f"{tally.score:4.0%} +-{tally.margin:3.0%}" for tally in tallies))
    return tallies


def lead(score: float, games: int) -> float:
    """In Elo. A clean sweep has none, so it counts as if one game had been drawn."""
    one_draw = 0.5 / games
    return elo_of(min(max(score, one_draw), 1 - one_draw))


def elo_by_stockfish(level: int, options: argparse.Namespace) -> float:
    """Stockfish 15 has the scale that was measured before it had a network, so it plays without."""
    own = ["-engine", f"name=level{level}", f"option.Skill Level={level}", f"nodes={NODES}"]
    limited = ["option.Use NNUE=false", "option.UCI_LimitStrength=true", f"option.UCI_Elo={ANCHORS[level]}"]
    flags = [*own, "-engine", f"cmd={options.stockfish}", *limited, "tc=2+0.02"]
    summary = json.loads(play_match(f"{level}-stockfish", flags, options).read_text())
    own_results, its_results = summary["engines"]
    forfeits = sum(its_results["forfeits"].values())  # on a busy machine it loses on time, which says nothing of skill
    games = summary["games"] - forfeits
    return ANCHORS[level] + lead((own_results["score"] * summary["games"] - forfeits) / games, games)


def print_elos(tallies: list[Tally], known: dict[int, float]) -> None:
    """One straight line serves all levels, since the slope between two matches varies too much to extrapolate from."""
    leads = (lead(tally.score, sum(tally)) for tally in tallies)
    places = dict(zip(LEVELS, itertools.accumulate(leads, initial=0.0), strict=True))
    slope, intercept = statistics.linear_regression([places[level] for level in known], list(known.values()))
    for level, place in places.items():
        print(f"level {level:>2}: {place:4.0f} on the ladder, Elo {intercept + slope * place:4.0f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variants", nargs="*", default=VARIANTS)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--stockfish", default="/usr/games/stockfish")
    parser.add_argument("--games", default="40")
    parser.add_argument("--concurrency", default="2", help="of the matches against Stockfish")
    parser.add_argument("--folder", type=Path, default=Path("build/skill"), help="empty it after changing the engine")
    options = parser.parse_args()
    games = int(options.games)
    if "plain" in options.parts:
        for variant in options.variants:
            against_plain_players(variant, games)
    ladders = {variant: ladder(variant, games) for variant in options.variants if "ladder" in options.parts}
    if "elo" in options.parts:
        tallies = ladders.get("chess") or ladder("chess", games)
        print_elos(tallies, {level: elo_by_stockfish(level, options) for level in ANCHORS})


if __name__ == "__main__":
    main()
