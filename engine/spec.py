"""What the engine needs of a game. Each folder of `games` states it in its `__init__.py`."""

import importlib
from typing import Any, NamedTuple

from .search.parameters import Parameters


class EngineSpec(NamedTuple):
    """Classes are named as `module.Class` in the game's folder."""

    folder: str
    kernel: str
    text: str
    evaluator: str
    weights: str
    heuristics: str = ""
    """Without any, moves are ordered by history alone and there is no null move."""
    searcher: str = ""
    """Without one, alpha-beta."""
    parameters: Parameters = Parameters()
    expected_turns: int = 30
    """How many more turns a side should share its clock among."""

    def find(self, name: str) -> Any:
        return _find(f"{self.folder}.{name}")


def load_spec(name: str) -> EngineSpec:
    """`name` is `folder.NAME`, as the game's rules give it."""
    spec: EngineSpec = _find(name)
    return spec


def _find(name: str) -> Any:
    module, _, member = name.rpartition(".")
    return getattr(importlib.import_module(f"{__package__}.games.{module}"), member)
