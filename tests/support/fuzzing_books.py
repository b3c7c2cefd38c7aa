"""What must hold for a book with any values in its rows. SQLite itself answers for the bytes around them."""

import contextlib
import json
import shutil
import sqlite3
import tempfile
from pathlib import Path

from heterodox.adapters.book.export import as_openings, as_repertoire
from heterodox.adapters.book.report import as_json, as_text
from heterodox.adapters.book.root import read_root
from heterodox.adapters.book.trimming import trim
from heterodox.client import Book, BookError
from heterodox.protocol.book.own import OwnBook
from heterodox.protocol.errors import CommandError

from .books import grow
from .games import DATA

_SAMPLES = DATA / "books-1"
_LINES = json.loads((_SAMPLES / "answers.json").read_text("utf-8"))
BOOKS = sorted(_LINES)
_TRIMMED_BYTES = 50_000


def columns():
    """As `table.column`."""
    query = "SELECT m.name || '.' || c.name FROM sqlite_master m, pragma_table_info(m.name) c WHERE m.type = 'table'"
    with contextlib.closing(sqlite3.connect(f"file:{_SAMPLES / BOOKS[0]}?immutable=1", uri=True)) as connection:
        return [name for (name,) in connection.execute(query)]


COLUMNS = columns()


def _spoil(path, changes):
    """Each change is a column, a rank and a value. It sets all cells that have the column's value of that rank."""
    with contextlib.closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("PRAGMA synchronous = OFF")
        for name, rank, value in changes:
            table, column = name.split(".")
            old = connection.execute(f"SELECT DISTINCT {column} FROM {table} ORDER BY 1").fetchall()
            statement = f"UPDATE OR IGNORE {table} SET {column} = ? WHERE {column} IS ?"
            with contextlib.suppress(sqlite3.Error, OverflowError, ValueError):  # no file can hold such a value
                connection.execute(statement, (value, old[rank % len(old)][0] if old else None))


def _read(book, moves):
    root = read_root(book.variant, None, moves)
    with contextlib.suppress(BookError), book.reading(root.game):
        json.loads(as_json(book, root.game))
        assert as_text(book, root.game).replace("\n", "").isprintable()
    with contextlib.suppress(BookError):
        list(as_repertoire(book, root, root.game.turn, 3))
    with contextlib.suppress(BookError):
        list(as_openings(book, root))
    with contextlib.suppress(CommandError), contextlib.closing(OwnBook(book.file.path)) as own:
        if line := own.line(root.game, 50, 0):
            root.game.push_turn(line.turns[0])


def check_rows(name, changes):
    """Each use of the book works, or ends in an error that names it. The daemon gets only legal turns from it."""
    with tempfile.TemporaryDirectory() as folder:
        path = shutil.copy(_SAMPLES / name, folder)
        _spoil(path, changes)
        with contextlib.suppress(BookError, CommandError), Book(path) as book:
            for moves in list(_LINES[name])[:2]:
                _read(book, moves)
            with contextlib.suppress(BookError):
                trim(book.file, str(Path(folder, "trimmed")), _TRIMMED_BYTES)
            grow(path, book.variant, tasks=2, nodes=50)


def changes_in(text):
    """Each line has a column, a rank, and a value as JSON or else as plain text."""
    for line in text.split("\n"):
        name, rank, value = [*line.split(" ", 2), "", ""][:3]
        if name in COLUMNS:
            with contextlib.suppress(ValueError, RecursionError):
                value = parsed if not isinstance(parsed := json.loads(value), list | dict) else value
            yield name, sum(map(ord, rank)), value
