"""The user's own books, one for each game, in the folder `books`. Each begins as a copy of the shipped one."""

import hashlib
from pathlib import Path

from heterodox.protocol.book.file import BookFile
from heterodox.protocol.book.reader import Book
from heterodox.protocol.book.shipped import shipped_path
from heterodox.protocol.replacing import Replacement
from heterodox.variants.spec import GameSpec

from .folder import stem_for
from .library import Library

_DIGEST_LENGTH = 8


def _own_name(spec: GameSpec) -> str:
    """Two variant files may give other rules the same name."""
    digest = hashlib.sha256(spec.definition.encode("utf-8", "replace")).hexdigest()[:_DIGEST_LENGTH]
    return f"books/{stem_for(spec.name)}-{digest}.book" if spec.base else f"books/{spec.name}.book"


def own_path(library: Library, spec: GameSpec) -> Path | None:
    """None if the user has no book of this game."""
    name = _own_name(spec)
    path = library.folder.path / name
    return path if library.folder.holds(name) and path.exists() else None


def open_book(library: Library, spec: GameSpec) -> Book | None:
    """The user's own, or else the shipped one."""
    path = own_path(library, spec) or shipped_path(spec)
    return Book(path) if path else None


def open_own_book(library: Library, spec: GameSpec) -> BookFile:
    """To write to. It is begun if there is none."""
    path = library.folder.path_of(_own_name(spec))
    with library.index.writing():
        path.parent.mkdir(exist_ok=True)
        if not path.exists() and (shipped := shipped_path(spec)):
            with BookFile(shipped) as source, Replacement(path) as replacement:
                source.copy_to(replacement.draft)
                replacement.commit()
        return BookFile(path, writes=True, new=spec)
