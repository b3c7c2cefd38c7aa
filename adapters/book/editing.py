"""Changes a book's graph, and backs up each change. Every function runs inside `BookFile.writing`."""

from collections import deque
from typing import Any

from heterodox.protocol.book.file import BookFile
from heterodox.protocol.book.graph import (
    DECIDED,
    DRAWN,
    LOST,
    WON,
    Edge,
    Found,
    Position,
    edges_of,
    find,
    key_of,
    position_at,
)
from heterodox.variants import Game
from heterodox.variants.symmetry import IDENTITY

_DRAWS_BY_THE_PAST = ("repetition", "clock")
_IS_ANCESTOR = """
    WITH RECURSIVE above(id) AS (
        VALUES (?) UNION SELECT parent FROM turns JOIN above ON child = above.id WHERE NOT repeats)
    SELECT 1 FROM above WHERE id = ? LIMIT 1"""


def add_position(file: BookFile, game: Game[Any]) -> Found:
    return find(file, game) or _new_position(file, game)


def add_turn(file: BookFile, parent: Found, turn: str, later: Game[Any]) -> Found:
    """`turn` is a move string, and `later` is the game after it. Returns that position."""
    known = find(file, later)
    child = known or _new_position(file, later)
    ends = parent.position.id, child.position.id
    if known and file.value("SELECT 1 FROM turns WHERE parent = ? AND child = ?", *ends):
        return child
    repeats = bool(known and file.value(_IS_ANCESTOR, *ends))
    statement = "INSERT INTO turns (parent, child, turn, repeats) VALUES (?, ?, ?, ?)"
    file.execute(statement, *ends, _spelt(parent, turn, later), repeats)
    if child.position.score is not None:
        back_up(file, parent.position.id)
    return child


def add_line(file: BookFile, start: Game[Any], turns: list[str]) -> list[Found]:
    """Returns the start, and the position after each turn."""
    game, path = start.fork(), [add_position(file, start)]
    for turn in turns:
        path.append(add_turn(file, path[-1], game.push_turn(turn), game))
    return path


def start_id(file: BookFile, position: str) -> int:
    file.execute("INSERT OR IGNORE INTO starts (position) VALUES (?)", position)
    return int(file.value("SELECT id FROM starts WHERE position = ?", position))


def estimate(file: BookFile, number: int, score: int, nodes: int) -> None:
    """Gives a search's score to a position that has nothing better."""
    position = position_at(file, number)
    if position.proof is None and not position.lines and (position.score is None or position.nodes <= nodes):
        file.execute("UPDATE positions SET score = ?, nodes = max(nodes, ?) WHERE id = ?", score, nodes, number)
        _back_up_from(file, number)


def prove_lost(file: BookFile, number: int, plies: int) -> None:
    """Only for what the solver has proved."""
    position = position_at(file, number)
    if position.proof is None or (position.proof == LOST and plies < position.plies):
        _store(file, position._replace(score=-DECIDED, proof=LOST, plies=plies))
        _back_up_from(file, number)


def back_up(file: BookFile, *numbers: int) -> None:
    """Brings these positions up to date with their turns, and then all above them.

    It ends, since scores pass only along turns that form no circle, and a proof only ever gets shorter.
    """
    waiting, is_waiting = deque(numbers), set(numbers)
    while waiting:
        number = waiting.popleft()
        is_waiting.remove(number)
        old = position_at(file, number)
        new = _backed_up(old, edges_of(file, number))
        if new != old:
            _store(file, new)
            parents = [parent for parent in _parents(file, number) if parent not in is_waiting]
            waiting += parents
            is_waiting.update(parents)


def _back_up_from(file: BookFile, number: int) -> None:
    back_up(file, *_parents(file, number))


def _parents(file: BookFile, number: int) -> list[int]:
    return [parent for (parent,) in file.execute("SELECT parent FROM turns WHERE child = ?", number)]


def _store(file: BookFile, position: Position) -> None:
    statement = "UPDATE positions SET score = ?, proof = ?, plies = ? WHERE id = ?"
    file.execute(statement, position.score, position.proof, position.plies, position.id)
    statement = """UPDATE history SET lowest = min(lowest, ?), highest = max(highest, ?)
        WHERE position = ? AND nodes = (SELECT max(nodes) FROM history WHERE position = ?)"""
    file.execute(statement, position.score, position.score, position.id, position.id)


def _backed_up(position: Position, edges: list[Edge]) -> Position:
    proof, plies = _proof_by_turns(position, edges)
    if proof is not None and (position.proof is None or plies < position.plies):
        return position._replace(score=proof * DECIDED, proof=proof, plies=plies)
    scores = [score for edge in edges if (score := _worth(edge)) is not None]
    if position.proof is None and position.lines and scores:
        return position._replace(score=max(scores))
    return position


def _proof_by_turns(position: Position, edges: list[Edge]) -> tuple[int | None, int]:
    children = [edge.child for edge in edges]
    if wins := [child.plies for child in children if child.proof == LOST]:
        return WON, 1 + min(wins)
    proofs = {child.proof for child in children}
    if not (position.complete and proofs) or None in proofs:
        return None, 0
    return (DRAWN, 0) if DRAWN in proofs else (LOST, 1 + max(child.plies for child in children))


def _worth(edge: Edge) -> int | None:
    """For the side that makes the turn. Going round in a circle is worth a draw."""
    if edge.repeats and edge.child.proof is None:
        return 0
    return None if edge.child.score is None else -edge.child.score


def _new_position(file: BookFile, game: Game[Any]) -> Found:
    proof, outcome = None, game.outcome()
    if outcome and outcome.reason not in _DRAWS_BY_THE_PAST:
        proof = DRAWN if outcome.winner is None else WON if outcome.winner == game.turn else LOST
    score = None if proof is None else proof * DECIDED
    statement = "INSERT INTO positions (key, score, proof) VALUES (?, ?, ?)"
    number = file.execute(statement, key_of(game.bare_position()), score, proof).lastrowid
    assert number is not None
    return Found(Position(number, score, proof, plies=0, nodes=0, lines=0, rest=None, complete=0, games=0), IDENTITY)


def _spelt(parent: Found, turn: str, later: Game[Any]) -> str:
    """As the rules write it in the image of the position that is stored."""
    if parent.symmetry is IDENTITY:
        return turn
    image = parent.symmetry.turn(turn)
    return ",".join(sorted(image.split(","))) if later.spec.turn.kind == "together" else image
