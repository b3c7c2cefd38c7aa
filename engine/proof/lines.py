"""What follows a winning turn: one line to the end, or the answer to every defence."""

from typing import NamedTuple

from .depth_first import examine
from .listing import Listing
from .proof_search import ProofSearch, list_wins
from .thread_pool import ThreadPool
from .values import MAX_SOLUTIONS, MAX_TREE_PARTS, Duals, Parts, Tree, Win

_RESISTANCE_BUDGET = 20_000
"""Nodes. A defence is taken to be as good as any if so many find no quicker win after it."""


def main_line(pool: ThreadPool, win: Win) -> list[str]:
    """The turns to the end of the game against a stubborn defence, or as many as the limits allow."""
    turns = pool.leader.write_turns(win.parts)
    with pool.after(win.parts) as entered:
        if not entered or win.turns == 1 or pool.leader.is_over or pool.is_spent:
            return turns
        defence = _stubborn_defence(pool, win.turns - 1)
        turns += pool.leader.write_turns(defence)
        with pool.after(defence):
            proof = ProofSearch(pool, win.turns - 1)
            if pool.leader.attacker_moves and not pool.leader.is_over:
                proof.find_win()
            return turns + (main_line(pool, proof.win) if proof.win else [])


def _stubborn_defence(pool: ThreadPool, turns: int) -> Parts:
    leader, height, defence = pool.leader, pool.leader.height, []
    while not leader.attacker_moves:
        chosen = None
        for part in leader.parts():
            if not leader.push(part):
                continue
            chosen = part
            resists = turns == 1 or examine(leader, turns - 1, _RESISTANCE_BUDGET) < 0
            leader.pop_to(leader.height - 1)
            if resists:
                break
        if chosen is None:
            break
        leader.push(chosen)
        defence.append(chosen)
    leader.pop_to(height)
    return tuple(defence)


class _Path(NamedTuple):
    """The way from the root to a position of the tree."""

    parts: Parts = ()
    turns: tuple[str, ...] = ()

    def after(self, parts: Parts, turn: str) -> "_Path":
        return _Path(self.parts + parts, (*self.turns, turn))


_ROOT = _Path()


class TreeWriter:
    """Each answer is a quickest one, so that no line of the tree repeats a position."""

    def __init__(self, pool: ThreadPool) -> None:
        self._pool = pool
        self._room = MAX_TREE_PARTS
        self._answers: list[tuple[_Path, Win]] = []
        self.complete = True

    def write(self, win: Win, path: _Path = _ROOT) -> Tree:
        pool, defences = self._pool, Tree()
        (text,) = pool.leader.write_turns(win.parts)
        self._room -= len(win.parts)
        if win.turns == 1:
            return {text: defences}
        with pool.after(win.parts) as entered:
            self.complete &= entered
            if entered:
                listing = Listing(pool.leader, 0, MAX_SOLUTIONS)
                self.complete &= not listing.cut_short
                for _, parts in listing.endings.values():
                    self._room -= len(parts)
                    if pool.is_spent or self._room < 0:
                        self.complete = False
                        break
                    defence = pool.leader.write_turns(parts)[0]
                    defended = path.after(win.parts, text).after(parts, defence)
                    defences[defence] = self._answer(parts, win.turns - 1, defended)
        return {text: defences}

    def _answer(self, defence: Parts, turns: int, path: _Path) -> Tree:
        """`path` ends with the defence."""
        with self._pool.after(defence):
            if self._pool.leader.is_over:  # the defence itself lost the game
                return {}
            proof = ProofSearch(self._pool, turns)
            proof.find_quickest_win()
            self.complete &= proof.is_settled
            if proof.win is None:
                return {}
            self._answers.append((path, proof.win))
            return self.write(proof.win, path)

    def duals(self, *, shortest: bool) -> Duals:
        """Of all that has been written: one turn for each other position that an answer might have reached.

        `shortest` leaves out a series that has more moves than the answer.
        """
        pool, duals, room = self._pool, Duals(), MAX_TREE_PARTS
        for path, answer in self._answers:
            if pool.is_spent or room < 0:
                self.complete = False
                break
            with pool.after(path.parts):
                most_parts = len(answer.parts) if shortest and pool.leader.turns_end_early else None
                wins, _, is_whole = list_wins(pool, answer.turns, most_parts=most_parts)
                self.complete &= is_whole
                shown = pool.identity_after(answer.parts)
                if others := [win.parts for win in wins if pool.identity_after(win.parts) != shown]:
                    duals[" ".join(path.turns)] = [pool.leader.write_turns(parts)[0] for parts in others]
                    room -= len(path.parts) + sum(map(len, others))
        return duals
