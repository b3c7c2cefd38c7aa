"""Tells whether a file holds somebody's games, so that `-o` can spare it."""

import re

from heterodox.adapters.records.reader import Reading, read_records
from heterodox.adapters.records.text.decoding import open_record, open_text
from heterodox.variants import VARIANTS

_HEAD_LENGTH = 1 << 16
# Our pictures and reports quote moves, but no game can be read back from them.
_OUR_PICTURES = (b'<!doctype html>\n<html lang="en">\n', b"<svg ", b"GIF8")
_OUR_REPORT = re.compile(r"\AGame [0-9]+: .*^White: [0-9]+ inaccurac", re.M | re.S)
_MOVE_NUMBER = re.compile(r"^\s*[0-9]+\s*\.", re.M)
_MORE_THAN_MOVES = re.compile(r"[.\[{(]")


def holds_games(path: str, *, bare_moves_count: bool = True) -> bool:
    """In any game and encoding, with misprints or without. Bare moves are what `replay --to moves` writes."""
    try:
        with open_record(path) as stream:
            if stream.peek().startswith(_OUR_PICTURES):
                return False
            text = open_text(stream).read(_HEAD_LENGTH).lstrip("\ufeff")
    except FileNotFoundError:
        return False
    if _OUR_REPORT.match(text) or not (bare_moves_count or _MORE_THAN_MOVES.search(text)):
        return False
    is_numbered = bool(_MOVE_NUMBER.search(text))
    return any(is_numbered or _is_game(reading) for variant in VARIANTS for reading in read_records(text, variant))


def _is_game(reading: Reading) -> bool:
    """Only a game with tags can have no start."""
    return reading.record is None or bool(reading.record.tags or reading.record.next())
