"""One side's clock."""

from heterodox.protocol.searches import Clock

from ..settings import Limits


class PlayerClock:
    def __init__(self, limits: Limits) -> None:
        self._limits, self._control = limits, limits.clock
        # With no base time, the first turn gets the increment.
        self.left = (self._control.seconds or self._control.increment) if self._control else 0.0
        self._turns = 0

    @property
    def is_timed(self) -> bool:
        return bool(self._control or self._limits.move_time)

    def state(self) -> Clock | None:
        control = self._control
        if control is None:
            return None
        return Clock(self.left, control.increment, control.moves - self._turns % control.moves if control.moves else 0)

    def allowance(self) -> float:
        """The most that the next turn may take."""
        if not self.is_timed:
            return self._limits.timeout
        return (self.left if self._control else self._limits.move_time) + self._limits.margin

    def update(self, seconds: float) -> None:
        if control := self._control:
            self._turns += 1
            self.left = max(0.0, self.left - seconds) + control.increment
            if control.moves and self._turns % control.moves == 0:
                self.left += control.seconds
