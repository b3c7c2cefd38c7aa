"""Keeps a search to the moves that go on from a half-entered one."""

from collections.abc import Iterator, Sequence
from typing import Any

from heterodox.variants import Game


class Continuations:
    def __init__(self, game: Game[Any], beginnings: Sequence[Sequence[str]]) -> None:
        """A move may start with any one of the `beginnings`, each a list of parts. Raises `MoveError`."""
        self._game, self._most_parts = game, game.spec.turn.most_parts
        self.moves = tuple(move for parts in beginnings for move in self._completions(list(parts)))

    def _completions(self, parts: list[str]) -> Iterator[str]:
        for part in self._game.next_parts(parts):
            if not part:
                yield ",".join(parts)
            elif len(parts) + 1 == self._most_parts:
                yield ",".join([*parts, part])
            else:
                yield from self._completions([*parts, part])

    def as_begun(self, found: str) -> str:
        """The engine's move in the spelling that goes on from a beginning. The engine may know it by another."""
        move, last = self._game.parse_move(found), found.rpartition(",")[2]
        likeliest_first = sorted(self.moves, key=lambda text: not text.endswith(last))
        return next((text for text in likeliest_first if self._game.parse_move(text) == move), found)
