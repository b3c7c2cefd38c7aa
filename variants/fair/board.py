"""The rules of fair chess, as a python-chess board."""

import itertools
from collections.abc import Hashable, Iterator

import chess

from ..chessboard.board import Turn, parts_of
from ..chessboard.file_board import OWN_START, FileBoard
from ..chessboard.notation import read_move
from ..chessboard.position import pieces_key
from ..errors import MoveError, PositionError, quote
from ..registry import Variant

_STARTING_PIECES = pieces_key(chess.BaseBoard())


class FairBoard(FileBoard):
    """A move of this board is a whole turn. `variant` is a variant file whose base is this game, or its name."""

    aliases = ["Fair", "Fair chess"]  # noqa: RUF012 - declared by python-chess
    uci_variant = "fair"
    xboard_variant = "fair"

    def __init__(self, fen: str | None = OWN_START, *, chess960: bool = False, variant: Variant | None = None) -> None:
        if variant is not None:
            spec = self._load(variant, "fair")
            self._become(spec, spec.name)
        super().__init__(fen, chess960=chess960)

    def _read_position(self, fen: str) -> None:
        super()._read_position(fen)
        self.ep_square = None

    def _is_first_turn(self) -> bool:
        return self.fullmove_number == 1 and self.turn == chess.WHITE and self._has_starting_board()

    def _has_starting_board(self) -> bool:
        return pieces_key(self) == _STARTING_PIECES

    def _transposition_key(self) -> Hashable:
        return super()._transposition_key(), self._is_first_turn()

    def _essential_counters(self) -> dict[str, int]:
        looks_like_the_start = self.turn == chess.WHITE and self._has_starting_board()
        return {"fmvn": self.fullmove_number} if looks_like_the_start and not self._is_first_turn() else {}

    def apply_mirror(self) -> None:
        if self.fullmove_number == 1 and self._has_starting_board():
            raise PositionError("the start has no mirror image, since only White's first turn is one move")
        super().apply_mirror()

    def generate_pseudo_legal_ep(
        self, from_mask: chess.Bitboard = chess.BB_ALL, to_mask: chess.Bitboard = chess.BB_ALL
    ) -> Iterator[chess.Move]:
        return iter(())

    def generate_pseudo_legal_moves(
        self, from_mask: chess.Bitboard = chess.BB_ALL, to_mask: chess.Bitboard = chess.BB_ALL
    ) -> Iterator[chess.Move]:
        singles = list(super().generate_pseudo_legal_moves(from_mask, to_mask))
        yield from singles
        for pair in itertools.combinations(singles, 2):
            if self._clash(*pair) is None:
                yield Turn.of(pair, ordered=False)

    def is_pseudo_legal(self, move: chess.Move) -> bool:
        if not isinstance(move, Turn):
            return super().is_pseudo_legal(move)
        return all(map(self.is_pseudo_legal, move.parts)) and self._clash(*move.parts) is None

    def is_into_check(self, move: chess.Move) -> bool:
        if not isinstance(move, Turn):
            return super().is_into_check(move)
        return any(map(self.is_into_check, move.parts)) or self._exposes_king(move)

    def _single_moves(
        self, from_mask: chess.Bitboard = chess.BB_ALL, to_mask: chess.Bitboard = chess.BB_ALL
    ) -> list[chess.Move]:
        # In check, python-chess picks its moves from the pseudo-legal ones, which here include pairs.
        return [move for move in super().generate_legal_moves(from_mask, to_mask) if not isinstance(move, Turn)]

    def generate_legal_moves(
        self, from_mask: chess.Bitboard = chess.BB_ALL, to_mask: chess.Bitboard = chess.BB_ALL
    ) -> Iterator[chess.Move]:
        singles = self._single_moves(from_mask, to_mask)
        yield from singles
        for pair in itertools.combinations(singles, 2):
            if self._objection_to_pair(*pair) is None:
                yield Turn.of(pair, ordered=False)

    def parse_uci(self, uci: str) -> chess.Move:
        texts = uci.split(",")
        if len(texts) == 1:
            return super().parse_uci(uci)
        if len(texts) > 2:
            raise MoveError("a turn has at most two moves")
        first, second = (self._read_part(text) for text in texts)
        if objection := self._objection_to_pair(first, second):
            raise MoveError(objection)
        return Turn.of((first, second), ordered=False)

    def _read_part(self, text: str) -> chess.Move:
        try:
            return self._require_legal(read_move(self, text, self.is_legal))
        except MoveError as error:
            raise MoveError(f"{quote(text)} must be legal at the start of the turn, but {error}") from None

    def _objection(self, move: chess.Move) -> str | None:
        parts = parts_of(move)
        for part in parts:
            if objection := super()._objection(part):
                return objection
        return self._objection_to_pair(*parts) if len(parts) > 1 else None

    def _objection_to_pair(self, first: chess.Move, second: chess.Move) -> str | None:
        """Why two moves, each legal alone, can't be one turn."""
        if clash := self._clash(first, second):
            return clash
        if self._may_expose_king(first, second) and self._exposes_king(Turn.of((first, second), ordered=True)):
            return "together the moves leave the king in check"
        return None

    def _may_expose_king(self, first: chess.Move, second: chess.Move) -> bool:
        """Of two moves that are legal alone: only if one is the king's, or if both leave one line through it."""
        king = self.king(self.turn)
        if king is None or king in (first.from_square, second.from_square):
            return True
        return bool(chess.ray(king, first.from_square) >> second.from_square & 1)

    def _clash(self, first: chess.Move, second: chess.Move) -> str | None:
        """Why two moves can't be one turn, whatever becomes of the king."""
        if self._is_first_turn():
            return "White's first turn is one move"
        if shared := self._squares_used(first) & self._squares_used(second):
            return f"both moves use {chess.square_name(chess.lsb(shared))}"
        return None

    def _squares_used(self, move: chess.Move) -> chess.Bitboard:
        origin, target = move.from_square, move.to_square
        used = 1 << origin | 1 << target
        if self.kings >> origin & 1 and self.is_castling(move):
            used |= 1 << (origin + target) // 2 | 1 << (origin + 3 if target > origin else origin - 4)
        return used

    def _apply(self, move: chess.Move) -> None:
        # The parts share no square, so playing one after the other is the same as playing both at once.
        parts = parts_of(move)
        zeroing = any(map(self.is_zeroing, parts))
        for part in parts:
            self._move_piece(part)
        self._end_turn(zeroing=zeroing)
