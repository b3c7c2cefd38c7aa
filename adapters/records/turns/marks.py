"""The marks on a typed move, and whether what they claim is true."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from heterodox.variants import Game
from heterodox.variants.spec import Claim

from ..text.signs import LETTER_NAGS, LETTERS, take_nags
from .words import Notes, Word

LETTER_MARK = re.compile(rf"(?<=..)(?:{LETTERS}|[Xx])(?=[+#]*$)")


def without_letter_mark(word: Word) -> list[Word]:
    """The word as it reads if its last letter is a mark; nothing if it can't be one."""
    found = LETTER_MARK.search(word.text)
    if not found:
        return []
    text, nags = take_nags(word.text[: found.start()] + word.text[found.end() :])
    is_crossed = found[0] not in LETTER_NAGS
    notes = Notes.merged([word.notes, Notes(nags if is_crossed else [*nags, LETTER_NAGS[found[0]]])])
    return [Word(text, word.line, notes, is_crossed=is_crossed)]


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
