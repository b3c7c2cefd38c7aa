"""What the games of series say about themselves."""

from dataclasses import replace

from ..spec import ALGEBRAIC, GameSpec, Lazy, TurnShape, XBoardConfig
from .rules import AUSSIE, ITALIAN, MARSEILLAIS, SCOTTISH, SeriesRules


def _xboard(rules: SeriesRules) -> XBoardConfig:
    return XBoardConfig("lion")


_AUSSIE = GameSpec(
    name="progressive",
    title="Aussie progressive chess",
    rules=AUSSIE,
    game=Lazy("progressive.game.SeriesGame"),
    kernel="progressive.AUSSIE",
    card_for=Lazy("progressive.card.card_for"),
    notation=ALGEBRAIC._replace(chains=True),
    turn=TurnShape("series", own_numbers=True),
    editor=Lazy("progressive.editor.SeriesEditor"),
    xboard_for=_xboard,
)

SPECS = (
    _AUSSIE,
    replace(
        _AUSSIE, name="scottish", title="Scottish progressive chess", rules=SCOTTISH, kernel="progressive.SCOTTISH"
    ),
    replace(_AUSSIE, name="italian", title="Italian progressive chess", rules=ITALIAN, kernel="progressive.ITALIAN"),
    replace(
        _AUSSIE, name="marseillais", title="Marseillais chess", rules=MARSEILLAIS, kernel="progressive.MARSEILLAIS"
    ),
)
