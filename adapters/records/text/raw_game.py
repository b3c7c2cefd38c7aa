"""The text of one game, before any rules are applied to it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from ..problems import Problem
from .tokens import Kind, Token, number_of

MOST_TOKENS = 200_000


class Sentence(NamedTuple):
    """A line whose first moves run straight into prose. It may go on with the game, or only speak of those moves."""

    places: range
    """Among the game's tokens."""
    as_prose: list[Token]
    warning: Problem


@dataclass
class RawGame:
    line: int
    tags: dict[str, str] = field(default_factory=dict)
    tokens: list[Token] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    sentences: list[Sentence] = field(default_factory=list)
    position: Token | None = None
    """A position string above the moves. It may be their start, their end, or the end of the game before."""
    last_number: int = 0
    is_at_move_zero: bool = False
    has_moves: bool = False
    result: str = ""
    failed: bool = False

    @property
    def closed(self) -> bool:
        return bool(self.result) or self.failed

    @property
    def may_go_on(self) -> bool:
        """Outside PGN, a star may be a bullet or the mark of a footnote, and no result."""
        return self.result == "*" and not (self.tags or self.failed)

    def drop_result(self) -> None:
        place = next(place for place in reversed(range(len(self.tokens))) if self.tokens[place].kind is Kind.RESULT)
        del self.tokens[place]
        self.result = ""

    def takes_tag(self, name: str) -> bool:
        """Otherwise the tag begins the next game. A comment may stand among the tags."""
        return bool(self.tags) and not (self.has_moves or self.closed or (name and name in self.tags))

    def fail(self, problem: Problem) -> None:
        self.warn(problem)
        self.failed = True

    def warn(self, problem: Problem) -> None:
        """What follows an error is not read, so nothing is said of it."""
        if not self.failed:
            self.problems.append(problem)

    def add(self, tokens: list[Token]) -> None:
        if self.failed:
            return
        self.tokens += tokens
        for token in tokens:
            self.has_moves |= token.kind is Kind.WORD
            if token.kind is Kind.RESULT:
                self.result = token.text
            if token.kind is Kind.NUMBER:
                self.last_number = number_of(token)
                self.is_at_move_zero = token.text.startswith("0.")
        if len(self.tokens) > MOST_TOKENS:
            self.fail(Problem(tokens[0].line, f"a game can have at most {MOST_TOKENS} tokens", fatal=True))
