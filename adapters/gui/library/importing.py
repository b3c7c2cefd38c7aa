"""Adds all games of a pasted text or an opened file to the library."""

from pathlib import PurePosixPath

from heterodox.variants.built_in import DEFAULT
from heterodox.variants.spec import GameSpec

from ...records.reader import read_records
from ...records.text.tags import tag_value
from ...records.tree.pgn import RULES_TAG, write_pgn
from ..messages import Message, Refusal
from .library import Library
from .splitting import lines_of, split_games, tags_in


def add_all(library: Library, text: str, file: str, spec: GameSpec = DEFAULT, language: str | None = None) -> Message:
    """`spec` is the game wherever no tag names one. A game with an error is kept as it is written."""
    pieces = split_games(text, spec)
    if not any(tags_in(piece) or next(read_records(lines_of(piece), spec), None) for piece in pieces):
        raise Refusal("no game was found in it")
    texts = [_self_contained(piece, spec, language) for piece in pieces]
    stored, added = library.add_file(PurePosixPath(file).stem, texts)
    return {"file": stored, "added": added, "known": len(pieces) - added}


def _self_contained(piece: str, spec: GameSpec, language: str | None) -> str:
    """Text that any reader of PGN takes rightly, without being told the game or the language."""
    tags = tags_in(piece)
    is_named = spec == DEFAULT or any(tag_value(tags, name) for name in ("Variant", RULES_TAG))
    if tags and is_named and not language:
        return piece
    readings = list(read_records(lines_of(piece), spec, language=language))
    records = [reading.record for reading in readings if reading.record and not reading.failed]
    return "".join(map(write_pgn, records)) if records and len(records) == len(readings) else piece
