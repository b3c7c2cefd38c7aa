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


def own_path(library: Library, spec: GameSpec) -> Path:
    """Two variant files may give other rules the same name."""
    digest = hashlib.sha256(spec.definition.encode("utf-8", "replace")).hexdigest()[:_DIGEST_LENGTH]
    return (
        library.folder.path / "books" / (f"{stem_for(spec.name)}-{digest}.book" if spec.base else f"{spec.name}.book")
    )


def open_book(library: Library, spec: GameSpec) -> Book | None:
    """The user's own, or else the shipped one."""
    own = own_path(library, spec)
    path = own if own.exists() else shipped_path(spec)
    return Book(path) if path else None


def open_own_book(library: Library, spec: GameSpec) -> BookFile:
    """To write to. It is begun if there is none."""
    path = own_path(library, spec)
    with library.index.writing():
        path.parent.mkdir(exist_ok=True)
        if not path.exists() and (shipped := shipped_path(spec)):
            with BookFile(shipped) as source, Replacement(path) as replacement:
                source.copy_to(replacement.draft)
                replacement.commit()
        return BookFile(path, writes=True, new=spec)
