"""Where the games start, and the openings of a few random turns."""

import random
from typing import Any, NamedTuple, Protocol

from heterodox.protocol.client import Client, own_command
from heterodox.protocol.errors import EngineError
from heterodox.protocol.searches import SearchLimits
from heterodox.variants import Game, new_game
from heterodox.variants.registry import find_variant

from .settings import Match, MatchError

# Enough turns that two openings of a match are seldom the same, by what a turn consists of.
_RANDOM_TURNS = {"move": 6, "together": 3, "series": 3, "parts": 2}
_JUDGING_NODES = 30_000
_CLEARLY_LOST = 150
_ATTEMPTS = 50


class Opening(NamedTuple):
    start: str
    moves: tuple[str, ...] = ()


class Book(Protocol):
    digest: str
    """Changes when the openings do."""
    is_large: bool
    """If so, the digest is of the file's text, and not of the openings in it."""

    def first_format_digest(self) -> str:
        """As release 0.1.0 made it: of all the openings, however many, and without EPD's counters."""

    def opening(self, index: int) -> Opening:
        """Depends only on the match and the index, so a resumed match goes on with the same openings."""

    def close(self) -> None: ...


class RandomBook:
    digest, is_large = "random", False

    def __init__(self, match: Match) -> None:
        self._match = match
        self._judge: Client | None = None
        self._start = new_game(match.variant, None, **match.settings)
        turns = match.openings.turns
        self._turns = _RANDOM_TURNS[find_variant(match.variant).turn.kind] if turns is None else turns

    def opening(self, index: int) -> Opening:
        rng = random.Random(f"{self._match.seed} {index}")
        best: tuple[float, Opening] | None = None
        for _ in range(_ATTEMPTS):
            if opening := self._random_opening(rng):
                lead = self._lead(opening) if self._turns else 0
                best = min(best or (lead, opening), (lead, opening))
                if lead <= _CLEARLY_LOST:
                    break
        if best is None:
            raise MatchError(f"no random game lasts for {self._turns} turns; ask for fewer plies")
        return best[1]

    def first_format_digest(self) -> str:
        return self.digest

    def _random_opening(self, rng: random.Random) -> Opening | None:
        game, moves = self._start.fork(), list[str]()
        for _ in range(self._turns):
            if turn := game.choose_turn(lambda position: _random_move(position, rng)):
                moves += game.push_moves_of_turn(turn)
            if game.outcome():
                return None
        return Opening(self._start.position(), tuple(moves))

    def _lead(self, opening: Opening) -> float:
        try:
            self._judge = self._judge or Client([*own_command(), "--variant", self._match.variant])
            self._judge.set_game(self._match.variant, self._match.settings)
            self._judge.new_game()
            self._judge.set_position(*opening)
            score = self._judge.go(SearchLimits(nodes=_JUDGING_NODES)).score
        except EngineError as fault:
            raise MatchError(f"the engine that judges the openings {fault}") from None
        return abs(score.value) if score and score.kind == "cp" else float("inf")

    def close(self) -> None:
        if self._judge:
            self._judge.close()


def _random_move(game: Game[Any], rng: random.Random) -> Any:
    """Unlike `Game.random_move`, it depends on no order of the rules' own, so a seed keeps its openings."""
    if game.outcome():
        return None
    parts: list[str] = []
    while part := rng.choice(sorted(game.next_parts(parts))):
        parts.append(part)
    return game.parse_move(",".join(parts))
