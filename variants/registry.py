"""Finds a game: among the built-in ones, among those that this process has loaded, or in a file."""

import os
from collections.abc import Iterable
from typing import Any, TypeAlias

from .built_in import BUILT_IN, DEFAULT, SETTINGS, find_built_in
from .errors import RulesError, quote
from .game import Game, start_game
from .spec import GameSpec

SUFFIX = ".toml"

Variant: TypeAlias = str | os.PathLike[str] | GameSpec
"""A game as a user gives it: by its name, or by the path of its file."""

_loaded: dict[str, GameSpec] = {}


def known_games() -> list[GameSpec]:
    return [*BUILT_IN, *_loaded.values()]


def add_games(specs: Iterable[GameSpec]) -> None:
    """Their names stand for them from now on, also where an earlier file had the same name."""
    _loaded.update((spec.name, spec) for spec in specs if spec.base)


def find_variant(text: str) -> GameSpec:
    """By its name or its `GameSpec.definition`. It reads no file, so the text may come from a record or a socket."""
    if is_definition(text):
        from .variant_file import read_definition  # here, because the daemon must start quickly

        return read_definition(text)
    if spec := find_built_in(text) or _loaded.get(text.lower()):
        return spec
    raise RulesError(f"unknown variant {quote(text)}; the games are {', '.join(game.name for game in known_games())}")


def is_definition(text: str) -> bool:
    return text.startswith("{")


def load_variant(variant: Variant) -> GameSpec:
    """Like `find_variant`, but it takes the path of a variant file too, and then adds that game."""
    if isinstance(variant, GameSpec):
        return variant
    if isinstance(variant, str) and not is_path(variant):
        return find_variant(variant)
    from .variant_file import read_variant_file

    spec = read_variant_file(variant)
    add_games([spec])
    return spec


def read_variant_path(text: str) -> list[GameSpec]:
    """The games of a file, a folder or a definition. As in Fairy-Stockfish, paths may be joined as in `PATH`."""
    from .variant_file import read_variant_file, read_variant_folder

    if is_definition(text):
        return [find_variant(text)]
    games = []
    for path in [text] if os.path.exists(text) else filter(None, text.split(os.pathsep)):
        games += read_variant_folder(path) if os.path.isdir(path) else [read_variant_file(path)]
    return games


def is_path(text: str) -> bool:
    if find_built_in(text) or is_definition(text) or text.lower() in _loaded:
        return False
    return text.lower().endswith(SUFFIX) or bool(os.path.dirname(text)) or os.path.isfile(text)


def new_game(variant: Variant = DEFAULT.name, position: str | None = None, **settings: int) -> Game[Any]:
    """Start a game, from its start position unless one is given. Settings of other games are ignored."""
    if unknown := settings.keys() - {setting.keyword for setting in SETTINGS}:
        raise TypeError(f"no game has the setting {min(unknown)!r}")
    return start_game(load_variant(variant).with_settings(settings), position)
