"""Measure how steady `heterodox analyse` is: how many of its verdicts does it repeat at ten times the effort?

The games are between players who search little and choose loosely, so they have faults of every size. With `--earlier`,
another build reviews them too, to compare how many of the deep review's blunders each one finds.
"""

import argparse
import itertools
import json
import random
import shelve
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from heterodox.adapters.analysis.outlook import Effort, game_after, look
from heterodox.adapters.analysis.review import Review, review_turn
from heterodox.client import Engine
from heterodox.protocol.book.openings import shipped_openings
from heterodox.records import Record, write_pgn
from heterodox.variants import VARIANTS, Game, new_game

DEEPER = 10
PLAYER_NODES, SERIES_PLAYER_NODES = 500, 10_000
VARIETY = 250
LONGEST_GAME = 60  # in turns

# From its start, weak players only play out White's mate in five, and make no faults.
NEEDS_OPENING = "graveyard"

Played = tuple[Game[Any], list[str]]
"""A first position, and the turns from there."""
Verdicts = list[str | None]


class RememberingEngine(Engine):
    """Its answers repeat exactly, so they are kept on disk, and a run goes on where it was stopped."""

    def __init__(self, answers: shelve.Shelf[Any]) -> None:
        super().__init__()
        self._answers = answers

    def _answer(self, method: Any, game: Game[Any], *arguments: Any, **limits: Any) -> Any:
        key = repr((method.__name__, game.history(), arguments, limits))
        if key not in self._answers:
            super().forget()
            self._answers[key] = method(game, *arguments, **limits)
        return self._answers[key]

    def forget(self) -> None:
        """That is done before each new answer."""

    def analyse(self, game: Game[Any], **limits: Any) -> Any:
        return self._answer(super().analyse, game, **limits)

    def solve(self, game: Game[Any], turns: int, **limits: Any) -> Any:
        return self._answer(super().solve, game, turns, **limits)


def play_games(variant: str, wanted_turns: int, seed: int) -> Iterator[Played]:
    openings = shipped_openings(new_game(variant).spec) if variant == NEEDS_OPENING else [()]
    with Engine(options={"Variety": VARIETY}) as player:
        for number in itertools.count(1):
            player.configure({"Seed": 1000 * seed + number})
            player.forget()
            start = new_game(variant)
            for turn in random.Random(number).choice(openings):
                start.push_turn(turn)
            game, turns = start.copy(), list[str]()
            nodes = SERIES_PLAYER_NODES if game.series() else PLAYER_NODES
            while not game.outcome() and len(turns) < LONGEST_GAME:
                turns.append(game.push_turn(player.play(game, nodes=nodes).turn))
            yield start, turns
            wanted_turns -= len(turns)
            if wanted_turns <= 0:
                return


def reviews(engine: Engine, start: Game[Any], turns: list[str], nodes: int) -> Iterator[Review]:
    games, effort = list(itertools.accumulate(turns, game_after, initial=start)), Effort(nodes)
    outlooks = [look(engine, game, effort) for game in games]
    for game, turn, (before, after) in zip(games, turns, itertools.pairwise(outlooks), strict=False):
        yield review_turn(engine, game, turn, before, after, effort)


def verdicts(engine: Engine, games: list[Played], nodes: int) -> Verdicts:
    found = (review for start, turns in games for review in reviews(engine, start, turns, nodes))
    return [review.judgement and review.judgement.grade for review in found]


def earlier_verdicts(command: str, games: list[Played], nodes: int) -> Verdicts:
    text = ""
    for start, turns in games:
        record = node = Record(start.variant, start.position())
        for turn in turns:
            node = node.add_turn(turn)
        text += write_pgn(record)
    arguments = [command, "analyse", "-", "--nodes", str(nodes), "--to", "jsonl"]
    rows = subprocess.run(arguments, input=text, capture_output=True, text=True, check=True).stdout
    return [json.loads(row)["judgement"] for row in rows.splitlines()]


def describe(quick: Verdicts, deep: Verdicts) -> str:
    blamed = [(one, other) for one, other in zip(quick, deep, strict=True) if one]
    standing, alike = sum(bool(other) for _, other in blamed), sum(one == other for one, other in blamed)
    blunders = [one for one, other in zip(quick, deep, strict=True) if other == "blunder"]
    return (
        f"{standing} of {len(blamed)} verdicts stand ({standing / max(len(blamed), 1):.0%}), {alike} with their grade;"
        f" of {len(blunders)} blunders, {blunders.count(None)} are not blamed and {blunders.count('blunder')} named"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--variants", nargs="+", default=[name for name in VARIANTS if name != "chess960"])
    parser.add_argument("--nodes", type=int, default=50_000)
    parser.add_argument("--turns", type=int, default=160, help="at least so many in each game")
    parser.add_argument("--seed", type=int, default=1, help="of the games")
    parser.add_argument("--earlier", metavar="COMMAND", help="an earlier build")
    parser.add_argument("--folder", type=Path, default=Path("build/reviews"), help="empty it after changing the engine")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    for variant in options.variants:
        games = list(play_games(variant, options.turns, options.seed))
        with shelve.open(str(options.folder / variant)) as answers, RememberingEngine(answers) as engine:
            quick, deep = (verdicts(engine, games, nodes) for nodes in (options.nodes, DEEPER * options.nodes))
        print(f"{variant:<12} {len(quick)} turns: {describe(quick, deep)}", flush=True)
        if options.earlier:
            earlier = earlier_verdicts(options.earlier, games, options.nodes)
            print(f"{'  earlier':<12} {len(quick)} turns: {describe(earlier, deep)}", flush=True)


if __name__ == "__main__":
    main()
