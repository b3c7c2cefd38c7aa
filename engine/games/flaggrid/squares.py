"""Where the squares of a board of any size lie on the kernel's 9x9, and how each side's network views them.

A smaller board leaves out inner files and ranks. So its corners and its mirror images are those that the network knows.
"""

from collections.abc import Iterable
from typing import Any

SIDE_LENGTH = 9
_LAST = SIDE_LENGTH - 1

LINES = {
    5: (0, 2, 4, 6, 8),
    6: (0, 1, 3, 5, 7, 8),
    7: (0, 1, 2, 4, 6, 7, 8),
    8: (0, 1, 2, 3, 5, 6, 7, 8),
    9: (0, 1, 2, 3, 4, 5, 6, 7, 8),
}
"""The files, and likewise the ranks, that a board of each size uses."""

_MIRROR_FILES, _MIRROR_RANKS, _TRANSPOSE, _VIEWS = 1, 2, 4, 8  # as in evaluation/features.pxd


def square_numbers(rules: Any) -> dict[str, int]:
    """By name, from a1 along the ranks."""
    lines = LINES[rules.size]
    return dict(zip(rules.squares, (SIDE_LENGTH * y + x for y in lines for x in lines), strict=True))


def base_numbers(rules: Any) -> list[list[int]]:
    """White's, then Black's."""
    numbers = square_numbers(rules)
    return [[numbers[name] for name in bases] for bases in rules.bases]


def seen(square: int, view: int) -> int:
    y, x = divmod(square, SIDE_LENGTH)
    x = _LAST - x if view & _MIRROR_FILES else x
    y = _LAST - y if view & _MIRROR_RANKS else y
    return SIDE_LENGTH * x + y if view & _TRANSPOSE else SIDE_LENGTH * y + x


def _bases_seen(own: list[int], other: list[int], view: int) -> list[list[int]]:
    return [sorted(seen(base, view) for base in bases) for bases in (own, other)]


def _distance_from_usual_bases(squares: Iterable[int]) -> int:
    """From i1 or a9."""
    return sum(_LAST - abs(square % SIDE_LENGTH - square // SIDE_LENGTH) for square in squares)


def views_of_side(own: list[int], other: list[int]) -> tuple[list[list[int]], list[int]]:
    """Where a side is shown the bases, which is as near to White's usual ones as can be; and all views that do so.

    The network isn't told where the bases are, so a side may use no two views that put them in different places.
    """
    images = [_bases_seen(own, other, view) for view in range(_VIEWS)]
    best = min(images, key=lambda image: (_distance_from_usual_bases(image[0]), image))
    return best, [view for view, image in enumerate(images) if image == best]


def view_for_flag(views: list[int], flag: int) -> int:
    """The one that brings the flag nearest to the first rank."""
    return min(views, key=lambda view: seen(flag, view))
