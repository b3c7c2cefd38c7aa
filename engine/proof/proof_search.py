"""The search for a win at one position, by two methods in turn, each with twice the nodes that it had before.

The depth-first search rules out one turn after another, so any win that it finds is the quickest. The other goes
straight for the full number of turns, and finds a forcing win long before the first could get there.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import count

from .depth_first import examine
from .listing import Listing
from .proof_numbers import pursue
from .prover import Prover
from .thread_pool import ThreadPool
from .values import MAX_SOLUTIONS, NO_WIN, UNSETTLED, Parts, Win

Method = Callable[[Prover, int, int], int]

_FIRST_BUDGET = 20_000
_MOST_DOUBLINGS = 40
_FIRST_LISTING_BUDGET = 2_000


def budgets(first: int = _FIRST_BUDGET) -> Iterator[int]:
    return (first << min(doublings, _MOST_DOUBLINGS) for doublings in count())


class ProofSearch:
    """The attacker is to move at the pool's position. Its turn must begin with one of `openings`."""

    def __init__(self, pool: ThreadPool, turns: int, openings: Sequence[Parts] = ((),)) -> None:
        self._pool, self._turns = pool, turns
        self._ruled_out = dict.fromkeys(openings, 0)
        self._budgets = budgets()
        self._budget = next(self._budgets)
        self.win: Win | None = None

    @property
    def ruled_out(self) -> int:
        return min(self._ruled_out.values())

    @property
    def is_settled(self) -> bool:
        """Whether there is no win, or none quicker than the one found."""
        return self.ruled_out >= self._target

    @property
    def _target(self) -> int:
        return self.win.turns - 1 if self.win else self._turns

    def find_win(self) -> None:
        while not (self.win or self.is_settled or self._pool.is_spent):
            self.take_step()

    def find_quickest_win(self) -> None:
        while not (self.is_settled or self._pool.is_spent):
            self.take_step()

    def take_step(self) -> None:
        alone = self._target == 1 and len(self._ruled_out) == 1  # then there is nothing to take turns with
        while not self.is_settled and self._ask(examine, self.ruled_out + 1, 0 if alone else self._budget):
            pass
        if not (self.is_settled or self._pool.is_spent) and self._target > 1:
            self._ask(pursue, self._target, self._budget)
        self._budget = next(self._budgets)

    def _ask(self, method: Method, turns: int, budget: int) -> bool:
        """Whether it settled the question."""
        for opening in [opening for opening, ruled_out in self._ruled_out.items() if ruled_out < turns]:
            with self._pool.after(opening):
                result, parts = self._finish_turn(method, turns, budget)
            if result == NO_WIN:
                self._ruled_out[opening] = turns
            elif result != UNSETTLED:
                self.win = Win(result, opening + parts)
                return True
        return self.ruled_out >= turns

    def _finish_turn(self, method: Method, turns: int, budget: int) -> tuple[int, Parts]:
        """The result, counting the turn that has begun or just ended, and for a win the rest of that turn."""
        leader = self._pool.leader
        spent = int(not leader.attacker_moves)

        def job(prover: Prover) -> tuple[int, Parts]:
            return method(prover, turns - spent, budget), prover.winning_parts

        result, parts = self._pool.run(job, lambda found: found[0] != UNSETTLED, budget)
        if result < 0 or spent:
            return result if result < 0 else result + 1, ()
        height = leader.height
        whole: list[int] = []
        while parts and all(leader.push(part) for part in parts):
            whole += parts
            goes_on = leader.attacker_moves and examine(leader, result, 0) > 0  # the table has the answer
            parts = leader.winning_parts if goes_on else ()
        finished = not leader.attacker_moves
        leader.pop_to(height)
        return (result, tuple(whole)) if finished else (UNSETTLED, ())


def list_wins(
    pool: ThreadPool, turns: int, wanted: int = MAX_SOLUTIONS, most_parts: int | None = None
) -> tuple[list[Win], int, bool]:
    """The turns that win within `turns`, quickest first; their number of move orders; and whether that is all."""
    limit = {} if most_parts is None else {"most_parts": most_parts}
    best: Listing | None = None
    for budget in budgets(_FIRST_LISTING_BUDGET):

        def job(prover: Prover, budget: int = budget) -> Listing:
            return Listing(prover, turns, wanted, budget, **limit)

        listing = pool.run(job, _is_whole, 0)
        if best is None or listing.count >= best.count:
            best = listing
        if _is_whole(listing) or listing.cut_short or pool.is_spent:
            break
    assert best is not None
    wins = sorted((Win(*ending) for ending in best.endings.values()), key=lambda win: (win.turns, len(win.parts)))
    return wins, best.count, _is_whole(best)


def _is_whole(listing: Listing) -> bool:
    return not (listing.unsettled or listing.cut_short)
