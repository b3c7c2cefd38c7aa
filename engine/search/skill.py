"""Playing below full strength: fewer nodes, and a taste for turns that are not the best."""

from ..values import Limits

FULL_SKILL = 20


def weakened(limits: Limits, level: int) -> Limits:
    """Each level has about 1.6 times the nodes of the one below."""
    if level >= FULL_SKILL:
        return limits
    nodes = round(60 * 1.6**level)
    noise = (FULL_SKILL - level) ** 2 * 3 // 2
    return limits._replace(nodes=min(limits.nodes or nodes, nodes), noise=limits.noise + noise)
