"""An engine's own opening book, in Polyglot's format. The referee plays from it on the engine's behalf."""

import random

import chess
import chess.polyglot

from ..settings import EngineConfig, MatchError


def check_book(path: str) -> None:
    with _open(path) as book:
        if not len(book):
            raise MatchError(f"{path} is no Polyglot book: it is empty")


def book_move(config: EngineConfig, position: str, seed: str) -> str | None:
    """Chosen by the book's weights. With one seed, a position always gets the same move, so a pair opens alike."""
    if config.book is None:
        return None
    board = chess.Board(position)
    if config.book_depth is not None and board.fullmove_number > config.book_depth:
        return None
    with _open(config.book) as book:
        entries = list(book.find_all(board))
    if not entries:
        return None
    (entry,) = random.Random(f"{seed} {position}").choices(entries, [entry.weight for entry in entries])
    return entry.move.uci()


def _open(path: str) -> chess.polyglot.MemoryMappedReader:
    try:
        return chess.polyglot.open_reader(path)
    except OSError as error:
        raise MatchError(f"{path}: {error.strerror or 'it is no Polyglot book'}") from None
