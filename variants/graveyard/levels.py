"""Moves on the levels of graveyard chess, and the chain of drops and rises that follows a capture."""

from dataclasses import dataclass
from typing import NamedTuple

import chess

from ..chessboard.board import put, take
from ..chessboard.picture import chess_grid
from ..picture import Picture


@dataclass(unsafe_hash=True, repr=False)
class GraveyardMove(chess.Move):
    """A move in a graveyard. A move on level 0 is a plain `chess.Move`."""

    level: int = 1

    def uci(self) -> str:
        return super().uci() + level_suffix(self.level)


class Capture(NamedTuple):
    level: int
    square: chess.Square
    piece: chess.Piece


def level_suffix(level: int) -> str:
    return f"@{level}" if level else ""


def on_level(move: chess.Move, level: int) -> chess.Move:
    return GraveyardMove(move.from_square, move.to_square, move.promotion, None, level) if level else move


def split_level(move: chess.Move) -> tuple[chess.Move, int]:
    if isinstance(move, GraveyardMove):
        return chess.Move(move.from_square, move.to_square, move.promotion), move.level
    return move, 0


def picture_of(levels: list[chess.BaseBoard]) -> Picture:
    grids = (chess_grid(board, level_suffix(level), f"Level {level}") for level, board in enumerate(levels))
    return Picture("checkered", tuple(grids))


class Chain:
    """Resolves the drops and rises that follow a capture."""

    def __init__(self, levels: list[chess.BaseBoard], *, bounce: bool) -> None:
        self.levels, self.bounce = levels, bounce
        self.captures: list[Capture] = []

    def move_onto(self, piece: chess.Piece, level: int, square: chess.Square, victim_square: chess.Square) -> None:
        """The move itself, whose captor rises under all rules. Only en passant has its victim on another square."""
        if self.levels[level].piece_at(victim_square):
            self._capture(piece, level, square, victim_square, rises=level > 0)
        else:
            put(self.levels[level], square, piece)

    def _arrive(self, piece: chess.Piece, level: int, square: chess.Square) -> None:
        """A drop or a rise."""
        if level == len(self.levels):
            return
        if self.levels[level].piece_at(square):
            self._capture(piece, level, square, square, rises=level > 0 and self.bounce)
        else:
            put(self.levels[level], square, piece)

    def _capture(
        self, captor: chess.Piece, level: int, square: chess.Square, victim_square: chess.Square, *, rises: bool
    ) -> None:
        victim = take(self.levels[level], victim_square)
        assert victim is not None
        self.captures.append(Capture(level, victim_square, victim))
        if not rises:
            put(self.levels[level], square, captor)
        self._arrive(victim, level + 1, victim_square)
        if rises:
            self._arrive(captor, level - 1, square)
