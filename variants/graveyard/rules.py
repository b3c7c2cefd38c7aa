"""The keys of graveyard chess."""

from dataclasses import dataclass
from typing import Annotated

from ..rules import TRUE_OR_FALSE, Rules, whole_number

MOST_GRAVEYARDS = 9


@dataclass(frozen=True)
class GraveyardRules(Rules):
    graveyards: Annotated[int, whole_number(0, MOST_GRAVEYARDS)] = 1
    bounce: Annotated[bool, TRUE_OR_FALSE] = True
    """Whether a piece rises after it has captured by dropping or rising. If not, it stays where it landed."""
