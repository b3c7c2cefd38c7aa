"""The keys of Flag Grid."""

from dataclasses import dataclass
from typing import Annotated

from ..errors import RuleValueError
from ..rules import TRUE_OR_FALSE, Allowed, Rules, one_of, shown_value, whole_number

FILES, RANKS = "abcdefghi", "123456789"
FULL_SIZE = len(FILES)
_SMALLEST_SIZE = 5

_SQUARES = Allowed('a list of squares, such as ["a1", "e5"]', lambda value: value is None or isinstance(value, tuple))


@dataclass(frozen=True)
class FlagGridRules(Rules):
    size: Annotated[int, whole_number(_SMALLEST_SIZE, FULL_SIZE)] = FULL_SIZE
    white_bases: Annotated[tuple[str, ...] | None, _SQUARES] = None
    """None is the usual corners, whatever the size. A side may have no base, and a square may be a base of both."""
    black_bases: Annotated[tuple[str, ...] | None, _SQUARES] = None
    count: Annotated[str, one_of("row-or-column", "line")] = "row-or-column"
    flag_counts: Annotated[bool, TRUE_OR_FALSE] = False

    def __post_init__(self) -> None:
        super().__post_init__()
        self._check_bases("white_bases", self.white_bases or ())
        self._check_bases("black_bases", self.black_bases or ())

    def _check_bases(self, key: str, bases: tuple[object, ...]) -> None:
        squares, seen = self.squares, set()
        for base in bases:
            if not isinstance(base, str) or base.lower() not in squares:
                allowed = f"a list of squares from a1 to {squares[-1]}"
                raise RuleValueError(key, f"it must be {allowed}, and {shown_value(base)} is none of them")
            if base.lower() in seen:
                raise RuleValueError(key, f"it must name each square once, and has {base.lower()} twice")
            seen.add(base.lower())

    @property
    def squares(self) -> list[str]:
        """Their names, from a1 along the ranks."""
        return [file + rank for rank in RANKS[: self.size] for file in FILES[: self.size]]

    @property
    def corners(self) -> tuple[set[str], set[str]]:
        """The usual bases: White's, then Black's."""
        file, rank = self.squares[-1][0], self.squares[-1][1]
        return {f"{file}1", f"a{rank}"}, {"a1", file + rank}

    @property
    def bases(self) -> tuple[set[str], set[str]]:
        """White's, then Black's."""
        white, black = self.corners
        return _named_or(self.white_bases, white), _named_or(self.black_bases, black)


def _named_or(named: tuple[str, ...] | None, usual: set[str]) -> set[str]:
    return usual if named is None else {name.lower() for name in named}
