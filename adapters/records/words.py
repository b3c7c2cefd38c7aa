"""A game's tokens as numbered groups of words, each word with the marks and remarks that belong to it."""

from dataclasses import dataclass, field

from .escapes import unescape
from .lexer import Kind, Token

_NAGS = {"!": 1, "?": 2, "!!": 3, "??": 4, "!?": 5, "?!": 6}
_WITHOUT_PRAISE = str.maketrans("", "", "!?")


@dataclass
class Notes:
    """What follows a move."""

    nags: list[int] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)
    variations: list[Token] = field(default_factory=list)

    @classmethod
    def merged(cls, several: "list[Notes]") -> "Notes":
        return cls(
            [nag for notes in several for nag in notes.nags],
            [comment for notes in several for comment in notes.comments],
            [variation for notes in several for variation in notes.variations],
        )


@dataclass
class Word:
    text: str
    """Empty for dashes in the place of a move."""
    line: int
    notes: Notes = field(default_factory=Notes)

    def append(self, text: str) -> None:
        """Add text, and keep its marks of praise and blame as notes."""
        self.text += text.translate(_WITHOUT_PRAISE)
        if praise := "".join(char for char in text if char in "!?"):
            self.notes.nags.append(_NAGS[praise[:2]])


@dataclass
class Group:
    """The words between one number and the next."""

    number: Token | None
    words: list[Word] = field(default_factory=list)


@dataclass
class Movetext:
    opening: Notes = field(default_factory=Notes)
    """What comes before the first move."""
    groups: list[Group] = field(default_factory=list)
    result: Token | None = None


def gather(tokens: list[Token]) -> Movetext:
    movetext, opening = Movetext(groups=[Group(None)]), Word("", 0)
    last = opening
    for token in tokens:
        if token.kind is Kind.NUMBER:
            movetext.groups.append(Group(token))
        elif token.kind is Kind.GAP:
            movetext.groups[-1].words.append(Word("", token.line))
        elif token.kind is Kind.WORD:
            last = Word("", token.line)
            last.append(token.text)
            movetext.groups[-1].words.append(last)
        elif token.kind is Kind.MARK:
            last.append(token.text)
        elif token.kind is Kind.NAG:
            last.notes.nags.append(int(token.text[1:]))
        elif token.kind is Kind.VARIATION:
            last.notes.variations.append(token)
        elif token.kind is Kind.RESULT:
            movetext.result = token
        elif token.text:
            last.notes.comments.append(unescape(token.text))
    movetext.opening = opening.notes
    movetext.groups = [group for group in movetext.groups if any(word.text for word in group.words)]
    return movetext
