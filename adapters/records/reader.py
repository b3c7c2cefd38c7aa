"""Reads records from lines of text, one game at a time, and checks each by the rules."""

import io
import os
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from heterodox.variants import Game, RulesError
from heterodox.variants.registry import DEFAULT, find_variant
from heterodox.variants.spec import GameSpec

from .draft import Draft
from .languages import Language, find_language
from .lines import Grower
from .problems import Problem
from .record import RESULTS, Record
from .shapes import Shapes, shapes_of
from .splitter import Splitter
from .tags import first_position, other_tags, tag_value, variant_of
from .text import decode_lines, open_record
from .tokens import RESIGNS, Token
from .translation import play_in_its_language
from .words import gather


class Reading(NamedTuple):
    record: Record | None
    """As far as it could be read; None if not even its start could."""
    problems: list[Problem]

    @property
    def failed(self) -> bool:
        return any(problem.fatal for problem in self.problems)


def read_records(
    text: str | Iterable[str],
    variant: str | None = None,
    settings: Mapping[str, int] | None = None,
    language: str | None = None,
) -> Iterator[Reading]:
    """Each game of a text, or of its lines. `variant` and `settings` hold for each game that has no tag for them."""
    lines = io.StringIO(text, newline=None) if isinstance(text, str) else text
    default = find_variant(variant) if variant else DEFAULT

    given = find_language(language) if language else None

    def shapes_for(tags: dict[str, str]) -> Shapes:
        try:
            return shapes_of(variant_of(tags, default).notation)
        except RulesError:
            return shapes_of(DEFAULT.notation)

    for draft in Splitter(lines, shapes_for):
        reading = _read(draft, default, settings or {}, given)
        if reading.failed and not (variant or draft.tags):
            last = reading.problems[-1]
            reading.problems[-1] = last._replace(message=f"{last.message} (read as {DEFAULT.title}; see --variant)")
        yield reading


def read_file(
    path: str | os.PathLike[str],
    variant: str | None = None,
    settings: Mapping[str, int] | None = None,
    language: str | None = None,
    encoding: str | None = None,
) -> Iterator[Reading]:
    """Like `read_records`, for a file, which is read as a stream. Its encoding is detected unless it is given."""
    with open_record(path) as stream:
        yield from read_records(decode_lines(stream, encoding), variant, settings, language)


def _read(draft: Draft, default: GameSpec, settings: Mapping[str, int], language: Language | None) -> Reading:
    try:
        variant = variant_of(draft.tags, default)
        game = first_position(draft.tags, variant, settings)
    except RulesError as error:
        return Reading(None, [Problem(draft.line, f"bad tags: {error}", fatal=True)])
    record, movetext = Record.starting(variant.name, game), gather(draft.tokens)
    record.tags = other_tags(draft.tags)
    player, error_in_moves = play_in_its_language(movetext.groups, game, variant, draft.tags, language)
    problems = list(draft.problems)
    if error_in_moves:
        problems = [each for each in problems if each.line < error_in_moves.line + (not each.fatal)]
        problems += [] if any(problem.fatal for problem in problems) else [error_in_moves]
    grower = Grower(player, pgn=bool(draft.tags))
    grower.grow(record, movetext.opening)
    if not any(problem.fatal for problem in problems):
        record.result = _result(draft, movetext.result, player.game, problems)
    if game.misgiving:
        problems.append(Problem(draft.line, game.misgiving))
    problems = player.warnings + grower.warnings + problems
    return Reading(record, sorted(problems, key=lambda problem: (problem.fatal, problem.line)))


def _result(draft: Draft, ending: Token | None, game: Game[Any], problems: list[Problem]) -> str:
    """The rules decide where they leave no move; otherwise the record does."""
    line, tagged = ending.line if ending else draft.line, tag_value(draft.tags, "Result")
    stated = ending.text if ending else ""
    if stated == RESIGNS:
        stated = "0-1" if game.turn else "1-0"
    if stated and tagged in RESULTS and stated != tagged:
        problems.append(Problem(line, f"the moves end in {stated}, but the Result tag says {tagged}"))
    stated = next((result for result in (stated, tagged) if result in RESULTS), "")
    outcome = game.outcome()
    if outcome is None:
        return stated or "*"
    if stated in ("", outcome.result):
        return outcome.result
    if next(game.legal_moves(), None) is not None:
        return stated  # over the board, such a draw must be claimed
    problems.append(Problem(line, f"the record says {stated}, but the game ends {outcome.result} ({outcome.reason})"))
    return outcome.result
