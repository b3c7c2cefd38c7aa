"""Single chess moves as text: python-chess's SAN under a variant's idea of legality, and reasons for refusals."""

import re
from collections.abc import Callable, Iterator

import chess

from ..errors import AmbiguousMoveError, MoveError
from ..fields import side_name
from .position import copy_pieces

Allowed = Callable[[chess.Move], bool]

_COORDINATES = re.compile(r"([a-h][1-8])[-x]?([a-h][1-8])=?([nbrqNBRQ]?)")
CASTLING_STEPS = {"O-O": 2, "0-0": 2, "O-O-O": -2, "0-0-0": -2}
CASTLING_TERMS = "castling needs the right to castle, an empty path, and no check on the king's way"


class _View(chess.Board):
    """A board whose legal moves are those that a variant allows, for python-chess's SAN code to look at."""

    def __init__(self, board: chess.Board, allowed: Allowed) -> None:
        super().__init__(None)
        copy_pieces(board, self)
        self.turn = board.turn
        self._source, self._allowed = board, allowed

    def generate_legal_moves(
        self, from_mask: chess.Bitboard = chess.BB_ALL, to_mask: chess.Bitboard = chess.BB_ALL
    ) -> Iterator[chess.Move]:
        moves = self._source.generate_pseudo_legal_moves(from_mask, to_mask)
        return (move for move in moves if not self.is_castling(move) and self._allowed(move))


def strip_marks(text: str) -> str:
    """Drop the marks of check and praise, and spell a capture with x."""
    return text.rstrip("+#!?").replace(":", "x")


def write_san(board: chess.Board, move: chess.Move, allowed: Allowed, *, long: bool = False) -> str:
    """SAN, or long algebraic notation, with no mark of check."""
    view = _View(board, allowed)
    view.ep_square = move.to_square  # a legal pawn move to an empty square of another file is en passant
    return view._algebraic_without_suffix(move, long=long)


def read_move(board: chess.Board, text: str, allowed: Allowed) -> chess.Move:
    """The move that coordinates or SAN name. It may be illegal, so that the caller can say why."""
    text = strip_marks(text)
    if found := _COORDINATES.fullmatch(text):
        promotion = chess.PIECE_SYMBOLS.index(found[3].lower()) if found[3] else None
        origin, target = chess.parse_square(found[1]), chess.parse_square(found[2])
        if board.kings >> origin & 1 and board.castling_rights >> target & 1 and board.color_at(target) == board.turn:
            return board._from_chess960(board.chess960, origin, target, promotion)  # castling, as "king takes rook"
        return chess.Move(origin, target, promotion)
    if text in CASTLING_STEPS:
        home = chess.E1 if board.turn else chess.E8
        if board.king(board.turn) != home:
            raise MoveError("castling needs the king on its first square")
        return chess.Move(home, home + CASTLING_STEPS[text])
    found = chess.SAN_REGEX.match(text)
    if not found:
        raise MoveError("it is neither a move such as e2e4 nor SAN such as Nf3")
    return _read_san(board, text, found, allowed)


def _read_san(board: chess.Board, text: str, found: re.Match[str], allowed: Allowed) -> chess.Move:
    piece_type = chess.PIECE_SYMBOLS.index((found[1] or "p").lower())
    target = chess.BB_SQUARES[chess.parse_square(found[4])]
    for test in (allowed, lambda _: True):
        view = _View(board, test)
        try:
            return view.parse_san(text)
        except chess.AmbiguousMoveError:
            if test is allowed:
                rivals = view.generate_legal_moves(view.pieces_mask(piece_type, view.turn), target)
                raise AmbiguousMoveError([write_san(board, move, allowed) for move in rivals]) from None
        except ValueError:
            continue
    if piece_type == chess.PAWN and target & chess.BB_BACKRANKS and not found[5]:
        raise MoveError("a pawn that reaches the last rank must name its promotion")
    where = (found[2] or "") + (found[3] or "")
    raise MoveError(f"no {chess.piece_name(piece_type)}{' on ' + where if where else ''} can move to {found[4]}")


def why_unplayable(board: chess.Board, move: chess.Move) -> str:
    """Why a move is not even pseudo-legal."""
    origin, target = chess.square_name(move.from_square), chess.square_name(move.to_square)
    piece = board.piece_at(move.from_square)
    if piece is None:
        return f"there is no piece on {origin}"
    name = chess.piece_name(piece.piece_type)
    if piece.color != board.turn:
        return f"the {name} on {origin} is {side_name(piece.color)}'s, and {side_name(board.turn)} is to move"
    if piece.piece_type == chess.KING and origin in ("e1", "e8") and abs(move.to_square - move.from_square) == 2:
        return CASTLING_TERMS
    if any(board.generate_pseudo_legal_moves(1 << move.from_square, 1 << move.to_square)):
        return "it can't promote" if move.promotion else "a pawn that reaches the last rank must name its promotion"
    return f"the {name} on {origin} can't move to {target}"
