"""A game's tags: how a line holds them, and what they say of the game's start."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from heterodox.variants import Game, RulesError, new_game
from heterodox.variants.built_in import SETTINGS
from heterodox.variants.errors import quote
from heterodox.variants.registry import find_variant
from heterodox.variants.spec import GameSpec

from ..tree.escapes import unescape_tag
from ..tree.pgn import FORMAT_TAG, FORMAT_VERSION, RULES_TAG
from .lexer import TAG, TAG_START
from .positions import position_in
from .results import result_word
from .tokens import normalized

_LOOSE_TAG = re.compile(r'\s*\[\s*(\w+)\s+["\u201c](.*)["\u201d]\s*\]\s*$')
_VITAL_NAMES = ["Variant", RULES_TAG, "FEN", *(setting.name for setting in SETTINGS)]
_VITAL_TAG = re.compile(rf"\s*\[\s*({'|'.join(_VITAL_NAMES)})\b", re.I)
_OWN_NAMES = {name.lower() for name in ("Result", "SetUp", FORMAT_TAG, *_VITAL_NAMES)}
_UNKNOWN = ("", "?", "-", "*")
_USUAL_START = ("startpos", "start", "startposition", "start position", "initial", "standard")
_LABEL = re.compile(r"^(?:position\s+)?(?:fen:?\s+)?", re.I)


def leading_tags(line: str) -> Iterator[tuple[str, str, int]]:
    """The name, value and end of each tag that the line starts with. One that is malformed has an empty name."""
    place = 0
    while TAG_START.match(line, place) or _VITAL_TAG.match(line, place):
        found = TAG.match(line, place) or _LOOSE_TAG.match(line, place)
        place = found.end() if found else len(line)
        yield (found[1], unescape_tag(found[2]), place) if found else ("", "", place)


def tag_value(tags: Mapping[str, str], name: str) -> str:
    """In any letter case; empty if there is none."""
    return next((value.strip() for key, value in tags.items() if key.lower() == name.lower()), "")


def result_tag(tags: Mapping[str, str]) -> str:
    """Plainly spelled; empty if there is none."""
    value = normalized(tag_value(tags, "Result"))
    return result_word(value.replace(" ", "")) or value


def other_tags(tags: Mapping[str, str]) -> dict[str, str]:
    """Those that a `Record` has no field for."""
    return {name: value for name, value in tags.items() if name and name.lower() not in _OWN_NAMES}


def variant_of(tags: Mapping[str, str], default: GameSpec) -> GameSpec:
    """The rules that a game carries come before those of any file with the same name."""
    name, definition = tag_value(tags, "Variant"), tag_value(tags, RULES_TAG)
    if not definition:
        return default if name in (*_UNKNOWN, default.name) else find_variant(name)
    spec = find_variant(definition)
    if name.lower() not in (*_UNKNOWN, spec.name):
        raise RulesError(f"Variant is {quote(name)}, but {RULES_TAG} describes {spec.name}")
    return spec


def first_position(tags: Mapping[str, str], variant: GameSpec, defaults: Mapping[str, int | None]) -> Game[Any]:
    if (version := tag_value(tags, FORMAT_TAG)) not in ("", FORMAT_VERSION):
        raise RulesError(f"the game is in format {quote(version)}, which needs a later release")
    settings = {} if tag_value(tags, RULES_TAG) else dict(defaults)
    for setting in variant.settings:
        if text := tag_value(tags, setting.name):
            if not re.fullmatch(r"[0-9]{1,9}", text):
                raise RulesError(f"{setting.name} must be a whole number, not {quote(text)}")
            settings[setting.keyword] = int(text)
    position = _LABEL.sub("", tag_value(tags, "FEN"))
    is_usual = position.lower() in (*_UNKNOWN, *_USUAL_START)
    return new_game(variant.with_settings(settings), None if is_usual else position_in(position, variant))
