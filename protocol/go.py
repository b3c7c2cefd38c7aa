"""Reading the arguments of UCI's `go`."""

from typing import NamedTuple

import chess

from heterodox.engine.values import MAX_DEPTH

from .jobs import Clock, Request
from .options import read_integer

_COUNTS = ("depth", "nodes", "mate")
_CLOCK_WORDS = ("wtime", "btime", "winc", "binc", "movestogo")
_NUMBERS = (*_COUNTS, *_CLOCK_WORDS, "movetime", "perft")
_FLAGS = ("ponder", "infinite")
_KEYWORDS = (*_NUMBERS, *_FLAGS, "searchmoves")


class Go(NamedTuple):
    request: Request
    perft: int | None
    unknown: list[str]
    """The words that mean nothing here."""


def read_go(words: list[str], mover: chess.Color) -> Go:
    numbers: dict[str, int] = {}
    moves: list[str] = []
    unknown: list[str] = []
    others, stream = unknown, iter(words)
    for word in stream:
        if word not in _KEYWORDS:
            others.append(word)
            continue
        others = moves if word == "searchmoves" else unknown
        if word == "perft":
            numbers[word] = read_integer("perft", next(stream, ""), 0, MAX_DEPTH)
        elif word in _NUMBERS:
            numbers[word] = read_integer(word, next(stream, ""), 0 if word in _COUNTS else None)

    side = "w" if mover else "b"
    clock = Clock(
        left=numbers.get(f"{side}time", 0) / 1000,
        increment=max(0, numbers.get(f"{side}inc", 0)) / 1000,
        turns_to_go=numbers.get("movestogo", 0),
    )
    # To the search 0 is no limit, but whoever asks for no depth or nodes wants the least there is.
    depth, nodes, mate = (max(1, numbers[word]) if word in numbers else 0 for word in _COUNTS)
    request = Request(
        depth=depth,
        nodes=nodes,
        mate=mate,
        move_time=numbers["movetime"] / 1000 if "movetime" in numbers else None,
        clock=clock if any(word in numbers for word in _CLOCK_WORDS) else None,
        moves=tuple(moves),
        infinite="infinite" in words,
        ponder="ponder" in words,
    )
    if not (request.has_bound() or request.mate or request.ponder):
        request = request._replace(infinite=True)
    return Go(request, numbers.get("perft"), unknown)
