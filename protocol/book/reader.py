"""What a book says of a game as it stands, with its clock and its past. `heterodox.client` makes it public."""

import contextlib
import json
import os
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

from heterodox.variants import Game, MoveError
from heterodox.variants.registry import Variant, load_variant
from heterodox.variants.spec import GameSpec
from heterodox.variants.symmetry import IDENTITY

from ..errors import BookError
from ..scores import Score
from .file import BookFile
from .graph import DRAWN, LOST, Edge, Found, Position, edges_of, find, identity_of
from .shipped import shipped_path

_LONGEST_LINE = 100


@dataclass(frozen=True)
class BookTurn:
    turn: str
    """The move string."""
    score: Score | None
    """For the side that makes the turn. It has `mate` only if it is proved. None if nothing has been searched."""
    proved: bool
    nodes: int
    games: int
    """Those that played it, unfinished ones too."""
    wins: int
    """White's, as are `draws` and `losses`."""
    draws: int
    losses: int


@dataclass(frozen=True)
class BookGame:
    tags: dict[str, str]
    """Those of PGN's seven that are known, without the result."""
    result: str
    start: str
    turns: tuple[str, ...]


class Steadiness(NamedTuple):
    """The extremes of a position's score in the last half of the work on it, for the side to move."""

    lowest: int
    highest: int


class Book:
    """For one thread at a time, also while the file grows. Every method but `close` may raise `BookError`."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.file = BookFile(path)

    @classmethod
    def shipped(cls, variant: Variant) -> Self:
        spec = load_variant(variant)
        if path := shipped_path(spec):
            return cls(path)
        raise BookError(f"{spec.name} has no shipped book; heterodox book grow makes one")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.file.close()

    @property
    def variant(self) -> GameSpec:
        """The game, as `new_game` takes it."""
        return self.file.spec

    def turns(self, game: Game[Any]) -> list[BookTurn]:
        """Best first, and then those without a score. Of turns that reach one position or its images, one is given."""
        with self.reading(game):
            found = find(self.file, game)
            if game.outcome():
                return []
            return self._turns_at(game, found) if found else self._rests_of_series(game)

    def turn(self, game: Game[Any], text: str) -> BookTurn | None:
        """What it says of a turn in any spelling, move order or mirror image. Raises `MoveError` for an illegal one."""
        later = game.fork()
        text = later.push_turn(text)
        with self.reading(game):
            parent, child = find(self.file, game), find(self.file, later)
            edges = edges_of(self.file, parent.position.id) if parent and child and not game.outcome() else []
            edge = next((edge for edge in edges if child and edge.child.id == child.position.id), None)
            return _played(game, text, edge, has_repeated(game)) if edge else None

    def main_line(self, game: Game[Any]) -> list[str]:
        """The best turns for as long as there are scores, or until a position comes again."""
        game, line, seen = game.copy(), list[str](), set[str]()
        while len(line) < _LONGEST_LINE and (identity := identity_of(game)) not in seen:
            seen.add(identity)
            best = self.best_turn(game)
            if best is None:
                break
            line.append(game.push_turn(best.turn))
        return line

    def best_turn(self, game: Game[Any]) -> BookTurn | None:
        """None unless the book has looked for the best. A position that was only passed on the way may have any."""
        with self.reading(game):
            found, turns = find(self.file, game), self.turns(game)
            if not (found and turns and (score := turns[0].score)):
                return None
            turn = game.turn_text(turns[0].turn)
        position = found.position
        is_known = position.lines or position.complete or position.proof == LOST or (score.mate or 0) > 0
        return replace(turns[0], turn=turn) if is_known else None

    def games(self, game: Game[Any], most: int = 100) -> list[BookGame]:
        """Those that reached the position or an image of it, the last added first."""
        query = """SELECT g.tags, g.result, s.position, g.turns FROM visits v JOIN games g ON g.id = v.game
            JOIN starts s ON s.id = g.start WHERE v.position = ? ORDER BY v.game DESC LIMIT ?"""
        with self.reading(game):
            found = find(self.file, game)
            rows = self.file.execute(query, found.position.id, max(most, 0)).fetchall() if found else []
        try:
            return [
                BookGame(dict(json.loads(tags)), result, start, tuple(turns.split()))
                for tags, result, start, turns in rows
            ]
        except (ValueError, TypeError, AttributeError, RecursionError):
            raise self.file.damage("a game can't be read") from None

    def position(self, game: Game[Any]) -> Position | None:
        with self.reading(game):
            found = find(self.file, game)
        return found.position if found else None

    def steadiness(self, game: Game[Any]) -> Steadiness | None:
        """None if the position has had too little work to tell."""
        query = "SELECT min(nodes), min(lowest), max(highest) FROM history WHERE position = ?"
        with self.reading(game):
            position = self.position(game)
            if position is None:
                return None
            ((since, lowest, highest),) = self.file.execute(query, position.id)
        is_known = all(type(value) is int for value in (since, lowest, highest)) and 2 * since <= position.nodes
        if not is_known or position.score is None:
            return None
        return Steadiness(min(lowest, position.score), max(highest, position.score))

    @contextlib.contextmanager
    def reading(self, game: Game[Any]) -> Iterator[None]:
        """One state of the book, for several look-ups in this game. Writers wait meanwhile."""
        self.file.require_game(game.spec)
        try:
            with self.file.reading():
                yield
        except (ValueError, LookupError) as error:  # a `MoveError`; or a mirror that can't find a square
            raise self.file.damage(f"it has an illegal turn: {error}") from None

    def _turns_at(self, game: Game[Any], found: Found) -> list[BookTurn]:
        """Playing a turn takes most of the time, so that is left out where it can't change the answer."""
        is_repeated, turns = has_repeated(game), []
        is_plain = found.symmetry is IDENTITY and not is_repeated
        edges = edges_of(self.file, found.position.id)
        for edge in edges:
            if is_plain and _clock_allows(game, 1 + max(edge.child.plies, 1)):
                turns.append(_stored(edge.turn, edge, holds=True))
            else:
                turns.append(_played(game, found.symmetry.turn_back(edge.turn), edge, is_repeated))
        return [turn for turn, _ in sorted(zip(turns, edges, strict=True), key=_rank, reverse=True)]

    def _rests_of_series(self, game: Game[Any]) -> list[BookTurn]:
        """In the middle of a series: what is left of the stored ones that the moves so far can begin."""
        before = game.copy()
        if not _take_back_series(before):
            return []
        made, turns = game.history()[1][len(before.history()[1]) :], []
        for whole in self.turns(before):
            left, rest = Counter(made), []
            for move in whole.turn.split(","):
                left[move] -= 1
                rest += [move] * (left[move] < 0)
            with contextlib.suppress(MoveError):
                order = ",".join([*made, *rest])
                if rest and not +left and _position_after(before, order) == _position_after(before, whole.turn):
                    turns.append(replace(whole, turn=game.turn_text(",".join(rest))))
        return turns


def has_repeated(game: Game[Any]) -> bool:
    """Whether a position has occurred twice and may come again, which would draw."""
    reversible, earlier = game.reversible_turns(), game.copy()
    seen = {earlier.bare_position()}
    while reversible is None or len(seen) <= reversible:
        try:
            earlier.pop_turn()
        except IndexError:
            break
        if (position := earlier.bare_position()) in seen:
            return True
        seen.add(position)
    return False


def is_fresh(game: Game[Any]) -> bool:
    """Whether draws by repetition and by the clock are so far off that a book's scores hold."""
    return 2 * (game.clock() or 0) < game.clock_limit() and not has_repeated(game)


def is_lost(game: Game[Any], position: Position) -> bool:
    """Whether the book's position is proved lost, and that holds in this game."""
    return position.proof == LOST and _clock_allows(game, position.plies) and not has_repeated(game)


def _take_back_series(game: Game[Any]) -> bool:
    """Whether a series had begun, and all of its moves were there to take back."""
    series = game.series()
    if not (series and series[0]):
        return False
    with contextlib.suppress(IndexError):
        game.pop_turn()
    return game.series() == (0, series[1])


def _position_after(game: Game[Any], turn: str) -> str:
    later = game.fork()
    later.push_turn(turn)
    return later.bare_position()


def _clock_allows(game: Game[Any], plies: int) -> bool:
    """A win comes before a draw on the same turn."""
    clock = game.clock()
    return clock is None or clock + plies <= game.clock_limit()


def _played(game: Game[Any], turn: str, edge: Edge, is_repeated: bool) -> BookTurn:
    """The quickest win repeats no position. So only one that has occurred twice already can spoil it."""
    later, child = game.copy(), edge.child
    turn = later.push_turn(turn)
    if outcome := later.outcome():
        drawn = edge._replace(child=child._replace(score=0, proof=DRAWN))
        return _stored(turn, drawn if outcome.winner is None else edge, holds=True)
    may_repeat = child.plies > 1 and is_repeated and has_repeated(later)
    return _stored(turn, edge, holds=child.proof == DRAWN or (_clock_allows(later, child.plies) and not may_repeat))


def _stored(turn: str, edge: Edge, *, holds: bool) -> BookTurn:
    child = edge.child
    proved = holds and child.proof is not None
    score = None if child.score is None else Score(cp=-child.score)
    if proved and child.proof != DRAWN:
        score = Score(mate=child.plies // 2 + 1 if child.proof == LOST else -((child.plies + 1) // 2))
    return BookTurn(turn, score, proved, child.nodes, edge.games, edge.wins, edge.draws, edge.losses)


def _rank(stored: tuple[BookTurn, Edge]) -> tuple[bool, Score, bool, int, int]:
    """A turn that closes a circle may only have the score of one that leaves it, so that one comes first."""
    turn, edge = stored
    return turn.score is not None, turn.score or Score(cp=0), not edge.repeats, turn.games, turn.nodes
