"""A game's tree. A node's key follows from the moves that lead to it, so every tab and server names it alike.

No node has two children with the same move. A result is a child too, an *ending*, so it is promoted, deleted and
brought back as a move is. A line may be thousands of moves long, so nothing here recurses along one.
"""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Self, TypeVar

from msgspec import Struct, structs

from heterodox.variants import Game
from heterodox.variants.fields import side_letter

from ...records.tree.record import RESULTS
from ..messages import GameSoFar, SentGame

NoteT = TypeVar("NoteT")

ROOT = ""
UNFINISHED = "*"
"""As an ending, it stops a line at a move that only variations go on from."""
ENDINGS = (*RESULTS, UNFINISHED)
NOTES = ("nags", "comments", "before", "unread")

_KEY_BYTES = 8


class Node(Struct, frozen=True, omit_defaults=True):
    parent: str = ROOT
    move: str = ""
    """Or one of `ENDINGS`."""
    notation: str = ""
    side: str = ""
    number: int = 0
    player: str = ""
    """Who made the move, as `players` names them."""
    children: tuple[str, ...] = ()
    """The first goes on with this line, and the others begin variations."""
    nags: tuple[int, ...] = ()
    comments: tuple[str, ...] = ()
    before: tuple[str, ...] = ()
    """The comments before a variation's first move."""
    unread: tuple[str, ...] = ()
    """Variations that can't be played, as text."""
    tags: dict[str, str] = {}
    """The root has the game's, and an ending those that are true only while the game ends there."""
    accuracy: dict[str, float] = {}
    """Each side's, from a review of the line that ends here."""

    @property
    def is_ending(self) -> bool:
        return self.move in ENDINGS


def key_of(parent: str, move: str) -> str:
    return hashlib.blake2b(f"{parent} {move}".encode(), digest_size=_KEY_BYTES).hexdigest()


def key_after(moves: Iterable[str], key: str = ROOT) -> str:
    for move in moves:
        key = key_of(key, move)
    return key


def joined(notes: Sequence[NoteT], more: Iterable[NoteT]) -> tuple[NoteT, ...]:
    return (*notes, *(note for note in more if note not in notes))


def ply_of(game: Game[Any], move: Any) -> Node:
    """For a legal move that is yet to be played."""
    return Node(
        move=game.move_text(move), notation=game.notation(move), side=side_letter(game.turn), number=game.number
    )


class Tree(Struct):
    variant: str
    """A `GameSpec.definition`."""
    settings: dict[str, int]
    start: str
    nodes: dict[str, Node]

    @classmethod
    def starting(cls, game: Game[Any]) -> Self:
        return cls(game.spec.definition, game.spec.setting_values(), game.position(), {ROOT: Node()})

    def __getitem__(self, key: str) -> Node:
        return self.nodes[key]

    def __contains__(self, key: str) -> bool:
        return key in self.nodes

    def copy(self) -> "Tree":
        return structs.replace(self, nodes=dict(self.nodes))

    def starts_as(self, other: "Tree") -> bool:
        return (self.variant, self.settings, self.start) == (other.variant, other.settings, other.start)

    def game_at(self, key: str) -> GameSoFar:
        return SentGame(self.variant, self.settings, self.start, self.moves_to(key)).checked()

    def moves_to(self, key: str) -> tuple[str, ...]:
        return tuple(self[each].move for each in self.line_to(key))

    def line_to(self, key: str) -> list[str]:
        """With the node itself, and without the root."""
        line = []
        while key != ROOT:
            line.append(key)
            key = self[key].parent
        return line[::-1]

    def main_line(self) -> list[str]:
        """Its moves, without any ending."""
        line, children = [], self[ROOT].children
        while children and not self[children[0]].is_ending:
            line.append(children[0])
            children = self[children[0]].children
        return line

    def end(self) -> str:
        """The main line's last move, or the root."""
        return [ROOT, *self.main_line()][-1]

    def ending_of(self, key: str) -> Node | None:
        """The one that stops the line at this node."""
        children = self[key].children
        return self[children[0]] if children and self[children[0]].is_ending else None

    def walk(self, top: str = ROOT) -> Iterator[str]:
        """Each node before its children, and children in their order."""
        waiting = [top]
        while waiting:
            key = waiting.pop()
            yield key
            waiting += reversed(self[key].children)

    def update(self, key: str, **fields: Any) -> None:
        self.nodes[key] = structs.replace(self[key], **fields)

    def add(self, parent: str, node: Node) -> str:
        """As the last child, and without children of its own. If the move is there already, it only gains the notes."""
        key = key_of(parent, node.move)
        if key in self:
            notes = {name: joined(getattr(self[key], name), getattr(node, name)) for name in NOTES}
            self.update(key, tags=self[key].tags | node.tags, **notes)
        else:
            self.nodes[key] = structs.replace(node, parent=parent, children=())
            self.update(parent, children=(*self[parent].children, key))
        return key

    def remove(self, key: str) -> None:
        """With all that follows it."""
        parent = self[key].parent
        for each in list(self.walk(key)):
            del self.nodes[each]
        self.update(parent, children=tuple(child for child in self[parent].children if child != key))

    def put_first(self, key: str) -> None:
        parent = self[key].parent
        self.update(parent, children=joined([key], self[parent].children))

    def tidy(self) -> None:
        """PGN can't have a variation without a move before it, so a game with moves can't end at its start."""
        self.update(ROOT, children=tuple(sorted(self[ROOT].children, key=lambda key: self[key].is_ending)))
