"""Checks what a typed move claims about itself."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from heterodox.variants import Game
from heterodox.variants.spec import Claim


def false_claims(claims: Iterable[Claim], typed: str, notation: str) -> Iterator[str]:
    """Compares one part as it was typed with the notation that the rules give it."""
    for claim in claims:
        made = re.search(claim.typed, typed)
        if made is None:
            continue
        written = re.search(claim.written, notation)
        if made.groups():
            actual = int(written[1]) if written else 0
            if int(made[1]) != actual:
                yield claim.complaint.format(notation=notation, claimed=made[1], actual=actual)
        elif written is None:
            yield claim.complaint.format(notation=notation)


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
