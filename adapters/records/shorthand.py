"""Captures as people shorten them: `d:e`, `exf`, `ed` and `Q:d` name the file, but not the rank."""

import re

_NO_RANK = re.compile(
    r"([0-9]?(?:[A-Z][a-i]?[1-8]?[x:]|[a-i][1-8]?[x:]|[a-i]))([a-i])((?:=?[A-Z]|=[a-z]|[qrn])?(?:\*[0-9]+)?[+#]*)"
)
_SIGN_LAST = re.compile(r"([0-9]?[A-Za-z]{1,3}[1-8]):(.*)")


def in_full(text: str) -> list[str]:
    """Each move that the text may be short for, if that move is a capture."""
    if found := _NO_RANK.fullmatch(text):
        return [f"{found[1]}{found[2]}{rank}{found[3]}" for rank in range(1, 9)]
    if (found := _SIGN_LAST.fullmatch(text)) and not found[2].strip("+#"):
        return [found[1] + found[2]]
    return []
