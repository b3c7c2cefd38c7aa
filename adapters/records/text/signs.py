"""The annotators' signs and letters, and their NAGs. Those above 139 are not the standard's, but Scid's."""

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
    19: ["-+", "--+"],
    22: ["\u2a00", "\u2299"],
    26: ["\u25cb", "\u25ef"],
    32: ["\u27f3", "\u21bb"],
    36: ["\u2191"],
    40: ["\u2192"],
    44: ["=/\u221e", "=\u221e", "\u2bf9"],
    132: ["\u21c6", "\u21c4"],
    136: ["\u2a01", "\u2295"],
    140: ["\u2206", "\u0394", "\u25b3"],
    141: ["\u2207"],
    142: ["\u2313", "\u2265"],
    143: ["\u2264"],
}
LETTER_NAGS = {"TN": 146, "N": 146, "D": 201, "RR": 145}
"""A novelty, a diagram and the editor's remark."""
LETTERS = "|".join(LETTER_NAGS)
LOOSE_NAGS = LETTER_NAGS | {"Diagram": 201, "ZZ": 22, "zz": 22, "~": 13, "~=": 44, "=~": 44, "/\\": 140}
"""These are signs only after a move. Elsewhere they may be pieces, words or parts of a diagram."""
BRACKETED_NAGS = {"[]": 7, "(.)": 22, "(_)": 142, "[#]": 201}
SIGN_NAGS = {sign: nag for nag, signs in _SIGNS.items() for sign in signs}
GLYPHS = {nag: sign for sign, nag in PRAISE_NAGS.items()} | {nag: signs[0] for nag, signs in _SIGNS.items()}
GLYPHS |= {nag: letters for letters, nag in LETTER_NAGS.items()}

ANY_SIGN = "|".join(map(re.escape, sorted(SIGN_NAGS, key=len, reverse=True)))
_ATTACHED = re.compile(rf"(?<=[^,])(?:{ANY_SIGN})(?=[!?#]{{0,3}}(?:,|$))")
_CHECK_OR_SIGN = re.compile(r"(?<=[^+#!?])\+=[!?]{0,2}$")
_WITHOUT_PRAISE = str.maketrans("", "", "!?")


def without_signs(text: str) -> str:
    return _ATTACHED.sub("", text)


def take_nags(text: str) -> tuple[str, list[int]]:
    """A move without its praise, blame and signs; and their NAGs."""
    praise = "".join(char for char in text if char in "!?")
    nags = [PRAISE_NAGS[praise[:2]]] if praise else []
    nags += (SIGN_NAGS[sign] for sign in _ATTACHED.findall(text))
    return without_signs(text).translate(_WITHOUT_PRAISE), nags


def may_hide_check(text: str) -> bool:
    """Whether the move ends in `+=`, which is one sign after a quiet move, but a check and `=` after a check."""
    return bool(_CHECK_OR_SIGN.search(text))


def without_check(nags: list[int]) -> list[int]:
    """The NAGs of such a move, once it is known to give check."""
    place = nags.index(SIGN_NAGS["+="])
    return [*nags[:place], SIGN_NAGS["="], *nags[place + 1 :]]
