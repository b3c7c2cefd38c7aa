"""The short report for people: each game's faulty turns, and how many each player made."""

from collections import Counter
from collections.abc import Iterator

import chess

from heterodox.variants.fields import side_name

from ..records.problems import printable
from .accuracy import game_accuracy
from .forms import ReviewedGame, notation_of
from .judging import Grade, is_forced_loss, is_forced_win
from .outlook import Outlook
from .review import Review

_GLYPHS: dict[Grade, str] = {"inaccuracy": "?!", "mistake": "?", "blunder": "??"}
_PLURALS: dict[Grade, str] = {"inaccuracy": "inaccuracies", "mistake": "mistakes", "blunder": "blunders"}


def as_report(games: Iterator[ReviewedGame]) -> Iterator[str]:
    for count, game in enumerate(games):
        yield "\n" * bool(count) + _heading(game)
        counts: Counter[tuple[chess.Color, Grade]] = Counter()
        reviews, last_book_turn = [], ""
        for plies, review in game.turns:
            reviews.append(review)
            if review.in_book and not review.judgement:
                last_book_turn = f"Last book turn: {_number(review)} {notation_of(plies)} ({_value(review.after)})\n"
            if review.judgement:
                counts[review.game.turn, review.judgement.grade] += 1
                yield _fault(notation_of(plies), review)
        yield last_book_turn + _accuracies(reviews) + "".join(_summary(side, counts) for side in chess.COLORS)


def _heading(game: ReviewedGame) -> str:
    record = game.record
    players = [record.tags.get(side_name(side), "?") for side in chess.COLORS]
    facts = [*([] if players == ["?", "?"] else [" - ".join(players)]), record.spec.title]
    return printable(f"Game {game.number}: {', '.join(facts)}, {record.result}") + "\n"


def _fault(notation: str, review: Review) -> str:
    assert review.judgement and review.after_best
    game, (grade, reason) = review.game, review.judgement
    number = _number(review)
    return (
        f"{number:>7} {notation}{_GLYPHS[grade]} ({_value(review.after)}) {side_name(game.turn)}'s {grade}: {reason}.\n"
        f"{'':7} {game.turn_notation(review.best)} ({_value(review.after_best)}) was better.\n"
    )


def _number(review: Review) -> str:
    game = review.game
    return f"{game.number}{'.' if game.turn or game.series() else '...'}"


def _accuracies(reviews: list[Review]) -> str:
    sides = ((side_name(side), game_accuracy(reviews, side)) for side in chess.COLORS)
    listed = ", ".join(f"{name} {accuracy:.0f}%" for name, accuracy in sides if accuracy is not None)
    return listed and f"Accuracy: {listed}\n"


def _value(outlook: Outlook) -> str:
    """From White's side."""
    score = outlook.score
    if not (is_forced_win(score) or is_forced_loss(score)):
        return str(outlook.for_white)
    winner = side_name(outlook.side == is_forced_win(score))
    if score.mate is None:
        return f"{winner} should win"
    return f"{winner} wins in {abs(score.mate)}" if score.mate else f"{winner} wins"


def _summary(side: chess.Color, counts: Counter[tuple[chess.Color, Grade]]) -> str:
    numbers = ((counts[side, grade], grade) for grade in _GLYPHS)
    listed = ", ".join(f"{number} {grade if number == 1 else _PLURALS[grade]}" for number, grade in numbers)
    return f"{side_name(side)}: {listed}\n"
