"""Pasted positions and records on their way in, and PGN and SVG on their way out."""

import itertools
import re

from heterodox.variants import new_game

from ..drawing.svg import draw_svg
from ..records.pgn import write_pgn
from ..records.reader import read_records
from ..records.record import RESULTS, Notes, Ply, Problem, Record
from .engine import Engine
from .messages import GameSoFar, Message, Refusal, field, items, number, position_string, read_game
from .views import plies, read_picture

_MOST_GAMES = 100
_MOST_PROBLEMS = 50
# One line that starts with the rows of a board, or has the side to move as its second or third field.
_POSITION = re.compile(r"([^\s/\[{]+/){3}[^\n]*|[^\s\[{]+( +\S+)? +[wb]( [^\n]*)?")
# What the daemon's `d` and `fen` put before a position.
_LABEL = re.compile(r"\A(\s*)fen[: \t](?=[^\n]*\S\s*\Z)", re.IGNORECASE)
_QUOTED = re.compile(r"'([^']+)'")


def paste(engine: Engine, request: Message) -> Message:
    """The problems of a text, the titles of its games, and as much of one of them as can be played."""
    text, game = field(request, "text", str), read_game(request)._replace(start="", moves=())
    position, labelled = _LABEL.subn(r"\1", text)
    if labelled or _POSITION.fullmatch(text.strip()):
        return _paste_position(engine, game, position)
    # The reader has to try moves to tell them from prose. The daemon then plays and names those that it found.
    readings = list(itertools.islice(read_records(text.split("\n"), game.variant.name, game.settings), _MOST_GAMES))
    if not readings:
        return _answer([Problem(1, f"no position and no moves of {game.variant.title} were found", fatal=True)])
    record, problems = readings[min(number(request, "index", 0, _MOST_GAMES), len(readings) - 1)]
    titles = [_title(reading.record) for reading in readings]
    return _answer(problems, _checked_game(engine, record) if record else None, titles)


def _paste_position(engine: Engine, game: GameSoFar, text: str) -> Message:
    try:
        engine.set_game(game._replace(start=position_string(text)))
    except Refusal as refusal:
        line, quoted = text[: text.index(text.strip())].count("\n") + 1, _QUOTED.search(str(refusal))
        return _answer([Problem(line, str(refusal), fatal=True, word=quoted[1] if quoted else "")])
    start = new_game(game.variant.name, engine.query("preview")["position"], **game.settings)
    return _answer([], _checked_game(engine, Record.starting(game.variant.name, start)))


def _answer(problems: list[Problem], game: Message | None = None, titles: list[str] | None = None) -> Message:
    # An error comes last, and must not be the one that is cut off.
    return {"problems": [each._asdict() for each in problems[-_MOST_PROBLEMS:]], "game": game, "titles": titles or []}


def _title(record: Record | None) -> str:
    return " \u2013 ".join(record.tags.get(side, "?") if record else "?" for side in ("White", "Black"))


def _checked_game(engine: Engine, record: Record) -> Message:
    game = {"variant": record.variant, "settings": record.settings, "start": record.start}
    line, _ = engine.describe_moves(read_game({"game": game | {"moves": [ply.text for ply in record.plies]}}))
    noted = [ply | {"notes": vars(typed.notes)} for ply, typed in zip(plies(line), record.plies, strict=True)]
    return game | {"plies": noted, "tags": record.tags, "comments": record.comments, "result": record.result}


def pgn(engine: Engine, request: Message) -> Message:
    game = read_game(request)
    line, last = engine.describe_moves(game)
    tags, notes, stated = field(request, "tags", dict), items(request, "notes", dict), field(request, "result", str)
    if len(notes) != len(line) or stated not in ("*", *RESULTS) or not all(re.fullmatch(r"\w+", name) for name in tags):
        raise Refusal("the request is no proper record")
    record = Record.starting(game.variant.name, new_game(game.variant.name, game.start or None, **game.settings))
    record.tags = {name: field(tags, name, str) for name in tags}
    record.comments = items(request, "comments", str)
    record.result = last["result"] if stated == "*" else stated
    for move, noted in zip(line, notes, strict=True):
        remarks = Notes(items(noted, "nags", int), items(noted, "comments", str), items(noted, "variations", str))
        record.plies.append(Ply(move["side"] == "w", move["move"], move["notation"], remarks))
    return {"text": write_pgn(record)}


def svg(engine: Engine, request: Message) -> Message:
    engine.set_game(read_game(request))
    state, flipped = engine.query("preview"), field(request, "flipped", bool)
    return {"text": draw_svg(read_picture(state["board"]), state["touched"], state["position"], flipped=flipped) + "\n"}
