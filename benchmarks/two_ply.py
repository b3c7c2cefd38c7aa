"""A plain player for every game: it looks at its turn and each reply, and then counts.

It knows nothing of how to finish a won game, and chooses at random among equal turns. For speed it plays in the kernel,
and counts the network's features, which say what stands on the board.
"""

import itertools
import random
from collections.abc import Iterator

from heterodox.engine.evaluation.layout import Layout
from heterodox.engine.spec import load_spec
from heterodox.engine.text import KernelText
from heterodox.engine.worker import new_features
from heterodox.variants.registry import find_variant

WIN = 1000
PLANE_VALUES = {"pawns": 1, "knights": 3, "bishops": 3, "rooks": 5, "queens": 9, "stones": 1, "carrier": 3}
ROUTE_PLANE, ROUTE_STEPS = "route", 36  # the plane begins with a feature for each step of a pawn's shortest route
MOST_TURNS = 150  # of its own; fair chess has more
KILLERS = 4

# Where whole turns are too many, each side tries a few greedy ones.
GREEDY_GAMES = ("progressive", "scottish", "italian", "rambo")
GREEDY_TURNS = 8
GREEDY_PARTS = 60  # the most that it looks at for each part of such a turn

Turn = tuple[int, ...]


def row_values(layout: Layout) -> list[int]:
    """What each feature counts for its viewer."""
    own = []
    for plane in layout.owned:
        if plane.name == ROUTE_PLANE:
            own += [-1] * ROUTE_STEPS + [0] * (plane.size - ROUTE_STEPS)
        else:
            own += [PLANE_VALUES.get(plane.name, 0)] * plane.size
    if not any(own):
        raise ValueError(f"the layout {layout.name} has nothing to count")
    return own + [-value for value in own] + [0] * sum(plane.size for plane in layout.shared)


class TwoPlyPlayer:
    def __init__(self, variant: str, text: KernelText) -> None:
        self._text, self._kernel = text, text.kernel
        self._features = new_features(load_spec(find_variant(variant)), text)
        self._values = row_values(self._features.layout)
        self._is_greedy = variant in GREEDY_GAMES
        self._killers: list[int] = []
        """The parts of the replies that were best lately, the latest first. Trying these first only saves time."""
        self._leads: dict[int, int] = {}
        """The count for the side to move, by the key of each position that this choice has looked at."""

    def choose(self, rng: random.Random) -> Turn:
        """A turn whose worst reply leaves the most."""
        self._leads.clear()
        turns = list(self._greedy_turns(rng) if self._is_greedy else self._every_turn())
        rng.shuffle(turns)
        best, most = turns[0], -WIN
        for turn in turns[:MOST_TURNS]:
            for part in turn:
                self._kernel.push(part)
            value = self._worth() if self._is_over() else self._after_replies(most, rng)
            self._pop(turn)
            if value > most:
                best, most = turn, value
        return best

    def _after_replies(self, to_beat: int, rng: random.Random) -> int:
        """One reply that leaves no more than `to_beat` is enough."""
        if not self._is_greedy:
            return self._after_every_reply(to_beat)
        least = WIN
        for reply in self._greedy_turns(rng):
            least = min(least, -self._worth_after(reply))
            if least <= to_beat:
                break
        return least

    def _after_every_reply(self, to_beat: int) -> int:
        """The reply may have begun. Killers come first, and then captures."""
        kernel, least, best = self._kernel, WIN, None
        parts = kernel.parts(quiet=False) + kernel.parts(noisy=False)
        for part in dict.fromkeys([killer for killer in self._killers if killer in parts] + parts):
            if kernel.push(part):
                value = self._after_every_reply(to_beat) if kernel.in_mid_turn else -self._worth()
                kernel.pop()
                if value < least:
                    least, best = value, part
                if least <= to_beat:
                    break
        if best is not None:
            self._killers = list(dict.fromkeys([best, *self._killers]))[:KILLERS]
        return least

    def _is_over(self) -> bool:
        return self._text.result() != "*"

    def _worth(self) -> int:
        """For the side that made the last part. No game here is lost by one's own turn."""
        if (result := self._text.result()) != "*":
            return 0 if result == "1/2-1/2" else WIN
        if (lead := self._leads.get(self._kernel.key)) is None:
            lead = self._leads[self._kernel.key] = sum(map(self._values.__getitem__, self._features.active_rows()[0]))
        return lead if self._kernel.in_mid_turn else -lead

    def _worth_after(self, parts: Turn) -> int:
        for part in parts:
            self._kernel.push(part)
        value = self._worth()
        self._pop(parts)
        return value

    def _pop(self, parts: Turn) -> None:
        for _ in parts:
            self._kernel.pop()

    def _is_legal(self, part: int) -> bool:
        if is_legal := self._kernel.push(part):
            self._kernel.pop()
        return is_legal

    def _every_turn(self) -> Iterator[Turn]:
        for part in self._kernel.parts():
            if self._kernel.push(part):
                rests = list(self._every_turn()) if self._kernel.in_mid_turn else [()]
                self._kernel.pop()
                yield from ((part, *rest) for rest in rests)

    def _greedy_turns(self, rng: random.Random) -> Iterator[Turn]:
        """Each part is one that counts for most at once."""
        for _ in range(GREEDY_TURNS):
            turn: Turn = ()
            while not turn or (self._kernel.in_mid_turn and not self._is_over()):
                parts = self._kernel.parts()
                rng.shuffle(parts)
                seen = itertools.islice(filter(self._is_legal, parts), GREEDY_PARTS)
                turn += (max(seen, key=lambda part: self._worth_after((part,))),)
                self._kernel.push(turn[-1])
            self._pop(turn)
            yield turn
