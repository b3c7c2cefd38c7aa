"""The numbers that steer the series search."""

from typing import NamedTuple


class Settings(NamedTuple):
    root_mate_share: int = 25
    """The percentage of the root's work that goes into looking for a mate."""
    root_beam_share: int = 18
    """And into finding series. The rest goes into judging them."""
    mate_share: int = 52
    """Likewise at any other position."""
    beam_share: int = 32
    root_trust: int = 70
    """What each doubling of a series' work adds to its score, in choosing the one to play."""
    trust: int = 20
    """Likewise in choosing a reply."""
    doubt: int = 1500
    """The nodes of beams after which a result below the static eval is half believed."""
    exploration: int = 80
    """A series that scores this much less than the best must wait twice as long for more work."""
    spread: int = 13
    """With 16, half of the series that have had some amount of work get twice as much. With less, more do."""
    widening: int = 5
    """Each beam at a position is this many times as wide as the last."""
    margin: int = 20
    """A beam skips a move that would fall short even if it gained this much more than it has elsewhere."""
    first_beam: int = 4
    first_mate: int = 3
    """The width of the first look for a mate."""
    root_keep: int = 2
    """How many series the root keeps for each unit of its beam's width."""
    ghost_share: int = 0
    """The width of the beam that looks for ghosts, as a percentage of the other's."""


def settings_for(*, check_ends: bool, capture_ends: bool) -> Settings:
    """A ghost needs moves that end a series early, and captures are more easily forced than checks."""
    if capture_ends:
        return Settings(root_mate_share=17, root_beam_share=25, trust=14, spread=12, first_beam=6, ghost_share=150)
    return Settings(ghost_share=20 if check_ends else 0)
