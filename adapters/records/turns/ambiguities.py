"""Settles what the text alone leaves open, by playing each reading of it.

Is a last `0-0` castling or a result? Is a line that begins with a move prose? Is a position above the moves their
start?
"""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import chess

from heterodox.variants import Game, RulesError, new_game
from heterodox.variants.spec import GameSpec

from ..problems import Problem
from ..text.positions import position_in
from ..text.raw_game import RawGame, Sentence
from ..text.results import is_result_only_by_tag
from ..text.tags import result_tag
from ..text.tokens import Kind, Token, normalized, number_of
from .languages import Language
from .translation import Attempt, play_in_its_language
from .words import Movetext, gather

_DOUBLE_FORFEIT = "0-0"
_MOST_SENTENCES = 50  # each costs a replay of the game
_SKIPPED_POSITION = 'this position is skipped, since the moves can\'t start from it; if they should, write [FEN "..."]'


class Played(NamedTuple):
    start: Game[Any]
    movetext: Movetext
    attempt: Attempt
    problems: list[Problem]
    """Those of the text, without those of the attempt."""


_Play = Callable[[Game[Any], list[Token], list[Problem]], Played]


def best_reading(raw: RawGame, start: Game[Any], spec: GameSpec, language: Language | None, last_end: str) -> Played:
    """`last_end` is the last position of the game before."""

    def play(game: Game[Any], tokens: list[Token], problems: list[Problem]) -> Played:
        movetext = gather(tokens)
        return Played(game, movetext, play_in_its_language(movetext.groups, game, spec, raw.tags, language), problems)

    tokens, tagged = raw.tokens, result_tag(raw.tags)
    if is_result_only_by_tag(tagged):
        tokens = _ending_in(tagged, tokens)
    played = play(start, tokens, list(raw.problems))
    if raw.position:
        played = _from_position(raw.position, played, tokens, play, last_end)
    played, tokens = _without_prose(raw.sentences, played, tokens, play)
    ended = _ending_in(_DOUBLE_FORFEIT, tokens, even_after_number=tagged == _DOUBLE_FORFEIT)
    if ended != tokens and _is_no_castling(played):
        line = next(token.line for token in ended if token.kind is Kind.RESULT)
        warning = Problem(line, f"{_DOUBLE_FORFEIT} is read as the result, and not as castling")
        other = play(played.start, ended, [*played.problems, warning])
        return played if other.attempt.error else other
    return played


def _is_no_castling(played: Played) -> bool:
    """Whether a last 0-0 is illegal, or would begin White's turn on the numbered line of the turns before."""
    if error := played.attempt.error:
        return error.word == _DOUBLE_FORFEIT
    sides = [ply.side for ply in played.attempt.replayer.plies[-2:]]
    last = played.movetext.groups[-1:]
    return sides == [chess.BLACK, chess.WHITE] and any(group.number and len(group.words) > 1 for group in last)


def _ending_in(result: str, tokens: list[Token], *, even_after_number: bool = False) -> list[Token]:
    """With the last token as the result, if it is spelled so. After a number, it is more likely a move."""
    places = [place for place, token in enumerate(tokens) if token.kind is not Kind.COMMENT or _spells(token, result)]
    if not places or any(token.kind is Kind.RESULT for token in tokens) or not _spells(tokens[places[-1]], result):
        return tokens
    *earlier, last = places
    if earlier and tokens[earlier[-1]].kind is Kind.NUMBER and not even_after_number:
        return tokens
    return [*tokens[:last], Token(Kind.RESULT, result, tokens[last].line), *tokens[last + 1 :]]


def _spells(token: Token, result: str) -> bool:
    return result in (token.text, normalized(token.typed).strip())


def _from_position(position: Token, usual: Played, tokens: list[Token], play: _Play, last_end: str) -> Played:
    """It is the start unless it is where a game ends, or the moves get further without it."""
    variant = usual.start.spec
    skipped = usual._replace(problems=[*usual.problems, Problem(position.line, _SKIPPED_POSITION)])
    try:
        game = new_game(variant, position_in(position.text, variant))
    except RulesError:
        return skipped
    ends = (usual.start.position(), usual.attempt.replayer.game.position(), last_end)
    if not usual.attempt.error and game.position() in ends:
        return usual
    other = play(game, tokens, usual.problems)
    return other if _progress(other.attempt) >= _progress(usual.attempt) else skipped


def _progress(attempt: Attempt) -> float:
    return len(attempt.replayer.plies) if attempt.error else math.inf


def _without_prose(
    sentences: list[Sentence], played: Played, tokens: list[Token], play: _Play
) -> tuple[Played, list[Token]]:
    """The last sentence before the first fault is taken as prose, for as long as that puts the fault off."""
    doubtful = [sentence for sentence in sentences if _may_be_prose(sentence, tokens)]
    for _ in range(_MOST_SENTENCES):
        fault = _first_fault(played.attempt)
        earlier = [sentence for sentence in doubtful if sentence.warning.line <= fault]
        if fault == math.inf or not doubtful:
            break
        # A fault may be blamed on the numbered line that a sentence seems to go on with.
        places, as_prose, warning = sentence = earlier[-1] if earlier else doubtful[0]
        doubtful.remove(sentence)
        # Empty comments keep the later sentences in their places.
        blanks = [Token(Kind.COMMENT, "", warning.line)] * (len(places) - 1)
        comment = Token(Kind.COMMENT, " ".join(token.text for token in as_prose), warning.line)
        fewer = [*tokens[: places.start], comment, *blanks, *tokens[places.stop :]]
        problems = [problem for problem in played.problems if problem.fatal or problem.line != warning.line]
        other = play(played.start, fewer, [*problems, warning])
        if _first_fault(other.attempt) > fault:
            played, tokens = other, fewer
        elif not earlier:
            break
    return played, tokens


def _may_be_prose(sentence: Sentence, tokens: list[Token]) -> bool:
    """One with a number is, only if another line has that number too."""
    places = sentence.places
    own = next((token for token in tokens[places.start : places.stop] if token.kind is Kind.NUMBER), None)
    if own is None:
        return True
    neighbours = (range(places.start - 1, -1, -1), range(places.stop, len(tokens)))
    numbers = (
        next((tokens[place] for place in side if tokens[place].kind is Kind.NUMBER), None) for side in neighbours
    )
    return any(number and number_of(number) == number_of(own) for number in numbers)


def _first_fault(attempt: Attempt) -> float:
    """The line of the first wrong number, or else of the error."""
    return attempt.replayer.misnumbered_line or (attempt.error.line if attempt.error else math.inf)
