"""Where a game's squares lie on XBoard's one board, and how that board and its plies are written."""

import re

import chess

from heterodox.variants.fields import side_letter, write_rows
from heterodox.variants.gesture import places_of
from heterodox.variants.picture import Picture
from heterodox.variants.spec import XBoardConfig

from .plies import PASS, Cell, Cells, Ply

_CELL = r"[a-z][0-9]"
_MOVE = re.compile(rf"({_CELL})(?:({_CELL}),\2)?({_CELL})([a-z]?)=?")
_DROP = re.compile(rf"([A-Z])@({_CELL})")
_PASS = "@@@@"


class Layout:
    """The picture's grids stand side by side, the way up that it draws them.

    A cell holds one piece, and a person can lift only their own. So a cage can't share a cell with its content, and
    is a piece of its owner's in a *lane* around the board, next to its place.
    """

    def __init__(self, config: XBoardConfig, picture: Picture) -> None:
        self.config = config
        self.margin = int(any(square.mark and square.mark.kind == "cage" for square in picture.grids[0].squares))
        self._columns = len(picture.grids[0].columns)
        self.width = self._columns * len(picture.grids) + 2 * self.margin
        self.height = len(picture.grids[0].rows) + 2 * self.margin
        self._first_rank = 0 if self.height == 10 else 1  # as CECP says
        self.places = {name: self.cell(place.level, place.x, place.y) for name, place in places_of(picture).items()}
        """The cell of each name that a move can touch."""

    def cell(self, level: int, x: int, y: int) -> Cell:
        return self.margin + level * self._columns + x, self.height - 1 - self.margin - y

    def lane(self, place: Cell) -> Cell:
        """Where the cage at this place of the ring stands. A square of the field gives itself."""
        x, y = place
        return x - (x == 1) + (x == self.width - 2), y - (y == 1) + (y == self.height - 2)

    def cells(self, picture: Picture) -> Cells:
        cells: Cells = {}
        for square in (square for grid in picture.grids for square in grid.squares):
            if piece := square.piece:
                letter = self.config.kinds.get(piece.kind, piece.symbol)
                cells[self.places[square.name]] = letter.lower() if piece.side == "b" else letter.upper()
            if square.mark and square.mark.kind == "cage":
                letter = self.config.kinds["cage"]
                cells[self.lane(self.places[square.name])] = letter.lower() if square.mark.side == "b" else letter
        return cells

    # Boards as text

    def rows(self, cells: Cells) -> list[str]:
        return ["".join(cells.get((x, y), ".") for x in range(self.width)) for y in reversed(range(self.height))]

    def write_board(self, cells: Cells) -> str:
        return write_rows(self.rows(cells))

    def read_board(self, text: str) -> Cells | None:
        """None unless this is the first field of a FEN for this board."""
        letters = self.config.letters.replace(".", "")
        rows = [re.sub(r"[0-9]{1,2}", lambda run: "." * int(run[0]), row) for row in text.split("[")[0].split("/")]
        if len(rows) != self.height or any(
            len(row) != self.width or set(row.upper()) - {*letters, "."} for row in rows
        ):
            return None
        return {(x, y): letter for y, row in enumerate(reversed(rows)) for x, letter in enumerate(row) if letter != "."}

    def setup(self, cells: Cells, side: chess.Color) -> str:
        config = self.config
        castling = "-" if config.position else "KQkq"
        return (
            f"setup ({config.letters}{config.letters.lower()}) {self.width}x{self.height}+0_{config.parent}"
            f" {self.write_board(cells)} {side_letter(side)} {castling} - 0 1"
        )

    # Plies as text

    def write_cell(self, cell: Cell) -> str:
        return f"{chr(ord('a') + cell[0])}{cell[1] + self._first_rank}"

    def read_cell(self, text: str) -> Cell | None:
        return (ord(text[0]) - ord("a"), int(text[1]) - self._first_rank) if re.fullmatch(_CELL, text) else None

    def write_ply(self, ply: Ply) -> str:
        """A comma parts the two legs of a ply that has them."""
        if ply.target is None:
            return _PASS
        target = self.write_cell(ply.target)
        if ply.origin is None:
            return f"{ply.letter.upper()}@{target}"
        if ply.castles:
            return "O-O" if ply.target > ply.origin else "O-O-O"
        via = f"{self.write_cell(ply.via)},{self.write_cell(ply.via)}" if ply.via else ""
        return f"{self.write_cell(ply.origin)}{via}{target}{ply.letter}"

    def read_ply(self, text: str) -> Ply | None:
        if found := _MOVE.fullmatch(text):
            return Ply(self.read_cell(found[1]), self.read_cell(found[3]), found[4], self.read_cell(found[2] or ""))
        if found := _DROP.fullmatch(text):
            return Ply(None, self.read_cell(found[2]), found[1].lower())
        return PASS if text == _PASS else None
