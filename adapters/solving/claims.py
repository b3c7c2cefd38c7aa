"""What a line of EPD claims: a win in so many turns, by `dm`, and the turns that begin it, by `bm`."""

from heterodox.protocol.errors import CommandError
from heterodox.protocol.options import read_integer
from heterodox.protocol.solutions import MAX_TURNS

from ..records.text.epd import MATE_IN
from .tasks import Task


def claimed_turns(task: Task) -> int:
    """Raises `CommandError` unless the line has a number of turns that can be solved."""
    if "dm" in task.operations:
        return read_integer("dm", " ".join(task.operations["dm"]), 1, MAX_TURNS)
    if found := MATE_IN.fullmatch(" ".join(task.operations.get("bm", ()))):
        return read_integer("the mate of bm", found[1], 1, MAX_TURNS)
    raise CommandError("there is no dm here to give the number of turns, so it needs --turns")


def claimed_solutions(task: Task) -> list[str]:
    return [turn.rstrip(",") for turn in task.operations.get("bm", ()) if not MATE_IN.fullmatch(turn)]
