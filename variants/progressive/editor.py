"""The editor of progressive chess positions."""

from collections.abc import Mapping

from ..chessboard.editor import CASTLING, EN_PASSANT, FenEditor
from ..editor import CLOCK, NUMBER, SIDE, Fact, fields_of
from ..picture import Picture


class SeriesEditor(FenEditor):
    facts = (
        SIDE,
        NUMBER._replace(label="Series, and so its length"),
        Fact("made", "Moves already made in it", "number"),
        CASTLING,
        EN_PASSANT._replace(label="En passant squares"),
        CLOCK._replace(label="Series without progress"),
    )

    def read(self, position: str) -> dict[str, str]:
        facts = fields_of(position, "", "side", "castling", "passed", "clock", "number", "made")
        return facts | {"made": facts["made"] or "0"}

    def write(self, picture: Picture, facts: Mapping[str, str]) -> str:
        return f"{super().write(picture, facts)} {facts['made'] or 0}"
