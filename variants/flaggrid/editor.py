"""The editor of Flag Grid positions."""

from collections.abc import Mapping

from ..editor import CLOCK, NUMBER, SIDE, Editor, Tool, board_text, fields_of
from ..picture import Picture
from .game import PIECES


class FlagGridEditor(Editor):
    tools = (
        Tool("White stone", "piece", PIECES["x"]),
        Tool("White carrier", "piece", PIECES["X"], only="flag"),
        Tool("Black stone", "piece", PIECES["o"]),
        Tool("Black carrier", "piece", PIECES["O"], only="flag"),
        Tool("Loose flag", "piece", PIECES["F"], only="flag"),
    )
    facts = (SIDE, CLOCK, NUMBER)

    def read(self, position: str) -> dict[str, str]:
        return fields_of(position, "", "side", "clock", "number")

    def write(self, picture: Picture, facts: Mapping[str, str]) -> str:
        return f"{board_text(picture.grids[0])} {facts['side']} {facts['clock'] or 0} {facts['number'] or 1}"
