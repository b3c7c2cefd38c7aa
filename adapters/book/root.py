"""The position that a command is about, with the way that leads to it."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from heterodox.protocol.book.file import BookFile
from heterodox.protocol.book.openings import after_opening, stored_openings
from heterodox.protocol.errors import CommandError
from heterodox.protocol.session import push_all
from heterodox.variants import Game, RulesError, new_game
from heterodox.variants.spec import GameSpec

from ..records.text.positions import typed_moves


class Root(NamedTuple):
    start: Game[Any]
    turns: list[str]
    """The whole ones. The moves of a series that has only begun are not among them."""
    game: Game[Any]


def read_root(spec: GameSpec, position: str | None, moves: str) -> Root:
    """`moves` are as in the daemon's `position`, and may be numbered. Raises `CommandError`."""
    try:
        start = new_game(spec, position)
    except RulesError as error:
        raise CommandError(f"bad position: {error}") from None
    texts = [text for token in typed_moves(moves) for text in start.split_moves(token)]
    game, turns, made = start.fork(), [], []
    for played, text in enumerate(texts):
        mover = game.turn
        made += push_all(game, [text], played, lambda before, move: before.move_text(move))
        if game.turn != mover:
            turns.append(",".join(made))
            made = []
    return Root(start, turns, game)


def openings_below(file: BookFile, root: Root) -> Iterator[tuple[tuple[str, ...], Game[Any]]]:
    """The level openings that begin with the root's moves, each with the game after it."""
    moves = root.game.history()[1]
    for turns in stored_openings(file, root.start.position()):
        if [move for turn in turns for move in root.start.split_moves(turn)][: len(moves)] == moves:
            yield turns, after_opening(file, root.start, turns)
