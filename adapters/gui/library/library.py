"""Opens, changes and removes games. Each change reads the file anew under the lock, and is on the disk when it ends."""

import datetime
import json
import os
from collections.abc import Callable, Sequence
from pathlib import Path, PurePosixPath
from typing import NamedTuple, Self, TypeVar

import msgspec

from ..game.history import History
from ..game.records import carry_over, pgn_of, tree_of
from ..game.tree import ROOT, Tree
from ..messages import Bookmark, Refusal
from . import index
from .folder import BIN, OWN, SUFFIX, Contents, Folder, stem_for
from .index import Entry, Index, blob
from .scanning import Found, Scanner
from .splitting import MARK, closed, digest_of
from .summaries import heading_of, read_piece

ResultT = TypeVar("ResultT")

MOST_MOVES = 40_000
"""Of one game with its variations, so that the reader takes its PGN."""


class State(msgspec.Struct):
    """What is kept beside a game's PGN."""

    digest: str
    """Of the text that the tree stands for."""
    tree: Tree
    history: History
    is_own: bool = True
    """Whether that text was written from the tree."""
    problem: str = ""
    """Why the tree isn't all of it."""


class StoredGame(NamedTuple):
    entry: Entry
    state: State


class Library:
    """For any thread. Every method may raise `Refusal`, `OSError` or `sqlite3.Error`."""

    def __init__(self, path: Path) -> None:
        self.folder = Folder(path)
        self.index = Index(self.folder.path_of(f"{OWN}/{index.FILE}"))
        self.scanner = Scanner(self.folder, self.index)
        with self.index.writing():
            self.index.rows("DELETE FROM games WHERE location = ?", index.MISSING)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.index.close()

    def open(self, name: str) -> StoredGame | None:
        with self.index.writing():
            found = self._find(name)
            return StoredGame(found.entry, self._state(found)) if found else None

    def revision(self, name: str) -> int | None:
        """It differs whenever the game, or where it lies, has changed. This is quick while it hasn't."""
        entry = self.index.entry(name)
        if entry and self.folder.stamp(entry.file) != self.index.stamp(entry.file):
            with self.index.writing():
                self._find(name)
            entry = self.index.entry(name)
        return entry.revision if entry else None

    def change(self, name: str, fresh: Tree, edit: Callable[[Tree, History], ResultT]) -> tuple[StoredGame, ResultT]:
        """A game that isn't there begins as `fresh`, or as it last was. A change takes a game out of the bin."""
        with self.index.writing():
            found, entry = self._find(name), self.index.entry(name)
            state = self._state(found) if found else self._stored_state(entry) or State("", fresh, History())
            if not state.tree.starts_as(fresh):
                raise Refusal("another game has taken this one's place in its file")
            tree, history = state.tree.copy(), state.history.copy()
            result = edit(tree, history)
            tree.tidy()
            if found and (tree, history) == (state.tree, state.history):
                return StoredGame(found.entry, state), result
            if found and found.entry.location == index.BIN:
                self.restore(name)
                found = self._find(name)
            return self._save(name, found, state, tree, history), result

    def add(self, name: str, tree: Tree, history: History, *, seconds: float | None = None) -> StoredGame:
        """Unless a game has this name already. `seconds` is the time of its last change, if that isn't now."""
        with self.index.writing():
            if game := self.open(name):
                return game
            game = self._save(name, None, State("", tree, history), tree, history)
            if seconds is not None:
                os.utime(self.folder.path / game.entry.file, (seconds, seconds))
                self.index.rows("UPDATE games SET changed = ? WHERE name = ?", int(seconds * 1e9), name)
                self.scanner.take_in(game.entry.file)
            return game

    def add_file(self, wanted: str, pieces: Sequence[str]) -> tuple[str, int]:
        """Those that the library lacks go into one new file. Returns its name, and their number."""
        with self.index.writing():
            known = {row[0] for row in self.index.rows("SELECT digest FROM games WHERE location = ?", index.SHELF)}
            forms = [(piece, closed(piece)) for piece in pieces]
            new = [whole for piece, whole in forms if known.isdisjoint((digest_of(piece), digest_of(whole)))]
            if not new:
                return "", 0
            file = self.folder.free_name(stem_for(wanted) + SUFFIX)
            self.folder.write(file, new)
            self.scanner.take_in(file)
            return file, len(new)

    def remove(self, name: str) -> None:
        """To the bin."""
        with self.index.writing():
            found = self._find(name)
            if found and found.entry.location != index.BIN:
                self._move(found, f"{BIN}/{PurePosixPath(found.entry.file).name}")
                self.index.rows("UPDATE games SET home = ? WHERE name = ?", blob(found.entry.file), name)

    def restore(self, name: str) -> None:
        """From the bin, to a file of its own."""
        with self.index.writing():
            found = self._find(name)
            if found is None:
                raise Refusal("that game is no longer in the bin")
            if found.entry.location == index.BIN:
                home, own_name = found.entry.home, PurePosixPath(found.entry.file).name
                self._move(found, home if home and self.folder.holds(home) else own_name)

    def empty_bin(self) -> None:
        with self.index.writing():
            for file in {entry.file for entry in self.index.entries("location = ?", index.BIN)}:
                self.folder.delete(file)
                self.index.set_stamp(file, None)
            self.index.rows("DELETE FROM games WHERE location = ?", index.BIN)

    def bookmark(self, name: str) -> Bookmark | None:
        text = self.index.value("SELECT bookmark FROM bookmarks JOIN games ON number = game WHERE name = ?", name)
        return msgspec.json.decode(text, type=Bookmark) if text else None

    def set_bookmark(self, name: str, bookmark: Bookmark) -> None:
        with self.index.writing():
            statement = "INSERT OR REPLACE INTO bookmarks SELECT number, ? FROM games WHERE name = ?"
            self.index.rows(statement, msgspec.json.encode(bookmark).decode(), name)

    def text(self) -> str:
        """Of every game outside the bin, as its file has it."""
        texts = []
        for file in dict.fromkeys(
            each.file for each in self.index.entries("location = ? ORDER BY changed", index.SHELF)
        ):
            with self.index.writing():
                contents = self.folder.read(file)
            texts += [closed(piece.lstrip(MARK)) for piece in contents.pieces if piece] if contents else []
        return "".join(texts)

    def _find(self, name: str) -> Found | None:
        if (found := self.scanner.find(name)) is None and self.index.entry(name):
            self.scanner.scan()  # its file may have been renamed
            return self.scanner.find(name)
        return found

    def _stored_state(self, entry: Entry | None) -> State | None:
        text = entry and self.index.value("SELECT state FROM states WHERE game = ?", entry.number)
        # msgspec's own JSON refuses half a surrogate pair, which a comment may hold.
        return msgspec.convert(json.loads(text), State) if text else None

    def _keep(self, entry: Entry, state: State) -> None:
        self.index.rows("REPLACE INTO states VALUES (?, ?)", entry.number, json.dumps(msgspec.to_builtins(state)))

    def _state(self, found: Found) -> State:
        """What another program has done to the file becomes a change that can be undone."""
        earlier = self._stored_state(found.entry)
        if earlier and earlier.digest == found.entry.digest:
            return earlier
        record, problem = read_piece(found.piece)
        if record is None:
            raise Refusal(f"{found.entry.file}: {found.contents.problem or problem}")
        state = State(found.entry.digest, tree_of(record), History(), is_own=False, problem=problem)
        if earlier and earlier.tree.starts_as(state.tree):
            carry_over(earlier.tree, state.tree)
            state.history = earlier.history
            state.history.note("the change to the file", earlier.tree, state.tree)
        self._keep(found.entry, state)
        return state

    def _save(self, name: str, found: Found | None, old: State, tree: Tree, history: History) -> StoredGame:
        """If the text can't be replaced without loss, the game goes on in a new file, and the text stays too."""
        if len(tree.nodes) > MOST_MOVES:
            raise Refusal(f"a game can have at most {MOST_MOVES:,} moves with its variations")
        text = pgn_of(tree)
        if found and not old.problem and not self.folder.hindrance(found.entry.file):
            file, place = found.entry.file, found.entry.place
            if not old.is_own:
                self.folder.keep_original(file, found.piece.encode("utf-8", "replace"))
            contents = self.folder.rewrite(file, found.contents, place, text)
        else:
            stem = stem_for(f"{datetime.date.today()}-{tree.game_at(ROOT).spec.name}")
            file, place = self.folder.free_name(stem + SUFFIX), 0
            contents = self.folder.write(file, [text])
        self._note(name, file, place, contents)
        if found and found.entry.file != file:
            self.scanner.take_in(found.entry.file)
        entry = self.index.entry(name)
        assert entry
        self._keep(entry, state := State(entry.digest, tree, history))
        return StoredGame(entry, state)

    def _note(self, name: str, file: str, place: int, contents: Contents) -> None:
        piece = contents.pieces[place]
        self.index.put(name, file, place)
        self.index.set_text(name, digest_of(piece), heading_of(piece), contents.stamp.nanoseconds)
        self.index.set_stamp(file, contents.stamp)

    def _move(self, found: Found, wanted: str) -> None:
        """A game that shares its file is written to the new one first, so that a crash can only leave it twice."""
        (entry, contents), target = found, self.folder.free_name(wanted)
        if hindrance := contents.problem or self.folder.hindrance(entry.file):
            raise Refusal(f"this game can't be moved, since {hindrance}")
        if len(contents.pieces) > 1:
            self.folder.write(target, [found.piece])
            self.folder.rewrite(entry.file, contents, entry.place, None)
        else:
            self.folder.move(entry.file, target)
        self.index.put(entry.name, target, 0)
        self.scanner.take_in(target)
        self.scanner.take_in(entry.file)
