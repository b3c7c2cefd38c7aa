"""What follows a winning turn: one line to the end, or the answer to every defence."""

from .depth_first import examine
from .listing import Listing
from .quest import Quest
from .team import Team
from .values import MAX_SOLUTIONS, MAX_TREE_PARTS, Parts, Tree, Win

_RESISTANCE_BUDGET = 20_000
"""Nodes. A defence is taken to be as good as any if so many find no quicker win after it."""


def main_line(team: Team, win: Win) -> list[str]:
    """The turns to the end of the game against a stubborn defence, or as many as the limits allow."""
    turns = team.leader.write_turns(win.parts)
    with team.after(win.parts) as entered:
        if not entered or win.turns == 1 or team.leader.is_over or team.is_spent:
            return turns
        defence = _stubborn_defence(team, win.turns - 1)
        turns += team.leader.write_turns(defence)
        with team.after(defence):
            quest = Quest(team, win.turns - 1)
            if team.leader.attacker_moves and not team.leader.is_over:
                quest.find_win()
            return turns + (main_line(team, quest.win) if quest.win else [])


def _stubborn_defence(team: Team, turns: int) -> Parts:
    leader, height, defence = team.leader, team.leader.height, []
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

    def __init__(self, team: Team) -> None:
        self._team = team
        self._room = MAX_TREE_PARTS
        self.complete = True

    def write(self, win: Win) -> Tree:
        team, defences = self._team, Tree()
        (text,) = team.leader.write_turns(win.parts)
        self._room -= len(win.parts)
        if win.turns == 1:
            return {text: defences}
        with team.after(win.parts) as entered:
            self.complete &= entered
            if entered:
                listing = Listing(team.leader, 0, MAX_SOLUTIONS)
                self.complete &= not listing.cut_short
                for _, parts in listing.endings.values():
                    self._room -= len(parts)
                    if team.is_spent or self._room < 0:
                        self.complete = False
                        break
                    defences[team.leader.write_turns(parts)[0]] = self._answer(parts, win.turns - 1)
        return {text: defences}

    def _answer(self, defence: Parts, turns: int) -> Tree:
        with self._team.after(defence):
            if self._team.leader.is_over:  # the defence itself lost the game
                return {}
            quest = Quest(self._team, turns)
            quest.find_quickest_win()
            self.complete &= quest.is_settled
            return self.write(quest.win) if quest.win else {}
