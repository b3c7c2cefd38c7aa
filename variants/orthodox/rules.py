"""The keys of orthodox chess."""

from dataclasses import dataclass
from typing import Annotated

from ..rules import TRUE_OR_FALSE, Rules


@dataclass(frozen=True)
class ChessRules(Rules):
    chess960: Annotated[bool, TRUE_OR_FALSE] = False
