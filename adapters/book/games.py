"""Adds records to a book: their turns and variations, and the result of each game once."""

import itertools
import json
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from heterodox.protocol.book.file import BookFile
from heterodox.protocol.book.graph import Found
from heterodox.variants import Game

from ..records.tree.pgn import ROSTER
from ..records.tree.record import RESULTS, Node, Record
from .editing import add_position, add_turn, start_id

Fate = Literal["new", "continued", "known"]

_UNFINISHED, _NO_TAGS = "*", "{}"
_WINS_DRAWS_LOSSES = {"1-0": (1, 0, 0), "1/2-1/2": (0, 1, 0), "0-1": (0, 0, 1), _UNFINISHED: (0, 0, 0)}
_THIS_GAME = "SELECT id FROM games WHERE (tags, start, result, turns) = (?, ?, ?, ?)"


class _Entry(NamedTuple):
    """A game's row."""

    tags: str
    start: int
    result: str
    turns: str
    """Each is followed by a space, so that an earlier state of a game is the beginning of its text."""


class _Fork(NamedTuple):
    """A node whose line is still to be added, with the game before its move."""

    node: Node
    game: Game[Any]
    parent: Found
    """Where its turn began."""
    made: tuple[str, ...]
    """The earlier moves of that turn."""


def add_record(file: BookFile, record: Record) -> Fate:
    """Runs inside `BookFile.writing`. A series that the record leaves unfinished is left out."""
    game = record.first_position()
    first = add_position(file, game)
    forks = [_Fork(node, game.fork(), first, ()) for node in reversed(record.variations)]
    main_line = list(_add_line(file, forks.pop(), forks)) if forks else []
    while forks:
        for _ in _add_line(file, forks.pop(), forks):
            pass
    tags = {name: record.tags[name] for name in ROSTER if record.tags.get(name, "") not in ("", "?", ROSTER[name])}
    tags.pop("Result", None)
    entry = _Entry(
        json.dumps(tags),
        start_id(file, record.start),
        record.result if record.result in RESULTS else _UNFINISHED,
        "".join(f"{turn} " for turn, _ in main_line),
    )
    path = [first.position.id, *(number for _, number in main_line)]
    return _count(file, entry, path, is_named="White" in tags and "Black" in tags)


def _add_line(file: BookFile, fork: _Fork, forks: list[_Fork]) -> Iterator[tuple[str, int]]:
    """Yields each turn with the position that it reaches, and adds to `forks` the lines that branch off."""
    node, game, parent, made = fork
    for move in itertools.chain([node], node.mainline()):
        game.push(game.parse_move(move.text))
        made += (move.text,)
        if game.turn != move.side or (not move.variations and game.outcome()):  # a draw may end a series
            turn = ",".join(made)
            child = add_turn(file, parent, turn, game)
            statement = "UPDATE turns SET recorded = 1 WHERE parent = ? AND child = ? AND NOT recorded"
            file.execute(statement, parent.position.id, child.position.id)
            yield turn, child.position.id
            parent, made = child, ()
        forks += (_Fork(other, game.fork(), parent, made) for other in move.variations[1:])


def _count(file: BookFile, entry: _Entry, path: list[int], *, is_named: bool) -> Fate:
    """Where the players are named, an unfinished game is taken for an earlier state of one that goes on from it."""
    if _is_known(file, entry, path[-1]) or (is_named and entry.result == _UNFINISHED and _has_later_state(file, entry)):
        return "known"
    replaced = [*_copies_without_tags(file, entry), *(_earlier_state(file, entry) if is_named else [])]
    for number, old in replaced:
        _tally(file, number, old.result, path[: old.turns.count(" ") + 1], -1)
        file.execute("DELETE FROM games WHERE id = ?", number)
    cursor = file.execute("INSERT INTO games (tags, start, result, turns) VALUES (?, ?, ?, ?)", *entry)
    _tally(file, cursor.lastrowid or 0, entry.result, path, 1)
    if any((old.result, old.turns) == (entry.result, entry.turns) for _, old in replaced):
        return "known"
    return "continued" if replaced else "new"


def _tally(file: BookFile, game: int, result: str, path: list[int], sign: int) -> None:
    """Counts a game in the positions and turns that it passes, or with a `sign` of -1 takes it out."""
    visit = "INSERT INTO visits VALUES (?, ?)" if sign > 0 else "DELETE FROM visits WHERE (position, game) = (?, ?)"
    for position in set(path):
        file.execute(visit, position, game)
        file.execute("UPDATE positions SET games = games + ? WHERE id = ?", sign, position)
    statement = """UPDATE turns SET games = games + ?, wins = wins + ?, draws = draws + ?, losses = losses + ?
        WHERE parent = ? AND child = ?"""
    for ends in set(itertools.pairwise(path)):
        file.execute(statement, sign, *(sign * count for count in _WINS_DRAWS_LOSSES[result]), *ends)


def _is_known(file: BookFile, entry: _Entry, last: int) -> bool:
    """A record without tags, such as a bare list of moves, is any game that has its moves and no other result."""
    if file.value(_THIS_GAME, *entry):
        return True
    query = """SELECT 1 FROM visits CROSS JOIN games ON id = game
        WHERE position = ? AND start = ? AND ? IN (result, ?) AND turns = ? LIMIT 1"""
    values = last, entry.start, entry.result, _UNFINISHED, entry.turns
    return entry.tags == _NO_TAGS and bool(file.value(query, *values))


def _copies_without_tags(file: BookFile, entry: _Entry) -> list[tuple[int, _Entry]]:
    copies = (entry._replace(tags=_NO_TAGS, result=result) for result in {entry.result, _UNFINISHED})
    return [(number, copy) for copy in copies if (number := file.value(_THIS_GAME, *copy))]


def _has_later_state(file: BookFile, entry: _Entry) -> bool:
    query = "SELECT turns FROM games WHERE (tags, start, result) = (?, ?, ?) AND turns >= ? ORDER BY turns LIMIT 1"
    nexts = (file.value(query, *entry._replace(result=result)) for result in _WINS_DRAWS_LOSSES)
    return any(isinstance(turns, str) and turns.startswith(entry.turns) for turns in nexts)


def _earlier_state(file: BookFile, entry: _Entry) -> list[tuple[int, _Entry]]:
    """With its id, if there is one. No stored state begins another, so it can only be the one just before."""
    query = """SELECT id, turns FROM games WHERE (tags, start, result) = (?, ?, ?) AND turns <= ?
        ORDER BY turns DESC LIMIT 1"""
    unfinished = entry._replace(result=_UNFINISHED)
    return [
        (number, unfinished._replace(turns=turns))
        for number, turns in file.execute(query, *unfinished).fetchall()
        if isinstance(turns, str) and entry.turns.startswith(turns)
    ]
