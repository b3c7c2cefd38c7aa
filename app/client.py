"""Play and analyse any game from Python, with heterodox or another UCI engine. The names in `__all__` are public."""

from heterodox.protocol.errors import EngineError
from heterodox.protocol.scores import Score
from heterodox.protocol.scripting import Engine, Line
from heterodox.protocol.solutions import Solution

__all__ = ["Engine", "EngineError", "Line", "Score", "Solution"]
