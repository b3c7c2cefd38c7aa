"""The keys of Rambo Walls."""

from dataclasses import dataclass
from typing import Annotated

from ..rules import Allowed, Rules

FULL_SIZE = 13
_SIZES = range(5, FULL_SIZE + 1, 2)
_MOST_COPIES = 3

POWERS = {
    "j": "jeep",
    "o": "obstacle",
    "g": "grenade",
    "r": "rope",
    "a": "archway",
    "p": "pivot",
    "L": "L-wall",
    "3": "3-wall",
}
_ORDER = "".join(POWERS)


def in_order(powers: str) -> str:
    return "".join(sorted(powers, key=_ORDER.index))


def is_among(powers: str, supply: str) -> bool:
    """Whether the supply has each of these letters, and as often."""
    return all(powers.count(letter) <= supply.count(letter) for letter in set(powers))


_SIZE = Allowed(f"an odd number from {_SIZES[0]} to {FULL_SIZE}", lambda value: type(value) is int and value in _SIZES)
_POWERS = Allowed(
    f"text with letters of {_ORDER}, each up to {_MOST_COPIES} times but p only once, or empty text",
    lambda value: isinstance(value, str) and is_among(value, _ORDER.replace("p", "") * _MOST_COPIES + "p"),
)


@dataclass(frozen=True)
class RamboRules(Rules):
    size: Annotated[int, _SIZE] = FULL_SIZE
    powers: Annotated[str, _POWERS] = _ORDER
    """What each side begins with. No position has more."""

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "powers", in_order(self.powers))  # so that equal rules are equal records
