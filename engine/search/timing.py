"""How much of its clock a search may use."""

from typing import NamedTuple

_LONGEST_PLAN = 50  # turns
_LARGEST_SHARE = 0.5
_LAST_TURN_SHARE = 0.8
_LEAST_PART = 0.25  # of an even share of what may be used, even if the overhead will exhaust the clock
# An iteration takes about as long as all those before it, so starting none after this part uses about the share.
_SOFT_PART = 0.6
_HARD_SHARES = 3
# A single legal turn is played within a moment. Referees and records read its score, so it still gets a search.
_FORCED_PART = 0.1
_MOST_FORCED_SECONDS = 0.02


class Budget(NamedTuple):
    """In seconds. No iteration starts after `soft`, and the search stops at `hard`."""

    soft: float
    hard: float
    forced: float
    """It takes the place of `soft` where there is only one legal turn."""


def for_move_time(move_time: float, overhead: float) -> Budget:
    usable = max(0.0, move_time - min(overhead, move_time / 2))
    return Budget(usable, usable, usable)


def planned_turns(clock_turns: int, turn_number: int) -> int:
    """Those that share the clock. A game that has lasted far longer than usual may well go on for long."""
    return max(clock_turns, turn_number // 2)


def for_clock(left: float, increment: float, turns_to_go: int, planned: int, overhead: float) -> Budget:
    """Spread the clock over the planned turns, or over those before the next time control."""
    turns_left = min(turns_to_go, _LONGEST_PLAN) if turns_to_go > 0 else _LONGEST_PLAN
    turns = min(planned, turns_left)
    # Every turn to come costs the overhead, whatever its search does.
    reserve = (turns_left - turns) * max(0.0, overhead - increment)
    share = (left - overhead - reserve + (turns - 1) * (increment - overhead)) / turns
    most = max(0.0, left - overhead) * (_LAST_TURN_SHARE if turns == 1 else _LARGEST_SHARE)
    share = max(share, _LEAST_PART * most / turns)
    soft = min(_SOFT_PART * share, most)
    return Budget(soft, min(_HARD_SHARES * share, most), min(_FORCED_PART * soft, _MOST_FORCED_SECONDS))
