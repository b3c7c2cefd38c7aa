"""What slide chess says about itself."""

from ..rules import Rules
from ..spec import Art, Card, GameSpec, Lazy, XBoardConfig

_CARD = Card(
    goal="Capture the king. A check need not be answered.",
    rules=(
        "Move a piece as in chess, with no double step or castling. Both cages are squares for every piece but a king.",
        "Or move your cage, with its content, anywhere on the ring. It usually starts behind the other king.",
        "Or insert your cage: its line shifts by one, and the cage comes out opposite with the last square's content.",
        "You can't insert from a corner, towards the other cage, or so as to push a king out.",
        "After using your cage, your next turn must move a piece.",
        "A pawn promotes however it reaches its last rank. The mover chooses the piece.",
        "No legal move, a third repetition, or fifty turns each with no capture, promotion or pawn move is a draw.",
    ),
    reference={
        "Notation": (
            "Rank 1 is at the top, so White's pawns go from rank 6 to rank 2. There is no en passant.",
            "A piece moves as in chess: b5, Na8. e1a8 moves a cage, and d1>d8 inserts it.",
        )
    },
    tip="The arrow beside your cage inserts it.",
    endings={"king-captured": "The king is captured"},
)

_CAGE = (
    '<rect x="1" y="1" width="43" height="43" rx="6" fill="{own}" stroke="#3b342b"/>'
    '<rect x="4.5" y="4.5" width="36" height="36" rx="3" fill="#d3bd98" stroke="#3b342b" stroke-width="0.6"/>'
    '<path d="M12 3v39M19 3v39M26 3v39M33 3v39" stroke="{own}" stroke-width="1.5" opacity="0.55"/>'
)
# In XBoard a cage is a piece, so it looks like a bird's.
_BARS = "M9 37V21a13.5 13.5 0 0 1 27 0V37M22.5 4V37M15.7 37V21q0-10 6.8-13.5 6.8 3.5 6.8 13.5V37M9 22H36M6.5 38H38.5"
_BIRDCAGE = (
    f'<path d="{_BARS}" fill="none" stroke="#3b342b" stroke-width="4" stroke-linecap="round"/>'
    f'<path d="{_BARS}" fill="none" stroke="{{own}}" stroke-width="2.6" stroke-linecap="round"/>'
)


def _card(rules: Rules) -> Card:
    return _CARD


def _xboard(rules: Rules) -> XBoardConfig:
    return XBoardConfig(
        "bughouse",
        letters="PNBRQCK",
        position=Lazy("slide.xboard.position"),
        advice="A cage stands just outside its place on the ring. Click it, then a yellow dot to move it or the"
        " green dot to insert it.",
        kinds={"cage": "C"},
        claims={"king-captured": "{winner} captures the king"},
        images={"cage": _BIRDCAGE},
    )


SPECS = (
    GameSpec(
        name="slide",
        title="slide chess",
        rules=Rules(),
        game=Lazy("slide.game.SlideGame"),
        kernel="slide.SPEC",
        card_for=_card,
        editor=Lazy("slide.editor.SlideEditor"),
        art=Art(marks={"cage": _CAGE}),
        xboard_for=_xboard,
    ),
)
