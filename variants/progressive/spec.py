"""What the three progressive games say about themselves."""

from dataclasses import replace
from functools import partial

from ..rules import Rules
from ..spec import ALGEBRAIC, Card, GameSpec, Lazy, TurnShape, XBoardConfig

_SAFE_KING = "No move may leave your own king in check."


def _card(checks: str, king: str, rules: Rules) -> Card:
    return Card(
        goal="Checkmate, with ever longer series of moves.",
        rules=(
            "White makes one move, Black two, White three, and so on.",
            checks,
            king,
            "You must go on until your series ends. With no move and no check, even in mid-series, it is stalemate.",
            "Only the first move of a series may be en passant, against any pawn that just made a double step.",
            "Ten series with no capture or pawn move draw, and so does too little material.",
        ),
        reference={"Notation": ("As in chess, with a number for each series: 1. e4 2. e5 Nc6 3. Bc4 Nf3 d3.",)},
    )


def _xboard(rules: Rules) -> XBoardConfig:
    return XBoardConfig("lion")


_AUSSIE = GameSpec(
    name="progressive",
    title="Aussie progressive chess",
    rules=Rules(),
    game=Lazy("progressive.game.ProgressiveGame"),
    kernel="progressive.AUSSIE",
    card_for=partial(
        _card, "A check or a capture ends your series at once. The next is no shorter for it.", _SAFE_KING
    ),
    notation=ALGEBRAIC._replace(chains=True),
    turn=TurnShape("series", own_numbers=True),
    editor=Lazy("progressive.editor.SeriesEditor"),
    xboard_for=_xboard,
)
_SCOTTISH = replace(
    _AUSSIE,
    name="scottish",
    title="Scottish progressive chess",
    game=Lazy("progressive.game.ScottishGame"),
    kernel="progressive.SCOTTISH",
    card_for=partial(_card, "A check ends your series at once. The next is no shorter for it.", _SAFE_KING),
)
_ITALIAN = replace(
    _AUSSIE,
    name="italian",
    title="Italian progressive chess",
    game=Lazy("progressive.game.ItalianGame"),
    kernel="progressive.ITALIAN",
    card_for=partial(
        _card,
        "Only the last move of a full series may give check.",
        f"{_SAFE_KING} If every escape gives an early check, you are mated.",
    ),
)

SPECS = (_AUSSIE, _SCOTTISH, _ITALIAN)
