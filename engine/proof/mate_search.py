"""A search that is asked for a mate: the solver's wins, and the ordinary search's lines where those are too few."""

from collections.abc import Callable

from ..search.control import Control
from ..values import MAX_DEPTH, Limits, Line, Progress
from .lines import main_line
from .proof_search import ProofSearch, list_wins
from .solver import verdict_of
from .thread_pool import ThreadPool
from .values import MAX_TURNS, Parts, Win

_Report = Callable[[Progress], None]
_Search = Callable[[Limits, Control, _Report], Progress]

_MATE = 32_000
_LIKELY_WIN = 20_000
_LEAST_DEPTH = 4
_ORDINARY_NODES = 100_000
_ORDINARY_SHARE = 4
"""The ordinary search gets at most one node in so many."""
_SERIES_NODES = 1_000
"""Depth doubles the effort where a turn is a series, starting from this."""
_LINE_NODES = 2_000_000
"""For following a win to its end, beyond as many as the proof took."""


class MateSearch:
    def __init__(self, pool: ThreadPool, limits: Limits, control: Control, search: _Search, report: _Report) -> None:
        self._pool, self._limits, self._control, self._search, self._report = pool, limits, control, search, report
        self._turns = min(limits.mate, MAX_TURNS)
        self._nodes = limits.nodes
        if limits.depth and pool.leader.has_series:
            self._nodes = min(limits.nodes or 1 << 62, _SERIES_NODES << limits.depth)
        elif limits.depth:
            self._turns = min(self._turns, (limits.depth + 1) // 2)
        self._openings = [pool.leader.read_parts(text) for text in limits.moves] or [()]
        self._proof = ProofSearch(pool, self._turns, self._openings)
        self._ordinary: Progress | None = None

    def run(self) -> Progress:
        pool, proof, control = self._pool, self._proof, self._control
        if pool.leader.is_over:
            return self._publish([], "none")
        pool.set_limits(control, self._nodes - self._ordinary_nodes() if self._nodes else None, self._show_progress)
        try:
            proof.find_win()
            if proof.win and not pool.is_spent:
                proof.take_step()  # a quicker win is usually near
            wins = self._best_wins()
            pool.set_limits(control, self._nodes or pool.nodes + _LINE_NODES)
            lines = [_line(win, main_line(pool, win)) for win in wins]
        finally:
            pool.set_limits(control, None)
        return self._publish(lines, verdict_of(proof, self._limits.mate))

    def _best_wins(self) -> list[Win]:
        pool, first, wanted = self._pool, self._proof.win, self._limits.lines
        if first is None:
            return []
        wins = {pool.identity_after(first.parts): first}
        for turns in range(first.turns, self._turns + 1):
            for opening in self._openings:
                if len(wins) < wanted and not pool.is_spent:
                    for win in self._wins_after(opening, turns):
                        wins.setdefault(pool.identity_after(win.parts), win)
        return sorted(wins.values(), key=lambda win: win.turns)[:wanted]

    def _wins_after(self, opening: Parts, turns: int) -> list[Win]:
        with self._pool.after(opening):
            if self._pool.leader.attacker_moves:
                wins, _, _ = list_wins(self._pool, turns, self._limits.lines)
                return [Win(win.turns, opening + win.parts) for win in wins]
        proof = ProofSearch(self._pool, turns, [opening])
        proof.find_win()
        return [proof.win] if proof.win else []

    def _ordinary_nodes(self) -> int:
        return min(_ORDINARY_NODES, max(1, self._nodes // _ORDINARY_SHARE)) if self._nodes else _ORDINARY_NODES

    def _show_progress(self) -> None:
        """The first call also runs the ordinary search, so that there is a good move however soon the end comes."""
        self._publish([], None)

    def _unclaimed(self, line: Line) -> Line:
        """Whoever asks for a mate takes any mate score for the answer, so a longer win is shown as only likely."""
        if line.mate is None or line.mate <= self._limits.mate:
            return line
        return line._replace(mate=None, score=line.score - _MATE + _LIKELY_WIN)

    def _publish(self, wins: list[Line], verdict: str | None) -> Progress:
        lines = wins
        if len(wins) < self._limits.lines:
            if self._ordinary is None:
                depth = min(self._limits.depth or MAX_DEPTH, max(_LEAST_DEPTH, 2 * self._turns))
                limits = self._limits._replace(mate=0, depth=depth, nodes=self._ordinary_nodes())
                self._ordinary = self._search(limits, self._control, lambda _: None)
            shown = {line.turns[0] for line in wins}
            lines = wins + [self._unclaimed(line) for line in self._ordinary.lines if line.turns[0] not in shown]
        nodes = self._pool.nodes + (self._ordinary.nodes if self._ordinary else 0)
        progress = Progress(lines[: self._limits.lines], nodes, 0, verdict)
        self._report(progress)
        return progress


def _line(win: Win, turns: list[str]) -> Line:
    depth = 2 * win.turns - 1
    return Line(depth, depth, _MATE - depth, win.turns, turns)
