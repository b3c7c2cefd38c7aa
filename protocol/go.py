"""Reading the arguments of UCI's `go`."""

from typing import NamedTuple

import chess

from heterodox.engine.values import MAX_DEPTH

from .dialects import UCI, Dialect
from .options import read_integer
from .searches import Clock, SearchLimits

_COUNTS = ("depth", "nodes", "mate")
_CLOCK_WORDS = ("wtime", "btime", "winc", "binc", "movestogo")
_NUMBERS = (*_COUNTS, *_CLOCK_WORDS, "movetime", "perft")
_FLAGS = ("ponder", "infinite")
_KEYWORDS = (*_NUMBERS, *_FLAGS, "searchmoves")


class Go(NamedTuple):
    request: SearchLimits
    perft: int | None
    unknown: list[str]
    """The words that mean nothing here."""


def read_go(words: list[str], mover: chess.Color, dialect: Dialect) -> Go:
    """UCI's words for the clocks are understood in every dialect."""
    sides = zip(dialect.sides, UCI.sides, strict=True)
    synonyms = {side + ending: usual + ending for side, usual in sides for ending in ("time", "inc")}
    numbers: dict[str, int] = {}
    moves: list[str] = []
    unknown: list[str] = []
    others, stream = unknown, iter(words)
    for word in stream:
        key = synonyms.get(word, word)
        if key not in _KEYWORDS:
            others.append(word)
            continue
        others = moves if word == "searchmoves" else unknown
        if word == "perft":
            numbers[word] = read_integer("perft", next(stream, ""), 0, MAX_DEPTH)
        elif key in _NUMBERS:
            numbers[key] = read_integer(word, next(stream, ""), 0 if word in _COUNTS else None)

    # To the search 0 is no limit, but whoever asks for no depth or nodes wants the least there is.
    depth, nodes, mate = (max(1, numbers[word]) if word in numbers else 0 for word in _COUNTS)
    request = SearchLimits(
        depth=depth,
        nodes=nodes,
        mate=mate,
        move_time=numbers["movetime"] / 1000 if "movetime" in numbers else None,
        clocks=(_clock(numbers, "b"), _clock(numbers, "w")) if numbers.keys() & _CLOCK_WORDS else None,
        mover=mover,
        moves=tuple(moves),
        infinite="infinite" in words,
        ponder="ponder" in words,
    )
    if not (request.has_bound() or request.mate or request.ponder):
        request = request._replace(infinite=True)
    return Go(request, numbers.get("perft"), unknown)


def _clock(numbers: dict[str, int], side: str) -> Clock:
    return Clock(
        left=numbers.get(f"{side}time", 0) / 1000,
        increment=max(0, numbers.get(f"{side}inc", 0)) / 1000,
        turns_to_go=numbers.get("movestogo", 0),
    )
