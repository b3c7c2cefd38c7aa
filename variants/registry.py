"""The list of games. Each one's spec is imported at once, and its rules only when it is played."""

import importlib
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from .errors import RulesError, quote
from .spec import GameSpec, Setting

if TYPE_CHECKING:
    from .game import Game

__all__ = ["DEFAULT", "REGISTRY", "SETTINGS", "VARIANTS", "Setting", "find_variant", "new_game"]

FOLDERS = (
    "orthodox",
    "graveyard",
    "fair",
    "progressive",
    "slide",
    "flaggrid",
    "rambo",
)

REGISTRY: tuple[GameSpec, ...] = tuple(
    spec for folder in FOLDERS for spec in importlib.import_module(f"{__package__}.{folder}.spec").SPECS
)
DEFAULT = REGISTRY[0]
VARIANTS = tuple(spec.name for spec in REGISTRY)
SETTINGS = tuple(dict.fromkeys(setting for spec in REGISTRY for setting in spec.settings))


def find_variant(name: str) -> GameSpec:
    """Look a game up by its name, title or alias, in any letter case."""
    for spec in REGISTRY:
        if name.lower() in (spec.name, spec.title.lower(), *spec.aliases):
            return spec
    raise RulesError(f"unknown variant {quote(name)}; the games are {', '.join(VARIANTS)}")


def new_game(variant: str = DEFAULT.name, position: str | None = None, **settings: int) -> "Game[Any]":
    """Start a game, from its start position unless one is given. Settings of other games are ignored."""
    if unknown := settings.keys() - {setting.keyword for setting in SETTINGS}:
        raise TypeError(f"no game has the setting {min(unknown)!r}")
    return start_game(find_variant(variant), position, settings)


def start_game(
    spec: GameSpec, position: str | None, settings: Mapping[str, int], *, chess960: bool = False
) -> "Game[Any]":
    """A game that has no Chess960 ignores it."""
    rules = spec.chess960 if chess960 and spec.chess960 else spec.rules
    own = {setting.keyword: settings.get(setting.keyword, setting.default) for setting in spec.settings}
    game = rules(**own) if position is None else rules(position, **own)
    game.variant = spec.name
    return game
