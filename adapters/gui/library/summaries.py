"""What the index knows of a game: at once from its tags, and later from its moves."""

import hashlib
import itertools
import unicodedata
from collections.abc import Iterator
from typing import Any, NamedTuple

from heterodox.variants import Game, RulesError
from heterodox.variants.built_in import DEFAULT
from heterodox.variants.fields import side_letter

from ...records.problems import printable
from ...records.reader import read_records
from ...records.text.tags import result_tag, tag_value, variant_of
from ...records.tree.pgn import ROSTER
from ...records.tree.record import RESULTS, Record
from ..game.tree import UNFINISHED, key_of
from .splitting import lines_of, tags_in

_LONGEST_FIELD = 200
_HASH_BYTES = 8


class Heading(NamedTuple):
    title: str
    white: str
    black: str
    event: str
    date: str
    result: str
    words: str
    """All that a search looks through."""


class Visit(NamedTuple):
    position: int
    ply: int
    turn: str
    """What was played there: a whole turn, or within a series one move. Empty at the end."""


class Summary(NamedTuple):
    problem: str
    result: str | None = None
    last: str = ""
    turn: str = ""
    """The side to move, while the game goes on."""
    line: str = ""
    """The last of `line_keys`."""
    visits: tuple[Visit, ...] = ()


def folded(text: str) -> str:
    """Without letter case or accents."""
    letters = unicodedata.normalize("NFKD", printable(text).casefold())
    return letters if letters.isascii() else "".join(each for each in letters if not unicodedata.combining(each))


def heading_of(piece: str) -> Heading:
    tags = tags_in(piece)
    try:
        title = variant_of(tags, DEFAULT).title
    except RulesError:
        title = tag_value(tags, "Variant")
    values = [tag_value(tags, name) for name in ("White", "Black", "Event", "Date")]
    known = ["" if value in ROSTER.values() else printable(value)[:_LONGEST_FIELD] for value in values]
    result = result_tag(tags) if result_tag(tags) in RESULTS else UNFINISHED
    words = " ".join([title, *(value for name, value in tags.items() if name != "FEN"), known[-1].replace(".", "-")])
    white, black, event, date = known
    return Heading(printable(title[:1].upper() + title[1:]), white, black, event, date, result, folded(words))


def read_piece(piece: str) -> tuple[Record | None, str]:
    """As far as it can be read, and why not all of it can."""
    readings = list(itertools.islice(read_records(lines_of(piece)), 2))
    if not readings:
        return None, "no game was found in it"
    record, problems = readings[0]
    if readings[0].failed:
        return record, printable(problems[-1].message).removesuffix(f" (read as {DEFAULT.title}; see --variant)")
    return record, "another game begins on the same line, and isn't shown" if len(readings) > 1 else ""


def summary_of(piece: str) -> Summary:
    record, problem = read_piece(piece)
    if record is None:
        return Summary(problem)
    game, visits, last = record.first_position(), list[Visit](), ""
    for turn in record.turns():
        dots = "." if turn.side or record.spec.turn.own_numbers else "…"
        last = f"{game.number}{dots} " + " ".join(node.notation.replace(",", " ") for node in turn.plies)
        for place, node in enumerate(turn.plies):
            played = node.text if place else ",".join(each.text for each in turn.plies)
            visits.append(Visit(position_hash(game), len(visits), played))
            game.push(game.parse_move(node.text))
    visits.append(Visit(position_hash(game), len(visits), ""))
    mover = side_letter(game.turn) if record.result == UNFINISHED and not problem else ""
    line = ["", *line_keys(record)][-1]
    return Summary(problem, record.result, last[:_LONGEST_FIELD], mover, line, tuple(visits))


def line_keys(record: Record) -> Iterator[str]:
    """One after each move of the main line. Two games share one if they are the same so far."""
    key = f"{record.spec.definition} {record.start}"
    for node in record.mainline():
        yield (key := key_of(key, node.text))


def position_hash(game: Game[Any]) -> int:
    text = f"{game.spec.definition} {game.bare_position()}".encode("utf-8", "replace")
    return int.from_bytes(hashlib.blake2b(text, digest_size=_HASH_BYTES).digest(), signed=True)
