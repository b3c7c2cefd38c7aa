"""Slide chess as a `Game`."""

from collections.abc import Iterator, Sequence

import chess

from ..chessboard.picture import chess_piece, piece_of
from ..fields import side_letter
from ..game import Outcome
from ..picture import Grid, Mark, Picture, Piece, shared_square
from ..rules import Rules
from ..state_game import StateGame
from ..symmetry import Symmetry, mirrored_files, mirrored_rows
from .notation import read_move, read_position, write_move, write_position, write_record
from .state import FILES, NAMES, RANKS, SlideMove, SlideState

START = "rnbkbnr/ppppppp/7/7/PPPPPPP/RNBKBNR w e1 e8 0 1"


def _mirrored_places(text: str) -> str:
    return mirrored_files(text, FILES)


def _mirrored_position(position: str) -> str:
    field, rest = position.split(" ", 1)
    return f"{mirrored_rows(field)} {_mirrored_places(rest)}"


_MIRROR = Symmetry(_mirrored_position, _mirrored_places, _mirrored_places)


class SlideGame(StateGame[SlideState, SlideMove]):
    def __init__(self, position: str | None, rules: Rules) -> None:
        super().__init__(read_position(START if position is None else position))

    def position(self) -> str:
        return write_position(self._state)

    def legal_moves(self) -> Iterator[SlideMove]:
        return self._state.legal_moves()

    def parse_move(self, text: str) -> SlideMove:
        return read_move(self._state, text)

    def move_text(self, move: SlideMove) -> str:
        return write_move(move)

    def notation(self, move: SlideMove) -> str:
        return write_record(self._state, move)

    def touched(self, move: SlideMove) -> tuple[str, ...]:
        return NAMES[move.origin], NAMES[move.target]

    def _kind(self, move: SlideMove) -> str:
        return "move" if move.kind == "piece" else move.kind

    def _promotions(self, move: SlideMove) -> list[tuple[str, Piece]]:
        pawns = zip(self._state.promoting(move), move.promotions, strict=True)
        return [(NAMES[place], piece_of(chess.Piece(piece_type, color))) for (place, color), piece_type in pawns]

    def _after(self, move: SlideMove) -> SlideState:
        return self._state.after(move)

    def is_check(self) -> bool:
        return self._state.is_check()

    def clock(self) -> int:
        return self._state.clock

    def reversible_turns(self) -> int:
        return self._state.reversible

    def symmetries(self) -> Sequence[Symmetry]:
        return (_MIRROR,)

    def outcome(self) -> Outcome | None:
        if self._state.is_won():
            return Outcome(not self.turn, "king-captured")
        if not any(self.legal_moves()):
            return Outcome(None, "stalemate")
        return self._draw()

    def picture(self) -> Picture:
        state = self._state
        cages = {state.cages[color].place: Mark("cage", side_letter(color)) for color in chess.COLORS}
        squares = tuple(
            shared_square(name, *place, chess_piece(state.piece_at(place)), cages.get(place))
            for place, name in NAMES.items()
            if state.is_square(place)
        )
        return Picture("checkered", (Grid(tuple(FILES), tuple(RANKS), squares),))
