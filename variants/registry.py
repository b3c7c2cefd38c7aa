"""The list of games. A game's modules are imported only when it is played."""

import importlib
from dataclasses import dataclass
from typing import Any

from .errors import RulesError, quote
from .game import Game


@dataclass(frozen=True)
class Setting:
    """A whole number that a game is set up with. In lower case, its name is a keyword of `new_game`."""

    name: str
    default: int
    minimum: int
    maximum: int

    @property
    def keyword(self) -> str:
        return self.name.lower()


@dataclass(frozen=True)
class Variant:
    name: str
    title: str
    rules: str
    """The `Game` class, as `module.Class` in this package."""
    kernel: str
    """The kernel class, as `module.Class` in `heterodox.engine.games`."""
    turn: str = "move"
    """What a turn consists of: a `move`, a `pair` of moves at once, a `series`, or two `parts`."""
    aliases: tuple[str, ...] = ()
    settings: tuple[Setting, ...] = ()


_GRAVEYARDS = Setting("Graveyards", 1, 0, 9)

_CHESS_ALIASES = ("standard", "normal", "from position")

REGISTRY = (
    Variant("chess", "orthodox chess", "orthodox.ChessGame", "orthodox.ChessKernel", aliases=_CHESS_ALIASES),
    Variant(
        "graveyard", "graveyard chess", "graveyard.GraveyardGame", "graveyard.GraveyardKernel", settings=(_GRAVEYARDS,)
    ),
    Variant("fair", "fair chess", "fair.FairGame", "fair.FairKernel", "pair"),
    Variant(
        "progressive", "Aussie progressive chess", "progressive.ProgressiveGame", "progressive.AussieKernel", "series"
    ),
    Variant(
        "scottish", "Scottish progressive chess", "progressive.ScottishGame", "progressive.ScottishKernel", "series"
    ),
    Variant("italian", "Italian progressive chess", "progressive.ItalianGame", "progressive.ItalianKernel", "series"),
    Variant("slide", "slide chess", "slide.SlideGame", "slide.SlideKernel"),
    Variant("flaggrid", "Flag Grid", "flaggrid.FlagGridGame", "flaggrid.FlagGridKernel"),
    Variant("rambo", "Rambo Walls", "rambo.RamboGame", "rambo.RamboKernel", "parts"),
)
DEFAULT = REGISTRY[0]
VARIANTS = tuple(variant.name for variant in REGISTRY)
SETTINGS = tuple(dict.fromkeys(setting for variant in REGISTRY for setting in variant.settings))


def find_variant(name: str) -> Variant:
    """Look a game up by its name, title or alias, in any letter case."""
    for variant in REGISTRY:
        if name.lower() in (variant.name, variant.title.lower(), *variant.aliases):
            return variant
    raise RulesError(f"unknown variant {quote(name)}; the games are {', '.join(VARIANTS)}")


def new_game(variant: str = DEFAULT.name, position: str | None = None, **settings: int) -> Game[Any]:
    """Start a game, from its start position unless one is given. Settings of other games are ignored."""
    if unknown := settings.keys() - {setting.keyword for setting in SETTINGS}:
        raise TypeError(f"no game has the setting {min(unknown)!r}")
    entry = find_variant(variant)
    module, name = entry.rules.split(".")
    rules = getattr(importlib.import_module(f"{__package__}.{module}"), name)
    own = {setting.keyword: settings.get(setting.keyword, setting.default) for setting in entry.settings}
    game: Game[Any] = rules(**own) if position is None else rules(position, **own)
    return game
