"""The editor of positions that are written in FEN."""

from collections.abc import Mapping

import chess

from ..editor import CLOCK, NUMBER, SIDE, Editor, Fact, Tool, board_text, fields_of
from ..fields import side_name
from ..picture import Picture
from .picture import piece_of

CHESSMEN = tuple(
    Tool(
        f"{side_name(color)} {chess.piece_name(kind)}",
        "piece",
        piece_of(chess.Piece(kind, color)),
        only=f"{side_name(color)} king" if kind == chess.KING else "",
    )
    for color in (chess.WHITE, chess.BLACK)
    for kind in reversed(chess.PIECE_TYPES)
)
CASTLING = Fact(
    "castling",
    "Castling",
    "letters",
    (("K", "White O-O"), ("Q", "White O-O-O"), ("k", "Black O-O"), ("q", "Black O-O-O")),
)
EN_PASSANT = Fact("passed", "En passant square", "text")


class FenEditor(Editor):
    tools = CHESSMEN
    facts: tuple[Fact, ...] = (SIDE, CASTLING, EN_PASSANT, CLOCK, NUMBER)

    def read(self, position: str) -> dict[str, str]:
        return fields_of(position, "", "side", "castling", "passed", "clock", "number")

    def facts_after_pass(self, facts: dict[str, str]) -> dict[str, str]:
        return facts | {EN_PASSANT.name: ""}

    def write(self, picture: Picture, facts: Mapping[str, str]) -> str:
        boards = "|".join(map(board_text, picture.grids))
        rights = [facts["castling"] or "-", facts.get("passed") or "-"]
        return " ".join([boards, facts["side"], *rights, facts["clock"] or "0", facts["number"] or "1"])
