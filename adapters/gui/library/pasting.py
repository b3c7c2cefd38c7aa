"""Reads a pasted text: records, or positions with any caption and moves."""

import itertools
from collections.abc import Iterator, Sequence

from heterodox.variants import MoveError, RulesError
from heterodox.variants.errors import quote

from ...records.problems import Problem, printable
from ...records.reader import Reading, read_records
from ...records.text.lexer import TAG_START
from ...records.tree.pgn import write_tag
from ...records.tree.record import Record
from ...records.turns.languages import LANGUAGES
from ..engine import Engine
from ..messages import MOST_GAMES, GameSoFar, Message, Paste, Refusal, position_string
from .pasted_position import Found, find_positions
from .trees import pack

_MOST_PROBLEMS = 50
_LONGEST_TITLE = 80
_FLAG, _MENU = "choose with --language", "choose one under Piece letters"


def paste(engine: Engine, request: Paste) -> Message:
    """The problems of a text, the titles of its games, and as much of one of them as can be played."""
    game, lines = request.game.checked(), request.text.replace("\ufeff", " ").split("\n")
    if request.language and request.language not in LANGUAGES:
        raise Refusal(f"unknown language {quote(request.language)}")
    readings = list(itertools.islice(_Reader(game, request.language).read(lines), MOST_GAMES + 1))
    if not readings:
        nothing = Problem(1, f"no position and no moves of {game.spec.title} were found", fatal=True)
        readings = [Reading(None, [nothing])]
    record, problems = readings[min(request.index, len(readings) - 1)]
    return {
        # An error comes last, and must not be the one that is cut off.
        "problems": [_shown(problem) for problem in problems[-_MOST_PROBLEMS:]],
        "game": record and _checked_game(engine, record),
        "titles": [_title(reading.record) for reading in readings[:MOST_GAMES]],
        "more": len(readings) > MOST_GAMES,
    }


class _Reader:
    def __init__(self, game: GameSoFar, language: str) -> None:
        self._game, self._language = game, language or None

    def read(self, lines: Sequence[str]) -> Iterator[Reading]:
        """A position that follows moves is only where they lead, and one beside tags is not PGN's start."""
        found = (
            [] if any(map(TAG_START.match, lines)) else list(itertools.islice(find_positions(lines), MOST_GAMES + 1))
        )
        if not found or self._has_moves(lines[: found[0].line - 1]):
            return self._records(lines)
        if len(found) > 1:
            return self._several(found, lines)
        return iter([self._position(found[0], lines[: found[0].line - 1], lines[found[0].line :])])

    def _records(self, lines: Sequence[str]) -> Iterator[Reading]:
        spec = self._game.spec
        settings = {} if spec.base else spec.setting_values()  # a file's rules say nothing of a record of its base
        return read_records(lines, spec, settings, self._language)

    def _has_moves(self, lines: Sequence[str]) -> bool:
        return any(record and record.variations for record, _ in self._records(lines))

    def _several(self, found: list[Found], lines: Sequence[str]) -> Iterator[Reading]:
        """The lines between two positions go with the second if the text begins with a caption, or else the first."""
        captions_lead = any(line.strip() for line in lines[: found[0].line - 1])
        ends = [0, *(each.line for each in found), len(lines) + 1]
        for place, each in enumerate(found):
            before, after = lines[ends[place] : each.line - 1], lines[each.line : ends[place + 2] - 1]
            is_last = place == len(found) - 1
            yield self._position(each, before if captions_lead else [], after if is_last or not captions_lead else [])

    def _position(self, found: Found, before: Sequence[str], after: Sequence[str]) -> Reading:
        try:
            game = self._game._replace(start=position_string(found.position)).played()
        except RulesError as error:
            return Reading(None, [Problem(found.line, f"bad position: {error}", fatal=True, word=error.culprit)])
        record = Record.starting(game)
        problems = [Problem(found.line, game.misgiving)] if game.misgiving else []
        if found.rest.startswith("moves"):
            problems += _play_tokens(record, found)
            remarks = list(after)
        else:
            remarks = [found.rest.lstrip(";#"), *after]
            # The tag takes a line of its own, so each problem's number is one too high.
            read, *others = self._records([*[""] * (found.line - 1), write_tag("FEN", record.start), *remarks])
            if read.record and (read.record.variations or read.failed):
                record, remarks = read.record, []
                problems = [each._replace(line=max(found.line, each.line - 1)) for each in read.problems]
            if others:
                problems.insert(0, Problem(found.line, "only the first game after this position is read"))
        texts = (" ".join(" ".join(part).split()) for part in ([*before, found.caption], remarks))
        record.comments[:0] = filter(None, texts)
        return Reading(record, problems)


def _play_tokens(record: Record, found: Found) -> Iterator[Problem]:
    """Those of the daemon's `position ... moves`."""
    game, node = record.first_position(), record.end()
    for text in (text for token in found.rest.split()[1:] for text in game.split_moves(token)):
        try:
            node = node.add_move(text, game)
        except MoveError as error:
            yield Problem(found.line, f"{quote(text)} is illegal here: {error}", fatal=True, word=text)
            return


def _shown(problem: Problem) -> Message:
    return problem._replace(message=printable(problem.message).replace(_FLAG, _MENU))._asdict()


def _title(record: Record | None) -> str:
    if record is None:
        return "?"
    players = " \u2013 ".join(record.tags.get(side, "?") for side in ("White", "Black"))
    return printable(players if record.variations or record.tags else [*record.comments, record.start][0])[
        :_LONGEST_TITLE
    ]


def _checked_game(engine: Engine, record: Record) -> Message:
    """The daemon has limits that the rules don't."""
    moves = tuple(ply.text for ply in record.plies)
    engine.set_game(GameSoFar(record.spec, record.start, moves))
    return pack(record)
