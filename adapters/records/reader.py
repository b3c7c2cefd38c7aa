"""Reads records from lines of text, one game at a time, and checks each by the rules."""

import io
import os
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from heterodox.variants import RulesError
from heterodox.variants.built_in import DEFAULT
from heterodox.variants.registry import Variant, load_variant
from heterodox.variants.spec import GameSpec

from .problems import Problem
from .text.decoding import decode_lines, open_record
from .text.patterns import MovePatterns, patterns_of
from .text.raw_game import RawGame
from .text.results import settle_result
from .text.splitter import Splitter
from .text.tags import first_position, other_tags, result_tag, variant_of
from .tree.record import Record
from .turns.ambiguities import best_reading
from .turns.languages import Language, find_language
from .turns.lines import TreeBuilder


class Reading(NamedTuple):
    record: Record | None
    """As far as it could be read; None if not even its start could."""
    problems: list[Problem]

    @property
    def failed(self) -> bool:
        return any(problem.fatal for problem in self.problems)


def read_records(
    text: str | Iterable[str],
    variant: Variant | None = None,
    settings: Mapping[str, int] | None = None,
    language: str | None = None,
) -> Iterator[Reading]:
    """Each game of a text, or of its lines. `variant` and `settings` hold for each game that has no tag for them."""
    return (reading for _, reading in read_placed_records(text, variant, settings, language))


def read_placed_records(
    text: str | Iterable[str], variant: Variant | None, settings: Mapping[str, int] | None, language: str | None
) -> Iterator[tuple[int, Reading]]:
    """Each with the line on which it begins."""
    lines = io.StringIO(text, newline=None) if isinstance(text, str) else text
    default = load_variant(variant) if variant else DEFAULT

    given = find_language(language) if language else None

    last_end = ""
    for raw in raw_games(lines, default):
        reading, last_end = _read(raw, default, settings or {}, given, last_end)
        if reading.failed and not (variant or raw.tags):
            last = reading.problems[-1]
            reading.problems[-1] = last._replace(message=f"{last.message} (read as {DEFAULT.title}; see --variant)")
        yield raw.line, reading


def raw_games(lines: Iterable[str], default: GameSpec) -> Iterator[RawGame]:
    """Each game's text, without playing it."""

    def patterns_for(tags: dict[str, str]) -> MovePatterns:
        try:
            return patterns_of(variant_of(tags, default).notation)
        except RulesError:
            return patterns_of(DEFAULT.notation)

    return iter(Splitter(lines, patterns_for))


def read_file(
    path: str | os.PathLike[str],
    variant: Variant | None = None,
    settings: Mapping[str, int] | None = None,
    language: str | None = None,
    encoding: str | None = None,
) -> Iterator[Reading]:
    """Like `read_records`, for a file, which is read as a stream. Its encoding is detected unless it is given."""
    with open_record(path) as stream:
        yield from read_records(decode_lines(stream, encoding), variant, settings, language)


def _read(
    raw: RawGame, default: GameSpec, settings: Mapping[str, int], language: Language | None, last_end: str
) -> tuple[Reading, str]:
    """And the position at which the game ends. `last_end` is that of the game before."""
    try:
        variant = variant_of(raw.tags, default)
        game = first_position(raw.tags, variant, settings)
    except RulesError as error:
        return Reading(None, [Problem(raw.line, f"bad tags: {error}", fatal=True)]), ""
    game, movetext, (replayer, error_in_moves), problems = best_reading(raw, game, variant, language, last_end)
    record = Record.starting(game)
    record.tags = other_tags(raw.tags)
    if error_in_moves:
        problems = [each for each in problems if each.line < error_in_moves.line + (not each.fatal)]
        problems += [] if any(problem.fatal for problem in problems) else [error_in_moves]
    builder = TreeBuilder(replayer, pgn=bool(raw.tags))
    builder.build(record, movetext.opening)
    if not any(problem.fatal for problem in problems):
        ending, line = (movetext.result.text, movetext.result.line) if movetext.result else ("", raw.line)
        problems += settle_result(record, replayer.game, ending=ending, tagged=result_tag(raw.tags), line=line)
    if game.misgiving:
        problems.append(Problem(raw.line, game.misgiving))
    problems = replayer.warnings + builder.warnings + problems
    return Reading(
        record, sorted(problems, key=lambda problem: (problem.fatal, problem.line))
    ), replayer.game.position()
