"""The editor of chess positions, in which Chess960 names its castling rights by the rooks."""

import chess

from ..chessboard.editor import CASTLING, FenEditor
from .rules import ChessRules

_WHITE_ROOKS = tuple((file.upper(), f"{file}1") for file in chess.FILE_NAMES)
_BLACK_ROOKS = tuple((file, f"{file}8") for file in chess.FILE_NAMES)
_ROOKS = CASTLING._replace(label="Castling with the rook on", options=(*_WHITE_ROOKS, *_BLACK_ROOKS))


class ChessEditor(FenEditor):
    def __init__(self, rules: ChessRules) -> None:
        super().__init__(rules)
        if rules.chess960:
            self.facts = tuple(_ROOKS if fact == CASTLING else fact for fact in self.facts)
