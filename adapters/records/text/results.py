"""The ways to write a result, and the result that a game is given."""

import re
from typing import Any

from heterodox.variants import Game

from ..problems import Problem
from ..tree.record import RESULTS, Record

RESIGNS = "resigns"
DRAW_WORDS = ("draw", "remis", "remise", "patta", "tablas", "nulle")

_HALF = r"(?:1/2|0?[.,]5)"
FIGURES = rf"1[-:][0O]|[0O][-:]1|{_HALF}[-:]{_HALF}"
"""The usual results, as people type them."""
_SPELLINGS = {
    "1-0": re.compile(r"1[-:][0O]"),
    "0-1": re.compile(r"[0O][-:]1"),
    "1/2-1/2": re.compile(rf"{_HALF}[-:]{_HALF}|1/2|=[-:]=|drawn|stalemate|{'|'.join(DRAW_WORDS)}", re.I),
}
# PGN has no result for these, so they are kept as a comment too.
_UNPLAYED = {
    "1-0": re.compile(r"1F-0F?|1-0FF?|\+:-", re.I),
    "0-1": re.compile(r"0F?-1F|0F-1|0-1FF|-:\+", re.I),
    "*": re.compile(r"0:0|0F-0F|0-0FF|-:-|1/2[-:]0|0[-:]1/2", re.I),
}
# These are castling, signs or dashes, unless the Result tag says that they are the result.
_ONLY_BY_TAG = {"0-0": "*", "-/-": "*", "--": "*", "+/-": "1-0", "+-": "1-0", "-/+": "0-1", "-+": "0-1", "=": "1/2-1/2"}
_UNKNOWN = ("", "*", "?", "-")


def result_word(text: str) -> str:
    """A usual result in its standard spelling, and a forfeit as it is. Empty if the text is no result."""
    usual = next((result for result, pattern in _SPELLINGS.items() if pattern.fullmatch(text)), "")
    return usual or (text if any(pattern.fullmatch(text) for pattern in _UNPLAYED.values()) else "")


def is_result_only_by_tag(text: str) -> bool:
    return text in _ONLY_BY_TAG


def _score(word: str) -> str:
    """One of `RESULTS`, or a star."""
    if word in RESULTS:
        return word
    unplayed = (result for result, pattern in _UNPLAYED.items() if pattern.fullmatch(word))
    return next(unplayed, _ONLY_BY_TAG.get(word, "*"))


def settle_result(record: Record, game: Game[Any], *, ending: str, tagged: str, line: int) -> list[Problem]:
    """The rules decide where they leave no move; otherwise the record does. `game` is at the record's end."""
    if ending == RESIGNS:
        ending = "0-1" if game.turn else "1-0"
    words = dict.fromkeys((ending, tagged))
    record.end().comments += (word for word in words if word not in (*RESULTS, *_UNKNOWN))
    problems = []
    by_moves, by_tag = _score(ending), _score(tagged)
    if ending and by_tag in RESULTS and by_moves != by_tag:
        problems.append(Problem(line, f"the moves end in {ending}, but the Result tag says {tagged}"))
    record.result = by_moves if by_moves in RESULTS else by_tag
    outcome = game.outcome()
    if outcome is None or record.result == outcome.result:
        return problems
    if record.result != "*":
        if next(game.legal_moves(), None) is not None:
            return problems  # over the board, such a draw must be claimed
        message = f"the record says {record.result}, but the game ends {outcome.result} ({outcome.reason})"
        problems.append(Problem(line, message))
    record.result = outcome.result
    return problems
