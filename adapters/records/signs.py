"""The annotators' signs, and the NAGs that the PGN standard has for them."""

import re

PRAISE_NAGS = {"!": 1, "?": 2, "!!": 3, "??": 4, "!?": 5, "?!": 6}
# The first sign of each NAG is the one that is shown.
_SIGNS = {
    7: ["\u25a1"],
    10: ["="],
    13: ["\u221e"],
    14: ["\u2a72", "+=", "+/="],
    15: ["\u2a71", "=+", "=/+"],
    16: ["\u00b1", "+/-"],
    17: ["\u2213", "-/+"],
    18: ["+-", "+--"],
    19: ["-+"],
    22: ["\u2a00", "\u2299"],
    36: ["\u2191"],
    40: ["\u2192"],
    44: ["=/\u221e", "=\u221e"],
    132: ["\u21c6", "\u21c4"],
}
SIGN_NAGS = {sign: nag for nag, signs in _SIGNS.items() for sign in signs}
GLYPHS = {nag: sign for sign, nag in PRAISE_NAGS.items()} | {nag: signs[0] for nag, signs in _SIGNS.items()}

_ANY_SIGN = "|".join(map(re.escape, sorted(SIGN_NAGS, key=len, reverse=True)))
_ATTACHED = re.compile(rf"(?<=[^,])(?:{_ANY_SIGN})(?=[!?#]{{0,3}}(?:,|$))")
_WITHOUT_PRAISE = str.maketrans("", "", "!?")


def without_signs(text: str) -> str:
    return _ATTACHED.sub("", text)


def take_nags(text: str) -> tuple[str, list[int]]:
    """A move without its praise, blame and signs; and their NAGs."""
    praise = "".join(char for char in text if char in "!?")
    nags = [PRAISE_NAGS[praise[:2]]] if praise else []
    nags += (SIGN_NAGS[sign] for sign in _ATTACHED.findall(text))
    return without_signs(text).translate(_WITHOUT_PRAISE), nags
