"""A game record: a tree of moves, with what is said about each.

A line may be thousands of moves long, so nothing here recurses along one.
"""

import itertools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, Self

import chess

from heterodox.variants import Game, new_game
from heterodox.variants.registry import Variant

RESULTS = ("1-0", "0-1", "1/2-1/2")
"""Those of a finished game."""
DEEPEST_VARIATION = 100


class Node:
    """One move of a `Game`, and the position after it. A series has a node for each of its moves."""

    def __init__(self, parent: "Node | None", side: chess.Color, text: str, notation: str) -> None:
        self._root: Node = parent._root if parent else self  # set first, so that it is pickled first
        self.parent = parent
        self.side = side
        """Who made the move."""
        self.text = text
        """The move string."""
        self.notation = notation
        self.variations: list[Node] = []
        """The moves that follow. The first goes on with this line, and the others are alternatives to it."""
        self.nags: list[int] = []
        self.comments: list[str] = []
        """Those after the move. They may hold commands such as `[%clk 0:01:00]`."""
        self.starting_comments: list[str] = []
        """Those before the move, if it begins a variation."""
        self.unread_variations: list[str] = []
        """Those after the move that can't be played, each as PGN text with its brackets."""

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.notation}>"

    def __getstate__(self) -> tuple[dict[str, Any], "_Links"]:
        """`pickle` and `deepcopy` recurse along links. So the top of a tree lists them all, each parent first."""
        fields = {name: value for name, value in vars(self).items() if name != "variations"}
        is_top = self.parent is None or self not in self.parent.variations
        links: _Links = []
        waiting: list[Node] = [self] if is_top else []
        while waiting:
            node = waiting.pop()
            links.append((node, node.variations))
            waiting += node.variations
        return fields, links

    def __setstate__(self, state: tuple[dict[str, Any], "_Links"]) -> None:
        fields, links = state
        vars(self).update(fields)
        for node, variations in links:
            node.variations = variations

    def __copy__(self) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        return twin

    def next(self) -> "Node | None":
        return self.variations[0] if self.variations else None

    def mainline(self) -> "Iterator[Node]":
        """The moves that follow this one in its own line."""
        node = self
        while node.variations:
            node = node.variations[0]
            yield node

    def end(self) -> "Node":
        """The last node of this line."""
        node = self
        while node.variations:
            node = node.variations[0]
        return node

    def game(self) -> Game[Any]:
        """A new `Game`, played from the record's start to this node."""
        node, texts = self, []
        while node.parent:
            texts.append(node.text)
            node = node.parent
        assert isinstance(node, Record)
        game = node.first_position()
        for text in reversed(texts):
            game.push(game.parse_move(text))
        return game

    def add_move(self, text: str, game: Game[Any] | None = None) -> "Node":
        """Add a move as the last of `variations`, and return its node. Raises `MoveError`.

        A `game` that is at this node saves playing up to here, and the move is played in it.
        """
        game = game or self.game()
        move = game.parse_move(text)
        node = self.append(game.turn, game.move_text(move), game.notation(move))
        game.push(move)
        return node

    def add_turn(self, text: str, game: Game[Any] | None = None) -> "Node":
        """Like `add_move`, for a whole turn as `Game.push_turn` takes it. Returns the node of its last move."""
        game, node = game or self.game(), self
        for move in game.fork().push_moves_of_turn(text):
            node = node.add_move(move, game)
        return node

    def append(self, side: chess.Color, text: str, notation: str) -> "Node":
        """Like `add_move`, for a move that the rules have checked and named already."""
        node = Node(self, side, text, notation)
        self.variations.append(node)
        return node


_Links = list[tuple[Node, list[Node]]]


class Turn(NamedTuple):
    number: int
    """As in any PGN, it grows after each turn of Black's."""
    side: chess.Color
    plies: list[Node]


class Record(Node):
    """The root of the tree. Its `comments` are those before the first move."""

    def __init__(
        self,
        variant: Variant,
        start: str | None = None,
        settings: Mapping[str, int] | None = None,
        tags: Mapping[str, str] | None = None,
    ) -> None:
        """Raises `RulesError` as `new_game` does."""
        game = new_game(variant, start, **settings or {})
        super().__init__(None, not game.turn, "", "")
        self.spec = game.spec
        self.start = game.position()
        self.tags = dict(tags or {})
        """Those that the other fields don't determine."""
        self.result = "*"
        self.first_number = turn_number(game)

    def __repr__(self) -> str:
        return f"<Record of {self.variant} {self.tags}>"

    @classmethod
    def starting(cls, game: Game[Any]) -> Self:
        return cls(game.spec, game.position())

    @property
    def variant(self) -> str:
        return self.spec.name

    @property
    def settings(self) -> dict[str, int]:
        return self.spec.setting_values()

    @property
    def plies(self) -> Sequence[Node]:
        """The moves of the main line."""
        return tuple(self.mainline())

    def play_move(self, game: Game[Any], text: str) -> None:
        """Play a move in `game`, which is at the record's last position, and add it."""
        self.end().add_move(text, game)

    def play_turn(self, game: Game[Any], text: str) -> None:
        """Like `play_move` for a whole turn, as far as the game lasts. Raises as `Game.push_turn` does."""
        node = self.end()
        for move in game.fork().push_moves_of_turn(text, until_over=True):
            node = node.add_move(move, game)

    def cut(self, length: int) -> None:
        """Drop all that follows this many moves of the main line. If that is anything, the result goes too."""
        last = next(itertools.islice(self.mainline(), length - 1, None), None) if length else self
        if last and last.variations:
            last.variations, self.result = [], "*"

    def first_position(self) -> Game[Any]:
        return new_game(self.spec, self.start)

    def positions(self) -> Iterator[tuple[Game[Any], tuple[str, ...]]]:
        """One game, at the start and after each move of the main line, with the places that the move touched."""
        game = self.first_position()
        yield game, ()
        for node in self.mainline():
            move = game.parse_move(node.text)
            touched = game.touched(move)
            game.push(move)
            yield game, touched

    def turns(self) -> Iterator[Turn]:
        """Those of the main line."""
        return turns_of(self.mainline(), self.first_number)


def turns_of(nodes: Iterable[Node], number: int) -> Iterator[Turn]:
    for side, plies in itertools.groupby(nodes, lambda node: node.side):
        yield Turn(number, side, list(plies))
        number += side == chess.BLACK


def turn_number(game: Game[Any]) -> int:
    """The PGN number of the turn that is to be played. White's and Black's share one."""
    return (game.number + 1) // 2 if game.spec.turn.own_numbers else game.number
