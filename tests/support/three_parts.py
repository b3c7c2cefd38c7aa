"""A game that shared code has never heard of, with turns such as `j1k2,c3,d3` on a grid of 11 by 4.

A stone steps to a neighbouring square, and then two seeds are sown. A stone on the far row wins.
"""

import re
from typing import NamedTuple

from heterodox.variants.errors import MoveError
from heterodox.variants.fields import read_number, read_side, side_letter, split_fields
from heterodox.variants.game import Outcome
from heterodox.variants.gesture import Gesture, places_of
from heterodox.variants.picture import Grid, Picture, Piece, Square
from heterodox.variants.rules import Rules
from heterodox.variants.spec import Art, Card, GameSpec, Notation, TurnShape, XBoardConfig, joined
from heterodox.variants.state_game import StateGame

FILES, RANKS = "abcdefghijk", "4321"
NAMES = [file + rank for rank in RANKS for file in FILES]
PIECES = {
    "X": Piece("stone", "w", "X"),
    "x": Piece("stone", "b", "x"),
    "S": Piece("seed", "w", "S"),
    "s": Piece("seed", "b", "s"),
}
START = "x.........x/.........../.........../X........X. w 1"


class Field(NamedTuple):
    board: str
    turn: bool
    number: int

    def key(self):
        return self.board, self.turn


class SowingGame(StateGame):
    def __init__(self, position, rules):
        position = position or START
        rows, side, number = split_fields(position, ("board", "side", "number"), 2)
        super().__init__(Field(rows.replace("/", ""), read_side(side), read_number(number)))

    def position(self):
        board, turn, number = self._state
        return f"{'/'.join(re.findall('.{11}', board))} {side_letter(turn)} {number}"

    def _own(self, letter):
        return letter.upper() if self.turn else letter

    def _choices(self, board, done):
        empty = [name for name, symbol in zip(NAMES, board, strict=True) if symbol == "."]
        if done:
            return empty if done < 3 else [""]
        stones = [name for name, symbol in zip(NAMES, board, strict=True) if symbol == self._own("x")]
        steps = [a + b for a in stones for b in empty if all(abs(ord(a[i]) - ord(b[i])) <= 1 for i in (0, 1))]
        return steps if len(empty) > 1 and "X" not in board[:11] and "x" not in board[-11:] else []

    def _board_after(self, parts):
        board = list(self._state.board)
        for done, part in enumerate(parts):
            if not part or part not in self._choices(board, done):
                raise MoveError(f"{part} can't be part {done + 1}")
            board[NAMES.index(part[:2])] = "."
            board[NAMES.index(part[-2:])] = self._own("s" if done else "x")
        return "".join(board)

    def next_parts(self, parts=()):
        return self._choices(self._board_after([re.sub("[~@]", "", part) for part in parts]), len(parts))

    def gestures(self, done, parts):
        places = places_of(self.picture())
        return [Gesture(part, "move", tuple(places[name] for name in re.findall("..", part))) for part in parts]

    def legal_moves(self):
        for step in self.next_parts():
            for first in self.next_parts([step]):
                yield from ((step, first, second) for second in self.next_parts([step, first]))

    def parse_move(self, text):
        parts = tuple(re.sub("[~@]", "", text).split(","))
        if self.next_parts(parts) != [""]:
            raise MoveError("a turn has three parts")
        return parts

    def move_text(self, move):
        return ",".join(move)

    def notation(self, move):
        return f"{move[0][:2]}~{move[0][2:]},@{move[1]},@{move[2]}"

    def touched(self, move):
        return tuple(re.findall("..", "".join(move)))

    def _after(self, move):
        return Field(self._board_after(move), not self.turn, self.number + (not self.turn))

    def outcome(self):
        return None if self.next_parts() else Outcome(not self.turn, "harvest")

    def picture(self):
        return self.picture_after([])

    def picture_after(self, parts):
        symbols = enumerate(self._board_after(parts))
        squares = tuple(Square(NAMES[n], n % 11, n // 11, PIECES.get(symbol)) for n, symbol in symbols)
        return Picture("plain", (Grid(tuple(FILES), tuple(RANKS), squares),))


SPEC = GameSpec(
    name="sowing",
    title="Sowing",
    rules=Rules(),
    game=SowingGame,
    kernel="",
    card_for=lambda _: Card(
        "Reach the far row.", ("Step, then sow two seeds.",), endings={"harvest": "The harvest is in"}
    ),
    notation=Notation(joined("[a-z][0-9]~?[a-z][0-9]|@?[a-z][0-9]")),
    turn=TurnShape("parts", most_parts=3),
    art=Art(pieces={"seed": '<circle cx="22.5" cy="22.5" r="8" fill="{own}" stroke="{other}"/>'}),
    xboard_for=lambda _: XBoardConfig("bughouse", ".....XSK", kinds={"stone": "X", "seed": "S"}),
)
