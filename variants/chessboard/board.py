"""The python-chess board that the 8x8 games extend: checked positions, reasons for refusals and automatic draws."""

from dataclasses import dataclass, field
from typing import Any, ClassVar, Self

import chess

from ..errors import MoveError, PositionError
from ..fields import read_counter, read_number, read_side, side_name, split_fields
from .notation import read_move, why_unplayable, write_san
from .position import FEN_FIELDS, check_kings, copy_pieces, read_board, read_castling, read_en_passant

# `chess.Board` overrides these two to forget its moves.
take = chess.BaseBoard.remove_piece_at
put = chess.BaseBoard.set_piece_at

INTO_CHECK = "it leaves the king in check"
NO_CHESS960 = "Chess960 is not supported"


@dataclass(unsafe_hash=True, repr=False)
class Turn(chess.Move):
    """Several chess moves as one. Its own squares are those of its first part in `uci`."""

    parts: tuple[chess.Move, ...] = field(default=(), compare=False)
    text: str = ""

    @classmethod
    def of(cls, parts: tuple[chess.Move, ...], *, ordered: bool) -> chess.Move:
        """Unless `ordered`, the parts keep their order for SAN alone."""
        if len(parts) == 1:
            return parts[0]
        texts = [part.uci() for part in parts]
        listed = texts if ordered else sorted(texts)
        first = parts[texts.index(listed[0])]
        return cls(first.from_square, first.to_square, first.promotion, None, parts, ",".join(listed))

    def uci(self) -> str:
        return self.text


def parts_of(move: chess.Move) -> tuple[chess.Move, ...]:
    return move.parts if isinstance(move, Turn) else (move,)


class ChessBoard(chess.Board):
    """The usual rules. A variant overrides `_read_position`, `_objection` and `_apply`, and lists its `_extras`."""

    _extras: ClassVar[tuple[str, ...]] = ()
    """The attributes, all with immutable values, that a position has beyond those of `chess.Board`."""

    def __init__(self, fen: str | None = chess.STARTING_FEN, *, chess960: bool = False) -> None:
        if chess960:
            raise PositionError(NO_CHESS960)
        self._extra_stack: list[tuple[Any, ...]] = []
        super().__init__(fen)

    # Positions

    def reset(self) -> None:
        self.set_fen(self.starting_fen)

    def set_fen(self, fen: str) -> None:
        """Raises `PositionError`, and changes nothing, if the position is malformed or can't be played from."""
        board = type(self)(None)
        board._read_position(fen)
        if board.was_into_check():
            raise PositionError(f"{side_name(not board.turn)} is in check but is not to move")
        chess._BoardState(board).restore(self)
        self._restore_extras(board._save_extras())
        self.clear_stack()

    def _read_position(self, fen: str) -> None:
        pieces, side, castling, passed, clock, number = split_fields(fen, FEN_FIELDS, 2)
        self._read_usual_fields(pieces, side, castling, clock)
        self.ep_square = read_en_passant(passed, self, self.turn)
        self.fullmove_number = read_number(number)

    def _read_usual_fields(self, pieces: str, side: str, castling: str, clock: str) -> None:
        copy_pieces(read_board(pieces), self)
        check_kings(self)
        self.turn = read_side(side)
        self.castling_rights = read_castling(castling, self)
        self.halfmove_clock = read_counter("clock", clock)

    # Moves as text

    def parse_uci(self, uci: str) -> chess.Move:
        """Read a legal move, as a move string or in record notation."""
        return self._require_legal(read_move(self, uci, self.is_legal))

    def parse_san(self, san: str) -> chess.Move:
        return self.parse_uci(san)

    def _algebraic_without_suffix(self, move: chess.Move, *, long: bool = False) -> str:
        return ",".join(write_san(self, part, self.is_legal, long=long) for part in parts_of(move))

    # Legality

    def _objection(self, move: chess.Move) -> str | None:
        """Why the move is illegal, or None if it is legal."""
        if not self.is_pseudo_legal(move):
            return why_unplayable(self, move)
        return INTO_CHECK if self.is_into_check(move) else None

    def _require_legal(self, move: chess.Move) -> chess.Move:
        if objection := self._objection(move):
            raise MoveError(objection)
        return move

    def is_legal(self, move: chess.Move) -> bool:
        return self._objection(self._usual_castling(move)) is None

    def _usual_castling(self, move: chess.Move) -> chess.Move:
        """python-chess also takes castling as the king's move onto its rook."""
        if self.kings >> move.from_square & 1 and type(move) is chess.Move:
            return self._from_chess960(self.chess960, move.from_square, move.to_square, move.promotion, move.drop)
        return move

    def _exposes_king(self, move: chess.Move) -> bool:
        self.push(move)
        try:
            return self.was_into_check()
        finally:
            self.pop()

    # Playing moves

    def push(self, move: chess.Move) -> None:
        if not move:
            raise MoveError("a player can't pass")
        move, state = self._usual_castling(move), chess._BoardState(self)
        self.castling_rights = self.clean_castling_rights()  # which does work only before the first move
        self._stack.append(state)
        self._extra_stack.append(self._save_extras())
        self.move_stack.append(move)
        self._apply(move)

    def pop(self) -> chess.Move:
        move = super().pop()
        self._restore_extras(self._extra_stack.pop())
        return move

    def _apply(self, move: chess.Move) -> None:
        self.ep_square = self._passed_square(move)
        zeroing = self.is_zeroing(move)
        self._move_piece(move)
        self._end_turn(zeroing=zeroing)

    def _passed_square(self, move: chess.Move) -> chess.Square | None:
        double_step = self.pawns >> move.from_square & 1 and abs(move.to_square - move.from_square) == 16
        return (move.from_square + move.to_square) // 2 if double_step else None

    def _move_piece(self, move: chess.Move) -> chess.Piece | None:
        """Move the pieces of one chess move, and return what it captures."""
        origin, target = move.from_square, move.to_square
        piece = take(self, origin)
        if piece is None:
            return None
        victim = take(self, target)
        self.castling_rights &= ~(1 << origin | 1 << target)
        if piece.piece_type == chess.KING:
            self.castling_rights &= ~(chess.BB_RANK_1 if piece.color else chess.BB_RANK_8)
            if abs(target - origin) == 2:
                put(self, (origin + target) // 2, take(self, origin + 3 if target > origin else origin - 4))
        elif piece.piece_type == chess.PAWN and victim is None and (target - origin) % 8:
            victim = take(self, chess.square(chess.square_file(target), chess.square_rank(origin)))
        put(self, target, chess.Piece(move.promotion, piece.color) if move.promotion else piece)
        return victim

    def _end_turn(self, *, zeroing: bool) -> None:
        self.halfmove_clock = 0 if zeroing else self.halfmove_clock + 1
        self.fullmove_number += self.turn == chess.BLACK
        self.turn = not self.turn

    # Endings

    def outcome(self, *, claim_draw: bool = False) -> chess.Outcome | None:
        """Every draw is automatic, so `claim_draw` changes nothing."""
        if not any(self.generate_legal_moves()):
            if self.is_check():
                return chess.Outcome(chess.Termination.CHECKMATE, not self.turn)
            return chess.Outcome(chess.Termination.STALEMATE, None)
        if self.is_insufficient_material():
            return chess.Outcome(chess.Termination.INSUFFICIENT_MATERIAL, None)
        if self._clock_has_run_out():
            return chess.Outcome(chess.Termination.FIFTY_MOVES, None)
        if self.is_repetition(3):
            return chess.Outcome(chess.Termination.THREEFOLD_REPETITION, None)
        return None

    def _clock_has_run_out(self) -> bool:
        return self.halfmove_clock >= 100

    def is_repetition(self, count: int = 3) -> bool:
        """Whether this position has occurred `count` times."""
        reversible = min(self.halfmove_clock, len(self.move_stack))
        key = self._transposition_key()
        earlier = type(self)(None)
        for back in range(2, reversible + 1, 2):
            if self._stack[-back].occupied == self.occupied:
                self._stack[-back].restore(earlier)
                earlier._restore_extras(self._extra_stack[-back])
                count -= earlier._transposition_key() == key
        return count <= 1

    # Keeping the extras in step with python-chess's own state

    def _save_extras(self) -> tuple[Any, ...]:
        return tuple([getattr(self, name) for name in self._extras])

    def _restore_extras(self, values: tuple[Any, ...]) -> None:
        for name, value in zip(self._extras, values, strict=True):
            setattr(self, name, value)

    def clear_stack(self) -> None:
        super().clear_stack()
        self._extra_stack.clear()

    def root(self) -> Self:
        board = super().root()
        if self._extra_stack:
            board._restore_extras(self._extra_stack[0])
        return board

    def copy(self, *, stack: bool | int = True) -> Self:
        board = super().copy(stack=stack)
        board._restore_extras(self._save_extras())
        board._extra_stack = self._extra_stack[len(self._extra_stack) - len(board.move_stack) :]
        return board
