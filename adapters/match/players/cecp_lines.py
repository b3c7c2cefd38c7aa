"""What a runner says to a CECP engine and hears from it, as text. Nothing here talks to one."""

import re
from collections.abc import Mapping

from heterodox.protocol.errors import EngineRefusal, EngineUnsuited
from heterodox.protocol.searches import Clock, Score
from heterodox.variants.errors import quote

from ..settings import Limits

_FEATURE = re.compile(r'(\w+)=(?:"([^"]*)"|(\S*))')
_OPTION = re.compile(r"(.+?) -(button|save|reset|check|string|spin|combo|slider|file|path)\b(.*)")
_THINKING = re.compile(r"\s*([0-9]{1,9})\S?\s+([+-]?[0-9]{1,9})\s+[0-9]+\s+[0-9]+")
_MATE = 100_000
_BUTTONS = ("button", "save", "reset")
_SWITCHES = {"true": "1", "1": "1", "false": "0", "0": "0"}
_RATINGS = ("engine_rating", "opponent_rating")
_GAME_OPTIONS = ("random", "computer", "name", *_RATINGS)


def features_in(line: str) -> list[tuple[str, str]]:
    return [(name, quoted or bare) for name, quoted, bare in _FEATURE.findall(line)]


def thinking_in(line: str) -> tuple[int, Score] | None:
    """The depth and the score of a line of thinking."""
    if not (found := _THINKING.match(line)):
        return None
    value = int(found[2])
    if abs(value) < _MATE:
        return int(found[1]), Score("cp", value)
    return int(found[1]), Score("mate", max(1, value - _MATE) if value > 0 else value + _MATE)


def option_commands(options: Mapping[str, str], features: Mapping[str, str], declared: list[str]) -> list[str]:
    """`declared` has the value of each feature `option`. Some options are commands of CECP's own."""
    kinds = {found[1]: (found[2], found[3].split()) for found in map(_OPTION.match, declared) if found}
    commands = {f"egtpath {kind}" for kind in features.get("egt", "").split(",") if kind}
    commands |= {name for name, feature in (("memory", "memory"), ("cores", "smp")) if features.get(feature) == "1"}
    lines = []
    for name, value in options.items():
        if name in commands:
            lines.append(f"{name} {value}")
        elif name in kinds and name not in _GAME_OPTIONS:
            if not (kinds[name][0] in _BUTTONS and value == "false"):
                lines.append(_option_command(name, value, *kinds[name]))
        elif name not in _GAME_OPTIONS:
            raise EngineUnsuited(f"has no option {quote(name)}")
    return lines


def _option_command(name: str, value: str, kind: str, details: list[str]) -> str:
    if kind in _BUTTONS:
        return f"option {name}"
    if kind in ("spin", "slider") and re.fullmatch(r"(-?[0-9]{1,18} ){3}", " ".join([*details, ""])):
        _, least, most = map(int, details)
        if not (re.fullmatch(r"[+-]?[0-9]{1,18}", value) and least <= int(value) <= most):
            raise EngineRefusal("its options", f"{name} is from {least} to {most}, not {quote(value)}")
    return f"option {name}={_SWITCHES.get(value.lower(), value) if kind == 'check' else value}"


def game_commands(options: Mapping[str, str]) -> list[str]:
    """For the options that `new` resets."""
    lines = [name for name in ("random", "computer") if _SWITCHES.get(options.get(name, "0").lower()) != "0"]
    if options.get("name"):
        lines.append(f"name {options['name']}")
    if any(name in options for name in _RATINGS):
        lines.append(f"rating {' '.join(options.get(name, '0') for name in _RATINGS)}")
    return lines


def limit_commands(limits: Limits) -> list[str]:
    lines = []
    if clock := limits.clock:
        minutes, seconds = divmod(int(clock.seconds or clock.increment), 60)
        lines.append(f"level {clock.moves} {minutes}:{seconds:02} {clock.increment:g}")
    if limits.move_time:
        lines.append(f"st {limits.move_time:g}")
    if limits.nodes:
        lines += ["nps 1", f"st {limits.nodes}"]
    if limits.depth:
        lines.append(f"sd {limits.depth}")
    return lines


def clock_commands(own: Clock, other: Clock) -> list[str]:
    return [f"{name} {max(1, round(clock.left * 100))}" for name, clock in (("time", own), ("otim", other))]
