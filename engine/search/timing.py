"""How much of its clock a search may use."""

from typing import NamedTuple

_LARGEST_SHARE = 0.5
_LAST_TURN_SHARE = 0.8
_LEAST_PART = 0.25  # of an even share of what may be used, even if the overhead will exhaust the clock
# An iteration takes about as long as all those before it, so starting none after this part uses about the share.
_SOFT_PART = 0.6
_HARD_SHARES = 3


class Budget(NamedTuple):
    """In seconds. No iteration starts after `soft`, and the search stops at `hard`."""

    soft: float
    hard: float


def for_move_time(move_time: float, overhead: float) -> Budget:
    usable = max(0.0, move_time - min(overhead, move_time / 2))
    return Budget(usable, usable)


def for_clock(left: float, increment: float, turns_to_go: int, expected_turns: int, overhead: float) -> Budget:
    """Spread the clock over the turns that a game is likely to have left, or those before the next time control."""
    turns = min(turns_to_go, expected_turns) if turns_to_go > 0 else expected_turns
    # Every turn to come costs the overhead, whatever its search does.
    share = (left - overhead + (turns - 1) * (increment - overhead)) / turns
    most = max(0.0, left - overhead) * (_LAST_TURN_SHARE if turns == 1 else _LARGEST_SHARE)
    share = max(share, _LEAST_PART * most / turns)
    return Budget(min(_SOFT_PART * share, most), min(_HARD_SHARES * share, most))
