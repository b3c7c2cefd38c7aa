"""The daemon's own book, which answers a `go` in place of a search."""

import random
from typing import Any

from heterodox.engine.values import Line
from heterodox.variants import Game

from ..errors import BookError, CommandError
from ..scores import LIKELY_WIN, Score
from .file import have_same_rules
from .reader import Book, BookTurn, is_fresh
from .shipped import shipped_path


class OwnBook:
    def __init__(self, path: str) -> None:
        """Without a path, each game has its shipped book. Raises `CommandError`."""
        self._is_shipped, self._has_complained = not path, False
        try:
            self._book = Book(path) if path else None
        except BookError as error:
            raise CommandError(f"BookFile is not loaded: {error}") from None

    def close(self) -> None:
        if self._book:
            self._book.close()

    def line(self, game: Game[Any], variety: int, seed: int) -> Line | None:
        """None where a search should decide. A book that can't be used raises `CommandError`, but only once."""
        try:
            book = self._book_for(game)
            return _line(book, game, variety, seed) if book and is_fresh(game) else None
        except BookError as error:
            if self._has_complained:
                return None
            self._has_complained = True
            raise CommandError(f"OwnBook is not used: {error}") from None

    def _book_for(self, game: Game[Any]) -> Book | None:
        if not self._is_shipped:
            return self._book
        path = shipped_path(game.spec)
        if path and not (self._book and have_same_rules(self._book.variant, game.spec)):
            book = Book(path)
            self.close()
            self._book = book
        return self._book if path else None


def _line(book: Book, game: Game[Any], variety: int, seed: int) -> Line | None:
    """In a lost position, a search finds the longest resistance."""
    with book.reading(game):
        best = book.best_turn(game)
        if best is None or best.score is None or best.score < Score(cp=-LIKELY_WIN):
            return None
        if variety and best.score.cp is not None:
            best = _varied(book.turns(game), Score(cp=best.score.cp - variety), f"{seed} {game.position()}")
        later = game.copy()
        turns = [later.push_turn(best.turn), *book.main_line(later)]
    assert best.score
    return Line(0, len(turns), best.score.cp or 0, best.score.mate, turns, is_draw=best.proved and not best.score.mate)


def _varied(turns: list[BookTurn], worst: Score, seed: str) -> BookTurn:
    return random.Random(seed).choice([turn for turn in turns if turn.score and turn.score >= worst])
