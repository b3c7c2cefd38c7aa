"""Undo and redo. A change is how some nodes were before and after it, and undoing it takes away only what it brought.

So whatever was played or written since, in any tab, stays. Redoing is undoing the undo.
"""

import secrets
from collections.abc import Sequence

from msgspec import Struct, structs

from .tree import NOTES, ROOT, Node, NoteT, Tree, joined

MOST_CHANGES = 100

_NAME_BYTES = 8

Step = dict[str, tuple[Node | None, Node | None]]
"""By key: a node before and after. None where there was none."""


class Change(Struct):
    name: str
    label: str
    steps: list[Step]


class History(Struct):
    undo: list[Change] = []
    redo: list[Change] = []
    serials: list[str] = []
    """Of the last requests that changed anything."""

    def copy(self) -> "History":
        return History(list(self.undo), list(self.redo), list(self.serials))

    def note(self, label: str, before: Tree, after: Tree, name: str = "") -> None:
        """Work that comes bit by bit under one `name`, such as typing or a review, is one change."""
        step = difference(before, after)
        if not step:
            return
        self.redo = []
        place = next((place for place, change in enumerate(self.undo) if change.name == name), None)
        if place is None:
            self.undo = [*self.undo, new_change(label, step, name)][-MOST_CHANGES:]
        else:
            self.undo[place] = structs.replace(self.undo[place], steps=_extended(self.undo[place].steps, step))

    def reverse(self, tree: Tree, *, redo: bool) -> str | None:
        """Returns the key of a node to look at afterwards, unless only the order or the tags have changed."""
        source, target = (self.redo, self.undo) if redo else (self.undo, self.redo)
        if not source:
            return None
        change, before = source.pop(), tree.copy()
        for step in reversed(change.steps):
            _revert(tree, step)
        step = difference(before, tree)
        target.append(Change(change.name, change.label, [step]))
        return _point_of_interest(tree, step) if len(change.steps) == 1 else None


def new_change(label: str, step: Step, name: str = "") -> Change:
    return Change(name or secrets.token_hex(_NAME_BYTES), label, [step])


def difference(before: Tree, after: Tree) -> Step:
    pairs = {key: (before.nodes.get(key), after.nodes.get(key)) for key in before.nodes | after.nodes}
    return {key: (old, new) for key, (old, new) in pairs.items() if old is not new and old != new}


def _extended(steps: list[Step], step: Step) -> list[Step]:
    """A step that only goes on where the last one ended takes its place."""
    last = steps[-1]
    if last.keys() == step.keys() and all(last[key][1] == step[key][0] for key in step):
        return [*steps[:-1], {key: (last[key][0], step[key][1]) for key in step}]
    return [*steps, step]


def _revert(tree: Tree, step: Step) -> None:
    _bring_back(tree, {key: old for key, (old, new) in step.items() if old and not new})
    for key, (old, new) in step.items():
        if key in tree and new:
            _revert_fields(tree, key, old or Node(player=new.player), new)
        if key in tree and old and old.children != (new.children if new else ()):
            now = tree[key].children
            tree.update(key, children=joined([child for child in old.children if child in now], now))
    brought = {key: new for key, (old, new) in step.items() if new and not old}
    for key in reversed(list(tree.walk())):
        if key in brought and _is_bare(tree[key]) and tree[key].player == brought[key].player:
            tree.remove(key)


def _bring_back(tree: Tree, gone: dict[str, Node]) -> None:
    waiting = [key for key, node in gone.items() if node.parent not in gone and node.parent in tree]
    for key in waiting:
        tree.add(gone[key].parent, gone[key])
        waiting += (child for child in gone[key].children if child in gone)


def _revert_fields(tree: Tree, key: str, old: Node, new: Node) -> None:
    now = tree[key]
    notes = {name: _reverted(*(getattr(node, name) for node in (now, old, new))) for name in NOTES}
    others = {name: getattr(old, name) for name in ("player", "accuracy") if getattr(now, name) == getattr(new, name)}
    untouched = [name for name in old.tags | new.tags if now.tags.get(name) == new.tags.get(name)]
    tags = {name: value for name, value in now.tags.items() if name not in untouched}
    tags |= {name: old.tags[name] for name in untouched if name in old.tags}
    tree.update(key, tags=tags, **notes, **others)


def _reverted(now: Sequence[NoteT], old: Sequence[NoteT], new: Sequence[NoteT]) -> Sequence[NoteT]:
    if now == new:
        return old
    kept = [note for note in now if note in old or note not in new]
    return joined(kept, (note for note in old if note not in new))


def _is_bare(node: Node) -> bool:
    return not (node.children or node.tags or any(getattr(node, name) for name in NOTES))


def _point_of_interest(tree: Tree, step: Step) -> str | None:
    """The first move that has come back, or else the only one whose notes have changed."""
    if back := next((key for key in tree.walk() if key in step and step[key][0] is None), ROOT):
        return tree[back].parent if tree[back].is_ending else back
    noted = [
        key
        for key, (old, new) in step.items()
        if old and new and any(getattr(old, name) != getattr(new, name) for name in NOTES)
    ]
    return noted[0] if len(noted) == 1 else None
