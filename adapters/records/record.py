"""A game record, and what can be wrong with the text of one."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

import chess

from heterodox.variants import Game, new_game
from heterodox.variants.registry import find_variant

RESULTS = ("1-0", "0-1", "1/2-1/2")
"""Those of a finished game."""


@dataclass
class Notes:
    """What a record says about a move. A comment may hold commands such as `[%clk 0:01:00]`."""

    nags: list[int] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)
    variations: list[str] = field(default_factory=list)
    """Each as PGN text, with its brackets."""

    @classmethod
    def merged(cls, several: "list[Notes]") -> Self:
        return cls(
            [nag for notes in several for nag in notes.nags],
            [comment for notes in several for comment in notes.comments],
            [variation for notes in several for variation in notes.variations],
        )


class Ply(NamedTuple):
    side: chess.Color
    text: str
    notation: str
    notes: Notes


class Turn(NamedTuple):
    number: int
    """As in any PGN, it grows after each turn of Black's."""
    side: chess.Color
    plies: list[Ply]


@dataclass
class Record:
    variant: str
    start: str
    settings: dict[str, int]
    tags: dict[str, str] = field(default_factory=dict)
    """Those that the other fields don't determine."""
    comments: list[str] = field(default_factory=list)
    """Those before the first move."""
    plies: list[Ply] = field(default_factory=list)
    result: str = "*"

    @classmethod
    def starting(cls, variant: str, game: Game[Any]) -> Self:
        return cls(variant, game.position(), game.settings())

    def play_move(self, game: Game[Any], text: str) -> None:
        """Play a move in `game`, which is at the record's last position, and add it."""
        move = game.parse_move(text)
        self.plies.append(Ply(game.turn, game.move_text(move), game.notation(move), Notes()))
        game.push(move)

    def play_turn(self, game: Game[Any], text: str) -> None:
        """Like `play_move` for a whole turn, as far as the game lasts. Raises as `Game.push_turn` does."""
        for move in game.fork().push_moves_of_turn(text, until_over=True):
            self.play_move(game, move)

    def first_position(self) -> Game[Any]:
        return new_game(self.variant, self.start, **self.settings)

    def positions(self) -> Iterator[tuple[Game[Any], tuple[str, ...]]]:
        """One game, at the start and after each move, with the places that the move touched."""
        game = self.first_position()
        yield game, ()
        for ply in self.plies:
            move = game.parse_move(ply.text)
            touched = game.touched(move)
            game.push(move)
            yield game, touched

    def turns(self) -> Iterator[Turn]:
        number = first_turn_number(self.variant, self.first_position())
        for side, plies in itertools.groupby(self.plies, lambda ply: ply.side):
            yield Turn(number, side, list(plies))
            number += side == chess.BLACK


def first_turn_number(variant: str, game: Game[Any]) -> int:
    """The PGN number of the turn that is to be played. White's and Black's share one."""
    return (game.number + 1) // 2 if find_variant(variant).turn.own_numbers else game.number


class Problem(NamedTuple):
    line: int
    message: str
    fatal: bool = False
    word: str = ""
    """The move to blame, where there is one."""

    def __str__(self) -> str:
        return f"line {self.line}: {'error' if self.fatal else 'warning'}: {self.message}"


class Misprint(Exception):
    """Stops a game."""

    def __init__(self, line: int, message: str, word: str = "") -> None:
        super().__init__(message)
        self.problem = Problem(line, message, fatal=True, word=word)
