"""The commands of CECP that the engine knows, and what each does to a search."""

import re

from heterodox.protocol.scheduler import Timing

_IGNORED = ("xboard", "accepted", "rejected", "random", "draw", "rating", "ics", "hover")
_NAMES = {
    Timing.QUERY: (*_IGNORED, "time", "otim", "post", "nopost", "name", "computer", "lift", "put", "bk", "."),
    Timing.CHANGE: ("protover", "level", "st", "sd", "memory", "cores", "option", "hard", "easy", "hint"),
    Timing.SEQUEL: ("usermove", "go"),
    Timing.PING: ("ping",),
    Timing.CANCEL: ("new", "variant", "force", "playother", "setboard", "undo", "remove", "result", "analyze", "exit"),
    Timing.STOP: ("?",),
    # The commands before it still run, because the last move and the result belong in the record.
    Timing.LEAVE: ("quit",),
}
TIMINGS = {name: timing for timing, names in _NAMES.items() for name in names}

_BARE_MOVE = re.compile(r"@@@@|[O0]-[O0]\S*|[A-Z]?@?[a-z]?[0-9]?x?[a-z][0-9]\S*")


def name_and_rest(text: str) -> tuple[str, str]:
    """A GUI that ignores the feature `usermove` sends a move alone."""
    if _BARE_MOVE.fullmatch(text):
        return "usermove", text
    name, rest = [*text.split(None, 1), "", ""][:2]
    return name, rest
