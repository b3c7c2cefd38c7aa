"""The daemon's options: what they are called, and which values they take."""

import re
from typing import NamedTuple

from heterodox.engine.search.skill import FULL_SKILL, HIGHEST_ELO, LOWEST_ELO
from heterodox.variants.built_in import DEFAULT, SETTINGS
from heterodox.variants.errors import quote

from .errors import CommandError

Value = int | bool | str

_INTEGER = re.compile(r"[+-]?[0-9]{1,30}")


def read_integer(name: str, text: str, minimum: int | None = None, maximum: int | None = None) -> int:
    if not _INTEGER.fullmatch(text):
        raise CommandError(f"{name} needs a whole number" + (f", not {quote(text)}" if text else ""))
    value = int(text)
    if (minimum is not None and value < minimum) or (maximum is not None and value > maximum):
        allowed = f"at least {minimum}" if maximum is None else f"from {minimum} to {maximum}"
        raise CommandError(f"{name} must be {allowed}, not {value}")
    return value


class Option(NamedTuple):
    name: str
    kind: str
    """`spin`, `check`, `combo`, `string` or `button`, as in UCI."""
    default: Value = ""
    minimum: int = 0
    maximum: int = 0
    clamps: bool = False
    """Whether a number beyond the range takes its nearer end, and isn't refused."""

    def read(self, text: str) -> Value:
        if self.clamps:
            return max(self.minimum, min(read_integer(self.name, text), self.maximum))
        if self.kind == "spin":
            return read_integer(self.name, text, self.minimum, self.maximum)
        if self.kind == "check":
            if text.lower() not in ("true", "false"):
                raise CommandError(f"{self.name} is true or false, not {quote(text)}")
            return text.lower() == "true"
        return "" if text == "<empty>" else text


VARIANT = Option("UCI_Variant", "combo", DEFAULT.name)
VARIANT_PATH = Option("VariantPath", "string")
GAME_SETTINGS = {
    Option(setting.name, "spin", setting.default, setting.minimum, setting.maximum): setting for setting in SETTINGS
}
HASH = Option("Hash", "spin", 16, 1, 262144)
CLEAR_HASH = Option("Clear Hash", "button")
THREADS = Option("Threads", "spin", 1, 1, 64)
MULTI_PV = Option("MultiPV", "spin", 1, 1, 256)
PONDER = Option("Ponder", "check", False)
MOVE_OVERHEAD = Option("Move Overhead", "spin", 10, 0, 5000)
SKILL_LEVEL = Option("Skill Level", "spin", FULL_SKILL, 0, FULL_SKILL)
LIMIT_STRENGTH = Option("UCI_LimitStrength", "check", False)
ELO = Option("UCI_Elo", "spin", 1500, LOWEST_ELO, HIGHEST_ELO, clamps=True)
VARIETY = Option("Variety", "spin", 0, 0, 1000)
SEED = Option("Seed", "spin", 0, 0, 2**31 - 1)
EVAL_FILE = Option("EvalFile", "string")
OWN_BOOK = Option("OwnBook", "check", False)
BOOK_FILE = Option("BookFile", "string")
CHESS960 = Option("UCI_Chess960", "check", False)
ANALYSE_MODE = Option("UCI_AnalyseMode", "check", False)
SHOW_WDL = Option("UCI_ShowWDL", "check", False)
LOG_FILE = Option("Debug Log File", "string")

OPTIONS = (
    VARIANT,
    VARIANT_PATH,
    *GAME_SETTINGS,
    HASH,
    CLEAR_HASH,
    THREADS,
    MULTI_PV,
    PONDER,
    MOVE_OVERHEAD,
    SKILL_LEVEL,
    LIMIT_STRENGTH,
    ELO,
    VARIETY,
    SEED,
    EVAL_FILE,
    OWN_BOOK,
    BOOK_FILE,
    CHESS960,
    ANALYSE_MODE,
    SHOW_WDL,
    LOG_FILE,
)


def find_option(name: str) -> Option:
    for option in OPTIONS:
        if option.name.lower() == name.lower():
            return option
    raise CommandError(f"unknown option {quote(name)}; the options are {', '.join(option.name for option in OPTIONS)}")
