"""The editor of slide chess positions."""

from collections.abc import Mapping

from ..chessboard.editor import CHESSMEN
from ..editor import CLOCK, NUMBER, SIDE, Editor, Fact, Tool, board_text, fields_of
from ..picture import Mark, Picture

_MOVED = Fact("moved", "Used the cage last turn", "letters", SIDE.options)


class SlideEditor(Editor):
    tools = (
        *CHESSMEN,
        Tool("White cage", "square", mark=Mark("cage", "w")),
        Tool("Black cage", "square", mark=Mark("cage", "b")),
    )
    facts = (SIDE, _MOVED, CLOCK, NUMBER)

    def read(self, position: str) -> dict[str, str]:
        facts = fields_of(position, "", "side", "w", "b", "clock", "number")
        moved = "".join(side for side in "wb" if facts.pop(side).endswith("*"))
        return facts | {"moved": moved}

    def facts_after_pass(self, facts: dict[str, str]) -> dict[str, str]:
        return facts | {"moved": facts["moved"].replace(facts["side"], "")}

    def write(self, picture: Picture, facts: Mapping[str, str]) -> str:
        (grid,) = picture.grids
        cages = [
            square.name + (square.piece.symbol if square.piece else "") + "*" * (side in facts["moved"])
            for side in "wb"
            for square in grid.squares
            if square.mark == Mark("cage", side)
        ]
        counters = facts["clock"] or "0", facts["number"] or "1"
        return " ".join([board_text(grid, without="cage"), facts["side"], *cages, *counters])
