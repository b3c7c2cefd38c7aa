"""The time controls of CECP, as requests for a search."""

import re

from heterodox.protocol.errors import CommandError
from heterodox.protocol.options import read_integer
from heterodox.protocol.searches import Clock, SearchLimits

_SECONDS = r"[0-9]{1,9}(?:\.[0-9]{1,20})?"
# Whatever follows the base time is reserved for later versions of the protocol.
_LEVEL = re.compile(rf"([0-9]{{1,9}})\s+({_SECONDS})(?::({_SECONDS}))?(?:[^\s0-9]\S*)?\s+({_SECONDS})")


class Limits:
    """Starts with XBoard's own default, 40 moves in 5 minutes."""

    def __init__(self) -> None:
        self._moves, self._base, self._increment = 40, 300.0, 0.0
        self._move_time: float | None = None
        self.reset()

    def reset(self) -> None:
        self._left, self._depth, self._counted_from = self._base, 0, 0

    def set_level(self, text: str, plies: int) -> None:
        found = _LEVEL.fullmatch(text)
        if not found:
            raise CommandError("the form is: level MOVES MINUTES[:SECONDS] INCREMENT")
        self._moves, self._increment = int(found[1]), float(found[4])
        self._left = self._base = 60 * float(found[2]) + float(found[3] or 0)
        self._move_time, self._counted_from = None, plies

    def set_move_time(self, text: str) -> None:
        if not re.fullmatch(_SECONDS, text):
            raise CommandError("st needs a number of seconds")
        self._move_time = float(text)

    def set_depth(self, text: str) -> None:
        self._depth = max(1, read_integer("sd", text, 0))

    def set_clock(self, text: str) -> None:
        self._left = read_integer("time", text) / 100

    def spend(self, seconds: float, plies: int) -> None:
        """Keeps the clock for a client that doesn't send it. `plies` is the count before the turn."""
        self._left += self._increment - seconds + (self._base if self._to_go(plies) == 1 else 0)

    def _to_go(self, plies: int) -> int:
        # XBoard counts its own plies, the extra ones too.
        return self._moves - max(0, plies - self._counted_from) // 2 % self._moves if self._moves else 0

    def request(self, plies: int) -> SearchLimits:
        if self._move_time is not None:
            return SearchLimits(depth=self._depth, move_time=self._move_time)
        clock = Clock(self._left, self._increment, self._to_go(plies))
        return SearchLimits(depth=self._depth, clocks=(clock, clock))
