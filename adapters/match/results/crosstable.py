"""The table of a tournament: each engine's rating, and its points against each other."""

from collections.abc import Iterator, Sequence

from rich.cells import cell_len

from ..ratings import Rating
from .standings import Standings

_NAME_COLUMN = 1


def crosstable(standings: Standings, names: Sequence[str]) -> Iterator[str]:
    """The best engine comes first, and the opponents' columns are headed by their ranks."""
    ratings, anchor = standings.ratings(), standings.match.anchor
    rated = {entrant: rating for entrant, rating in enumerate(ratings) if rating}
    order = sorted(rated, key=lambda entrant: -rated[entrant].elo)
    order += [entrant for entrant, rating in enumerate(ratings) if not rating]
    rows = [["", "engine", "rating", "95%", "points", *(str(rank) for rank in range(1, len(order) + 1))]]
    for rank, entrant in enumerate(order, 1):
        against = [_points(standings.results_against(entrant, opponent)) for opponent in order]
        total = _points(standings.tallies[entrant].total)
        rows.append([str(rank), names[entrant], *_rating_cells(ratings[entrant]), total, *against])
    origin = f"{names[anchor.entrant]} at {anchor.elo:g}" if anchor else "their mean at 0"
    yield f"Ratings, with {origin}:"
    yield from _aligned(rows)


def _rating_cells(rating: Rating | None) -> tuple[str, str]:
    if rating is None:
        return "-", "-"
    return f"{rating.elo:z.0f}", "-" if rating.low == rating.high else f"[{rating.low:z.0f}, {rating.high:z.0f}]"


def _points(counts: Sequence[int]) -> str:
    _, draws, wins = counts
    return f"{wins + draws // 2}{'.5' * (draws % 2)}/{sum(counts)}" if any(counts) else "-"


def _aligned(rows: list[list[str]]) -> Iterator[str]:
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = []
        for column, cell in enumerate(row):
            padding = " " * (widths[column] - cell_len(cell))
            cells.append(cell + padding if column == _NAME_COLUMN else padding + cell)
        yield "  ".join(cells)
