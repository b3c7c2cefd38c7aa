"""Where the games start: at the positions or games of a file, or after a few random turns."""

import hashlib
import io
import itertools
import json
import random
import re
from collections.abc import Iterator
from typing import Any, NamedTuple, Protocol

from heterodox.protocol.client import Client, own_command
from heterodox.protocol.errors import EngineError
from heterodox.protocol.searches import SearchLimits
from heterodox.variants import Game, RulesError, new_game
from heterodox.variants.registry import find_variant

from ..records.reader import read_records
from ..records.text import decode_lines
from .settings import Match, MatchError

# Enough turns that two openings of a match are seldom the same, by what a turn consists of.
_RANDOM_TURNS = {"move": 6, "together": 3, "series": 3, "parts": 2}
_JUDGING_NODES = 30_000
_CLEARLY_LOST = 150
_ATTEMPTS = 50
_EPD_OPERATIONS = re.compile(r"\s[A-Za-z]\w*(\s[^;]*)?;.*")


class Opening(NamedTuple):
    start: str
    moves: tuple[str, ...] = ()


class Book(Protocol):
    digest: str
    """Changes when the openings do."""

    def opening(self, index: int) -> Opening:
        """Depends only on the match and the index, so a resumed match goes on with the same openings."""

    def close(self) -> None: ...


def open_book(match: Match) -> Book:
    return FileBook(match, match.openings.file) if match.openings.file is not None else RandomBook(match)


class RandomBook:
    digest = "random"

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
                lead = self._lead(opening)
                best = min(best or (lead, opening), (lead, opening))
                if lead <= _CLEARLY_LOST or not self._turns:
                    break
        if best is None:
            raise MatchError(f"no random game lasts for {self._turns} turns; ask for fewer plies")
        return best[1]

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


class FileBook:
    def __init__(self, match: Match, path: str) -> None:
        self._match, self._path = match, path
        try:
            with io.BufferedReader(io.FileIO(path)) as stream:
                self._openings = list(self._read(decode_lines(stream)))
        except OSError as error:
            raise MatchError(f"{path}: {error.strerror}") from None
        if not self._openings:
            raise MatchError(f"{path} holds no opening")
        self.digest = hashlib.sha256(json.dumps(self._openings).encode()).hexdigest()
        if match.openings.shuffled:
            random.Random(match.seed).shuffle(self._openings)

    def _read(self, lines: Iterator[str]) -> Iterator[Opening]:
        head: list[str] = []
        for line in lines:
            head.append(line)
            if line.strip() and not line.startswith("#"):
                break
        looks_like_games = bool(head) and re.match(r"\s*(\[|1\s*[.\s])", head[-1]) is not None
        holds_games = self._match.openings.format == "pgn" if self._match.openings.format else looks_like_games
        return (self._read_games if holds_games else self._read_positions)(itertools.chain(head, lines))

    def _read_positions(self, lines: Iterator[str]) -> Iterator[Opening]:
        for number, line in enumerate(lines, 1):
            if line.strip() and not line.startswith("#"):
                words = line.split()
                position = " ".join(words[:4]) + _EPD_OPERATIONS.sub("", " " + " ".join(words[4:])).rstrip("; ")
                try:
                    game = new_game(self._match.variant, position, **self._match.settings)
                except RulesError as error:
                    raise MatchError(f"{self._path}: line {number}: {error}") from None
                if game.outcome():
                    raise MatchError(f"{self._path}: line {number}: the game is over already")
                yield Opening(game.position())

    def _read_games(self, lines: Iterator[str]) -> Iterator[Opening]:
        match = self._match
        for count, (record, problems) in enumerate(read_records(lines, match.variant, match.settings), 1):
            if record is None or any(problem.fatal for problem in problems):
                raise MatchError(f"{self._path}: {problems[-1]}")
            if record.variant != match.variant or record.settings != match.settings:
                raise MatchError(f"{self._path}: game {count} is not the game that this match plays")
            turns = itertools.islice(record.turns(), match.openings.turns)
            record.cut(sum(len(turn.plies) for turn in turns))
            *_, (game, _) = record.positions()
            if game.outcome():
                raise MatchError(f"{self._path}: game {count} is over already; plies=N takes only its first N turns")
            yield Opening(record.start, tuple(ply.text for ply in record.plies))

    def opening(self, index: int) -> Opening:
        return self._openings[(self._match.openings.first - 1 + index) % len(self._openings)]

    def close(self) -> None:
        """There is nothing to end."""
