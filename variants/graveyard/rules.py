"""The keys of graveyard chess."""

from dataclasses import dataclass
from typing import Annotated

from ..rules import Rules, whole_number

MOST_GRAVEYARDS = 9


@dataclass(frozen=True)
class GraveyardRules(Rules):
    graveyards: Annotated[int, whole_number(0, MOST_GRAVEYARDS)] = 1
