"""Reads variant files, which describe a game as a change to a built-in one. docs/variant-files.md has the format."""

import dataclasses
import functools
import json
import os
import re
import tomllib
from collections.abc import Mapping
from pathlib import Path

from .built_in import VARIANTS, find_built_in
from .errors import PositionError, RulesError, RuleValueError, VariantFileError, quote
from .game import start_game
from .rules import shown_value
from .spec import GameSpec

LARGEST_FILE = 64 << 10
MOST_FILES = 1000
"""In a folder."""

_LONGEST_NAME, _LONGEST_TITLE = 40, 100
_MOST_DOTS = 500  # in a line. The parser's time and memory grow with the square of a dotted key's parts
_NAME = re.compile(rf"[a-z0-9-]{{1,{_LONGEST_NAME}}}")
_JOINERS = re.compile("(?<=.)[\N{ZERO WIDTH JOINER}\N{ZERO WIDTH NON-JOINER}]")  # as in emoji, and in Persian
_KEYS = ("name", "title", "base", "start", "rules")


def read_variant_file(path: str | os.PathLike[str]) -> GameSpec:
    """Raises `VariantFileError`, which names the file."""
    try:
        table = _parsed(_text_of(path))
        spec = _game_of(table)
        _require_agreement(spec, table)
        return spec
    except RulesError as error:
        shown = "".join(each if each.isprintable() else ascii(each)[1:-1] for each in os.fspath(path))
        raise VariantFileError(f"{shown}: {error}") from None


def read_variant_folder(folder: str) -> list[GameSpec]:
    """The games of its `.toml` files. Hidden ones are left out, since macOS and editors put their own there."""
    try:
        paths = sorted(path for path in Path(folder).iterdir() if _is_variant_file(path))
    except OSError as error:
        raise VariantFileError(f"{quote(folder)}: {error.strerror}") from None
    if not 0 < len(paths) <= MOST_FILES:
        raise VariantFileError(f"{quote(folder)} must have 1 to {MOST_FILES} .toml files, and has {len(paths)}")
    games: dict[str, tuple[Path, GameSpec]] = {}
    for path in paths:
        spec = read_variant_file(path)
        other, known = games.setdefault(spec.name, (path, spec))
        if known != spec:
            raise VariantFileError(f"{quote(other.name)} and {quote(path.name)} both have the name {spec.name}")
    return [spec for _, spec in games.values()]


@functools.lru_cache(maxsize=64)  # each record of a file, and each game of a match, gives the same text
def read_definition(text: str) -> GameSpec:
    """The keys of a file as one inline table, which is how records and engines are given a game."""
    try:
        if len(text) > LARGEST_FILE:
            raise RulesError(f"it is longer than {LARGEST_FILE >> 10} KiB")
        document = _parsed(f"game = {text}")
        table = document.pop("game")
        if document or not isinstance(table, dict):
            raise RulesError("it must be one inline table")
        return _game_of(table)
    except RulesError as error:
        raise VariantFileError(f"the game's definition: {error}") from None


def _is_variant_file(path: Path) -> bool:
    return path.suffix.lower() == ".toml" and not path.name.startswith(".")


def _text_of(path: str | os.PathLike[str]) -> str:
    try:
        with open(path, "rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise RulesError(error.strerror) from None
    except ValueError:
        raise RulesError("no file can have this name") from None
    if len(data) > LARGEST_FILE:
        raise RulesError(f"a variant file can have at most {LARGEST_FILE >> 10} KiB")
    try:
        return data.decode(json.detect_encoding(data))  # which knows each form of Unicode, and its byte order mark
    except UnicodeError:
        raise RulesError("it is not Unicode text; save it as UTF-8") from None


def _parsed(text: str) -> dict[str, object]:
    if any(line.count(".") > _MOST_DOTS for line in text.split("\n")):
        raise RulesError(f"a line can have at most {_MOST_DOTS} dots")
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise RulesError("its brackets are nested too deeply") from None
    except ValueError as error:
        raise RulesError(f"it is not TOML: {error}{_line_at_fault(text, str(error))}") from None


def _line_at_fault(text: str, complaint: str) -> str:
    """The parser gives only the line's number."""
    found = re.search(r"\(at line ([0-9]+),", complaint)
    line = text.split("\n")[int(found[1]) - 1] if found else text.rstrip().rpartition("\n")[2]
    hint = "; text needs straight quotes, and true and false are in lower case" * complaint.startswith("Invalid value")
    return f", in {quote(line.strip())}{hint}"


def _game_of(table: Mapping[str, object]) -> GameSpec:
    base = find_built_in(_text(table, "base"))
    if base is None:
        raise RuleValueError("base", f"it must be one of {', '.join(VARIANTS)}, not {quote(_text(table, 'base'))}")
    for key in table:
        if key not in _KEYS:
            hint = "it belongs under [rules]" if key in vars(base.rules) else f"the keys are {', '.join(_KEYS)}"
            raise RuleValueError(key, f"it is unknown; {hint}")
    changes = table.get("rules", {})
    if not isinstance(changes, dict):
        raise RuleValueError("rules", "it must be a table, under the heading [rules]")
    if misplaced := next((key for key in changes if key in _KEYS), None):
        raise RuleValueError(misplaced, "it belongs above [rules]")
    name = _name(table)
    spec = dataclasses.replace(
        base,
        name=name,
        title=_title(table, name),
        base=base,
        rules=base.rules.changed(changes),
        aliases=(),
        pgn_name="",
    )
    return _with_start(spec, _text(table, "start") if "start" in table else None)


def _require_agreement(spec: GameSpec, table: Mapping[str, object]) -> None:
    """A start decides the settings that it shows. In a definition they may differ, for a game from another position."""
    stated = table.get("rules")
    for key, value in spec.setting_values().items():
        if isinstance(stated, dict) and stated.get(key, value) != value:
            raise RuleValueError(key, f"it must agree with the start, which makes it {value}")


def _text(table: Mapping[str, object], key: str) -> str:
    if key not in table:
        inner = table.get("rules")
        is_misplaced = isinstance(inner, dict) and key in inner
        hint = f"; it must be one of {', '.join(VARIANTS)}" if key == "base" else ""
        raise RuleValueError(key, "it belongs above [rules]" if is_misplaced else f"it is required{hint}")
    value = table[key]
    if not isinstance(value, str):
        raise RuleValueError(key, f"it must be text in quotes, not {shown_value(value)}")
    return value


def _name(table: Mapping[str, object]) -> str:
    name = _text(table, "name")
    if not _NAME.fullmatch(name):
        allowed = f"1 to {_LONGEST_NAME} lower-case letters, digits and hyphens"
        raise RuleValueError("name", f"it must be {allowed}, not {quote(name)}")
    if find_built_in(name):
        raise RuleValueError("name", f"it must be a new one, and {name} is a built-in game's")
    return name


def _title(table: Mapping[str, object], name: str) -> str:
    title = " ".join(_text(table, "title").split()) if "title" in table else name
    if not (0 < len(title) <= _LONGEST_TITLE and _JOINERS.sub("", title).isprintable()):
        raise RuleValueError("title", f"it must be 1 to {_LONGEST_TITLE} printable characters, not {quote(title)}")
    return title


def _with_start(spec: GameSpec, start: str | None) -> GameSpec:
    try:
        game = start_game(spec, start)
        game.check_limits()
        if game.misgiving:
            raise PositionError(game.misgiving)
        if outcome := game.outcome():
            raise PositionError(f"the game is over already ({outcome.reason})")
    except RulesError as error:
        raise RuleValueError("start", f"it must be a position that can be played from: {error}") from None
    return dataclasses.replace(game.spec, start=" ".join((start or "").split()))
