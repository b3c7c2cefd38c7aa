"""Reads what the page sends. Nothing from it reaches an engine or a file unchecked."""

import re
from typing import Any, NamedTuple, TypeVar

from heterodox.variants.errors import quote
from heterodox.variants.registry import find_variant
from heterodox.variants.spec import GameSpec

T = TypeVar("T")
Message = dict[str, Any]

_WORD = re.compile(r"[!-~]{1,40}")


class Refusal(Exception):
    """A request that can't be met. The page shows the message."""


def field(message: object, name: str, kind: type[T]) -> T:
    value = message.get(name) if isinstance(message, dict) else None
    if type(value) is not kind:
        raise Refusal(f"the request has no proper {name}")
    return value


def number(message: object, name: str, minimum: int, maximum: int) -> int:
    value = field(message, name, int)
    if not minimum <= value <= maximum:
        raise Refusal(f"{name} must be from {minimum} to {maximum}, not {value}")
    return value


def items(message: object, name: str, kind: type[T]) -> list[T]:
    return [field({name: item}, name, kind) for item in field(message, name, list)]


def words(message: object, name: str) -> tuple[str, ...]:
    """Moves or parts of moves, each fit to be one word of a command."""
    found = items(message, name, str)
    for word in found:
        if not _WORD.fullmatch(word):
            raise Refusal(f"{quote(word)} is not a move")
    return tuple(found)


def position_string(text: str) -> str:
    """The text on one line, with nothing in it that would mean more to the protocol than a position."""
    fields = text.split()
    for word in fields:
        if not (word.isascii() and word.isprintable()) or word == "moves":
            raise Refusal(f"{quote(word)} can't be part of a position")
    return " ".join(fields)


class GameSoFar(NamedTuple):
    """The page keeps its game, and sends it with every request. So a new engine can take over at any time."""

    variant: GameSpec
    settings: dict[str, int]
    start: str
    """Empty for the start position."""
    moves: tuple[str, ...]


def read_game(message: Message) -> GameSoFar:
    game = field(message, "game", dict)
    variant = find_variant(field(game, "variant", str))
    given = {setting.keyword: setting.default for setting in variant.settings} | field(game, "settings", dict)
    settings = {each.keyword: number(given, each.keyword, each.minimum, each.maximum) for each in variant.settings}
    return GameSoFar(variant, settings, position_string(field(game, "start", str)), words(game, "moves"))
