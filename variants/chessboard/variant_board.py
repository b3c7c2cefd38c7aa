"""The base of the exported boards. It puts right the members of `chess.Board` that the rules themselves don't use."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import ClassVar, NoReturn

import chess

from ..errors import PositionError, RulesError
from ..fields import side_letter
from .board import NO_CHESS960, ChessBoard, parts_of

Operations = Mapping[str, str | int | float | chess.Move | Iterable[chess.Move] | None]
ReadOperations = dict[str, str | int | float | chess.Move | list[chess.Move] | None]

_NO_OPERATIONS: Operations = {}


class _AnyMoveBoard(chess.Board):
    """Lets EPD's counters be read before its moves, whose meaning may depend on them."""

    def parse_xboard(self, xboard: str) -> chess.Move:
        return chess.Move.null()


class VariantBoard(ChessBoard):
    packed_variants: ClassVar[list[int]] = []  # so `pack` and `unpack` refuse
    tbw_suffix = tbz_suffix = None
    tbw_magic = tbz_magic = None

    # Positions as text

    def _first_fields(self, shredder: bool, en_passant: chess.EnPassantSpec, promoted: bool | None) -> list[str]:
        """The four that FEN and EPD share."""
        castling = self.castling_shredder_fen() if shredder else self.castling_xfen()
        return [self._pieces_field(promoted), side_letter(self.turn), castling, self._passed_field(en_passant)]

    def _pieces_field(self, promoted: bool | None) -> str:
        return self.board_fen(promoted=promoted)

    def _passed_field(self, en_passant: chess.EnPassantSpec) -> str:
        return "-"

    def _counters(self) -> dict[str, int]:
        """The other fields of the position string, by their opcodes in EPD."""
        return {"hmvc": self.halfmove_clock, "fmvn": self.fullmove_number}

    def _essential_counters(self) -> dict[str, int]:
        """Those without which this position would be another."""
        return {}

    def _counter_fields(self, operations: ReadOperations) -> list[str]:
        return [str(operations.get("hmvc", 0)), str(operations.get("fmvn", 1))]

    def board_fen(self, *, promoted: bool | None = None) -> str:
        if promoted:
            raise RulesError(f"{type(self).__name__} doesn't keep track of promoted pieces")
        return super().board_fen()

    def fen(
        self, *, shredder: bool = False, en_passant: chess.EnPassantSpec = "legal", promoted: bool | None = None
    ) -> str:
        return " ".join([*self._first_fields(shredder, en_passant, promoted), *map(str, self._counters().values())])

    def shredder_fen(self, *, en_passant: chess.EnPassantSpec = "legal", promoted: bool | None = None) -> str:
        return self.fen(shredder=True, en_passant=en_passant, promoted=promoted)

    def epd(
        self,
        operations: Operations = _NO_OPERATIONS,
        *,
        shredder: bool = False,
        en_passant: chess.EnPassantSpec = "legal",
        promoted: bool | None = None,
    ) -> str:
        written = self._epd_operations({**self._essential_counters(), **operations})
        return " ".join([*self._first_fields(shredder, en_passant, promoted), written]).rstrip()

    def set_epd(self, epd: str) -> ReadOperations:
        """Changes nothing if it raises."""
        fields = epd.strip().rstrip(";").split(None, 4)
        if len(fields) < 5:
            self.set_fen(" ".join(fields))
            return {}
        text = self._readable_operations(fields.pop())
        counters = _AnyMoveBoard(None)._parse_epd_ops(text, _AnyMoveBoard)
        board = self.copy(stack=False)
        board.set_fen(" ".join(fields + self._counter_fields(counters)))
        operations = self._parse_epd_ops(text, lambda: board)
        self.set_fen(board.fen(en_passant="fen"))
        return operations

    def _readable_operations(self, text: str) -> str:
        """The same operations, in a form that python-chess reads rightly."""
        return text

    def set_chess960_pos(self, scharnagl: int) -> NoReturn:
        raise PositionError(NO_CHESS960)

    def status(self) -> chess.Status:
        """python-chess judges these two by what one chess move can have done."""
        return super().status() & ~(chess.STATUS_IMPOSSIBLE_CHECK | chess.STATUS_INVALID_EP_SQUARE)

    # Questions about a move

    def _steps(self, move: chess.Move) -> Iterator[tuple[chess.Board, chess.Move]]:
        """Each plain chess move in a move, with the board to ask about it."""
        return ((self, part) for part in parts_of(move))

    def _any_step(self, question: Callable[[chess.Board, chess.Move], bool], move: chess.Move) -> bool:
        if type(move) is chess.Move:
            return question(self, move)
        return any(question(board, part) for board, part in self._steps(move))

    def is_capture(self, move: chess.Move) -> bool:
        return self._any_step(chess.Board.is_capture, move)

    def is_en_passant(self, move: chess.Move) -> bool:
        return self._any_step(chess.Board.is_en_passant, move)

    def is_zeroing(self, move: chess.Move) -> bool:
        return self._any_step(chess.Board.is_zeroing, move)

    def is_castling(self, move: chess.Move) -> bool:
        return self._any_step(chess.Board.is_castling, move)

    def is_kingside_castling(self, move: chess.Move) -> bool:
        return self._any_step(chess.Board.is_kingside_castling, move)

    def is_queenside_castling(self, move: chess.Move) -> bool:
        return self._any_step(chess.Board.is_queenside_castling, move)

    def is_irreversible(self, move: chess.Move) -> bool:
        return self._any_step(chess.Board._reduces_castling_rights, move) or (
            self.is_zeroing(move) or self.has_legal_en_passant()
        )

    def uci(self, move: chess.Move, *, chess960: bool | None = None) -> str:
        if chess960 and self.is_castling(move):
            raise RulesError(NO_CHESS960)
        return self._usual_castling(move).uci()

    def xboard(self, move: chess.Move, *, chess960: bool | None = None) -> str:
        return self.uci(move, chess960=chess960) if move else move.xboard()

    # Some of the moves

    def generate_legal_captures(
        self, from_mask: chess.Bitboard = chess.BB_ALL, to_mask: chess.Bitboard = chess.BB_ALL
    ) -> Iterator[chess.Move]:
        return filter(self.is_capture, self.generate_legal_moves(from_mask, to_mask))

    def generate_pseudo_legal_captures(
        self, from_mask: chess.Bitboard = chess.BB_ALL, to_mask: chess.Bitboard = chess.BB_ALL
    ) -> Iterator[chess.Move]:
        return filter(self.is_capture, self.generate_pseudo_legal_moves(from_mask, to_mask))

    def generate_legal_ep(
        self, from_mask: chess.Bitboard = chess.BB_ALL, to_mask: chess.Bitboard = chess.BB_ALL
    ) -> Iterator[chess.Move]:
        return filter(self.is_legal, self.generate_pseudo_legal_ep(from_mask, to_mask))

    def has_legal_en_passant(self) -> bool:
        return any(self.generate_legal_ep())

    def has_pseudo_legal_en_passant(self) -> bool:
        return any(self.generate_pseudo_legal_ep())

    # Draws are automatic, so none can be claimed before the move that brings it about

    def is_fifty_moves(self) -> bool:
        return self._clock_has_run_out() and any(self.generate_legal_moves())

    def can_claim_fifty_moves(self) -> bool:
        return self.is_fifty_moves()

    def can_claim_threefold_repetition(self) -> bool:
        return self.is_repetition(3)
