"""What Flag Grid says about itself."""

from ..spec import ALGEBRAIC, CAPTURE, Art, Card, Claim, GameSpec, Lazy, XBoardConfig
from .rules import FULL_SIZE, FlagGridRules

_COUNTS = {
    "row-or-column": "Count the stones in its row, or those in its column, as you like. It goes exactly that many"
    " squares, whichever direction you take.",
    "line": "Count the stones on the whole line that it moves along, behind it as well as ahead. It goes exactly that"
    " many squares.",
}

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


def _card(rules: FlagGridRules) -> Card:
    has_corners, flag = rules.bases == rules.corners, "and" if rules.flag_counts else "but not"
    return Card(
        goal=f"Carry the flag to {'one of the two bases' if has_corners else 'a base'} of your colour.",
        rules=(
            *([] if rules.size == FULL_SIZE else [f"The board has {rules.size} by {rules.size} squares."]),
            *_moved_bases(rules),
            "A stone moves in a straight line, in any of eight directions.",
            _COUNTS[rules.count],
            f"The count takes in both colours and the stone itself, {flag} the loose flag.",
            "It may jump your own stones and the loose flag, but no enemy. Landing on an enemy captures it.",
            "Land on the flag, or capture its carrier, to carry it.",
            "With no stone or no move, you lose.",
            "A third repetition is a draw, and so are fifty moves each in which no stone or flag is taken.",
        ),
        reference={"Notation": ("b2-d4 is a move, g9:g5 a capture, and g5*e5 takes the flag or its carrier.",)},
        endings={"flag-home": "The flag is home", "no-moves": "The other side has no move"},
    )


def _moved_bases(rules: FlagGridRules) -> list[str]:
    """A sentence for each side, unless the bases are the usual corners."""
    white, black = rules.bases
    return [] if rules.bases == rules.corners else [_bases_of("White", white), _bases_of("Black", black)]


def _bases_of(side: str, bases: set[str]) -> str:
    if not bases:
        return f"{side} has no base, and wins only by leaving the other side no move."
    *others, last = sorted(bases)
    return f"{side}'s bases are {', '.join(others)} and {last}." if others else f"{side}'s base is {last}."


def _xboard(rules: FlagGridRules) -> XBoardConfig:
    return XBoardConfig(
        "giveaway",
        letters=".....SCFK",
        position=Lazy("flaggrid.xboard.position"),
        advice=" ".join(_moved_bases(rules)),
        kinds={"stone": "S", "carrier": "C", "flag": "F"},
        claims={"flag-home": "{winner} brings the flag home", "no-moves": "{loser} has no move"},
    )


SPECS = (
    GameSpec(
        name="flaggrid",
        title="Flag Grid",
        rules=FlagGridRules(),
        game=Lazy("flaggrid.game.FlagGridGame"),
        kernel="flaggrid.SPEC",
        card_for=_card,
        editor=Lazy("flaggrid.editor.FlagGridEditor"),
        notation=ALGEBRAIC._replace(claims=_CLAIMS, piece_letters=False, position=r"\w+(?:/[\w|]+){4,}"),
        art=Art(pieces={"carrier": _STONE + _FLAG, "flag": _FLAG}, marks={"base": _BASE}),
        xboard_for=_xboard,
    ),
)
