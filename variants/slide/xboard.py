"""Reads XBoard's board as a position of slide chess."""

from ..errors import PositionError
from ..fields import write_rows


def position(rows: list[str], side: str) -> str:
    inner = {(x, y): rows[y][x] for y in range(2, 8) for x in range(2, 9)}
    others = {(x, y): letter for y, row in enumerate(rows) for x, letter in enumerate(row) if (x, y) not in inner}
    cages = []
    for handle in "Cc":
        found = [(x, y) for (x, y), letter in others.items() if letter == handle and (x in (0, 10) or y in (0, 9))]
        if len(found) != 1:
            raise PositionError("each side needs one cage in the outer lane")
        del others[found[0]]
        x, y = min(max(found[0][0], 1), 9), min(max(found[0][1], 1), 8)
        cages.append(f"{'abcdefghi'[x - 1]}{y}{others.pop((x, y), '.').strip('.')}")
    if set(others.values()) != {"."}:
        raise PositionError("a piece stands neither on the field nor in a cage")
    return f"{write_rows(row[2:9] for row in rows[2:8])} {side} {' '.join(cages)}"
