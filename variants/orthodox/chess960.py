"""Chess960: the king and its rooks may start anywhere on their rank, and castling is the king's move onto its rook."""

from random import Random

import chess

from ..chessboard.board import ChessBoard, put, take
from ..chessboard.game import BoardGame
from ..chessboard.notation import CASTLING_STEPS, CASTLING_TERMS, read_move, strip_marks
from ..chessboard.position import copy_pieces
from ..errors import MoveError
from .rules import ChessRules

_STARTS = 960


def random_start(rules: ChessRules, rng: Random) -> str | None:
    return chess.Board.from_chess960_pos(rng.randrange(_STARTS)).shredder_fen() if rules.chess960 else None


def read_rights(text: str, pieces: chess.BaseBoard) -> chess.Bitboard:
    """The rooks that may castle. A letter is a rook's file, or K or Q for the outermost rook on that side."""
    board, rights = chess.Board(None, chess960=True), chess.BB_EMPTY
    copy_pieces(pieces, board)
    for letter in text:
        board.set_castling_fen(letter)
        rights |= board.clean_castling_rights()
    board.castling_rights = rights
    return board.clean_castling_rights()


def _arrivals(castling: chess.Move) -> tuple[chess.Square, chess.Square]:
    """Where the king and the rook end."""
    rank = chess.square_rank(castling.from_square)
    files = (chess.FILE_G, chess.FILE_F) if castling.to_square > castling.from_square else (chess.FILE_C, chess.FILE_D)
    return chess.square(files[0], rank), chess.square(files[1], rank)


class Chess960Board(ChessBoard):
    def __init__(self, fen: str | None = chess.STARTING_FEN, *, chess960: bool = True) -> None:
        super().__init__(None)
        self.chess960 = True
        if fen is not None:
            self.set_fen(fen)

    def _read_usual_fields(self, pieces: str, side: str, castling: str, clock: str) -> None:
        super()._read_usual_fields(pieces, side, castling, clock)
        self.castling_rights = read_rights(castling, self)

    def _castlings(self) -> list[chess.Move]:
        """One for each right of the mover's, whether or not it is legal now."""
        king = chess.lsb(self.pieces_mask(chess.KING, self.turn))
        return [chess.Move(king, rook) for rook in chess.SquareSet(self.castling_rights & self.occupied_co[self.turn])]

    def parse_uci(self, uci: str) -> chess.Move:
        """Castling may also be the king's move to where it ends, if that can be no ordinary move."""
        if step := CASTLING_STEPS.get(strip_marks(uci)):
            for castling in self._castlings():
                if (castling.to_square > castling.from_square) == (step > 0):
                    return self._require_legal(castling)
            raise MoveError(CASTLING_TERMS)
        move = read_move(self, uci, self.is_legal)
        if move not in self._castlings() and chess.square_distance(move.from_square, move.to_square) > 1:
            by_arrival = {chess.Move(each.from_square, _arrivals(each)[0]): each for each in self._castlings()}
            move = by_arrival.get(move, move)
        return self._require_legal(move)

    def _objection(self, move: chess.Move) -> str | None:
        objection = super()._objection(move)
        return CASTLING_TERMS if objection and move in self._castlings() else objection

    def _move_piece(self, move: chess.Move) -> chess.Piece | None:
        if self.color_at(move.to_square) != self.turn:
            return super()._move_piece(move)
        self.castling_rights &= ~self.occupied_co[self.turn]
        pieces = take(self, move.from_square), take(self, move.to_square)
        for square, piece in zip(_arrivals(move), pieces, strict=True):
            put(self, square, piece)
        return None


class Chess960Game(BoardGame[Chess960Board]):
    def __init__(self, position: str) -> None:
        super().__init__(Chess960Board(position))

    def position(self) -> str:
        """The rights are the rooks' files, which also tells the kernel how to write castling."""
        return self._board.shredder_fen()

    def can_win_on_time(self, side: chess.Color) -> bool:
        return not self._board.has_insufficient_material(side)
