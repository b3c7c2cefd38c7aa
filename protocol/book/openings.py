"""A book's level openings, from which matches, training and the browser board start their games."""

import functools
from typing import Any

from heterodox.variants import Game, MoveError, new_game
from heterodox.variants.spec import GameSpec

from .file import BookFile
from .shipped import shipped_path

Turns = tuple[str, ...]


@functools.cache
def shipped_openings(spec: GameSpec) -> tuple[Turns, ...]:
    """From the game's start with these settings. There may be none. Raises `BookError`."""
    path = shipped_path(spec)
    if path is None:
        return ()
    with BookFile(path) as file:
        return stored_openings(file, new_game(spec).position())


def stored_openings(file: BookFile, start: str) -> tuple[Turns, ...]:
    """Those from this very position string, always in the same order."""
    query = "SELECT turns FROM openings WHERE start = (SELECT id FROM starts WHERE position = ?) ORDER BY turns"
    with file.reading():
        return tuple(tuple(str(turns).split()) for (turns,) in file.execute(query, start))


def after_opening(file: BookFile, start: Game[Any], turns: Turns) -> Game[Any]:
    game = start.fork()
    try:
        for turn in turns:
            game.push_turn(turn)
    except MoveError as error:
        raise file.damage(f"it has an illegal opening: {error}") from None
    return game
