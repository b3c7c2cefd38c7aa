"""The letters that each language has for the chess pieces."""

import re
from typing import NamedTuple

from heterodox.variants.errors import quote

NO_PIECE = "_"
_ENGLISH_LETTERS = "KQRBN"
# A piece's letter stands first, after any level. A promotion's follows its square or, in short, its file.
_PIECE = re.compile(r"(?:^|(?<=^[0-9]))[A-Z]|(?<=[1-8a-i=])[A-Z](?![0-9x:])")
_SMALL_PROMOTION = re.compile(r"(?<=[1-8=])[a-z](?=[+#]*$)")


class Language(NamedTuple):
    name: str
    code: str
    letters: str
    """For the king, queen, rook, bishop and knight."""

    def to_english(self, text: str) -> str:
        """A move with English letters. One that this language doesn't have becomes `NO_PIECE`, which fits no move."""
        if self is ENGLISH:
            return text
        english = dict(zip(self.letters, _ENGLISH_LETTERS, strict=True))
        text = _PIECE.sub(lambda found: english.get(found[0], "O" if found[0] == "O" else NO_PIECE), text)
        return _SMALL_PROMOTION.sub(lambda found: english.get(found[0].upper(), found[0]).lower(), text)

    def from_english(self, notation: str) -> str:
        return notation.translate(str.maketrans(_ENGLISH_LETTERS, self.letters))


ENGLISH = Language("english", "en", _ENGLISH_LETTERS)
LANGUAGES = {
    language.name: language
    for language in (
        ENGLISH,
        Language("german", "de", "KDTLS"),
        Language("dutch", "nl", "KDTLP"),
        Language("french", "fr", "RDTFC"),
        Language("italian", "it", "RDTAC"),
        Language("spanish", "es", "RDTAC"),
    )
}


def find_language(name: str) -> Language:
    for language in LANGUAGES.values():
        if name.lower() in (language.name, language.code):
            return language
    raise ValueError(f"unknown language {quote(name)}; the languages are {', '.join(LANGUAGES)}")
