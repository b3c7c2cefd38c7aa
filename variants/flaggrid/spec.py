"""What Flag Grid says about itself."""

from ..rules import Rules
from ..spec import ALGEBRAIC, CAPTURE, Art, Card, Claim, GameSpec, Lazy, XBoardConfig

_CARD = Card(
    goal="Carry the flag to one of the two bases of your colour.",
    rules=(
        "A stone moves in a straight line, in any of eight directions.",
        "Count the stones in its row, or those in its column, as you like. It goes exactly that many squares, whichever"
        " direction you take.",
        "The count takes in both colours and the stone itself, but not the loose flag.",
        "It may jump your own stones and the loose flag, but no enemy. Landing on an enemy captures it.",
        "Land on the flag, or capture its carrier, to carry it.",
        "With no stone or no move, you lose.",
        "A third repetition is a draw, and so are fifty moves each in which no stone or flag is taken.",
    ),
    reference={"Notation": ("b2-d4 is a move, g9:g5 a capture, and g5*e5 takes the flag or its carrier.",)},
    endings={"flag-home": "The flag is home", "no-moves": "The other side has no move"},
)

_CLAIMS = (
    CAPTURE._replace(written=r"[:*]"),
    Claim(r"\*", r"\*", "doesn't take the flag"),
    Claim("-", "-", "takes something, so it is written {notation}"),
)

_STONE = '<circle cx="22.5" cy="22.5" r="17.5" fill="{own}" stroke="#1d1b18" stroke-width="1.5"/>'
_FLAG = (
    '<path d="M17 11 34 17.5 17 24z" fill="#d9402b"/>'
    '<path d="M17 10.5V35" stroke="{other}" stroke-width="2.2" stroke-linecap="round"/>'
)
_BASE = (
    '<rect x="2.5" y="2.5" width="40" height="40" rx="5" fill="{own}" stroke="#3b342b"/>'
    '<path d="M12 23 22.5 12 33 23h-3v10H15V23z" fill="none" stroke="#b98f68" stroke-width="2"/>'
)


def _card(rules: Rules) -> Card:
    return _CARD


def _xboard(rules: Rules) -> XBoardConfig:
    return XBoardConfig(
        "giveaway",
        letters=".....SCFK",
        position=Lazy("flaggrid.xboard.position"),
        kinds={"stone": "S", "carrier": "C", "flag": "F"},
        claims={"flag-home": "{winner} brings the flag home", "no-moves": "{loser} has no move"},
    )


SPECS = (
    GameSpec(
        name="flaggrid",
        title="Flag Grid",
        rules=Rules(),
        game=Lazy("flaggrid.game.FlagGridGame"),
        kernel="flaggrid.SPEC",
        card_for=_card,
        editor=Lazy("flaggrid.editor.FlagGridEditor"),
        notation=ALGEBRAIC._replace(claims=_CLAIMS, piece_letters=False),
        art=Art(pieces={"carrier": _STONE + _FLAG, "flag": _FLAG}, marks={"base": _BASE}),
        xboard_for=_xboard,
    ),
)
