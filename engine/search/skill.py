"""Playing below full strength: fewer nodes, and a taste for turns that are not the best."""

from bisect import bisect_left

from ..values import Limits

FULL_SKILL = 20
_FEWEST_NODES = 60
_NODES_GROWTH = 1.45  # from one level to the next
_NOISE = 2.4  # centipawns, times the square of the levels below full

# The Elo in chess of levels 0, 2, 4 and so on, from benchmarks/skill.py.
_LEVEL_STEP = 2
_LEVEL_ELOS = (1220, 1320, 1460, 1570, 1740, 1950, 2190, 2430, 2610, 2750)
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
    return limits._replace(nodes=min(limits.nodes or nodes, nodes), noise=limits.noise + noise)
