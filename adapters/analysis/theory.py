"""Takes the scores and verdicts of a game's opening from a book."""

from typing import Any, NamedTuple

from heterodox.protocol.book.reader import Book, BookTurn, is_fresh
from heterodox.variants import Game, MoveError

from .judging import is_beyond_doubt, judge
from .outlook import Outlook, game_after, outlook_after
from .review import LONGEST_LINE, Review


class Theory(NamedTuple):
    """What a book says of a turn that it has scored."""

    review: Review
    is_settled: bool
    """If not, the book has had too little work there to blame the turn or to clear it, so a search must."""

    def with_search(self, searched: Review) -> Review:
        """A verdict is shown with the scores that it rests on."""
        return searched if searched.judgement else searched._replace(after=self.review.after, in_book=True)


def consult(book: Book, game: Game[Any], turn: str) -> Theory | None:
    """`game` is at the position before the turn."""
    try:
        played = book.turn(game, turn)
    except MoveError:  # a record may stop inside a series
        return None
    if played is None or played.score is None or not is_fresh(game):
        return None
    with book.reading(game):
        best = book.best_turn(game)
        review = Review(game, turn, _outlook(book, game, played), turn, in_book=True)
        if best is None or best.score is None or best.score <= played.score:
            return Theory(review, is_settled=best is not None)
        review = review._replace(best=best.turn, offered=best.score)
        judgement = judge(best.score, played.score)
        if judgement is None:
            return Theory(review, is_settled=True)
        work = [max(each.nodes, 1) for each in (best, played) if not each.proved]
        if work and not is_beyond_doubt(best.score, played.score, min(work), has_series=bool(game.series())):
            return Theory(review, is_settled=False)
        return Theory(review._replace(after_best=_outlook(book, game, best), judgement=judgement), is_settled=True)


def _outlook(book: Book, game: Game[Any], turn: BookTurn) -> Outlook:
    assert turn.score
    later = game_after(game, turn.turn)
    line = tuple(book.main_line(later)[: LONGEST_LINE - 1])
    return outlook_after(game.turn, turn.score)._replace(turns=line, is_cut_short=not later.outcome())
