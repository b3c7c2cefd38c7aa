"""Puts a worker's answers into a book. Every function runs inside `BookFile.writing`."""

from typing import Any

from heterodox.protocol.book.file import BookFile
from heterodox.protocol.book.graph import DECIDED, position_at
from heterodox.variants import Game

from ..editing import add_line, add_position, add_turn, back_up, estimate, prove_lost
from .questions import Answer

_HISTORY_STEP = 2**0.25
"""A position's history gets a new row whenever the work on it has grown so much."""


def store_search(file: BookFile, game: Game[Any], lines: int, answer: Answer, *, keeps_lines: bool) -> None:
    """Unless it `keeps_lines`, a position that is won keeps only its win."""
    number = add_position(file, game).position.id
    _store_win(file, game, answer)
    if keeps_lines or not answer.win:
        share = max(1, answer.nodes // len(answer.lines))
        for turn, score in answer.lines:
            child = _add_turn(file, game, turn)
            if score > -DECIDED:  # a turn that seems to lose stays without a score, so that the solver gets it next
                estimate(file, child, -score, share)
    if answer.all_turns:
        store_all_turns(file, game, answer.all_turns)
    estimate(file, number, answer.lines[0][1], 0)  # which stands until one of its turns has a score
    statement = "UPDATE positions SET lines = max(lines, ?), rest = ? WHERE id = ?"
    file.execute(statement, lines, answer.lines[-1][1], number)
    back_up(file, number)


def store_glance(file: BookFile, game: Game[Any], answer: Answer) -> None:
    number = add_position(file, game).position.id
    _store_win(file, game, answer)
    estimate(file, number, answer.lines[0][1], answer.nodes)
    _raise_work(file, number, answer.nodes)


def store_all_turns(file: BookFile, game: Game[Any], turns: list[str]) -> None:
    number = add_position(file, game).position.id
    for turn in turns:
        _add_turn(file, game, turn)
    file.execute("UPDATE positions SET complete = 1 WHERE id = ?", number)
    back_up(file, number)


def store_work(file: BookFile, number: int, nodes: int, fewest_for_history: int) -> None:
    file.execute("UPDATE positions SET nodes = nodes + ? WHERE id = ?", nodes, number)
    position = position_at(file, number)
    if position.nodes < fewest_for_history or position.score is None:
        return
    latest = file.value("SELECT max(nodes) FROM history WHERE position = ?", number)
    if latest and position.nodes < _HISTORY_STEP * latest:
        return
    file.execute("INSERT INTO history VALUES (?, ?, ?, ?)", number, position.nodes, position.score, position.score)
    halfway = file.value("SELECT max(nodes) FROM history WHERE position = ? AND 2 * nodes <= ?", number, position.nodes)
    file.execute("DELETE FROM history WHERE position = ? AND nodes < ?", number, halfway or 0)


def _store_win(file: BookFile, game: Game[Any], answer: Answer) -> None:
    """A defence is kept only with its answer."""
    if answer.win:
        line, turns = answer.win
        after_wins = add_line(file, game, line if len(line) % 2 else line[:-1])[1::2]
        for made, found in enumerate(after_wins, 1):
            prove_lost(file, found.position.id, 2 * (turns - made))
        _raise_work(file, after_wins[0].position.id, answer.nodes)


def _raise_work(file: BookFile, number: int, nodes: int) -> None:
    file.execute("UPDATE positions SET nodes = max(nodes, ?) WHERE id = ?", nodes, number)


def _add_turn(file: BookFile, game: Game[Any], turn: str) -> int:
    later = game.fork()
    return add_turn(file, add_position(file, game), later.push_turn(turn), later).position.id
