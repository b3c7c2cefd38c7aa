"""Reads a pasted text: records, or positions with any caption and moves."""

import itertools
import re
from collections.abc import Iterator, Sequence

from heterodox.variants import MoveError, RulesError
from heterodox.variants.built_in import BUILT_IN, DEFAULT
from heterodox.variants.errors import quote
from heterodox.variants.spec import GameSpec

from ...records.problems import Problem, printable
from ...records.reader import Reading, read_records
from ...records.text.lexer import TAG_START
from ...records.tree.pgn import write_tag
from ...records.tree.record import Record
from ...records.turns.languages import LANGUAGES
from ..engine import Engine
from ..game.packing import pack
from ..game.records import pgn_of, tree_of
from ..game.tree import Tree
from ..library.library import Library
from ..library.queries import earlier_state
from ..messages import MOST_GAMES, GameSoFar, Message, Paste, Refusal, position_string
from .pasted_position import Found, find_positions

_MOST_PROBLEMS = 50
_LONGEST_TITLE = 80
_VARIANT_TAG = re.compile(r"\[\s{0,9}Variant", re.I)
_FLAG, _MENU = "choose with --language", "choose one under Piece letters"


def paste(engine: Engine, library: Library, request: Paste) -> Message:
    """The problems of a text, the titles of its games, and as much of one of them as can be played."""
    game, lines = request.game.checked(), request.text.replace("\ufeff", " ").split("\n")
    if request.language and request.language not in LANGUAGES:
        raise Refusal(f"unknown language {quote(request.language)}")
    if not request.is_chosen and any(map(TAG_START.match, lines)):  # PGN with no Variant tag is chess
        game = GameSoFar(DEFAULT, "", ())
    readings = list(itertools.islice(_Reader(game, request.language).read(lines), MOST_GAMES + 1))
    if not readings:
        nothing = Problem(1, f"no position and no moves of {game.spec.title} were found", fatal=True)
        readings = [Reading(None, [nothing])]
    index = min(request.index, len(readings) - 1)
    record, problems = readings[index]
    tree = record and _checked_tree(engine, record)
    return {
        # An error comes last, and must not be the one that is cut off.
        "problems": [_shown(problem) for problem in problems[-_MOST_PROBLEMS:]],
        "game": tree and pack(tree) | {"pgn": pgn_of(tree)},
        "earlier": record and earlier_state(library, record),
        "titles": [_title(reading.record) for reading in readings[:MOST_GAMES]],
        "more": len(readings) > MOST_GAMES,
        "readAs": game.spec.definition,
        "fits": _fitting(lines, request.language, index, readings[index], game.spec),
    }


def _fitting(lines: Sequence[str], language: str, index: int, reading: Reading, spec: GameSpec) -> list[str]:
    """The other games that read a text best, if it has problems. If it has none, it may still be a record of chess."""
    if any(map(_VARIANT_TAG.search, lines)):
        return []
    others = BUILT_IN if reading.problems else [DEFAULT] if reading.record and reading.record.variations else []
    faults = {}
    for other in (other for other in others if other.name != spec.name):
        read = next(itertools.islice(_Reader(GameSoFar(other, "", ()), language).read(lines), index, None), None)
        if not (read and read.record) or read.failed:
            continue
        if reading.failed or len(read.problems) < max(len(reading.problems), 1):
            faults[other.name] = len(read.problems)
    return [name for name, count in faults.items() if count == min(faults.values())]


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


def _checked_tree(engine: Engine, record: Record) -> Tree:
    """The daemon has limits that the rules don't."""
    moves = tuple(ply.text for ply in record.plies)
    engine.set_game(GameSoFar(record.spec, record.start, moves))
    return tree_of(record)
