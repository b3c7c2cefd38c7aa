"""The games that come with the program. Each one's spec is imported at once, and its board only when it is played."""

import importlib

from .spec import GameSpec

FOLDERS = (
    "orthodox",
    "graveyard",
    "fair",
    "progressive",
    "slide",
    "flaggrid",
    "rambo",
)

BUILT_IN: tuple[GameSpec, ...] = tuple(
    spec for folder in FOLDERS for spec in importlib.import_module(f"{__package__}.{folder}.spec").SPECS
)
DEFAULT = BUILT_IN[0]
VARIANTS = tuple(spec.name for spec in BUILT_IN)
SETTINGS = tuple(dict.fromkeys(setting for spec in BUILT_IN for setting in spec.settings))


def find_built_in(name: str) -> GameSpec | None:
    """By its name, title or alias, in any letter case."""
    return next((spec for spec in BUILT_IN if name.lower() in (spec.name, spec.title.lower(), *spec.aliases)), None)
