"""Playing below full strength: fewer nodes, and a taste for turns that are not the best."""

from ..values import Limits

FULL_SKILL = 20
_FEWEST_NODES = 60
_NODES_GROWTH = 1.45  # from one level to the next
_NOISE = 1.5  # centipawns, times the square of the levels below full


def weakened(limits: Limits, level: int) -> Limits:
    if level >= FULL_SKILL:
        return limits
    nodes = round(_FEWEST_NODES * _NODES_GROWTH**level)
    noise = int(_NOISE * (FULL_SKILL - level) ** 2)
    return limits._replace(nodes=min(limits.nodes or nodes, nodes), noise=limits.noise + noise)
