"""Slide chess as text: position strings, move strings and SAN. python-chess's SAN has no file i."""

import re

import chess

from ..chessboard.notation import strip_marks
from ..chessboard.position import PIECE_SYMBOLS, check_kings
from ..errors import AmbiguousMoveError, MoveError, PositionError, quote
from ..fields import read_counter, read_number, read_rows, read_side, side_letter, split_fields, write_rows
from .state import FIELD, NAMES, PLACES, RING, Cage, Place, SlideMove, SlideState, promotes

_FIELDS = ("field", "side", "white-cage", "black-cage", "clock", "number")
_CAGE = re.compile(rf"([a-i][1-8])([{PIECE_SYMBOLS}]?)(\*?)")
_COORDINATES = re.compile(r"([a-i][1-8])([-x>]?)([a-i][1-8])=?([qrbnQRBN]{0,2})")
_SAN = re.compile(r"([NBRQK]?)([a-i]?)([1-8]?)[-x]?([a-i][1-8])=?([qrbnQRBN]?)")


def read_position(position: str) -> SlideState:
    rows, side, white, black, clock, number = split_fields(position, _FIELDS, 4)
    field = chess.BaseBoard.empty()
    for place, symbol in zip(FIELD, "".join(read_rows(rows, 7, 6, PIECE_SYMBOLS)), strict=True):
        piece = None if symbol == "." else chess.Piece.from_symbol(symbol)
        if promotes(piece, place):
            raise PositionError(f"the pawn on {NAMES[place]} would have promoted")
        field.set_piece_at(FIELD[place], piece)
    cages = _read_cage(black), _read_cage(white)
    if cages[0].place == cages[1].place:
        raise PositionError(f"both cages are on {NAMES[cages[0].place]}")
    check_kings(field)
    return SlideState(field, read_side(side), cages, read_counter("clock", clock), read_number(number))


def _read_cage(text: str) -> Cage:
    found = _CAGE.fullmatch(text)
    if not found or PLACES[found[1]] not in RING:
        raise PositionError(
            f"a cage is a place of the ring, then any content, then any *, not {quote(text)}", culprit=text
        )
    if found[2] in ("K", "k"):
        raise PositionError("a king can't be in a cage")
    return Cage(PLACES[found[1]], chess.Piece.from_symbol(found[2]) if found[2] else None, bool(found[3]))


def write_position(state: SlideState) -> str:
    rows = ("".join(str(state.piece_at((x, y)) or ".") for x in range(1, 8)) for y in range(1, 7))
    cages = (f"{NAMES[cage.place]}{cage.piece or ''}{'*' * cage.moved}" for cage in reversed(state.cages))
    return f"{write_rows(rows)} {side_letter(state.turn)} {' '.join(cages)} {state.clock} {state.number}"


def read_move(state: SlideState, text: str) -> SlideMove:
    """Read a legal move."""
    text = strip_marks(text)
    if found := _COORDINATES.fullmatch(text):
        origin, target, letters = PLACES[found[1]], PLACES[found[3]], found[4]
        moves_cage = origin not in FIELD and not state.is_square(target)
        move = SlideMove("insertion" if found[2] == ">" else "cage" if moves_cage else "piece", origin, target)
    elif found := _SAN.fullmatch(text):
        move, letters = _read_san(state, found), found[5]
    else:
        raise MoveError("it is not a move such as c7a8, e1a8, d1>d8 or Na8")
    if objection := state.objection(move):
        raise MoveError(objection)
    needed = state.pawns_promoted(move)
    if len(letters) != needed:
        raise MoveError(("it promotes no pawn", "it must name one promotion", "it must name two promotions")[needed])
    return move._replace(promotions=tuple(chess.PIECE_SYMBOLS.index(letter) for letter in letters.lower()))


def _read_san(state: SlideState, found: re.Match[str]) -> SlideMove:
    piece = chess.Piece(chess.PIECE_SYMBOLS.index((found[1] or "p").lower()), state.turn)
    target = PLACES[found[4]]
    file = found[2] or ("" if found[1] else found[4][0])
    moves = [
        SlideMove("piece", origin, target)
        for origin in _origins(state, piece, target)
        if file in NAMES[origin] and found[3] in NAMES[origin]
    ]
    if len(moves) > 1:
        raise AmbiguousMoveError([_write_san(state, move) for move in moves])
    if not moves:
        where = f" on {found[2]}{found[3]}" if found[2] or found[3] else ""
        raise MoveError(f"no {chess.piece_name(piece.piece_type)}{where} can move to {found[4]}")
    return moves[0]


def _origins(state: SlideState, piece: chess.Piece, target: Place) -> list[Place]:
    """The places from which such a piece can move to the target."""
    if not state.is_square(target):
        return []
    own = state.pieces(piece.color)
    return [place for place in own if state.piece_at(place) == piece and state.reaches(place, target)]


def write_move(move: SlideMove) -> str:
    joint = ">" if move.kind == "insertion" else ""
    return NAMES[move.origin] + joint + NAMES[move.target] + "".join(map(chess.piece_symbol, move.promotions))


def write_record(state: SlideState, move: SlideMove) -> str:
    text = _write_san(state, move) if move.kind == "piece" else write_move(move)
    return text + "+" * state.after(move).is_check()


def _write_san(state: SlideState, move: SlideMove) -> str:
    piece = state.piece_at(move.origin)
    assert piece is not None
    origin = NAMES[move.origin]
    arrival = "x" * bool(state.piece_at(move.target)) + NAMES[move.target]
    if piece.piece_type == chess.PAWN:
        promotion = "".join("=" + chess.piece_symbol(piece_type).upper() for piece_type in move.promotions)
        return origin[0] * arrival.startswith("x") + arrival + promotion
    rivals = [NAMES[place] for place in _origins(state, piece, move.target) if place != move.origin]
    hint = next(hint for hint in ("", origin[0], origin[1], origin) if not any(hint in rival for rival in rivals))
    return piece.symbol().upper() + hint + arrival
