"""What `go` asks for, and what the `info` and `bestmove` lines have said."""

import itertools
import re
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

import chess

from .dialects import UCI, UGI, Dialect

NO_MOVE = "(none)"

_COUNT = re.compile(r"[0-9]{1,18}")
_SCORE = re.compile(r"(cp|mate) ([+-]?[0-9]{1,9})\b")
_BOUNDS = {"lowerbound", "upperbound"}
_INFO_FIELDS = {
    *("depth", "seldepth", "time", "nodes", "pv", "multipv", "score", "currmove", "currmovenumber", "hashfull"),
    *("nps", "tbhits", "sbhits", "cpuload", "refutation", "currline", "wdl"),
}


class Clock(NamedTuple):
    """One side's clock, in seconds."""

    left: float
    increment: float = 0.0
    turns_to_go: int = 0


class SearchLimits(NamedTuple):
    """What `go` asks for, at both ends of the protocol. A count of 0 is no limit."""

    depth: int = 0
    nodes: int = 0
    mate: int = 0
    move_time: float | None = None
    """In seconds."""
    clocks: tuple[Clock, Clock] | None = None
    """Black's, then White's."""
    mover: chess.Color = chess.WHITE
    """Whose clock counts."""
    moves: tuple[str, ...] = ()
    """The moves to choose among, if not all."""
    ponder: bool = False
    infinite: bool = False
    """If so, there is no answer until the search is stopped. A `go` with no limit at all is infinite too."""
    is_analysis: bool = False
    """If so, no option weakens the search or varies its choice. UCI says that by an option."""

    @property
    def clock(self) -> Clock | None:
        return self.clocks[self.mover] if self.clocks else None

    def has_bound(self) -> bool:
        return bool(self.depth or self.nodes or self.clocks) or self.move_time is not None

    def command(self, dialect: Dialect = UCI) -> str:
        words = self._clock_words(dialect)
        milliseconds = 0 if self.move_time is None else max(1, round(self.move_time * 1000))
        counts = {"movetime": milliseconds, "nodes": self.nodes, "depth": self.depth, "mate": self.mate}
        words += [f"{name} {count}" for name, count in counts.items() if count]
        words = ["ponder"] * self.ponder + ["infinite"] * self.infinite + words
        return " ".join(["go", *(words or ["infinite"]), *(["searchmoves", *self.moves] if self.moves else [])])

    def _clock_words(self, dialect: Dialect) -> list[str]:
        if self.clocks is None:
            return []
        words = []
        for color in (chess.WHITE, chess.BLACK):
            side, face = dialect.sides[color], self.clocks[color]
            words.append(f"{side}time {max(1, int(face.left * 1000))}")
            if face.increment or dialect is UGI:
                words.append(f"{side}inc {round(face.increment * 1000)}")
        if dialect is UGI:  # its one form of this command has both times, and then both increments
            words = words[::2] + words[1::2]
        if turns_to_go := self.clocks[self.mover].turns_to_go:
            words.append(f"movestogo {turns_to_go}")
        return words


class Score(NamedTuple):
    """From the mover's side."""

    kind: Literal["cp", "mate"]
    value: int


class Line(NamedTuple):
    """The latest that the engine has said of one of its principal variations."""

    depth: int = 0
    score: Score | None = None
    turns: tuple[str, ...] = ()


class Answer(NamedTuple):
    """What a search has found."""

    turn: str | None
    """None if there is no move."""
    lines: tuple[Line, ...] = ()
    """Best first."""
    nodes: int = 0
    errors: tuple[str, ...] = ()
    """What the engine reported on the way, without refusing to search."""

    @property
    def score(self) -> Score | None:
        return self.lines[0].score if self.lines else None

    @property
    def depth(self) -> int:
        return self.lines[0].depth if self.lines else 0


@dataclass
class Search:
    """The client fills it in as it reads the engine's lines."""

    is_over: bool = False
    turn: str | None = None
    guess: str | None = None
    """The answer that the engine expects, and would ponder on."""
    refusal: str | None = None
    """Why the engine would not search."""
    nodes: int = 0
    fields: dict[str, list[str]] = field(default_factory=dict)
    """The latest words after each field of `info`."""
    has_news: bool = False
    """Set whenever a line changes. Whoever shows the lines clears it."""
    _lines: dict[int, Line] = field(default_factory=dict)

    @property
    def lines(self) -> tuple[Line, ...]:
        return tuple(line for _, line in sorted(self._lines.items()))

    def take_info(self, words: list[str]) -> None:
        """Takes the words after `info`. A field that is missing or malformed keeps its last value."""
        fields = _read_fields(words)
        self.nodes = _count(fields, "nodes", self.nodes)
        self.fields.update(fields)
        # A line with only a bound is from a search that is to be repeated, so the last exact one still stands.
        if fields.keys() & {"depth", "score", "pv"} and _BOUNDS.isdisjoint(fields.get("score", ())):
            rank = _count(fields, "multipv", 1)
            last = self._lines.get(rank, Line())
            turns = tuple(fields.get("pv", last.turns))
            self._lines[rank] = Line(_count(fields, "depth", last.depth), _score(fields) or last.score, turns)
            self.has_news = True

    def take_bestmove(self, words: list[str]) -> None:
        """Takes the words after `bestmove`."""
        self.is_over = True
        self.turn = words[0] if words and words[0] != NO_MOVE else None
        self.guess = words[2] if words[1:2] == ["ponder"] and words[2:] else None


def _read_fields(words: list[str]) -> dict[str, list[str]]:
    """Each field with the words that follow it. UCI allows any order, and `string` takes the rest of the line."""
    fields: dict[str, list[str]] = {}
    values: list[str] = []
    for word in itertools.takewhile(lambda word: word != "string", words):
        if word in _INFO_FIELDS:
            values = fields[word] = []
        else:
            values.append(word)
    return fields


def _count(fields: dict[str, list[str]], name: str, default: int) -> int:
    values = fields.get(name)
    return int(values[0]) if values and _COUNT.fullmatch(values[0]) else default


def _score(fields: dict[str, list[str]]) -> Score | None:
    found = _SCORE.match(" ".join(fields.get("score", ())))
    return Score("mate" if found[1] == "mate" else "cp", int(found[2])) if found else None
