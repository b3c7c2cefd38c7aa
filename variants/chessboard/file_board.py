"""The base of the boards that can play a game from a variant file."""

import functools
from typing import Any, ClassVar

import chess

from ..errors import RulesError
from ..registry import Variant, load_variant
from ..rules import Rules
from ..spec import GameSpec
from .variant_board import VariantBoard


class _OwnStart(str):
    """A default that stands for the game's own start. Unlike the same text from a caller, a variant file changes it."""


OWN_START = _OwnStart(chess.STARTING_FEN)


class FileBoard(VariantBoard):
    """python-chess asks a board's class for its game, to make copies, to write PGN and to talk to an engine.

    So the board of a variant file gets a class of its own.
    """

    _rules: ClassVar[Rules] = Rules()
    _parent: ClassVar["type[FileBoard] | None"] = None
    """In a class that `board_class` has made: the one that it changes."""

    def __init__(self, fen: str | None = OWN_START, *, chess960: bool = False) -> None:
        super().__init__(self.starting_fen if fen is OWN_START else fen, chess960=chess960)

    def _load(self, variant: Variant, base: str) -> GameSpec:
        """Raises `RulesError` unless the game is `base`, or a change to it."""
        spec = load_variant(variant)
        if (spec.base or spec).name != base:
            raise RulesError(f"{type(self).__name__} can't play {spec.name}, whose base is not {base}")
        return spec

    def _become(self, spec: GameSpec, name: str) -> None:
        """`name` is the game that an engine is asked for."""
        parent: object = self._parent or type(self)
        self.__class__ = board_class(parent, spec.rules, name, spec.start or chess.STARTING_FEN)

    def __repr__(self) -> str:
        usual = super().__repr__()
        return f"{usual.removesuffix(')')}, variant={self.uci_variant!r})" if self._parent else usual

    def __reduce_ex__(self, protocol: Any) -> str | tuple[Any, ...]:
        """A class that `board_class` has made can't be imported, so a pickle has what makes it again."""
        if self._parent is None:
            return super().__reduce_ex__(protocol)
        return _blank_board, (self._parent, self._rules, self.uci_variant, self.starting_fen), vars(self)


@functools.cache
def board_class(parent: Any, rules: Rules, name: str, start: str) -> Any:
    """A subclass of the `FileBoard` class `parent`."""
    members = {"aliases": [name], "uci_variant": name, "xboard_variant": name, "starting_fen": start}
    return type(parent.__name__, (parent,), {"_rules": rules, "_parent": parent, **members})


def _blank_board(parent: object, rules: Rules, name: str, start: str) -> object:
    return object.__new__(board_class(parent, rules, name, start))
