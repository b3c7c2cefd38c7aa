"""Where the games start, and the openings of a few random turns."""

import random
from collections.abc import Callable
from typing import Any, NamedTuple, Protocol

from heterodox.protocol.client import Client, own_command
from heterodox.protocol.errors import EngineError
from heterodox.protocol.searches import Score, SearchLimits
from heterodox.variants import Game, new_game
from heterodox.variants.registry import find_variant

from .settings import Match, MatchError

# Enough turns that two openings of a match are seldom the same, by what a turn consists of.
_RANDOM_TURNS = {"move": 6, "together": 3, "series": 3, "parts": 2}
MOST_RANDOM_TURNS = 1000
_ATTEMPTS = 100
_LEVEL = 150  # centipawns
_USUAL_NODES = 30_000
# The nodes of each search that an opening must pass, and the largest lead that it may show.
_USUAL_TESTS = ((_USUAL_NODES, _LEVEL),)
# Where level openings are rare, a glance dismisses most, and many of the rest only seem level to a short search.
_STRICT_TESTS = ((3_000, 500), (30_000, 250), (150_000, _LEVEL))
_USUAL_ATTEMPTS = 2


class Opening(NamedTuple):
    start: str
    moves: tuple[str, ...] = ()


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
        self._start = new_game(match.variant, None, **match.settings)
        has_random_turns = match.openings.turns != 0
        self.size = None if has_random_turns else 1
        self.description = "random openings chosen to be level" if has_random_turns else "the start position"

    def opening(self, index: int) -> Opening:
        rng = random.Random(f"{self._match.seed} {index}")
        opening = level_opening(self._start, rng, self._judge.score, self._match.openings.turns)
        if opening is None:
            turns = _turns_for(self._start, self._match.openings.turns)
            raise MatchError(f"no random game lasts for {turns} turns; ask for fewer plies")
        return opening

    def first_format_digest(self) -> str:
        return self.digest

    def close(self) -> None:
        self._judge.close()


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
        for place in range(index, index + min(self._positions.size or _ATTEMPTS, _ATTEMPTS)):
            position = self._positions.opening(place)
            if opening := self._extend(position, rng):
                return opening
            self._warn(f"no random game lasts for {self._turns} turns after {position.start}, so it is passed over")
        raise MatchError(f"no random game lasts for {self._turns} turns; ask for fewer plies")

    def _extend(self, position: Opening, rng: random.Random) -> Opening | None:
        """A level position is kept level. In any other, the most level turns would throw the lead away."""
        start = new_game(self._match.variant, position.start, **self._match.settings)
        if _lead(self._judge.score(position, SearchLimits(nodes=_USUAL_NODES))) <= _LEVEL:
            return level_opening(start, rng, self._judge.score, self._turns)
        attempts = (_random_opening(start, rng, self._turns) for _ in range(_ATTEMPTS))
        return next(filter(None, attempts), None)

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
            self._client = self._client or Client([*own_command(), "--variant", self._match.variant])
            self._client.set_game(self._match.spec)
            self._client.new_game()
            self._client.set_position(*opening)
            return self._client.go(limits).score
        except EngineError as fault:
            raise MatchError(f"the engine that judges the openings {fault}") from None

    def close(self) -> None:
        if self._client:
            self._client.close()


Judge = Callable[[Opening, SearchLimits], Score | None]


def level_opening(start: Game[Any], rng: random.Random, judge: Judge, turns: int | None = None) -> Opening | None:
    """Random turns after which `judge` finds neither side ahead, or else the attempt that came nearest to that.

    None if no attempt lasts that long.
    """
    failures: list[tuple[int, float, Opening]] = []
    for attempt in range(_ATTEMPTS):
        opening = _random_opening(start, rng, _turns_for(start, turns))
        if opening is None:
            continue
        tests = _USUAL_TESTS if attempt < _USUAL_ATTEMPTS else _STRICT_TESTS
        for nodes, largest_lead in tests if opening.moves else ():
            lead = _lead(judge(opening, SearchLimits(nodes=nodes)))
            if lead > largest_lead:
                failures.append((-nodes, lead, opening))
                break
        else:
            return opening
    return min(failures)[-1] if failures else None


def _turns_for(start: Game[Any], wanted: int | None) -> int:
    return _RANDOM_TURNS[find_variant(start.variant).turn.kind] if wanted is None else wanted


def _lead(score: Score | None) -> float:
    """Exactly 0 is nearly always a forced draw, which decides a game as a mate does."""
    return abs(score.value) if score and score.kind == "cp" and score.value else float("inf")


def _random_opening(start: Game[Any], rng: random.Random, turns: int) -> Opening | None:
    game, moves = start.fork(), list[str]()
    for _ in range(turns):
        if turn := game.choose_turn(lambda position: _random_move(position, rng)):
            moves += game.push_moves_of_turn(turn)
        if game.outcome():
            return None
    return Opening(start.position(), tuple(moves))


def _random_move(game: Game[Any], rng: random.Random) -> Any:
    """Unlike `Game.random_move`, it depends on no order of the rules' own, so a seed keeps its openings."""
    if game.outcome():
        return None
    parts: list[str] = []
    while part := rng.choice(sorted(game.next_parts(parts))):
        parts.append(part)
    return game.parse_move(",".join(parts))
