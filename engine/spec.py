"""What the engine needs of a game. Each folder of `games` states it in its `__init__.py`."""

import importlib
import math
import os
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, Protocol

from .evaluation.chances import Scale
from .search.parameters import Parameters


class Game(Protocol):
    """What the engine is told of a game. The rules' `GameSpec` is one."""

    @property
    def name(self) -> str: ...

    @property
    def kernel(self) -> str:
        """Its `EngineSpec`, as `folder.NAME`."""

    @property
    def rules(self) -> Any:
        """The record of its family, which only that family's classes read."""


class Targets(NamedTuple):
    """What a network is fitted to. A position's target blends the later scores of its game, as in TD(lambda)."""

    decay: float = 0.7
    """Each later score counts so many times as much as the one before."""
    result_share: float = 0.05
    with_noisy: bool = False
    """Whether a position counts even if its best turn is noisy. That pays where quiescence misses many such turns."""
    won_weight: float = 1.0
    """What a position counts for if its mover has a proved win."""


class EngineSpec(NamedTuple):
    """Classes are named as `module.Class` in the game's folder."""

    game: str
    """Its name, which its networks carry. For a game from a variant file, `load_spec` moves this one to `base`."""
    folder: str
    kernel: str
    """It takes the rules."""
    text: str
    features: str
    network: str = ""
    """The file in the folder. Without one, the game plays by search alone until a network is loaded."""
    heuristics: str = ""
    """Without any, moves are ordered by history alone and there is no null move."""
    searcher: str = ""
    """Without one, alpha-beta."""
    prover: str = ""
    """Without one, the solver knows only the kernel."""
    parameters: Parameters = Parameters()
    """Of alpha-beta."""
    searcher_parameters: Any = None
    """The record of numbers that another searcher takes."""
    expected_turns: int = 30
    """About how many a side makes in a game."""
    clock_turns: int = 0
    """How many more turns a side shares its clock among, where matches favour another number than that."""
    opening_turns: tuple[int, int] = (4, 9)
    """The fewest and the most random turns that begin a game of self-play."""
    self_play_nodes: int = 250
    calibration_nodes: int = 3000
    """For each turn of the games whose results a network's scale is fitted to."""
    targets: Targets = Targets()
    most_decay_batches: float = math.inf
    """Weight decay takes a pass over the data to have at most so many batches, so that more data does not weaken it."""
    scale: Scale = Scale()
    """For a network that states none of its own."""
    adapt: "Callable[[EngineSpec], EngineSpec] | None" = None
    """Changes whatever depends on the rules, such as the searcher, or a network that doesn't suit them."""
    base: str = ""
    rules: Any = None

    def find(self, name: str) -> Any:
        return _find(f"{self.folder}.{name}")

    def with_parameters(self, changes: Mapping[str, int]) -> "EngineSpec":
        """Of the searcher that it uses."""
        if self.searcher:
            return self._replace(searcher_parameters=self.searcher_parameters._replace(**changes))
        return self._replace(parameters=self.parameters._replace(**changes))

    @property
    def network_path(self) -> str:
        return os.path.join(os.path.dirname(__file__), "games", self.folder, self.network)


def load_spec(game: Game) -> EngineSpec:
    stated: EngineSpec = _find(game.kernel)
    spec = stated._replace(game=game.name, base=stated.game, rules=game.rules)
    return spec.adapt(spec) if spec.adapt else spec


def _find(name: str) -> Any:
    module, _, member = name.rpartition(".")
    return getattr(importlib.import_module(f"{__package__}.games.{module}"), member)
