"""A game's tokens as numbered groups of words, each word with the marks and remarks that belong to it."""

import itertools
from dataclasses import dataclass, field, replace
from typing import Any

from heterodox.variants import Game

from ..text.signs import may_hide_check, take_nags, without_check
from ..text.tokens import NULL_MOVE, Kind, Token, number_of
from ..tree.escapes import unescape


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
    dashes: str = ""
    is_crossed: bool = False
    """Whether an x followed it, which means mate to some writers and a capture to others."""
    may_hide_check: bool = False

    def notes_after(self, game: Game[Any]) -> Notes:
        """Once its move has been played."""
        if self.may_hide_check and game.is_check():
            return replace(self.notes, nags=without_check(self.notes.nags))
        return self.notes


@dataclass
class Group:
    """The words between one number, or two slashes, and the next."""

    number: Token | None
    words: list[Word] = field(default_factory=list)
    is_between_slashes: bool = False
    following: "Group | None" = field(default=None, repr=False, compare=False)

    @property
    def is_resumed(self) -> bool:
        """Whether the next group has the same number, as it may after a diagram or a comment."""
        other = self.following and self.following.number
        return bool(self.number and other and number_of(other) == number_of(self.number))

    @property
    def may_stop_short(self) -> bool:
        return self.following is None or self.is_resumed


@dataclass
class Movetext:
    opening: Notes
    """What comes before the first move."""
    groups: list[Group]
    result: Token | None


def split_at_commas(word: Word) -> list[Word]:
    """Each piece keeps the signs that are attached to it, and the last has the word's notes too."""
    pieces = []
    for typed in [text for text in word.text.split(",") if text] or [word.text]:
        text, nags = take_nags(typed)
        pieces.append(Word(text or typed, word.line, Notes(nags), may_hide_check=may_hide_check(typed)))
    pieces[-1].notes = Notes.merged([pieces[-1].notes, word.notes])
    return pieces


def gather(tokens: list[Token]) -> Movetext:
    groups, opening, result = [Group(None)], Word("", 0), None
    last = opening
    for token in tokens:
        if token.kind is Kind.NUMBER:
            groups.append(Group(token))
        elif token.kind is Kind.BREAK:
            groups[-1].is_between_slashes = True
            if groups[-1].words:
                groups.append(Group(None, is_between_slashes=True))
        elif token.kind is Kind.GAP:
            groups[-1].words.append(Word("", token.line, dashes=token.text))
        elif token.kind is Kind.WORD:
            last = Word(token.text, token.line)
            groups[-1].words.append(last)
        elif token.kind is Kind.RESULT:
            result = token
        else:
            _annotate(last, token)
    groups = [group for group in groups if any(word.text or NULL_MOVE.fullmatch(word.dashes) for word in group.words)]
    for group, following in itertools.pairwise(groups):
        group.following = following
    return Movetext(opening.notes, groups, result)


def _annotate(word: Word, token: Token) -> None:
    if token.kind is Kind.MARK:
        marks, nags = take_nags(token.text)
        word.notes.nags += nags
        word.text += marks
    elif token.kind is Kind.NAG:
        word.notes.nags.append(int(token.text[1:]))
    elif token.kind is Kind.VARIATION:
        word.notes.variations.append(token)
    elif token.text:
        word.notes.comments.append(unescape(token.text))
