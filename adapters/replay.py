"""Turns checked records into the forms that `heterodox replay` prints."""

import json
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from heterodox.variants import Game
from heterodox.variants.drawing.svg import draw_svg
from heterodox.variants.fields import side_letter
from heterodox.variants.gesture import places_of

from .drawing.page import write_page
from .records.reader import Reading
from .records.tree.commands import arrows_in
from .records.tree.pgn import write_pgn
from .records.tree.record import Record

Complain = Callable[[str, bool], None]
"""Takes a message, and whether it is an error."""


class Wishes(NamedTuple):
    complain: Complain
    flipped: bool = False


def usable_records(
    readings: Iterable[Reading], game: int | None, ply: int | None, complain: Complain
) -> Iterator[tuple[int, Record]]:
    """The games asked for, numbered, and cut after `ply` moves. One with a misprint counts only if it gets that far."""
    count = 0
    for count, reading in enumerate(readings, 1):
        if game not in (None, count):
            continue
        for problem in reading.problems:
            complain(f"{problem}{f' (game {count})' if count > 1 else ''}", problem.fatal)
        record = reading.record
        if record and ply is not None and ply <= len(record.plies):
            record.cut(ply)
            yield count, record
        elif record and not reading.failed:
            if ply is None:
                yield count, record
            else:
                complain(f"error: game {count} has {len(record.plies)} moves, so it has no ply {ply}", True)
        if game:
            return
    if count == 0:
        complain("error: no game was found; a game starts with tags, or with moves that fit --variant", True)
    elif game:
        complain(f"error: there is no game {game}; the last is game {count}", True)


def turn_rows(games: Iterable[tuple[int, Record]]) -> Iterator[str]:
    """A line of JSON for each turn of each main line. Unlike the `FORMS`, it needs the games' numbers."""
    for number, record in games:
        game = record.first_position()
        for turn in record.turns():
            row = {
                "game": number,
                "number": game.number,
                "side": side_letter(turn.side),
                "move": ",".join(ply.text for ply in turn.plies),
                "notation": ",".join(ply.notation for ply in turn.plies),
                "position": game.position(),
                "variant": record.variant,
                "result": record.result,
            }
            yield json.dumps(row) + "\n"
            for ply in turn.plies:
                game.push(game.parse_move(ply.text))


def _last_position(record: Record) -> tuple[Game[Any], tuple[str, ...]]:
    return deque(record.positions(), maxlen=1)[0]


def _board(records: Iterator[Record], _: Wishes) -> Iterator[str]:
    for count, record in enumerate(records):
        game = _last_position(record)[0]
        outcome = game.outcome()
        reason = f" ({outcome.reason})" if outcome and outcome.result == record.result else ""
        yield "\n" * bool(count) + f"{game.diagram()}\nFen: {game.position()}\nResult: {record.result}{reason}\n"


def _fen(records: Iterator[Record], _: Wishes) -> Iterator[str]:
    return (_last_position(record)[0].position() + "\n" for record in records)


def _moves(records: Iterator[Record], _: Wishes) -> Iterator[str]:
    for record in records:
        yield " ".join(",".join(ply.text for ply in turn.plies) for turn in record.turns()) + "\n"


def _pgn(records: Iterator[Record], _: Wishes) -> Iterator[str]:
    return map(write_pgn, records)


def _only_first(records: Iterator[Record], wishes: Wishes) -> Iterator[Record]:
    """The others are still read, and so checked."""
    for count, record in enumerate(records):
        if count == 0:
            yield record
        elif count == 1:
            wishes.complain("warning: a picture shows one game, so only the first is drawn; choose with --game", False)


def _svg(records: Iterator[Record], wishes: Wishes) -> Iterator[str]:
    for record in _only_first(records, wishes):
        game, touched = _last_position(record)
        arrows = arrows_in(record.end().comments, places_of(game.picture()))
        svg = draw_svg(game.picture(), game.spec.art, touched, game.position(), arrows=arrows, flipped=wishes.flipped)
        yield svg + "\n"


def _gif(records: Iterator[Record], wishes: Wishes) -> Iterator[bytes]:
    from .drawing.gif import write_gif  # here, because its libraries take a while to load

    for record in _only_first(records, wishes):
        yield from write_gif(record, flipped=wishes.flipped)


def _html(records: Iterator[Record], wishes: Wishes) -> Iterator[str]:
    return write_page(records, flipped=wishes.flipped)


FORMS: dict[str, Callable[[Iterator[Record], Wishes], Iterator[str | bytes]]] = {
    "board": _board,
    "fen": _fen,
    "moves": _moves,
    "pgn": _pgn,
    "svg": _svg,
    "gif": _gif,
    "html": _html,
}
PICTURES = ("svg", "gif", "html")
