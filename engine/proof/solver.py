"""Answers a question about a position: is there a win, which is the shortest, and what others are there?"""

from collections.abc import Callable, Sequence

from ..search.control import Control
from ..spec import EngineSpec
from .lines import TreeWriter
from .prover import Prover
from .quest import Quest, list_wins
from .table import ProofTable
from .team import Team
from .values import MAX_SOLUTIONS, Answer, Question, Tree, Verdict, Win

_SPARE_PARTS = (0, 1, 2, 4, 8)


def new_team(spec: EngineSpec, start: str, moves: Sequence[str], megabytes: int, threads: int) -> Team:
    """Raises `MemoryError` if the table can't be had."""
    table, kind = ProofTable(megabytes, threads > 1), spec.find(spec.prover) if spec.prover else Prover
    return Team([kind(spec.find(spec.text)(spec.find(spec.kernel)()), table, start, moves) for _ in range(threads)])


def verdict_of(quest: Quest, turns: int) -> Verdict:
    return "win" if quest.win else "none" if quest.ruled_out >= turns else "unknown"


def solve(team: Team, question: Question, control: Control, report: Callable[[Answer], None]) -> Answer:
    """`report` gets what is known so far, about once a second."""
    if team.leader.is_over:
        return Answer("none", None, question.turns, [], 0, True, {} if question.tree else None, 0)
    work = _Work(team, question)
    team.set_limits(control, question.nodes or None, lambda: report(work.answer()))
    try:
        work.run()
    finally:
        team.set_limits(control, None)  # the callback would keep the team, and so its table, alive
    return work.answer()


class _Work:
    def __init__(self, team: Team, question: Question) -> None:
        self._team, self._question = team, question
        self._quest = Quest(team, question.turns)
        self._wins: list[Win] = []
        self._solutions: list[str] = []
        self._count = 0
        self._tree: Tree = {}
        self._complete = False

    def answer(self) -> Answer:
        quest, question = self._quest, self._question
        verdict = verdict_of(quest, question.turns)
        return Answer(
            verdict=verdict,
            turns=min(win.turns for win in [quest.win, *self._wins] if win) if quest.win else None,
            ruled_out=quest.ruled_out,
            solutions=self._solutions,
            count=self._count if question.all or verdict == "none" else None,
            complete=self._complete,
            tree=self._tree if question.tree else None,
            nodes=self._team.nodes,
        )

    def run(self) -> None:
        quest, question = self._quest, self._question
        quest.find_win()
        if quest.win is None:
            self._complete = quest.is_settled
            return
        self._keep([quest.win], 1)
        complete = True
        if question.shortest:
            quest.find_quickest_win()
            self._keep([quest.win], 1)
            complete = quest.is_settled and self._shorten(quest.win)
        elif question.all:
            complete = self._list(question.turns)
        if question.tree:
            writer = TreeWriter(self._team)
            for win in self._wins:
                self._tree |= writer.write(win)
                if not writer.complete:
                    break
            complete &= writer.complete
        self._complete = complete

    def _shorten(self, win: Win) -> bool:
        """Keep the wins with the fewest moves in their first turn, or one of them. False if that was cut short."""
        wanted = MAX_SOLUTIONS if self._question.all else 1
        if not self._team.leader.turns_end_early:
            return not self._question.all or self._list(win.turns)
        for parts in range(1, len(win.parts) + self._question.all):
            wins, count, whole = list_wins(self._team, win.turns, wanted, parts)
            if wins:
                self._keep(wins, count)
            if wins or not whole:
                return whole or (bool(wins) and not self._question.all)
        return True

    def _list(self, turns: int) -> bool:
        """Short series are listed first, so that a limit leaves all of those and not a few of the longest."""
        leader, shortest = self._team.leader, len(self._wins[0].parts)
        limits = [shortest + spare for spare in _SPARE_PARTS if shortest + spare < leader.longest_turn - 1]
        for most_parts in [*limits, None] if leader.turns_end_early else [None]:
            wins, count, whole = list_wins(self._team, turns, MAX_SOLUTIONS, most_parts)
            if wins and (whole or len(self._wins) == 1):
                self._keep(wins, count)
            if not whole:
                return False
        return True

    def _keep(self, wins: list[Win], count: int) -> None:
        self._wins, self._count = wins, count
        self._solutions = [self._team.leader.write_turns(win.parts)[0] for win in wins]
