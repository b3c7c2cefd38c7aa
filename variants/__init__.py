"""The rules of every game. The names in `__all__` are public; the modules of this package are private."""

import importlib
from typing import TYPE_CHECKING

from .built_in import VARIANTS
from .errors import MoveError, PositionError, RulesError
from .game import Game, Outcome
from .registry import new_game

if TYPE_CHECKING:
    from .fair.board import FairBoard
    from .graveyard.board import GraveyardBoard
    from .progressive.board import ItalianBoard, MarseillaisBoard, ProgressiveBoard, ScottishBoard

__all__ = [
    "VARIANTS",
    "FairBoard",
    "Game",
    "GraveyardBoard",
    "ItalianBoard",
    "MarseillaisBoard",
    "MoveError",
    "Outcome",
    "PositionError",
    "ProgressiveBoard",
    "RulesError",
    "ScottishBoard",
    "new_game",
]

# Imported on first use, so that the daemon loads only the game that it plays.
_BOARD_MODULES = {
    "FairBoard": "fair.board",
    "GraveyardBoard": "graveyard.board",
    "ItalianBoard": "progressive.board",
    "MarseillaisBoard": "progressive.board",
    "ProgressiveBoard": "progressive.board",
    "ScottishBoard": "progressive.board",
}


def __getattr__(name: str) -> object:
    if name not in _BOARD_MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_BOARD_MODULES[name]}"), name)
