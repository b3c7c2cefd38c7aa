"""Games between skill levels and other players, in one process: starting a daemon costs more than a weak search."""

import math
import random
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from two_ply import TwoPlyPlayer

from heterodox.adapters.match.statistics import Z_95
from heterodox.engine.engine import Engine
from heterodox.engine.search.control import Control
from heterodox.engine.search.sampling import TurnSampler
from heterodox.engine.search.skill import weakened
from heterodox.engine.text import KernelText
from heterodox.engine.values import Limits
from heterodox.engine.worker import load_kernel
from heterodox.variants import new_game
from heterodox.variants.registry import find_variant

MEGABYTES = 4


class History(NamedTuple):
    start: str
    turns: tuple[str, ...] = ()

    def after(self, turn: str) -> "History":
        return History(self.start, (*self.turns, turn))

    def follows(self, other: "History") -> bool:
        return self.start == other.start and self.turns[: len(other.turns)] == other.turns


Player = Callable[[History, random.Random], str]
"""Gives its turn."""


class Tally(NamedTuple):
    wins: int
    draws: int
    losses: int

    @property
    def score(self) -> float:
        return (self.wins + self.draws / 2) / sum(self)

    @property
    def margin(self) -> float:
        """Half of the score's 95% interval."""
        variance = (self.wins + self.draws / 4) / sum(self) - self.score**2
        return Z_95 * math.sqrt(variance / sum(self))

    def __str__(self) -> str:
        return f"+{self.wins} ={self.draws} -{self.losses}"


class Board:
    """One kernel, which is brought to any game's position."""

    def __init__(self, variant: str) -> None:
        self.text, self._history = load_kernel(find_variant(variant)), History("")

    def at(self, history: History) -> KernelText:
        if not history.follows(self._history):
            self.text.load(history.start)
            self._history = History(history.start)
        for turn in history.turns[len(self._history.turns) :]:
            self.text.play(turn)
        self._history = history
        return self.text


def level_player(variant: str, level: int) -> Player:
    engine, last = Engine(find_variant(variant), MEGABYTES), History("")

    def choose(history: History, rng: random.Random) -> str:
        nonlocal last
        if not history.follows(last):
            engine.forget()
        last = history
        engine.set_position(*history)
        limits = weakened(Limits(seed=rng.getrandbits(64)), level)
        return engine.search(limits, Control(), lambda _: None).lines[0].turns[0]

    return choose


def two_ply_player(variant: str) -> Player:
    board = Board(variant)
    player = TwoPlyPlayer(variant, board.text)
    return lambda history, rng: board.at(history).write_parts(player.choose(rng))


def random_player(variant: str) -> Player:
    board = Board(variant)
    return lambda history, rng: TurnSampler(board.at(history), rng.getrandbits(64), len(history.turns)).turn(())


def random_opening(variant: str, rng: random.Random, length: int) -> History:
    """It is shorter if the game ends."""
    board, mover, history = Board(variant), random_player(variant), History(new_game(variant).position())
    while len(history.turns) < length and board.at(history).result() == "*":
        history = history.after(mover(history, rng))
    return history


def tallies(
    variant: str, first: Player, second: Player, games: int, openings: Sequence[History] = (), seed: int = 0
) -> Iterator[Tally]:
    """The first player's results after each game.

    Two games, with the colours swapped, share each opening. White moves in its start.
    """
    board, start, results = Board(variant), History(new_game(variant).position()), []
    for number in range(games):
        pair, has_black = divmod(number, 2)
        players = (second, first) if has_black else (first, second)
        rng, history = random.Random(f"{seed} game {number}"), openings[pair] if openings else start
        while (result := board.at(history).result()) == "*":
            history = history.after(players[len(history.turns) % 2](history, rng))
        results.append("draw" if result == "1/2-1/2" else "win" if (result == "0-1") == has_black else "loss")
        yield Tally(*map(results.count, ("win", "draw", "loss")))


def play(
    variant: str, first: Player, second: Player, games: int, openings: Sequence[History] = (), seed: int = 0
) -> Tally:
    """The last of the `tallies`."""
    return [Tally(0, 0, 0), *tallies(variant, first, second, games, openings, seed)][-1]
