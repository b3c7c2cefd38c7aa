"""Reads records from lines of text, one game at a time, and checks each by the rules."""

import io
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from heterodox.variants import Game, RulesError, new_game
from heterodox.variants.errors import quote
from heterodox.variants.registry import DEFAULT, SETTINGS, find_variant
from heterodox.variants.spec import GameSpec

from .languages import ENGLISH, Language, find_language
from .lexer import RESIGNS, Token
from .lines import Grower, play_line
from .pgn import FORMAT_TAG, FORMAT_VERSION
from .player import Player
from .problems import Misprint, Problem
from .record import RESULTS, Record
from .splitter import Draft, Splitter
from .text import decode_lines
from .words import gather

_OWN_TAGS = {name.lower() for name in ("Result", "Variant", "FEN", "SetUp", FORMAT_TAG, *(s.name for s in SETTINGS))}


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

    def move_shape(tags: dict[str, str]) -> re.Pattern[str]:
        try:
            spec = _variant(tags, default)
        except RulesError:
            spec = DEFAULT
        return re.compile(spec.notation.word, re.I)

    for draft in Splitter(lines, move_shape):
        reading = _read(draft, default, settings or {}, find_language(language) if language else ENGLISH)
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
    with io.BufferedReader(io.FileIO(path)) as stream:
        yield from read_records(decode_lines(stream, encoding), variant, settings, language)


def _tag(tags: dict[str, str], name: str) -> str:
    return next((value.strip() for key, value in tags.items() if key.lower() == name.lower()), "")


def _variant(tags: dict[str, str], default: GameSpec) -> GameSpec:
    name = _tag(tags, "Variant")
    return find_variant(name) if name else default


def _first_position(tags: dict[str, str], variant: GameSpec, defaults: Mapping[str, int]) -> Game[Any]:
    if _tag(tags, FORMAT_TAG) not in ("", FORMAT_VERSION):
        raise RulesError(f"the game is in format {quote(_tag(tags, FORMAT_TAG))}, which needs a later release")
    settings = dict(defaults)
    for setting in variant.settings:
        if text := _tag(tags, setting.name):
            if not re.fullmatch(r"[0-9]{1,9}", text):
                raise RulesError(f"{setting.name} must be a whole number, not {quote(text)}")
            settings[setting.keyword] = int(text)
    return new_game(variant.name, _tag(tags, "FEN") or None, **settings)


def _read(draft: Draft, default: GameSpec, settings: Mapping[str, int], language: Language) -> Reading:
    try:
        variant = _variant(draft.tags, default)
        game = _first_position(draft.tags, variant, settings)
    except RulesError as error:
        return Reading(None, [Problem(draft.line, f"bad tags: {error}", fatal=True)])
    record, movetext = Record.starting(variant.name, game), gather(draft.tokens)
    record.tags = {name: value for name, value in draft.tags.items() if name.lower() not in _OWN_TAGS}
    player = Player(game, variant, language)
    problems = list(draft.problems)
    try:
        play_line(movetext.groups, player, pgn=bool(draft.tags))
    except Misprint as misprint:
        problems = [problem for problem in problems if problem.line < misprint.problem.line]
        problems += [] if any(problem.fatal for problem in problems) else [misprint.problem]
    grower = Grower(player, pgn=bool(draft.tags))
    grower.grow(record, movetext.opening)
    problems += grower.warnings
    if not any(problem.fatal for problem in problems):
        record.result = _result(draft, movetext.result, game, problems)
    return Reading(record, sorted(player.warnings + problems, key=lambda problem: (problem.fatal, problem.line)))


def _result(draft: Draft, ending: Token | None, game: Game[Any], problems: list[Problem]) -> str:
    """The rules decide where they leave no move; otherwise the record does."""
    line, tagged = ending.line if ending else draft.line, _tag(draft.tags, "Result")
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
