"""The base of each family's record of rules. Its fields are the keys under `[rules]` in a variant file."""

import dataclasses
from collections.abc import Callable, Mapping
from typing import NamedTuple, Self

from .errors import RuleValueError, bare


class Allowed(NamedTuple):
    """The values of one key. It annotates the key's type, as in `size: Annotated[int, whole_number(5, 9)] = 9`."""

    words: str
    accepts: Callable[[object], bool]


TRUE_OR_FALSE = Allowed("true or false", lambda value: isinstance(value, bool))


def whole_number(minimum: int, maximum: int) -> Allowed:
    words = f"a whole number from {minimum} to {maximum}"
    return Allowed(words, lambda value: type(value) is int and minimum <= value <= maximum)


def one_of(*choices: str) -> Allowed:
    return Allowed(" or ".join(f'"{choice}"' for choice in choices), lambda value: value in choices)


def list_of(item: Allowed, fewest: int, most: int) -> Allowed:
    def accepts(value: object) -> bool:
        return isinstance(value, tuple) and fewest <= len(value) <= most and all(map(item.accepts, value))

    return Allowed(f"a list of {fewest} to {most} items, each {item.words}", accepts)


@dataclasses.dataclass(frozen=True)
class Rules:
    """A family without keys uses it as it is. The board and the kernel both take the same record."""

    def __post_init__(self) -> None:
        """Raises `RuleValueError`. A family whose keys limit each other extends this."""
        for field in dataclasses.fields(self):
            allowed: Allowed = field.type.__metadata__[0]  # type: ignore[union-attr]
            if not allowed.accepts(value := getattr(self, field.name)):
                raise RuleValueError(field.name, f"it must be {allowed.words}, not {shown_value(value)}")

    def changed(self, values: Mapping[str, object]) -> Self:
        """Raises `RuleValueError`."""
        for key in values:
            if key not in vars(self):
                known = f"the keys are {', '.join(vars(self))}" if vars(self) else "this game has no keys"
                raise RuleValueError(key, f"it is unknown; {known}")
        frozen = {key: tuple(value) if isinstance(value, list) else value for key, value in values.items()}
        return dataclasses.replace(self, **frozen)

    def changes_from(self, base: "Rules") -> dict[str, object]:
        return {key: value for key, value in vars(self).items() if value != getattr(base, key)}


def toml_text(value: object) -> str:
    """On one line. Single quotes are preferred, since they need no escape in a PGN tag."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, str):
        escaped = value.replace("\\", "\\\\").replace('"', '\\"')
        return f'"{escaped}"' if "'" in value else f"'{value}'"
    if isinstance(value, tuple | list):
        return f"[{', '.join(map(toml_text, value))}]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {toml_text(item)}" for key, item in value.items()) + "}"
    return str(value)


def shown_value(value: object) -> str:
    """For a message. A table can be too deep, and a number too long, for Python to write."""
    try:
        return bare(toml_text(value))
    except (RecursionError, ValueError):
        return "so large a value"
