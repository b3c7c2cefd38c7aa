"""Answers a question about a position: is there a win, which is the shortest, and what others are there?"""

from collections.abc import Callable, Sequence

from ..search.control import Control
from ..spec import EngineSpec
from ..threads import Threads
from ..worker import new_kernel
from .lines import TreeWriter
from .proof_search import ProofSearch, list_wins
from .prover import Prover
from .table import ProofTable
from .thread_pool import ThreadPool
from .values import MAX_SOLUTIONS, Answer, Duals, Problem, Tree, Verdict, Win

_SPARE_PARTS = (0, 1, 2, 4, 8)


def new_pool(
    spec: EngineSpec, start: str, moves: Sequence[str], megabytes: int, provers: int, threads: Threads | None = None
) -> ThreadPool:
    """The further provers run on `threads`. Raises `MemoryError` if the table can't be had."""
    table, kind = ProofTable(megabytes, provers > 1), spec.find(spec.prover) if spec.prover else Prover
    return ThreadPool([kind(new_kernel(spec), table, start, moves) for _ in range(provers)], threads or Threads())


def verdict_of(proof: ProofSearch, turns: int) -> Verdict:
    return "win" if proof.win else "none" if proof.ruled_out >= turns else "unknown"


def solve(pool: ThreadPool, problem: Problem, control: Control, report: Callable[[Answer], None]) -> Answer:
    """`report` gets what is known so far, about once a second."""
    if pool.leader.is_over:
        tree, duals = Tree() if problem.tree else None, Duals() if problem.wants_duals else None
        return Answer("none", None, problem.turns, [], 0, True, tree, 0, duals)
    work = _Work(pool, problem)
    pool.set_limits(control, problem.nodes or None, lambda: report(work.answer()))
    try:
        work.run()
    finally:
        pool.set_limits(control, None)  # the callback would keep the pool, and so its table, alive
    return work.answer()


class _Work:
    def __init__(self, pool: ThreadPool, problem: Problem) -> None:
        self._pool, self._problem = pool, problem
        self._proof = ProofSearch(pool, problem.turns)
        self._wins: list[Win] = []
        self._solutions: list[str] = []
        self._count = 0
        self._tree: Tree = {}
        self._duals: Duals = {}
        self._complete = False

    def answer(self) -> Answer:
        proof, problem = self._proof, self._problem
        verdict = verdict_of(proof, problem.turns)
        return Answer(
            verdict=verdict,
            turns=min(win.turns for win in [proof.win, *self._wins] if win) if proof.win else None,
            ruled_out=proof.ruled_out,
            solutions=self._solutions,
            count=self._count if problem.all or verdict == "none" else None,
            complete=self._complete,
            tree=self._tree if problem.tree else None,
            nodes=self._pool.nodes,
            duals=self._duals if problem.wants_duals else None,
        )

    def run(self) -> None:
        proof, problem = self._proof, self._problem
        proof.find_win()
        if proof.win is None:
            self._complete = proof.is_settled
            return
        self._keep([proof.win], 1)
        complete = True
        if problem.shortest:
            proof.find_quickest_win()
            self._keep([proof.win], 1)
            complete = proof.is_settled and self._shorten(proof.win)
        elif problem.all:
            complete = self._list(problem.turns)
        if problem.tree:
            writer = TreeWriter(self._pool)
            for win in self._wins:
                self._tree |= writer.write(win)
                if not writer.complete:
                    break
            if problem.wants_duals:  # last, so that a limit leaves as much of the tree as it can
                self._duals = writer.duals(shortest=problem.shortest)
            complete &= writer.complete
        self._complete = complete

    def _shorten(self, win: Win) -> bool:
        """Keep the wins with the fewest moves in their first turn, or one of them. False if that was cut short."""
        wanted = MAX_SOLUTIONS if self._problem.all else 1
        if not self._pool.leader.turns_end_early:
            return not self._problem.all or self._list(win.turns)
        for parts in range(1, len(win.parts) + self._problem.all):
            wins, count, whole = list_wins(self._pool, win.turns, wanted, parts)
            if wins:
                self._keep(wins, count)
            if wins or not whole:
                return whole or (bool(wins) and not self._problem.all)
        return True

    def _list(self, turns: int) -> bool:
        """Short series are listed first, so that a limit leaves all of those and not a few of the longest."""
        leader, shortest = self._pool.leader, len(self._wins[0].parts)
        limits = [shortest + spare for spare in _SPARE_PARTS if shortest + spare < leader.longest_turn - 1]
        for most_parts in [*limits, None] if leader.turns_end_early else [None]:
            wins, count, whole = list_wins(self._pool, turns, MAX_SOLUTIONS, most_parts)
            if wins and (whole or len(self._wins) == 1):
                self._keep(wins, count)
            if not whole:
                return False
        return True

    def _keep(self, wins: list[Win], count: int) -> None:
        self._wins, self._count = wins, count
        self._solutions = [self._pool.leader.write_turns(win.parts)[0] for win in wins]
