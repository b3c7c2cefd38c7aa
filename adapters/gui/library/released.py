"""Takes in a game that release 0.2.0 kept in a browser, with its undo and the place where it was left.

That release named a node by the ranks of the moves that lead to it. A change was a list of patches.
"""

import copy
import hashlib
import time
from typing import Literal

import msgspec
from msgspec import Struct

from ...records.tree.record import RESULTS, Node, Record
from ..game.history import Change, History, difference, new_change
from ..game.records import tree_of
from ..game.tree import UNFINISHED
from ..messages import Bookmark, Message, Refusal, SentGame
from .library import Library
from .summaries import read_piece

_VERSION = 2
_NAME_LENGTH = 32
_FILE = "from-the-browser"


class _Path(Struct):
    depth: int
    forks: list[tuple[int, int]]


class _Notes(Struct):
    nags: list[int] = []
    comments: list[str] = []
    before: list[str] = []
    unread: list[str] = []


class _Node(_Notes):
    move: str = ""
    parent: int | None = None
    result: Literal["1-0", "0-1", "1/2-1/2"] | None = None
    tags: dict[str, str] = {}


class _Patch(Struct, rename={"source": "from"}):
    kind: Literal["notes", "reorder", "remove", "insert"]
    at: _Path
    notes: _Notes | None = None
    source: int = 0
    to: int = 0
    place: int = 0
    nodes: list[_Node] = []


class _Change(Struct):
    label: str
    patches: list[_Patch]


class _Extras(Struct):
    undo: list[_Change]
    redo: list[_Change]


class _Pending(Struct):
    """A game that the server had yet to put into PGN."""

    variant: str
    settings: dict[str, int]
    start: str
    tags: dict[str, str]
    nodes: list[_Node]


class _Own(Struct):
    extras: _Extras
    at: _Path
    mode: Literal["w", "b", "both", "watch"]
    pending: _Pending | None = None


class _Kept(Struct):
    id: str = ""
    stamp: str = ""
    time: float | None = None
    pgn: str | None = None
    own: Message = {}


def take_in(library: Library, sent: object) -> Message:
    """Returns the game's name, which is the same each time. Raises `Refusal` or `RulesError` if it must stay put."""
    try:
        kept = msgspec.convert(sent, _Kept)
        own = msgspec.convert(kept.own, _Own) if kept.own.get("version") == _VERSION else None
    except msgspec.ValidationError as error:
        raise Refusal(f"it is damaged: {error}") from None
    record, problem = (_pending(own.pending), "") if own and own.pending else read_piece(kept.pgn or "")
    if record is None or problem:
        if not (kept.pgn or "").strip():
            raise Refusal("it holds no game")
        library.add_file(_FILE, [kept.pgn or ""])
        return {}
    identity = ascii([kept.id, kept.stamp] if kept.stamp else [kept.id, kept.pgn])
    name = hashlib.sha256(identity.encode()).hexdigest()[:_NAME_LENGTH]
    history = History(_changes(record, own.extras.undo), _changes(record, own.extras.redo)) if own else History()
    library.add(name, tree_of(record), history, seconds=_seconds(kept.time))
    moves = tuple(_node_at(record, own.at).game().history()[1]) if own else ()
    if own and not library.bookmark(name):
        library.set_bookmark(name, Bookmark(moves, own.mode, flipped=own.mode == "b"))
    return {"name": name, "moves": moves}


def _seconds(milliseconds: float | None) -> float | None:
    """A time that can't be true is left out, so that the game counts as changed now."""
    seconds = (milliseconds or 0) / 1000
    return seconds if 0 < seconds <= time.time() else None


def _pending(pending: _Pending) -> Record:
    record = Record.starting(SentGame(pending.variant, pending.settings, pending.start, ()).checked().played())
    nodes = _grow(record, pending.nodes, has_root=True)
    end = pending.nodes[nodes.index(record.end())]
    if end.result:
        record.result = record.end().comments.pop()
    record.tags = pending.tags | end.tags
    return record


def _grow(top: Node, flat: list[_Node], *, has_root: bool) -> list[Node]:
    """Each node follows its parent, or a line from its parent. A result becomes a comment, as in a variation."""
    nodes, line, game = list[Node](), [top], top.game()
    for each in flat:
        while each.parent is not None and line[-1] is not nodes[each.parent]:
            line.pop()
            game.pop()
        node = top if has_root and not nodes else line[-1].add_move(each.move, game)
        _set_notes(node, each)
        node.comments += [each.result] if each.result else []
        nodes.append(node)
        line += [node] if node is not top else []
    return nodes


def _set_notes(node: Node, notes: _Notes) -> None:
    node.nags, node.comments = list(notes.nags), list(notes.comments)
    node.starting_comments, node.unread_variations = list(notes.before), list(notes.unread)


def _node_at(record: Record, path: _Path) -> Node:
    """Or the last one on the way to it."""
    node: Node = record
    ranks = dict(path.forks)
    for depth in range(path.depth):
        if ranks.get(depth, 0) >= len(node.variations):
            break
        node = node.variations[ranks.get(depth, 0)]
    return node


def _changes(now: Record, stack: list[_Change]) -> list[Change]:
    """By applying the patches. The stack ends at one that doesn't fit, as it would have failed in that release too."""
    record, changes, after = copy.deepcopy(now), list[Change](), tree_of(now)
    for change in reversed(stack):
        try:
            for patch in change.patches:
                _apply(record, patch)
        except (ValueError, LookupError):
            break
        before = tree_of(record)
        changes.append(new_change(change.label, difference(before, after)))
        after = before
    return changes[::-1]


def _apply(record: Record, patch: _Patch) -> None:
    node, end = _node_at(record, patch.at), record.end()
    children = node.variations
    if patch.kind == "notes":
        _set_notes(node, patch.notes or _Notes())
    elif patch.kind == "reorder":
        children.insert(patch.to, children.pop(patch.source))
    elif patch.kind == "remove":
        del children[patch.place]
    else:
        _grow(node, patch.nodes, has_root=False)
        children.insert(patch.place, children.pop())
    if record.end() is not end:  # a result belongs to its line
        end.comments += [record.result] if record.result != UNFINISHED else []
        comments = record.end().comments
        record.result = comments.pop() if comments and comments[-1] in RESULTS else UNFINISHED
