"""Playing below full strength: fewer nodes, a looser choice, and lapses that overlook most turns."""

from bisect import bisect_left

from ..values import Limits

FULL_SKILL = 20
_FEWEST_NODES = 60
_NODES_GROWTH = 1.45  # from one level to the next
_NOISE = 2.4  # centipawns, times the square of the levels below full

# Few nodes and much noise make no beginner where the network alone plays well. Turns that aren't seen do, in any game.
_HIGHEST_LAPSE_ODDS = 19
_LAPSE_ODDS_DECAY = 0.6
_FIRST_LEVEL_WITHOUT_LAPSES = 16
_FEWEST_LAPSE_TURNS = 2
_LAPSE_TURNS_GROWTH = 1.2

# The Elo in chess of levels 0, 2, 4 and so on, from benchmarks/skill.py.
_LEVEL_STEP = 2
_LEVEL_ELOS = (230, 510, 890, 1210, 1560, 1880, 2220, 2490, 2750, 2980)
LOWEST_ELO, HIGHEST_ELO = _LEVEL_ELOS[0], _LEVEL_ELOS[-1]


def level_of(elo: int) -> float:
    """Between two measured levels, it follows a straight line."""
    upper = max(bisect_left(_LEVEL_ELOS, elo), 1)
    low, high = _LEVEL_ELOS[upper - 1], _LEVEL_ELOS[upper]
    return _LEVEL_STEP * (upper - 1 + (elo - low) / (high - low))


def weakened(limits: Limits, level: float) -> Limits:
    if level >= FULL_SKILL:
        return limits
    nodes = round(_FEWEST_NODES * _NODES_GROWTH**level)
    noise = int(_NOISE * (FULL_SKILL - level) ** 2)
    odds = _HIGHEST_LAPSE_ODDS * _LAPSE_ODDS_DECAY**level if level < _FIRST_LEVEL_WITHOUT_LAPSES else 0
    return limits._replace(
        nodes=min(limits.nodes or nodes, nodes),
        noise=limits.noise + noise,
        lapse_rate=odds / (1 + odds),
        lapse_turns=round(_FEWEST_LAPSE_TURNS * _LAPSE_TURNS_GROWTH**level),
    )
