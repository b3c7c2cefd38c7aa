"""The kinds of value that a match's flags take. A reader gets the flag's name and its text, and raises `MatchError`."""

import math
import os
import re
from collections.abc import Callable
from typing import Any, NamedTuple

from heterodox.variants import RulesError
from heterodox.variants.errors import quote
from heterodox.variants.registry import is_path, load_variant
from heterodox.variants.spec import GameSpec

from ..settings import MatchError, TimeControl

Reader = Callable[[str, str], Any]

LONGEST_SECONDS = 1e6
NO_CLOCK = ("inf", "infinite")

_UNLIMITED = 10**18
_MOST_AT_ONCE = 1024
_HIGHEST_RATING = 100_000
_SECONDS = r"[0-9]{1,9}(?:\.[0-9]*)?|\.[0-9]+"
_TIME_CONTROL = re.compile(
    rf"(?:(?:([0-9]{{1,9}})|inf|infinite)/)?(?:([0-9]{{1,9}}):)?({_SECONDS})s?(?:\+({_SECONDS})s?)?"
)


def any_text(name: str, text: str) -> str:
    return text


def whole(minimum: int = 0, maximum: int = _UNLIMITED) -> Reader:
    def read(name: str, text: str) -> int:
        if not re.fullmatch(r"[0-9]{1,20}", text) or not minimum <= int(text) <= maximum:
            allowed = f"of at least {minimum}" if maximum == _UNLIMITED else f"from {minimum} to {maximum}"
            raise MatchError(f"{name} needs a whole number {allowed}, not {quote(text)}")
        return int(text)

    return read


def concurrency(name: str, text: str) -> int:
    if re.fullmatch(r"0|-[0-9]{1,4}", text):
        return min(max(1, (os.cpu_count() or 1) + int(text)), _MOST_AT_ONCE)
    return int(whole(1, _MOST_AT_ONCE)(name, text))


def real(above: float, below: float) -> Reader:
    def read(name: str, text: str) -> float:
        try:
            value = float(text)
        except ValueError:
            value = math.nan
        if not above < value < below:
            raise MatchError(f"{name} needs a number between {above:g} and {below:g}, not {quote(text)}")
        return value

    return read


def named_rating(name: str, text: str) -> tuple[str, float]:
    engine, _, elo = text.rpartition("=")
    if not engine:
        raise MatchError(f"{name} needs NAME=ELO, not {quote(text)}")
    return engine, real(-_HIGHEST_RATING, _HIGHEST_RATING)(name, elo)


def one_of(*choices: str, **refused: str) -> Reader:
    """`refused` has other runners' further choices, each with the reason."""

    def read(name: str, text: str) -> str:
        if text in refused:
            raise MatchError(f"{name} can't be {text}: {refused[text]}")
        if text not in choices:
            raise MatchError(f"{name} is {' or '.join(choices)}, not {quote(text)}")
        return text

    return read


def file_name(name: str, text: str) -> str:
    if not text:
        raise MatchError(f"{name} needs the name of a file")
    return text


def true_or_false(name: str, text: str) -> bool:
    return bool(one_of("true", "false")(name, text) == "true")


class ChosenVariant(NamedTuple):
    spec: GameSpec
    file: str | None


def variant(name: str, text: str) -> ChosenVariant:
    file = text if is_path(text) else None
    try:
        return ChosenVariant(load_variant(text), file)
    except RulesError as error:
        raise MatchError(str(error)) from None


def time_control(name: str, text: str) -> TimeControl | None:
    if text in NO_CLOCK:
        return None
    if text.startswith("hg"):
        raise MatchError(f"{name} can't be an hourglass: the protocols have no words for one")
    clock = None
    if found := _TIME_CONTROL.fullmatch(text):
        moves, minutes, seconds, increment = found.groups(default="0")
        clock = TimeControl(int(moves), 60 * int(minutes) + float(seconds), float(increment))
    if not clock or clock.seconds + clock.increment == 0:
        raise MatchError(f"{name} is [moves/]seconds[+increment], such as 5+0.05, not {quote(text)}")
    if clock.seconds + clock.increment >= LONGEST_SECONDS:
        raise MatchError(f"{name} must be less than {LONGEST_SECONDS:g} seconds, not {quote(text)}")
    return clock
