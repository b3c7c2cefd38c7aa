"""Play and analyse any game from Python, with heterodox or another UCI engine. The names in `__all__` are public."""

from heterodox.protocol.book.reader import Book, BookGame, BookTurn
from heterodox.protocol.errors import BookError, EngineError
from heterodox.protocol.scores import Score
from heterodox.protocol.scripting import Engine, Line
from heterodox.protocol.solutions import Solution

__all__ = ["Book", "BookError", "BookGame", "BookTurn", "Engine", "EngineError", "Line", "Score", "Solution"]
