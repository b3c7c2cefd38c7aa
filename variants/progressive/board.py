"""The rules of the games of series, as python-chess boards."""

import itertools
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import ClassVar

import chess

from ..chessboard.board import Turn, parts_of
from ..chessboard.file_board import OWN_START, FileBoard
from ..chessboard.position import pawn_has_passed, read_passed_square
from ..chessboard.variant_board import ReadOperations
from ..errors import MoveError, PositionError, RulesError, quote
from ..fields import read_counter, split_fields
from ..registry import Variant, load_variant
from .rules import AUSSIE, DEEDS, ITALIAN, LONGEST_SERIES, MARSEILLAIS, SCOTTISH, SeriesRules

_FIELDS = ("board", "side", "castling", "passed", "clock", "series", "made")
_PASSED_RANKS = {chess.WHITE: chess.BB_RANK_3, chess.BLACK: chess.BB_RANK_6}
TOO_LONG = f"a series can be at most {LONGEST_SERIES} moves long"


class ProgressiveBoard(FileBoard):
    """Aussie progressive chess, or the game of series that `variant` names. `fullmove_number` is the series' number.

    The legal moves are single ones, but several moves of one series, joined by commas, also make one move.
    """

    aliases = ["Progressive", "Aussie progressive chess"]  # noqa: RUF012 - declared by python-chess
    uci_variant = "progressive"
    xboard_variant = "progressive"

    _rules: ClassVar[SeriesRules] = AUSSIE
    _extras = ("_made", "_passed")
    _made = 0
    _passed = chess.BB_EMPTY
    """The squares passed by double steps: the opponent's while the mover may take en passant, then the mover's."""

    def __init__(self, fen: str | None = OWN_START, *, chess960: bool = False, variant: Variant | None = None) -> None:
        if variant is not None:
            spec = load_variant(variant)
            if not isinstance(spec.rules, SeriesRules):
                raise RulesError(f"{type(self).__name__} can't play {spec.name}, whose turns are not series")
            self._become(spec, spec.name)
        super().__init__(fen, chess960=chess960)

    def _length(self) -> int:
        return self._rules.length_of(self.fullmove_number)

    def _read_position(self, fen: str) -> None:
        pieces, side, castling, passed, clock, series, made = split_fields(fen, _FIELDS, 2)
        self._read_usual_fields(pieces, side, castling, clock)
        if not series and (pieces, side) != (chess.STARTING_BOARD_FEN, "w"):
            raise PositionError(f"the field 'series' is missing (in EPD, fmvn); the form is: {' '.join(_FIELDS)}")
        self.fullmove_number = read_counter("series", series or "1")
        self._made = read_counter("count of moves made", made)
        if self.fullmove_number == 0:
            raise PositionError("the first series is 1, not 0")
        if self._length() > LONGEST_SERIES:
            raise PositionError(TOO_LONG)
        if self._made >= self._length():
            raise PositionError(f"series {self.fullmove_number} is over after {self._made} moves")
        for square in map(read_passed_square, passed.split(",") if passed not in ("", "-") else ()):
            if any(pawn_has_passed(self, owner, square) for owner in chess.COLORS):
                self._passed |= 1 << square
        self._passed = self._passed_squares()

    def _passed_squares(self) -> chess.Bitboard:
        """`_passed`, without the squares that the board doesn't support, as after an edit."""
        if not self._made:
            return self._passed_by(not self.turn)
        may_run = self._rules.en_passant == "run" and self._rules.capture == "free"
        return self._passed_by(self.turn) or (self._passed_by(not self.turn) if may_run else chess.BB_EMPTY)

    def _passed_by(self, owner: chess.Color) -> chess.Bitboard:
        pawns = self.pawns & self.occupied_co[owner]
        return self._passed & _PASSED_RANKS[owner] & (pawns >> 8 if owner else pawns << 8)

    @property
    def ep_square(self) -> chess.Square | None:
        """There may be several, and then this is the first. `generate_legal_ep` knows them all."""
        targets = self._en_passant_targets()
        return chess.lsb(targets) if targets else None

    @ep_square.setter
    def ep_square(self, square: chess.Square | None) -> None:
        self._passed = chess.BB_EMPTY if square is None else chess.BB_SQUARES[square]

    def _passed_field(self, en_passant: chess.EnPassantSpec) -> str:
        return ",".join(map(chess.square_name, chess.scan_forward(self._passed_squares()))) or "-"

    def _counters(self) -> dict[str, int]:
        return super()._counters() | self._essential_counters()

    def _essential_counters(self) -> dict[str, int]:
        return {"fmvn": self.fullmove_number} | ({"made": self._made} if self._made else {})

    def _counter_fields(self, operations: ReadOperations) -> list[str]:
        if "fmvn" not in operations:
            return []  # which only the start may do without
        return [*super()._counter_fields(operations), str(operations.get("made", 0))]

    def _transposition_key(self) -> Hashable:
        return super()._transposition_key(), self.fullmove_number, self._made, self._passed_squares()

    def ply(self) -> int:
        """The number of earlier series."""
        return self.fullmove_number - 1

    def clear(self) -> None:
        self._made = 0
        super().clear()

    def apply_transform(self, f: Callable[[chess.Bitboard], chess.Bitboard]) -> None:
        passed = f(self._passed)
        super().apply_transform(f)
        self._passed = passed

    def generate_pseudo_legal_ep(
        self, from_mask: chess.Bitboard = chess.BB_ALL, to_mask: chess.Bitboard = chess.BB_ALL
    ) -> Iterator[chess.Move]:
        pawns = self.pawns & self.occupied_co[self.turn] & from_mask
        for target in chess.scan_forward(self._en_passant_targets() & to_mask):
            for origin in chess.scan_forward(pawns & chess.BB_PAWN_ATTACKS[not self.turn][target]):
                yield chess.Move(origin, target)

    def _en_passant_targets(self) -> chess.Bitboard:
        return self._passed and self._passed_squares() & _PASSED_RANKS[not self.turn] & ~self.occupied

    def is_en_passant(self, move: chess.Move) -> bool:
        return bool(self._en_passant_targets() >> move.to_square & self.pawns >> move.from_square & 1)

    def generate_legal_moves(
        self, from_mask: chess.Bitboard = chess.BB_ALL, to_mask: chess.Bitboard = chess.BB_ALL
    ) -> Iterator[chess.Move]:
        moves = super().generate_legal_moves(from_mask, to_mask)
        if not self._en_passant_targets():
            return self._in_time(moves)
        others = self._in_time(itertools.filterfalse(self.is_en_passant, moves))
        return itertools.chain(others, filter(self.is_legal, self.generate_pseudo_legal_ep(from_mask, to_mask)))

    def generate_castling_moves(
        self, from_mask: chess.Bitboard = chess.BB_ALL, to_mask: chess.Bitboard = chess.BB_ALL
    ) -> Iterator[chess.Move]:
        return self._in_time(super().generate_castling_moves(from_mask, to_mask))

    def _steps(self, move: chess.Move) -> Iterator[tuple[chess.Board, chess.Move]]:
        board = self.copy(stack=False)
        for part in parts_of(move):
            yield board, part
            board._apply(part)

    def is_pseudo_legal(self, move: chess.Move) -> bool:
        if not isinstance(move, Turn):
            return super().is_pseudo_legal(move)
        return all(board.turn == self.turn and board.is_pseudo_legal(part) for board, part in self._steps(move))

    def gives_check(self, move: chess.Move) -> bool:
        self.push(move)
        try:
            return self._made == 0 and self.is_check()
        finally:
            self.pop()

    def was_into_check(self) -> bool:
        """In the middle of a series, the last move was the mover's own."""
        return super().was_into_check() or bool(self._made and self.move_stack and self.is_check())

    def is_into_check(self, move: chess.Move) -> bool:
        if isinstance(move, Turn):
            return any(board.is_into_check(part) for board, part in self._steps(move))
        if not self.is_en_passant(move):
            return super().is_into_check(move)
        board = self.copy(stack=False)
        board._move_piece(move)
        return board.is_check()

    def _in_time(self, moves: Iterable[chess.Move]) -> Iterator[chess.Move]:
        if not self._rules.deeds_with("last"):
            return iter(moves)
        return (move for move in moves if not self._early_deed(move))

    def _early_deed(self, move: chess.Move) -> str | None:
        """What the move does that only the last of a full series may, if it isn't the last."""
        rules = self._rules
        if self._made + 1 == self._length():
            return None
        if rules.capture == "last" and self.is_capture(move):
            return "capture"
        if rules.promotion == "last" and move.promotion:
            return "promotion"
        if rules.check == "last" and self._may_check(move) and self.gives_check(move):
            return "check"
        return None

    def _deeds_held_back(self) -> set[str]:
        """What forbids the moves that would be legal as the last of the series."""
        moves = [move for move in self.generate_pseudo_legal_moves() if not self.is_into_check(move)]
        return set(filter(None, map(self._early_deed, moves)))

    def _may_check(self, move: chess.Move) -> bool:
        """Rules out most moves without playing them, which matters when a series has a thousand."""
        king, origin, target = chess.msb(self.kings & self.occupied_co[not self.turn]), move.from_square, move.to_square
        others = self.occupied & ~chess.BB_SQUARES[origin]
        for square in (origin, target):
            if chess.ray(king, square) and not chess.between(king, square) & others:
                return True
        if chess.BB_KNIGHT_ATTACKS[king] >> target & 1:
            return True
        return self.is_castling(move) or self.is_en_passant(move)

    def parse_uci(self, uci: str) -> chess.Move:
        if "," not in uci:
            return super().parse_uci(uci)
        board, moves = self.copy(stack=False), []
        for text in uci.split(","):
            if board.turn != self.turn:
                raise MoveError(f"the series is over before {quote(text)}")
            try:
                moves.append(board.parse_uci(text))
            except MoveError as error:
                raise MoveError(f"{quote(text)} can't be move {board._made + 1} of the series: {error}") from None
            board._apply(moves[-1])
        return Turn.of(tuple(moves), ordered=True)

    def _algebraic_without_suffix(self, move: chess.Move, *, long: bool = False) -> str:
        if not isinstance(move, Turn):
            return super()._algebraic_without_suffix(move, long=long)
        return ",".join(board._algebraic_without_suffix(part, long=long) for board, part in self._steps(move))

    def variation_san(self, variation: Iterable[chess.Move]) -> str:
        """Each series has its own number, as in `1. e4 2. e5,Nc6`."""
        board, series = self.copy(stack=False), dict[int, list[str]]()
        for move in variation:
            if objection := board._objection(move):
                raise MoveError(f"illegal move {move} in {board.fen()}: {objection}")
            series.setdefault(board.fullmove_number, []).append(board.san_and_push(move))
        return " ".join(f"{number}. {','.join(moves)}" for number, moves in series.items())

    def _objection(self, move: chess.Move) -> str | None:
        if isinstance(move, Turn):
            try:
                self.parse_uci(move.uci())
            except MoveError as error:
                return str(error)
            return None
        if self.is_castling(move) and move in super().generate_castling_moves():
            objection = None
        else:
            objection = super()._objection(move)
        if objection is None and (deed := self._early_deed(move)):
            return f"only the last move of a full series may {DEEDS[deed]}"
        return objection

    def _apply(self, move: chess.Move) -> None:
        for part in parts_of(move):
            self._apply_single(part)

    def _apply_single(self, move: chess.Move) -> None:
        rules, mover = self._rules, self.turn
        if self._made == 0:
            self.halfmove_clock += 1
        if rules.en_passant == "run" and self.is_en_passant(move):
            self._passed = self._passed_squares() & ~chess.BB_SQUARES[move.to_square]
        else:
            self._passed &= _PASSED_RANKS[mover] if self._made else chess.BB_EMPTY
        if self.pawns >> move.from_square & 1:
            self.halfmove_clock = 0
            self._passed &= ~(1 << move.from_square + (-8 if mover else 8))
            if (passed := self._passed_square(move)) is not None:
                self._passed |= 1 << passed
        captures = self._move_piece(move) is not None
        if captures:
            self.halfmove_clock = 0
        self._made += 1
        ends = (captures and rules.capture == "ends") or (move.promotion and rules.promotion == "ends")
        if ends or self._made == self._length() or super().was_into_check():
            self._made = 0
            self._passed &= _PASSED_RANKS[mover]
            self.fullmove_number += 1
            self.turn = not mover

    def _clock_has_run_out(self) -> bool:
        return self._made == 0 and self.halfmove_clock >= self._rules.quiet_series

    def is_repetition(self, count: int = 3) -> bool:
        """Only positions between series repeat, and only where series don't grow."""
        if self._rules.growth or self._made:
            return count <= 1
        key, earlier = self._repetition_key(), type(self)(None)
        for state, extras in zip(reversed(self._stack), reversed(self._extra_stack), strict=True):
            if state.fullmove_number < self.fullmove_number - self.halfmove_clock:
                break
            if state.occupied == self.occupied:
                state.restore(earlier)
                earlier._restore_extras(extras)
                count -= earlier._repetition_key() == key
        return count <= 1

    def _repetition_key(self) -> Hashable:
        return super()._transposition_key(), self._rules.place_of(self.fullmove_number), self._made


class ScottishBoard(ProgressiveBoard):
    """A check ends the series, but a capture doesn't."""

    aliases = ["Scottish", "Scottish progressive chess"]  # noqa: RUF012
    uci_variant = "scottish"
    xboard_variant = "scottish"

    _rules = SCOTTISH


class ItalianBoard(ScottishBoard):
    """A check is legal only as the last move of a full series."""

    aliases = ["Italian", "Italian progressive chess"]  # noqa: RUF012
    uci_variant = "italian"
    xboard_variant = "italian"

    _rules = ITALIAN


class MarseillaisBoard(ProgressiveBoard):
    """Every series but White's first has two moves, unless the first of them gives check."""

    aliases = ["Marseillais", "Marseillais chess"]  # noqa: RUF012
    uci_variant = "marseillais"
    xboard_variant = "marseillais"

    _rules = MARSEILLAIS
