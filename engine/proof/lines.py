"""What follows a winning turn: one line to the end, or the answer to every defence."""

from .depth_first import examine
from .listing import Listing
from .proof_search import ProofSearch
from .thread_pool import ThreadPool
from .values import MAX_SOLUTIONS, MAX_TREE_PARTS, Parts, Tree, Win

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


class TreeWriter:
    """Each answer is a quickest one, so that no line of the tree repeats a position."""

    def __init__(self, pool: ThreadPool) -> None:
        self._pool = pool
        self._room = MAX_TREE_PARTS
        self.complete = True

    def write(self, win: Win) -> Tree:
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
                    defences[pool.leader.write_turns(parts)[0]] = self._answer(parts, win.turns - 1)
        return {text: defences}

    def _answer(self, defence: Parts, turns: int) -> Tree:
        with self._pool.after(defence):
            if self._pool.leader.is_over:  # the defence itself lost the game
                return {}
            proof = ProofSearch(self._pool, turns)
            proof.find_quickest_win()
            self.complete &= proof.is_settled
            return self.write(proof.win) if proof.win else {}
