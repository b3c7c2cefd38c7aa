"""Pasted positions and records on their way in, and PGN and SVG on their way out."""

import itertools
import re
from collections.abc import Iterator

from heterodox.variants import RulesError, new_game
from heterodox.variants.drawing.svg import draw_svg
from heterodox.variants.registry import find_variant

from ..records.outline import main_line, written_turns
from ..records.pgn import write_pgn, write_variation
from ..records.problems import Problem
from ..records.reader import read_records
from ..records.record import Node, Record
from .engine import Engine
from .messages import MOST_GAMES, GameSoFar, Message, Paste, Pgn, Refusal, Svg, position_string
from .views import plies, read_picture

_MOST_PROBLEMS = 50
# One line that starts with the rows of a board, or has the side to move as its second or third field.
_POSITION = re.compile(r"([^\s/\[{]+/){3}[^\n]*|[^\s\[{]+( +\S+)? +[wb]( [^\n]*)?")
# What the daemon's `d` and `fen` put before a position.
_LABEL = re.compile(r"\A(\s*)fen[: \t](?=[^\n]*\S\s*\Z)", re.IGNORECASE)


def paste(engine: Engine, request: Paste) -> Message:
    """The problems of a text, the titles of its games, and as much of one of them as can be played."""
    text, game = request.text, request.game.checked()
    position, labelled = _LABEL.subn(r"\1", text)
    if labelled or _POSITION.fullmatch(text.strip()):
        return _paste_position(engine, game, position)
    # The reader has to try moves to tell them from prose. The daemon then plays and names those that it found.
    readings = list(itertools.islice(read_records(text.split("\n"), game.variant.name, game.settings), MOST_GAMES))
    if not readings:
        return _answer([Problem(1, f"no position and no moves of {game.variant.title} were found", fatal=True)])
    record, problems = readings[min(request.index, len(readings) - 1)]
    titles = [_title(reading.record) for reading in readings]
    return _answer(problems, _checked_game(engine, record) if record else None, titles)


def _paste_position(engine: Engine, game: GameSoFar, text: str) -> Message:
    try:
        start = new_game(game.variant.name, position_string(text), **game.settings)
    except RulesError as error:
        line = text[: text.index(text.strip())].count("\n") + 1
        return _answer([Problem(line, f"bad position: {error}", fatal=True, word=error.culprit)])
    return _answer([], _checked_game(engine, Record.starting(game.variant.name, start)))


def _answer(problems: list[Problem], game: Message | None = None, titles: list[str] | None = None) -> Message:
    # An error comes last, and must not be the one that is cut off.
    return {"problems": [each._asdict() for each in problems[-_MOST_PROBLEMS:]], "game": game, "titles": titles or []}


def _title(record: Record | None) -> str:
    return " \u2013 ".join(record.tags.get(side, "?") if record else "?" for side in ("White", "Black"))


def _checked_game(engine: Engine, record: Record) -> Message:
    game = {"variant": record.variant, "settings": record.settings, "start": record.start}
    moves = tuple(ply.text for ply in record.plies)
    line, _ = engine.describe_moves(GameSoFar(find_variant(record.variant), record.settings, record.start, moves))
    noted = [ply | {"notes": notes} for ply, notes in zip(plies(line), _notes(record), strict=True)]
    return game | {"plies": noted, "tags": record.tags, "comments": record.comments, "result": record.result}


def _notes(record: Record) -> Iterator[Message]:
    """Those of each move of the main line. The page holds variations as PGN text."""
    for turn in written_turns(main_line(record)):
        for node in turn.own:
            variations = map(write_variation, turn.variations if node is turn.own[-1] else ())
            yield {"nags": node.nags, "comments": node.comments, "variations": [*variations, *node.unread_variations]}


def pgn(engine: Engine, request: Pgn) -> Message:
    game = request.game.checked()
    line, last = engine.describe_moves(game)
    if len(request.notes) != len(line):
        raise Refusal("the request must have notes for each move")
    record = Record.starting(game.variant.name, new_game(game.variant.name, game.start or None, **game.settings))
    record.tags, record.comments = request.tags, request.comments
    record.result = last["result"] if request.result == "*" else request.result
    node: Node = record
    for move, notes in zip(line, request.notes, strict=True):
        node = node.append(move["side"] == "w", move["move"], move["notation"])
        node.nags, node.comments, node.unread_variations = notes.nags, notes.comments, notes.variations
    return {"text": write_pgn(record)}


def svg(engine: Engine, request: Svg) -> Message:
    engine.set_game(request.game.checked())
    state, flipped = engine.query("preview"), request.flipped
    return {"text": draw_svg(read_picture(state["board"]), state["touched"], state["position"], flipped=flipped) + "\n"}
