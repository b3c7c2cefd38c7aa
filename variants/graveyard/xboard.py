"""Reads XBoard's board as a position of graveyard chess."""

from ..fields import write_rows


def position(rows: list[str], side: str) -> str:
    # XBoard looks for rooks in the corners of the whole board, so its castling rights mean nothing.
    return f"{write_rows(row[:8] for row in rows)}|{write_rows(row[8:] for row in rows)} {side} KQkq"
