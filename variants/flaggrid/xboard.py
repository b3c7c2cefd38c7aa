"""Reads XBoard's board as a position of Flag Grid."""

from ..fields import write_rows


def position(rows: list[str], side: str) -> str:
    return f"{write_rows(row.translate(str.maketrans('SsCcf', 'xoXOF')) for row in rows)} {side}"
