"""The library's SQLite file. Only undo and bookmarks are here alone; all else can be read from the games again."""

import contextlib
import os
import sqlite3
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import filelock

from .folder import Stamp, is_in_bin
from .summaries import Heading, Summary

FILE = "index-1.sqlite"
SHELF, BIN, MISSING = "shelf", "bin", "missing"
"""Where a game is. One whose file has gone is remembered, as editors take a file away for a moment to save it."""

_TABLES = """
CREATE TABLE IF NOT EXISTS files (file BLOB PRIMARY KEY, nanoseconds INTEGER, size INTEGER) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS games (
    number INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, file BLOB NOT NULL, place INTEGER NOT NULL,
    digest TEXT NOT NULL, location TEXT NOT NULL, home BLOB NOT NULL DEFAULT x'',
    revision INTEGER NOT NULL DEFAULT 0, changed INTEGER NOT NULL DEFAULT 0,
    title TEXT, white TEXT, black TEXT, event TEXT, date TEXT, result TEXT, words TEXT,
    is_read INTEGER NOT NULL DEFAULT 0, problem TEXT, last TEXT, turn TEXT, line TEXT);
CREATE INDEX IF NOT EXISTS games_by_file ON games (file, place);
CREATE INDEX IF NOT EXISTS games_by_digest ON games (digest);
CREATE INDEX IF NOT EXISTS games_by_time ON games (location, changed DESC, place);
CREATE INDEX IF NOT EXISTS games_by_line ON games (line);
CREATE INDEX IF NOT EXISTS games_unread ON games (changed DESC, place) WHERE NOT is_read AND location != 'missing';
CREATE TABLE IF NOT EXISTS visits (
    position INTEGER, game INTEGER REFERENCES games ON DELETE CASCADE, ply INTEGER, turn TEXT,
    PRIMARY KEY (position, game)) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS visits_by_game ON visits (game);
CREATE TABLE IF NOT EXISTS states (game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE, state TEXT);
CREATE TABLE IF NOT EXISTS bookmarks (game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE, bookmark TEXT);
"""
_LOCK_SECONDS, _POLL_SECONDS = 60, 0.005
_CACHE_KIBIBYTES = 32 << 10


class Entry(NamedTuple):
    """Where a game lies."""

    number: int
    name: str
    file: str
    place: int
    digest: str
    location: str
    home: str
    """The file that it was removed from."""
    revision: int


def blob(file: str) -> bytes:
    """A file's name need not be valid text."""
    return os.fsencode(file)


class Index:
    """For any thread. Every method may raise `sqlite3.Error` or `OSError`."""

    def __init__(self, path: Path) -> None:
        self._threads, self._servers = threading.RLock(), filelock.FileLock(path.with_name("lock"), thread_local=False)
        with self._servers.acquire(_LOCK_SECONDS, _POLL_SECONDS):
            try:
                self._connection = _connect(path)
            except sqlite3.OperationalError:
                raise
            except sqlite3.DatabaseError:
                path.replace(path.with_suffix(".damaged"))
                self._connection = _connect(path)

    def close(self) -> None:
        with self._threads:
            self._connection.close()

    @contextlib.contextmanager
    def writing(self) -> Iterator[None]:
        """One transaction, in which no other thread or server touches the library's files. It may be nested."""
        with self._threads:
            if self._connection.in_transaction:
                yield
                return
            with self._servers.acquire(_LOCK_SECONDS, _POLL_SECONDS), self._connection:
                self._connection.execute("BEGIN IMMEDIATE")
                yield

    def rows(self, statement: str, *values: object) -> list[sqlite3.Row]:
        with self._threads:
            return self._connection.execute(statement, values).fetchall()

    def value(self, statement: str, *values: object) -> Any:
        """The first column of the first row, if there is one."""
        return next((row[0] for row in self.rows(statement, *values)), None)

    def entries(self, condition: str, *values: object) -> list[Entry]:
        rows = self.rows(f"SELECT {', '.join(Entry._fields)} FROM games WHERE {condition}", *values)
        return [
            Entry(number, name, os.fsdecode(file), place, digest, location, os.fsdecode(home), revision)
            for number, name, file, place, digest, location, home, revision in rows
        ]

    def entry(self, name: str) -> Entry | None:
        return next(iter(self.entries("name = ?", name)), None)

    def stamps(self) -> dict[str, Stamp]:
        return {os.fsdecode(file): Stamp(time, size) for file, time, size in self.rows("SELECT * FROM files")}

    def stamp(self, file: str) -> Stamp | None:
        rows = self.rows("SELECT nanoseconds, size FROM files WHERE file = ?", blob(file))
        return Stamp(*rows[0]) if rows else None

    # These run inside `writing`.

    def set_stamp(self, file: str, stamp: Stamp | None) -> None:
        if stamp:
            self.rows("INSERT OR REPLACE INTO files VALUES (?, ?, ?)", blob(file), *stamp)
        else:
            self.rows("DELETE FROM files WHERE file = ?", blob(file))

    def put(self, name: str, file: str, place: int) -> None:
        """Say where a game lies, whether it is new or not."""
        statement = """INSERT INTO games (name, file, place, location, digest) VALUES (?, ?, ?, ?, '')
            ON CONFLICT (name) DO UPDATE SET file = excluded.file, place = excluded.place, location = excluded.location,
            revision = revision + (file != excluded.file OR location != excluded.location)"""
        self.rows(statement, name, blob(file), place, BIN if is_in_bin(file) else SHELF)

    def set_text(self, name: str, digest: str, heading: Heading, nanoseconds: int) -> None:
        """Its moves are then yet to be read."""
        fields = ", ".join(f"{field} = ?" for field in Heading._fields)
        statement = f"UPDATE games SET {fields}, digest = ?, changed = ?, is_read = 0, revision = revision + 1"
        self.rows(f"{statement} WHERE name = ?", *heading, digest, nanoseconds, name)

    def set_missing(self, name: str) -> None:
        self.rows("UPDATE games SET location = ?, revision = revision + 1 WHERE name = ?", MISSING, name)

    def set_summary(self, entry: Entry, summary: Summary) -> None:
        """Unless the game has changed since."""
        if not self.value("SELECT 1 FROM games WHERE number = ? AND digest = ?", entry.number, entry.digest):
            return
        *fields, visits = summary
        statement = "UPDATE games SET problem = ?, result = coalesce(?, result), last = ?, turn = ?, line = ?"
        self.rows(f"{statement}, is_read = 1 WHERE number = ?", *fields, entry.number)
        self.rows("DELETE FROM visits WHERE game = ?", entry.number)
        rows = ((position, entry.number, ply, turn) for position, ply, turn in visits)
        self._connection.executemany("INSERT OR IGNORE INTO visits VALUES (?, ?, ?, ?)", rows)


def _connect(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(path, _LOCK_SECONDS, isolation_level=None, check_same_thread=False)
    try:
        connection.row_factory = sqlite3.Row
        connection.executescript(
            f"PRAGMA trusted_schema = OFF; PRAGMA foreign_keys = ON; PRAGMA cache_size = -{_CACHE_KIBIBYTES};"
            f"BEGIN; {_TABLES} COMMIT;"
        )
        if connection.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
            raise sqlite3.DatabaseError("it is damaged")
    except BaseException:
        connection.close()
        raise
    return connection
