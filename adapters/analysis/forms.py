"""The forms in which `heterodox analyse` prints reviews. Each gives its text as soon as it is known."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import chess

from heterodox.protocol.scores import one_number
from heterodox.variants.fields import side_letter, side_name

from .. import replay
from ..records.tree.record import Node, Record
from .accuracy import game_accuracy, turn_accuracy
from .annotation import annotate
from .review import Review

# A spreadsheet takes these for a formula, as in -N,GIc, or for a number, as in 1e4.
_NOT_TEXT = re.compile(r"[-=+@\s]|[0-9]+[eE][0-9]+$")


class ReviewedGame(NamedTuple):
    number: int
    """Its place in the file."""
    record: Record
    turns: Iterator[tuple[list[Node], Review]]
    """They are reviewed as they are taken."""


class Row(NamedTuple):
    game: int
    number: int
    side: str
    move: str
    notation: str
    score: int
    best: str
    judgement: str | None
    position: str
    book: bool
    accuracy: float


def notation_of(plies: list[Node]) -> str:
    return ",".join(node.notation for node in plies)


def _rows(games: Iterable[ReviewedGame]) -> Iterator[Row]:
    for game in games:
        for plies, review in game.turns:
            yield Row(
                game=game.number,
                number=review.game.number,
                side=side_letter(review.game.turn),
                move=review.turn,
                notation=notation_of(plies),
                score=one_number(review.after.score, review.after.side),
                best=review.best,
                judgement=review.judgement.grade if review.judgement else None,
                position=review.game.position(),
                book=review.in_book,
                accuracy=round(turn_accuracy(review), 1),
            )


def as_jsonl(games: Iterator[ReviewedGame]) -> Iterator[str]:
    return (json.dumps(row._asdict()) + "\n" for row in _rows(games))


def as_csv(games: Iterator[ReviewedGame]) -> Iterator[str]:
    for count, game in enumerate(games):
        if count == 0:
            yield _csv_line(Row._fields)
        yield from map(_csv_line, _rows([game]))


def _csv_line(row: Iterable[object]) -> str:
    text = io.StringIO()
    csv.writer(text).writerow(f"'{cell}" if isinstance(cell, str) and _NOT_TEXT.match(cell) else cell for cell in row)
    return text.getvalue()


def as_record(form: str, wishes: replay.Wishes) -> Callable[[Iterator[ReviewedGame]], Iterator[str | bytes]]:
    """One of `replay`'s forms, of the annotated records."""
    return lambda games: replay.FORMS[form](map(_annotated, games), wishes)


def _annotated(game: ReviewedGame) -> Record:
    """Accuracies that are there already stay if any deeper evaluation does."""
    reviews, is_deepest = [], True
    for plies, review in game.turns:
        is_deepest &= annotate(plies, review)
        reviews.append(review)
    for side in chess.COLORS:
        tag, accuracy = f"{side_name(side)}Accuracy", game_accuracy(reviews, side)
        if accuracy is not None and (is_deepest or tag not in game.record.tags):
            game.record.tags[tag] = f"{accuracy:.0f}"
    return game.record
