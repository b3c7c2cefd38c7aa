"""The one interface through which everything above the rules sees a game."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Generic, Self, TypeVar

import chess

from .diagram import diagram
from .gesture import Gesture, PlacedPiece, places_of
from .picture import Picture, Piece

MoveT = TypeVar("MoveT")


@dataclass(frozen=True)
class Outcome:
    """How a game ended. `winner` is `chess.WHITE`, `chess.BLACK`, or None for a draw."""

    winner: chess.Color | None
    reason: str

    @property
    def result(self) -> str:
        return "1/2-1/2" if self.winner is None else "1-0" if self.winner else "0-1"


class Game(ABC, Generic[MoveT]):
    """A position and the moves that led to it. A move is an opaque value that belongs to its position."""

    @property
    @abstractmethod
    def turn(self) -> chess.Color:
        """The side to move. It stays the same throughout a series."""

    @property
    @abstractmethod
    def number(self) -> int:
        """The number that a record gives the current turn."""

    @abstractmethod
    def position(self) -> str:
        """The position string."""

    @abstractmethod
    def legal_moves(self) -> Iterator[MoveT]:
        """Each legal move once. A won game has none; a drawn game may have some."""

    @abstractmethod
    def parse_move(self, text: str) -> MoveT:
        """Read one legal move, as a move string or in record notation. Raises `MoveError` with the reason."""

    @abstractmethod
    def move_text(self, move: MoveT) -> str:
        """The move string."""

    @abstractmethod
    def notation(self, move: MoveT) -> str:
        """The record notation of a legal move, with commas between its parts."""

    @abstractmethod
    def push(self, move: MoveT) -> None:
        """Play a move that `legal_moves` or `parse_move` gave for this position."""

    @abstractmethod
    def pop(self) -> MoveT:
        """Take back the last move. Raises `IndexError` if there is none."""

    @abstractmethod
    def outcome(self) -> Outcome | None:
        """How the game has ended, or None while it goes on."""

    @abstractmethod
    def picture(self) -> Picture:
        """What stands where."""

    @abstractmethod
    def touched(self, move: MoveT) -> tuple[str, ...]:
        """The names, as in `picture`, of the places that a legal move starts from, ends on or builds on."""

    @abstractmethod
    def fork(self) -> Self:
        """An independent game that starts at this position."""

    def is_check(self) -> bool:
        """Whether the king of the side to move is attacked."""
        return False

    def is_double_check(self) -> bool:
        return False

    def settings(self) -> dict[str, int]:
        """The keywords of `new_game` that this game's position calls for."""
        return {}

    def split_moves(self, token: str) -> list[str]:
        """The moves in one token of the protocol. Only a series has more than one."""
        return [token]

    def next_parts(self, parts: Sequence[str] = ()) -> list[str]:
        """The parts that may follow these in a move string. An empty string says that the move may end here."""
        if parts:
            self.parse_move(",".join(parts))
            return [""]
        return [self.move_text(move) for move in self.legal_moves()]

    def gestures(self, done: Sequence[str], parts: Sequence[str]) -> list[Gesture]:
        """How to point out each of `parts`, which `next_parts` gave for `done`."""
        places, gestures = places_of(self.picture()), []
        for part in parts:
            move = self.parse_move(part)
            path = tuple(places[name] for name in self.touched(move))
            promotions = tuple(PlacedPiece(places[name], piece) for name, piece in self._promotions(move))
            gestures.append(Gesture(part, self._kind(move), path, promotions=promotions))
        return gestures

    def _kind(self, move: MoveT) -> str:
        return "move"

    def _promotions(self, move: MoveT) -> list[tuple[str, Piece]]:
        """Where each pawn promotes, and what it becomes."""
        return []

    def chain(self, move: MoveT) -> list[PlacedPiece]:
        """In a game where one capture can lead to another: all that a legal move captures, in order."""
        return []

    def picture_after(self, parts: Sequence[str]) -> Picture:
        """What stands where after the first parts of a move, or all of them."""
        self.push(self.parse_move(",".join(parts)))
        try:
            return self.picture()
        finally:
            self.pop()

    def series(self) -> tuple[int, int] | None:
        """In a game of series: how many moves of this one are made, and its full length."""
        return None

    def check_limits(self) -> None:
        """Raise `RulesError` if play has gone beyond what the product supports."""

    def diagram(self) -> str:
        """The position drawn in text."""
        return diagram(self.picture())
