"""What Rambo Walls says about itself."""

from ..spec import Art, GameSpec, Lazy, Notation, TurnShape
from .rules import RamboRules

_MOVEMENT = r"-?(?:[nesw](?:/[nesw])?){1,2}"
_FURTHER_STEP = r"[jr][nesw](?:/?[nesw])?"
# Letter case tells a wall from most short words. No row is named by a letter after n.
_PLACED = r"(?-i:[3garopL]?[A-Z][A-Za-z]{1,2}[0-9]?(?<![A-Z][a-z][o-z]))[+#!?]*"
_NOTATION = Notation(
    word=rf"(?:(?:{_MOVEMENT})(?:,(?:{_FURTHER_STEP}|[^\s/]+))?|{_FURTHER_STEP})[!?]*|{_PLACED}",
    first_part=_MOVEMENT,
    position="[A-M][a-m] [A-M][a-m]",
)

_OBSTACLE = (
    '<rect x="4" y="4" width="37" height="37" rx="5" fill="#a9b394" stroke="#5f6b4c" stroke-width="1.5"/>'
    '<path d="M13 13 32 32M32 13 13 32" stroke="#5f6b4c" stroke-width="3" stroke-linecap="round"/>'
)

SPECS = (
    GameSpec(
        name="rambo",
        title="Rambo Walls",
        rules=RamboRules(),
        game=Lazy("rambo.game.RamboGame"),
        kernel="rambo.SPEC",
        card_for=Lazy("rambo.card.card_for"),
        editor=Lazy("rambo.editor.RamboEditor"),
        notation=_NOTATION,
        turn=TurnShape("parts", most_parts=2),
        art=Art(marks={"obstacle": _OBSTACLE}),
    ),
)
