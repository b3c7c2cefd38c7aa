"""What fair chess says about itself."""

from ..rules import Rules
from ..spec import CHESS_DRAWS, Card, GameSpec, Lazy, TurnShape, XBoardConfig

_CARD = Card(
    goal="Checkmate, with one move or two in each turn.",
    rules=(
        "White opens the usual start with one move. In every other turn, make one or two, as you like.",
        "Both happen at once, so each must be legal at the start of the turn. Neither can open a line for the other.",
        "They can't share a starting or ending square.",
        "Castling is one move, and takes up the starting and ending squares of both king and rook.",
        "In check, each of them must answer the check. The two together may not leave your king in check.",
        "There is no en passant.",
        CHESS_DRAWS,
    ),
    reference={"Notation": ("Each move as in chess, written for the position at the start of the turn: c5 Nf6.",)},
    tip="After one move, make a second or press End turn.",
    may_end="Make a second move, or end the turn.",
)


def _card(rules: Rules) -> Card:
    return _CARD


def _xboard(rules: Rules) -> XBoardConfig:
    return XBoardConfig("lion", advice="To end a turn after one move, click your opponent's clock.")


SPECS = (
    GameSpec(
        name="fair",
        title="fair chess",
        rules=Rules(),
        game=Lazy("fair.game.FairGame"),
        kernel="fair.SPEC",
        card_for=_card,
        turn=TurnShape("together", most_parts=2),
        editor=Lazy("fair.editor.FairEditor"),
        xboard_for=_xboard,
    ),
)
