"""Questions about all games at once: the list, what was played in a position, and earlier states of a game."""

import os
from typing import Any, NamedTuple

from heterodox.variants import Game

from ...records.problems import printable
from ...records.tree.record import Record
from .. import messages
from ..game.tree import UNFINISHED
from ..messages import Message
from .index import BIN, SHELF
from .library import Library
from .summaries import folded, line_keys, position_hash

_SHOWN = ("name", "title", "white", "black", "event", "date", "result", "last", "turn", "problem")
_MOST_WORDS = 50
_LAST_MOVES = 500
"""How far behind a pasted game its earlier state may be."""
_LIKELY_SHARE = 0.7
"""If more of a game is new and no name agrees, the two may only begin alike."""


class Tally(NamedTuple):
    """The results are White's."""

    turn: str
    games: int
    wins: int
    draws: int
    losses: int


def list_games(library: Library, request: messages.List) -> Message:
    """The latest first. A game must have each of the words."""
    if request.rescan:
        library.scanner.scan()
    library.scanner.catch_up()
    tables, ply, conditions = "games", "NULL", ["location = ?"]
    values: list[object] = [BIN if request.in_bin else SHELF]
    if request.position:
        tables, ply = "visits CROSS JOIN games ON number = game", "ply"
        conditions.append("position = ?")
        values.append(position_hash(request.position.checked().played()))
    for word in folded(request.words).split()[:_MOST_WORDS]:
        conditions.append("(instr(words, ?) OR instr(lower(CAST(file AS TEXT)), ?))")
        values += [word, word]
    source = f"FROM {tables} WHERE {' AND '.join(conditions)}"
    columns = ", ".join(f"games.{name}" for name in _SHOWN)
    statement = f"SELECT {columns}, file, {ply} AS ply {source} ORDER BY changed DESC, place LIMIT ?"
    return {
        "games": [
            {name: row[name] or "" for name in _SHOWN}
            | {"file": printable(os.fsdecode(row["file"])), "ply": row["ply"]}
            for row in library.index.rows(statement, *values, request.count)
        ],
        "total": library.index.value(f"SELECT count(*) {source}", *values),
        "binned": library.index.value("SELECT count(*) FROM games WHERE location = ?", BIN),
        "unread": library.scanner.backlog,
        "folder": printable(str(library.folder.path)),
    }


def played_in(library: Library, game: Game[Any]) -> list[Tally]:
    """The commonest turn first. The empty one counts the games that end here."""
    library.scanner.catch_up()
    statement = """SELECT visits.turn, count(*), sum(result = '1-0'), sum(result = '1/2-1/2'), sum(result = '0-1')
        FROM visits CROSS JOIN games ON number = game WHERE position = ? AND location = ? GROUP BY 1 ORDER BY 2 DESC"""
    return [Tally(*row) for row in library.index.rows(statement, position_hash(game), SHELF)]


def earlier_state(library: Library, record: Record) -> Message | None:
    """The longest game that this one goes on from, unless their players differ, or it has ended sooner."""
    library.scanner.catch_up()
    keys = list(line_keys(record))
    *names, event = (folded(record.tags.get(tag, "").strip(" ?")) for tag in ("White", "Black", "Event"))
    statement = "SELECT * FROM games WHERE line = ? AND +location = ? AND problem = '' ORDER BY changed DESC"
    for behind, key in enumerate(reversed(keys[-_LAST_MOVES:])):
        rows = library.index.rows(statement, key, SHELF)
        for row in sorted(rows, key=lambda row: not (row["white"] or row["black"])):
            pairs = [pair for pair in zip(names, map(folded, (row["white"], row["black"])), strict=True) if all(pair)]
            goes_on = row["result"] == UNFINISHED or (not behind and record.result in (row["result"], UNFINISHED))
            if goes_on and all(new == old for new, old in pairs):
                is_elsewhere = bool(event and row["event"]) and event != folded(row["event"])
                is_likely = not is_elsewhere and (bool(pairs) or behind <= _LIKELY_SHARE * len(keys))
                return {name: row[name] for name in _SHOWN} | {"behind": behind, "isLikely": is_likely}
    return None
