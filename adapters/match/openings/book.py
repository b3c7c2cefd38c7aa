"""What a book of openings is, and those that need no file of the user's."""

import random
from collections.abc import Callable
from typing import Protocol

from heterodox.protocol.book.openings import shipped_openings
from heterodox.protocol.client import Client, own_command
from heterodox.protocol.errors import BookError, EngineError
from heterodox.protocol.searches import Score, SearchLimits
from heterodox.variants import new_game

from ..settings import Match, MatchError
from .level import Opening, extended_opening, level_opening

MOST_RANDOM_TURNS = 1000
_MOST_PASSED_OVER = 100


class Book(Protocol):
    digest: str
    """Changes when the openings do."""
    is_large: bool
    """If so, the digest is of the file's text, and not of the openings in it."""
    size: int | None
    """How many openings there are before they come again, or None if chance has a part in them."""
    description: str
    """Completes "White, from ..."."""

    def first_format_digest(self) -> str:
        """As release 0.1.0 made it: of all the openings, however many, and without EPD's counters."""

    def opening(self, index: int) -> Opening:
        """Depends only on the match and the index, so a resumed match goes on with the same openings."""

    def close(self) -> None: ...


class RandomBook:
    digest, is_large = "random", False

    def __init__(self, match: Match) -> None:
        self._match, self._judge = match, _EngineJudge(match)
        self.size: int | None = None
        if match.openings.turns != 0:
            self.description = "random openings chosen to be level"
        elif match.spec.random_start(random.Random()):
            self.description = "random start positions"
        else:
            self.size, self.description = 1, "the start position"

    def opening(self, index: int) -> Opening:
        rng = random.Random(f"{self._match.seed} {index}")
        spec, turns = self._match.spec, self._match.openings.turns
        opening = level_opening(new_game(spec, spec.random_start(rng)), rng, self._judge.score, turns)
        if opening is None:
            raise MatchError(f"no random game lasts for {turns} turns; ask for fewer plies")
        return opening

    def first_format_digest(self) -> str:
        return self.digest

    def close(self) -> None:
        self._judge.close()


class ShippedBook(RandomBook):
    """The level openings of the game's shipped book in a random order, and random ones once those are used up.

    Its digest doesn't name them, so that a match goes on however the book has grown.
    """

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        try:
            self._openings = list(shipped_openings(match.spec))
        except BookError as error:
            raise MatchError(str(error)) from None
        random.Random(match.seed).shuffle(self._openings)
        if self._openings:
            self.digest, self.description = "shipped", "the shipped book's level openings"

    def opening(self, index: int) -> Opening:
        if index >= len(self._openings):
            return super().opening(index)
        start = new_game(self._match.spec)
        moves = (move for turn in self._openings[index] for move in start.split_moves(turn))
        return Opening(start.position(), tuple(moves))


class ExtendedBook:
    """Random turns after each position of another book."""

    size: int | None = None

    def __init__(self, match: Match, positions: Book, turns: int, warn: Callable[[str], None]) -> None:
        if turns > MOST_RANDOM_TURNS:
            raise MatchError(f"-openings plies is at most {MOST_RANDOM_TURNS} with a file of positions")
        self._match, self._positions, self._turns, self._warn = match, positions, turns, warn
        self._judge = _EngineJudge(match)
        self.digest, self.is_large = positions.digest, positions.is_large
        self.description = f"random turns after {positions.description}"

    def opening(self, index: int) -> Opening:
        rng = random.Random(f"{self._match.seed} {index}")
        for place in range(index, index + min(self._positions.size or _MOST_PASSED_OVER, _MOST_PASSED_OVER)):
            position = self._positions.opening(place)
            start = new_game(self._match.spec, position.start)
            if opening := extended_opening(start, rng, self._judge.score, self._turns):
                return opening
            self._warn(f"no random game lasts for {self._turns} turns after {position.start}, so it is passed over")
        raise MatchError(f"no random game lasts for {self._turns} turns; ask for fewer plies")

    def first_format_digest(self) -> str:
        return self._positions.first_format_digest()

    def close(self) -> None:
        self._judge.close()
        self._positions.close()


class _EngineJudge:
    """This program's engine, started when it is first asked."""

    def __init__(self, match: Match) -> None:
        self._match = match
        self._client: Client | None = None

    def score(self, opening: Opening, limits: SearchLimits) -> Score | None:
        try:
            self._client = self._client or Client([*own_command(), "--variant", self._match.spec.rules_id])
            self._client.set_game(self._match.spec)
            self._client.new_game()
            self._client.set_position(*opening)
            return self._client.go(limits).score
        except EngineError as fault:
            raise MatchError(f"the engine that judges the openings {fault}") from None

    def close(self) -> None:
        if self._client:
            self._client.close()
