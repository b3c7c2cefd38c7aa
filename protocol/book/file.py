"""A book's SQLite file: its tables, and opening it without harm to whatever else the file may be.

docs/book-format.md says what each column means. This is a stored format.
"""

import contextlib
import json
import os
import sqlite3
import stat
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Self
from urllib.parse import quote

from heterodox.variants import RulesError
from heterodox.variants.registry import find_variant
from heterodox.variants.spec import GameSpec

from ..errors import BookError

APPLICATION_ID = int.from_bytes(b"HxBk")
VERSION = 1

_TABLES = (
    "CREATE TABLE variant (definition TEXT NOT NULL, settings TEXT NOT NULL)",
    """CREATE TABLE positions (
        id INTEGER PRIMARY KEY, key BLOB NOT NULL UNIQUE,
        score INTEGER, proof INTEGER, plies INTEGER NOT NULL DEFAULT 0, nodes INTEGER NOT NULL DEFAULT 0,
        lines INTEGER NOT NULL DEFAULT 0, rest INTEGER, complete INTEGER NOT NULL DEFAULT 0,
        games INTEGER NOT NULL DEFAULT 0)""",
    """CREATE TABLE turns (
        parent INTEGER NOT NULL, child INTEGER NOT NULL, turn TEXT NOT NULL,
        repeats INTEGER NOT NULL DEFAULT 0, recorded INTEGER NOT NULL DEFAULT 0, games INTEGER NOT NULL DEFAULT 0,
        wins INTEGER NOT NULL DEFAULT 0, draws INTEGER NOT NULL DEFAULT 0, losses INTEGER NOT NULL DEFAULT 0,
        PRIMARY KEY (parent, child)) WITHOUT ROWID""",
    "CREATE INDEX turns_by_child ON turns (child)",
    """CREATE TABLE history (
        position INTEGER NOT NULL, nodes INTEGER NOT NULL, lowest INTEGER NOT NULL, highest INTEGER NOT NULL,
        PRIMARY KEY (position, nodes)) WITHOUT ROWID""",
    "CREATE TABLE starts (id INTEGER PRIMARY KEY, position TEXT NOT NULL UNIQUE)",
    """CREATE TABLE games (
        id INTEGER PRIMARY KEY, tags TEXT NOT NULL, start INTEGER NOT NULL, turns TEXT NOT NULL, result TEXT NOT NULL,
        UNIQUE (tags, start, result, turns))""",
    """CREATE TABLE visits (
        position INTEGER NOT NULL, game INTEGER NOT NULL, PRIMARY KEY (position, game)) WITHOUT ROWID""",
    """CREATE TABLE openings (
        start INTEGER NOT NULL, turns TEXT NOT NULL, score INTEGER NOT NULL, nodes INTEGER NOT NULL,
        PRIMARY KEY (start, turns)) WITHOUT ROWID""",
)

_LOCK_SECONDS = 30
_CACHE_KIBIBYTES = 64 << 10
_LARGEST_CHECKED_BYTES = 4 << 20
"""A reader checks the whole of a file up to this size, and of a larger one what it reads."""

_FOREIGN = "it is no book of heterodox, so it is left as it is"
_DAMAGE_CODES = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT, sqlite3.SQLITE_MISMATCH)
_PRIMARY_CODE = 0xFF


def have_same_rules(one: GameSpec, other: GameSpec) -> bool:
    """Settings don't count, since a position shows them. Nor do names and starts."""
    return one.game.path == other.game.path and one.rules == other.with_settings(one.setting_values()).rules


def is_vacant(path: str) -> bool:
    """Whether a new book may be made there: nothing has that name, or only an empty file."""
    return not os.path.lexists(path) or (os.path.isfile(path) and not os.path.getsize(path))


def _identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def _connect(path: str | os.PathLike[str], mode: str) -> sqlite3.Connection:
    """Readers ask for `rw` too, so as to undo what a killed writer left. A protected file is then only read."""
    name = os.fsencode(Path(path).absolute().as_posix())  # `as_uri` gives a share a host, which SQLite refuses
    address = f"file://{'' if name.startswith(b'/') else '/'}{quote(name, safe='/:')}?mode={mode}"
    return sqlite3.connect(address, _LOCK_SECONDS, isolation_level=None, check_same_thread=False, uri=True)


class BookFile:
    """Every method may raise `BookError`. One thread at a time may use it, beside any other readers and writers."""

    def __init__(self, path: str | os.PathLike[str], *, writes: bool = False, new: GameSpec | None = None) -> None:
        """With `new`, a file that is missing or empty becomes a book for that game."""
        self.path = os.fspath(path)
        size = self._size(may_be_missing=new is not None)
        with self._naming_errors():
            self._require_own_kind(size)
            self._connection = _connect(self.path, "rwc" if new else "rw")
        try:
            with self._naming_errors():
                self.execute("PRAGMA trusted_schema = OFF")
                self.execute(f"PRAGMA query_only = {int(not writes)}")
                self.execute(f"PRAGMA cache_size = -{_CACHE_KIBIBYTES}")
            if new and self.is_blank():
                self._create(new)
            with self.reading():
                self.spec = self._read_game()
                """With the settings that it was begun with."""
                if writes or size <= _LARGEST_CHECKED_BYTES:
                    self._check("integrity_check" if size <= _LARGEST_CHECKED_BYTES else "quick_check")
                    self._check_types()
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._connection.close()

    def error(self, cause: str) -> BookError:
        return BookError(f"{self.path}: {cause}")

    def damage(self, cause: object) -> BookError:
        return self.error(f"the book is damaged ({cause}), so it is left as it is")

    def require_game(self, spec: GameSpec) -> None:
        if not have_same_rules(self.spec, spec):
            own, other = (each.definition if self.spec.name == spec.name else each.name for each in (self.spec, spec))
            raise self.error(f"it is a book for {own}, and {other} has other rules")

    # Statements run inside `reading` or `writing`, which may be nested.

    def execute(self, statement: str, *values: object) -> sqlite3.Cursor:
        return self._connection.execute(statement, values)

    def value(self, statement: str, *values: object) -> Any:
        """The first column of the first row, if there is one."""
        rows = self.execute(statement, *values).fetchall()
        return rows[0][0] if rows else None

    def reading(self) -> contextlib.AbstractContextManager[None]:
        """One state of the book. Writers wait meanwhile, so it should be brief."""
        return self._transaction("BEGIN")

    def writing(self) -> contextlib.AbstractContextManager[None]:
        """All of it is on the disk afterwards, or none."""
        return self._transaction("BEGIN IMMEDIATE")

    def copy_to(self, path: str | os.PathLike[str]) -> None:
        """In place of whatever is there. SQLite writes all of it or nothing, and clears away a stale journal."""
        try:
            with contextlib.closing(_connect(path, "rwc")) as copy:
                self._connection.backup(copy)
        except sqlite3.Error as error:
            raise self.error(f"it can't be copied to {os.fspath(path)}: {error}") from None

    def compact(self) -> int:
        """Give unused space back, and return the size in bytes."""
        with self._naming_errors():
            self.execute("VACUUM")
            return self._page_bytes()

    def is_blank(self) -> bool:
        with self.reading():
            return not self.value("SELECT count(*) FROM sqlite_master")

    @contextlib.contextmanager
    def _transaction(self, beginning: str) -> Iterator[None]:
        with self._naming_errors():
            if self._connection.in_transaction:
                yield
                return
            try:
                self.execute(beginning)
                yield
                self._connection.commit()
            except BaseException:
                with contextlib.suppress(sqlite3.Error):  # then the next to open the file rolls it back
                    self._connection.rollback()
                raise

    @contextlib.contextmanager
    def _naming_errors(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.ProgrammingError as error:  # such as using a closed book
            raise self.error(str(error)) from None
        except (sqlite3.Error, UnicodeDecodeError) as error:
            code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & _PRIMARY_CODE
            if code == sqlite3.SQLITE_NOTADB:
                raise self.error(_FOREIGN) from None
            raise (self.damage(error) if code in _DAMAGE_CODES else self.error(str(error))) from None

    # Opening

    def _size(self, *, may_be_missing: bool) -> int:
        try:
            status = os.stat(self.path)
        except OSError as error:
            is_new = isinstance(error, FileNotFoundError) and os.path.isdir(os.path.dirname(self.path) or ".")
            if may_be_missing and is_new and self.path:
                return 0
            raise self.error(str(error.strerror)) from None
        except ValueError:
            raise self.error("no file can have this name") from None
        if not stat.S_ISREG(status.st_mode):
            raise self.error("it is no regular file, so it can't be a book")
        return status.st_size

    def _require_own_kind(self, size: int) -> None:
        """SQLite reads the header, since closing the file by any other means would drop this process's locks."""
        if size == 0:
            return
        try:
            application = self._application("ro")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_READONLY_ROLLBACK:
                raise
            application = self._application("rw")
        if application != APPLICATION_ID and os.path.getsize(self.path):  # undoing its creation leaves it empty
            raise self.error(_FOREIGN)

    def _application(self, mode: str) -> int:
        with contextlib.closing(_connect(self.path, mode)) as connection:
            return int(connection.execute("PRAGMA application_id").fetchone()[0])

    def _create(self, spec: GameSpec) -> None:
        with self.writing():
            if self.is_blank():  # another process may have been quicker
                self.execute(f"PRAGMA application_id = {APPLICATION_ID}")
                self.execute(f"PRAGMA user_version = {VERSION}")
                for statement in _TABLES:
                    self.execute(" ".join(statement.split()))
                self.execute("INSERT INTO variant VALUES (?, ?)", spec.definition, json.dumps(spec.setting_values()))

    def _read_game(self) -> GameSpec:
        if not self.value("PRAGMA page_count"):
            raise self.error("it is empty, so it is no book")
        if (version := self.value("PRAGMA user_version")) != VERSION:
            raise self.error(f"the book has format version {version}, and this release reads only version {VERSION}")
        self._check_shape()
        try:
            ((definition, settings),) = self.execute("SELECT definition, settings FROM variant")
            return find_variant(definition).with_settings(json.loads(settings))
        except (RulesError, ValueError, TypeError, AttributeError, RecursionError) as error:
            raise self.error(f"the book is damaged, or its game is unknown to this release: {error}") from None

    def _check_shape(self) -> None:
        if self._page_bytes() > self._size(may_be_missing=False):
            raise self.damage("its end is missing")
        kinds = dict(self.execute("SELECT name, type FROM sqlite_master").fetchall())
        if {"trigger", "view"} & set(kinds.values()):
            raise self.damage("a trigger or a view has been added")
        if missing := {statement.split()[2] for statement in _TABLES} - kinds.keys():
            raise self.damage(f"it lacks {min(missing)}")

    def _page_bytes(self) -> int:
        return int(self.value("PRAGMA page_count") * self.value("PRAGMA page_size"))

    def _check(self, pragma: str) -> None:
        if (finding := self.value(f"PRAGMA {pragma}(1)")) != "ok":
            raise self.damage(finding.splitlines()[-1])

    def _check_types(self) -> None:
        """SQLite takes any type in any column."""
        for table in (statement.split()[2] for statement in _TABLES if statement.startswith("CREATE TABLE")):
            columns = self.execute("SELECT name, lower(type) FROM pragma_table_info(?)", table).fetchall()
            is_wrong = " OR ".join(f"typeof({_identifier(name)}) NOT IN (?, 'null')" for name, _ in columns)
            if self.value(f"SELECT 1 FROM {table} WHERE {is_wrong} LIMIT 1", *(kind for _, kind in columns)):
                raise self.damage(f"the table {table} has a value of the wrong type")
