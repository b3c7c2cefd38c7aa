"""Checks what a typed move claims about itself."""

import re
from collections.abc import Iterator
from typing import Any

from heterodox.variants import Game

_CAPTURE = re.compile(r"[x:](?=[a-i])", re.I)
_FLAG = re.compile(r"\*(?=[a-i])", re.I)
_CHAIN = re.compile(r"\*([0-9]{1,9})")


def false_capture_marks(typed: str, notation: str) -> Iterator[str]:
    """Compares one move as it was typed with the notation that the rules give it."""
    if _CAPTURE.search(typed) and not (_CAPTURE.search(notation) or _FLAG.search(notation)):
        yield "captures nothing"
    if _FLAG.search(typed) and not _FLAG.search(notation):
        yield "doesn't take the flag"
    if "-" in typed and (":" in notation or _FLAG.search(notation)):
        yield f"takes something, so it is written {notation}"
    if claimed := _CHAIN.search(typed):
        actual = int(found[1]) if (found := _CHAIN.search(notation)) else 0
        if int(claimed[1]) != actual:
            yield f"has a chain of {actual} further captures, not {claimed[1]}"


def false_check_marks(typed: str, after: Game[Any]) -> Iterator[str]:
    """`++` may mean mate or double check."""
    if "+" not in typed and "#" not in typed:
        return
    claims_mate = "#" in typed or ("++" in typed and not after.is_double_check())
    if after.is_check() and not claims_mate:
        return
    outcome = after.outcome()
    if outcome is None or outcome.winner is None:
        yield "gives check but not mate" if after.is_check() else "gives no check"
