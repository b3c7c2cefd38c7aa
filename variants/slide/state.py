"""A slide chess position, and the moves that its rules allow."""

import itertools
from collections.abc import Hashable, Iterator
from typing import NamedTuple

import chess

from ..chessboard.position import pieces_key
from ..fields import side_name

Place = tuple[int, int]
"""A file and a rank, both from 0. The field is b2 to h7; the places around it are the ring."""

FILES, RANKS = "abcdefghi", "12345678"
NAMES = {(x, y): file + rank for y, rank in enumerate(RANKS) for x, file in enumerate(FILES)}
PLACES = {name: place for place, name in NAMES.items()}
FIELD = {(x, y): chess.square(x, y) for x, y in NAMES if 1 <= x <= 7 and 1 <= y <= 6}
"""Each place of the field, with the square that has the same name on a python-chess board."""
RING = [place for place in NAMES if place not in FIELD]

_FIELD_PLACES = {square: place for place, square in FIELD.items()}
_FIELD_MASK = int(chess.SquareSet(FIELD.values()))
_PROMOTIONS = (chess.QUEEN, chess.ROOK, chess.BISHOP, chess.KNIGHT)


class SlideMove(NamedTuple):
    kind: str
    """`piece`, `cage` or `insertion`."""
    origin: Place
    target: Place
    promotions: tuple[chess.PieceType, ...] = ()


class Cage(NamedTuple):
    place: Place
    piece: chess.Piece | None
    moved: bool
    """Whether its owner's last turn moved it."""


def promotes(piece: chess.Piece | None, place: Place) -> bool:
    """Whether this is a pawn on a field square of its last rank."""
    if piece is None or piece.piece_type != chess.PAWN:
        return False
    return place in FIELD and place[1] == (1 if piece.color else 6)


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)


def _between(origin: Place, target: Place) -> list[Place]:
    dx, dy = target[0] - origin[0], target[1] - origin[1]
    return [(origin[0] + _sign(dx) * step, origin[1] + _sign(dy) * step) for step in range(1, max(abs(dx), abs(dy)))]


def _places(squares: chess.Bitboard) -> list[Place]:
    """Those that are on the field."""
    return [_FIELD_PLACES[square] for square in chess.scan_forward(squares & _FIELD_MASK)]


def opposite(place: Place) -> Place | None:
    """Where an insertion from this place of the ring ends. A corner has none."""
    x, y = place
    if x in (0, 8):
        return None if y in (0, 7) else (8 - x, y)
    return x, 7 - y


class SlideState(NamedTuple):
    field: chess.BaseBoard
    """Positions share this board, so a move changes a copy."""
    turn: chess.Color
    cages: tuple[Cage, Cage]
    """Black's, then White's, so that a colour indexes it."""
    clock: int
    number: int
    reversible: int = 0
    """The moves since the last capture or promotion. An insertion can undo a pawn's move, which resets the clock."""

    def key(self) -> Hashable:
        return pieces_key(self.field), self.turn, self.cages

    def is_square(self, place: Place) -> bool:
        return place in FIELD or place in (self.cages[0].place, self.cages[1].place)

    def piece_at(self, place: Place) -> chess.Piece | None:
        if place in FIELD:
            return self.field.piece_at(FIELD[place])
        for cage in self.cages:
            if cage.place == place:
                return cage.piece
        return None

    def squares(self) -> list[Place]:
        return [*FIELD, *(cage.place for cage in self.cages)]

    def pieces(self, color: chess.Color) -> list[Place]:
        caged = [cage.place for cage in self.cages if cage.piece and cage.piece.color == color]
        return _places(self.field.occupied_co[color]) + caged

    def is_won(self) -> bool:
        return self.field.king(self.turn) is None

    def is_check(self) -> bool:
        king = self.field.king(self.turn)
        if king is None:
            return False
        place = chess.square_file(king), chess.square_rank(king)
        return any(self.reaches(origin, place) for origin in self.pieces(not self.turn))

    def reaches(self, origin: Place, target: Place) -> bool:
        """Whether the piece on one square can move or capture to another."""
        piece, victim = self.piece_at(origin), self.piece_at(target)
        if piece is None or (victim and victim.color == piece.color):
            return False
        dx, dy = abs(target[0] - origin[0]), target[1] - origin[1]
        if piece.piece_type == chess.PAWN:
            return dy == (-1 if piece.color else 1) and dx == (1 if victim else 0)
        if origin in FIELD and target in FIELD:
            return bool(self.field.attacks_mask(FIELD[origin]) >> FIELD[target] & 1)
        if piece.piece_type == chess.KNIGHT:
            return dx * abs(dy) == 2
        straight = piece.piece_type in (chess.ROOK, chess.QUEEN) and dx * dy == 0
        diagonal = piece.piece_type in (chess.BISHOP, chess.QUEEN) and dx == abs(dy)
        path = _between(origin, target)
        return (straight or diagonal) and all(self.is_square(place) and not self.piece_at(place) for place in path)

    def _targets(self, origin: Place) -> list[Place]:
        """Where the mover's piece may go. On the field, bitboards say it much sooner than `reaches`."""
        cages = [cage.place for cage in self.cages]
        if origin not in FIELD:
            return [target for target in (*FIELD, *cages) if self.reaches(origin, target)]
        field, square = self.field, FIELD[origin]
        if field.pawns >> square & 1:  # White's go down the ranks, as Black's do in python-chess
            ahead = chess.BB_SQUARES[square - 8 if self.turn else square + 8] & ~field.occupied
            reached = ahead | chess.BB_PAWN_ATTACKS[not self.turn][square] & field.occupied_co[not self.turn]
        else:
            reached = field.attacks_mask(square) & ~field.occupied_co[self.turn]
        if field.kings >> square & 1:
            return _places(reached)
        return _places(reached) + [cage for cage in cages if self.reaches(origin, cage)]

    def legal_moves(self) -> Iterator[SlideMove]:
        if self.is_won():
            return
        for origin in self.pieces(self.turn):
            piece = self.piece_at(origin)
            for target in self._targets(origin):
                if promotes(piece, target):
                    yield from (SlideMove("piece", origin, target, (promotion,)) for promotion in _PROMOTIONS)
                else:
                    yield SlideMove("piece", origin, target)
        cage = self.cages[self.turn]
        if cage.moved:
            return
        yield from (SlideMove("cage", cage.place, place) for place in RING if not self.is_square(place))
        if (end := opposite(cage.place)) and self.objection(move := SlideMove("insertion", cage.place, end)) is None:
            for promotions in itertools.product(_PROMOTIONS, repeat=self.pawns_promoted(move)):
                yield move._replace(promotions=promotions)

    def objection(self, move: SlideMove) -> str | None:
        """Why a move is illegal, its promotions aside, or None if it is legal."""
        if self.is_won():
            return "the game is over"
        if move.kind == "piece":
            return self._objection_to_piece_move(move)
        cage, player = self.cages[self.turn], side_name(self.turn)
        if move.origin != cage.place:
            return f"{player}'s cage is on {NAMES[cage.place]}"
        if cage.moved:
            return f"{player}'s last turn moved the cage, so this one must move a piece"
        if move.kind == "insertion" and move.target != (end := opposite(cage.place)):
            return f"this insertion ends on {NAMES[end]}" if end else "a cage in a corner can't be inserted"
        if self.is_square(move.target):
            return f"there is a cage on {NAMES[move.target]}"
        if move.kind == "insertion":
            last = self.piece_at(_between(move.origin, move.target)[-1])
            if last and last.piece_type == chess.KING:
                return "it would push a king off the field"
        return None

    def _objection_to_piece_move(self, move: SlideMove) -> str | None:
        piece = self.piece_at(move.origin)
        if piece is None or piece.color != self.turn:
            return f"{side_name(self.turn)} has no piece on {NAMES[move.origin]}"
        if piece.piece_type == chess.KING and move.target not in FIELD:
            return "a king may never be in a cage"
        if not self.is_square(move.target) or not self.reaches(move.origin, move.target):
            return (
                f"the {chess.piece_name(piece.piece_type)} on {NAMES[move.origin]} can't move to {NAMES[move.target]}"
            )
        return None

    def _arrivals(self, move: SlideMove) -> list[tuple[Place, chess.Piece | None]]:
        """What comes to stand on each square that the move changes, before promotions."""
        if move.kind == "piece":
            return [(move.origin, None), (move.target, self.piece_at(move.origin))]
        line = [move.origin, *(_between(move.origin, move.target) if move.kind == "insertion" else ()), move.target]
        return [(after, self.piece_at(before)) for before, after in itertools.pairwise(line)]

    def pawns_promoted(self, move: SlideMove) -> int:
        return len(self.promoting(move))

    def promoting(self, move: SlideMove) -> list[tuple[Place, chess.Color]]:
        """Where each pawn that the move promotes arrives, and whose it is."""
        return [(place, piece.color) for place, piece in self._arrivals(move) if piece and promotes(piece, place)]

    def after(self, move: SlideMove) -> "SlideState":
        field, cages, promotions = self.field.copy(), list(self.cages), iter(move.promotions)
        is_irreversible, moves_pawn = bool(move.promotions), False
        if move.kind == "piece":
            cages[self.turn] = cages[self.turn]._replace(moved=False)
            is_irreversible |= self.piece_at(move.target) is not None
            moves_pawn = self.piece_at(move.origin) == chess.Piece(chess.PAWN, self.turn)
        else:
            cages[self.turn] = Cage(move.target, None, True)
        for place, arrival in self._arrivals(move):
            piece = chess.Piece(next(promotions), arrival.color) if arrival and promotes(arrival, place) else arrival
            if place in FIELD:
                field.set_piece_at(FIELD[place], piece)
            else:
                cages = [cage._replace(piece=piece) if cage.place == place else cage for cage in cages]
        clock = 0 if is_irreversible or moves_pawn else self.clock + 1
        number, reversible = self.number + (self.turn == chess.BLACK), 0 if is_irreversible else self.reversible + 1
        return SlideState(field, not self.turn, (cages[0], cages[1]), clock, number, reversible)
