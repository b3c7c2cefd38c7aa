"""One tab's dealings with the library: it answers the requests, and tells when the tab's game has changed."""

import contextlib
import sqlite3
from functools import partial

import msgspec

from ...records.problems import printable
from .. import messages
from ..game.edits import apply_edit
from ..game.history import History
from ..game.packing import pack
from ..game.records import pgn_of, tree_of_pgn
from ..game.tree import Tree
from ..library import index
from ..library.library import Library, StoredGame
from ..library.queries import list_games
from ..messages import Message, Refusal, SentGame


class Desk:
    def __init__(self, library: Library) -> None:
        self._library = library
        self._name = ""
        """Of the game on the tab's board."""
        self._revision: int | None = None
        """The one that the tab has."""

    def answer(self, request: messages.LibraryRequest) -> Message:
        """If the disk is at fault, the answer is `unsaved`, and the page tries again."""
        try:
            return self._answer(request)
        except (OSError, sqlite3.Error) as error:
            cause = getattr(error, "strerror", None) or error
            return {"error": f"the library can't be used: {cause}", "unsaved": True}

    def news(self) -> Message | None:
        with contextlib.suppress(OSError, sqlite3.Error):  # the next change tells of it
            revision = self._library.revision(self._name) if self._name else None
            if revision != self._revision:
                self._revision = revision
                return {"name": self._name} | self._current()
        return None

    def _current(self) -> Message:
        try:
            game = self._library.open(self._name)
        except Refusal as refusal:
            return {"game": None, "cause": str(refusal)}
        if game is None:
            return {"game": None, "isForgotten": self._library.index.entry(self._name) is None}
        return {"game": self._shown(game)}

    def _answer(self, request: messages.LibraryRequest) -> Message:
        library = self._library
        match request:
            case messages.Open():
                self._name, self._revision = request.name, library.revision(request.name)
                bookmark = library.bookmark(request.name)
                return self._current() | {"bookmark": msgspec.to_builtins(bookmark)}
            case messages.Change():
                return self._change(request)
            case messages.Pgn():
                game = library.open(request.name)
                return {"text": pgn_of(game.state.tree if game else _blank(request.game))}
            case messages.List():
                return list_games(library, request)
            case messages.Leave():
                library.set_bookmark(request.name, request.bookmark)
            case messages.Remove():
                library.remove(request.name)
            case messages.Restore():
                library.restore(request.name)
            case messages.Purge():
                library.empty_bin()
        return {}

    def _change(self, request: messages.Change) -> Message:
        """The answer's `moves` lead to the node that the page should show."""
        name, edit, key = request.name, request.edit, None
        if isinstance(edit, messages.Extend) and not self._library.index.entry(name):
            game = self._library.add(name, tree_of_pgn(edit.pgn), History())
        else:
            game, key = self._library.change(name, _blank(request.game), partial(apply_edit, request=request))
        return {"game": self._shown(game), "moves": None if key is None else game.state.tree.moves_to(key)}

    def _shown(self, game: StoredGame) -> Message:
        entry, history = game.entry, game.state.history
        if entry.name == self._name:
            self._revision = entry.revision
        stacks = {"undo": history.undo, "redo": history.redo}
        last = {kind: {"name": stack[-1].name, "label": stack[-1].label} for kind, stack in stacks.items() if stack}
        where = {"file": printable(entry.file), "isInBin": entry.location == index.BIN, "problem": game.state.problem}
        return pack(game.state.tree) | last | where | {"name": entry.name}


def _blank(game: SentGame) -> Tree:
    return Tree.starting(game.checked()._replace(moves=()).played())
