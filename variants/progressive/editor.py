"""The editor of the positions of a game of series."""

from collections.abc import Mapping

from ..chessboard.editor import CASTLING, EN_PASSANT, FenEditor
from ..editor import CLOCK, NUMBER, SIDE, Fact, fields_of
from ..picture import Picture
from .rules import SeriesRules


class SeriesEditor(FenEditor):
    def __init__(self, rules: SeriesRules) -> None:
        super().__init__(rules)
        self.facts = (
            SIDE,
            NUMBER._replace(label="Series, and so its length" if rules.number_is_length else "Series number"),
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
