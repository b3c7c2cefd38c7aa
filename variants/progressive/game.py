"""A game of series as a `Game`, whose moves are single ones."""

import chess

from ..chessboard.board import ChessBoard
from ..chessboard.file_board import board_class
from ..chessboard.game import BoardGame
from ..errors import MoveError, RulesError
from .board import TOO_LONG, ProgressiveBoard
from .rules import DEEDS, LONGEST_SERIES, SeriesRules


class SeriesGame(BoardGame[ProgressiveBoard]):
    def __init__(self, position: str | None, rules: SeriesRules) -> None:
        kind = board_class(ProgressiveBoard, rules, "series", chess.STARTING_FEN)
        super().__init__(kind() if position is None else kind(position))

    def parse_move(self, text: str) -> chess.Move:
        if self._board._length() > LONGEST_SERIES:
            raise MoveError(TOO_LONG)
        return ChessBoard.parse_uci(self._board, text)  # a game's moves are single ones

    def series(self) -> tuple[int, int]:
        return self._board._made, self._board._length()

    def clock_limit(self) -> int:
        return self._board._rules.quiet_series

    def bare_position(self) -> str:
        board, rules = self._board, self._board._rules
        pieces, side, castling, passed, _, _, *made = self.position().split()
        if not made:  # a passed square matters only if a pawn can take there
            captures = board.generate_pseudo_legal_ep() if board.has_legal_en_passant() else ()
            passed = ",".join(sorted({chess.square_name(move.to_square) for move in captures})) or "-"
        number = self.number if rules.growth else rules.place_of(self.number) + 1
        return " ".join([pieces, side, castling, passed, "0", str(number), *made])

    def check_limits(self) -> None:
        if self._board._length() > LONGEST_SERIES:
            raise RulesError(TOO_LONG)

    def explain_ending(self) -> str:
        if any(self.legal_moves()) or not (deeds := self._board._deeds_held_back()):
            return ""
        ending, moves = ("Checkmate", "escape") if self.is_check() else ("Stalemate", "move")
        verbs = " or ".join(verb for deed, verb in DEEDS.items() if deed in deeds)
        return f"{ending}: every {moves} would {verbs}, which only the last move of a full series may do"
