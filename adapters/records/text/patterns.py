"""Tells what looks like a move of one game from what doesn't, before any rules are applied."""

import functools
import itertools
import re
from collections.abc import Iterator

from heterodox.variants.spec import Notation

from ..problems import Misprint
from .lexer import as_comment, tokens_inside
from .results import FIGURES
from .signs import ANY_SIGN, LETTERS, LOOSE_NAGS, SIGN_NAGS, without_signs
from .tokens import NULL_MOVE, Kind, Token, read_chunk

_LONGEST_MISPRINT = 8
_NOT_A_WORD = re.compile(r"[0-9]|[^\s][x:,-][^\s]")
_ORDINAL = re.compile(r"[0-9]+(?:st|nd|rd|th)", re.I)
_SLASHES = re.compile(r"(?<![-+=])(/+)|(/+)(?![-+=\u221e](?![A-Za-z]))")
_WIDE_GAP = re.compile(r"\s*[\t|]|\s\s")
_LONGEST_SIGNS = 8
# An annotator's sign, or any other symbol that is no part of a move.
_SIGN = re.compile(rf"[!?]+|{ANY_SIGN}|(?<![A-Z])(?:{LETTERS})|[~^<>&]+|[^\w\x00-\x7f]|\+|#")
_SIGNS_BEFORE = re.compile(r"(?:[^\w\x00-\x7f]|\u0394|[<>]=)+")
_ONLY_SYMBOLS = re.compile(rf"[^\w,.:'`()\[\]{{}}*]{{1,{_LONGEST_SIGNS}}}")
_JOINED_RESULT = re.compile(rf"(?:{FIGURES}|\*)$")
_AFTER_A_MOVE = (Kind.MARK, Kind.NAG, Kind.COMMENT, Kind.VARIATION)


def is_set_apart(token: Token) -> bool:
    """Whether more than one space, a tab, a bar or a diagram comes before it."""
    return bool(_WIDE_GAP.match(token.typed))


def _sign_tokens(sign: str, line: int) -> list[Token]:
    """A symbol that has no NAG is a comment."""
    if nag := SIGN_NAGS.get(sign) or LOOSE_NAGS.get(sign):
        return [Token(Kind.NAG, f"${nag}", line)]
    return [Token(Kind.COMMENT if sign.strip("+#!?") else Kind.MARK, sign, line)]


def _read_signs(text: str, line: int) -> list[Token]:
    """Nothing, unless all of the text is signs."""
    signs = [text] if text in LOOSE_NAGS else _SIGN.findall(text[:_LONGEST_SIGNS])
    if "".join(signs) != text:
        signs = [text] if _ONLY_SYMBOLS.fullmatch(text) else []
    return [token for sign in signs for token in _sign_tokens(sign, line)]


def _in_place_of(token: Token, pieces: list[Token]) -> list[Token]:
    return [pieces[0]._replace(typed=token.typed), *pieces[1:]]


class MovePatterns:
    def __init__(self, notation: Notation) -> None:
        self._word = re.compile(notation.word, re.I)
        self._first_part = re.compile(f"(?:{notation.first_part})[!?]*", re.I) if notation.first_part else None

    def is_move(self, token: Token) -> bool:
        """Even a misprinted one. In some games a short word of prose has such a shape too."""
        return token.kind is Kind.WORD and self._fits(token.text)

    def _fits(self, text: str) -> bool:
        return bool(self._word.fullmatch(without_signs(text)) or NULL_MOVE.fullmatch(text))

    def is_first_part(self, token: Token | None) -> bool:
        """Whether it is the beginning of a move, whose next part must follow."""
        return bool(token and self._first_part and self._first_part.fullmatch(token.text))

    def is_later_part(self, token: Token) -> bool:
        """Whether it can't begin a move."""
        return bool(self._first_part) and not self.is_first_part(token._replace(text=token.text.partition(",")[0]))

    def is_misprint(self, token: Token) -> bool:
        """Whether it is no move, and yet no word or number either."""
        text = token.text
        is_mixed = any(map(str.isdigit, text)) and any(map(str.isalpha, text)) and not _ORDINAL.fullmatch(text)
        return token.kind is Kind.WORD and is_mixed and len(text.partition(",")[0]) <= _LONGEST_MISPRINT

    def first_sure_move(self, tokens: list[Token]) -> Token | None:
        """The first word that prose would not have."""
        for place, token in enumerate(tokens):
            if not self.is_move(token):
                continue
            if _NOT_A_WORD.search(token.text):
                return token
            if (
                self.is_first_part(token)
                and token.text.isupper()
                and any(map(self.is_move, tokens[place + 1 : place + 2]))
            ):
                return token
        return None

    def share_of_moves(self, tokens: list[Token]) -> float:
        moves = [self.is_move(token) for token in tokens if token.kind is Kind.WORD]
        return sum(moves) / max(1, len(moves))

    def refine(self, tokens: list[Token], *, pgn: bool) -> list[Token]:
        """Part the moves from their signs, from a result and from each other's slashes.

        Outside PGN, round brackets are a remark unless they hold just moves.
        """
        refined: list[Token] = []
        tokens = [piece for token in tokens for piece in self._cut_off_result(token, is_last=token is tokens[-1])]
        after_move = pgn  # there, a line may begin with the signs of the line before
        for token, following in itertools.zip_longest(tokens, tokens[1:]):
            if token.kind is Kind.WORD and (pieces := self._with_signs(token, following, after_move=after_move)):
                refined += _in_place_of(token, pieces)
            elif token.kind is Kind.WORD and "/" in token.text and not self.is_move(token):
                refined += self._cut_at_slashes(token)
            elif token.kind is Kind.VARIATION and not pgn and not self._holds_moves(token):
                refined.append(as_comment(token))
            else:
                refined.append(token)
            if token.kind not in _AFTER_A_MOVE:
                last = next((each for each in reversed(refined) if each.kind not in _AFTER_A_MOVE), None)
                after_move = self.is_move(last) if last else after_move
        return refined

    def _cut_off_result(self, token: Token, *, is_last: bool) -> list[Token]:
        found = _JOINED_RESULT.search(token.text) if token.kind is Kind.WORD else None
        if not found or (found[0] == "*" and not is_last):
            return [token]
        head = list(read_chunk(token.text[: found.start()], token.line))
        words = [each for each in self.refine(head, pgn=True) if each.kind not in _AFTER_A_MOVE]
        if not head or not all(map(self.is_move, words)):
            return [token]
        return _in_place_of(token, [*head, *read_chunk(found[0], token.line)])

    def _with_signs(self, token: Token, following: Token | None, *, after_move: bool) -> list[Token]:
        """A word that is signs, or a move with signs around it, as such tokens. Nothing for any other word."""
        text, line = token.text, token.line
        if self.is_first_part(token) or (self.is_move(token) and text not in LOOSE_NAGS):
            return []
        before_word = following is not None and following.kind is Kind.WORD
        before_prose = following is not None and before_word and not self.is_move(following)
        if after_move and text in ("X", "x") and not before_word:
            return [Token(Kind.MARK, text, line)]
        if signs := _read_signs(text, line):
            begins_remark = before_prose and following is not None and not _read_signs(following.text, line)
            begins_remark |= following is not None and following.kind is Kind.NUMBER and following.text.isdigit()
            is_in_margin = is_set_apart(token) and text not in LOOSE_NAGS
            return signs if after_move and not (begins_remark or is_in_margin) else []
        if found := _SIGNS_BEFORE.match(text):
            rest = list(read_chunk(text[found.end() :], line))
            if rest and all(each.kind is Kind.NUMBER or self.is_move(each) for each in rest):
                return _read_signs(found[0], line) + rest
        for end in range(len(text) - 1, max(1, len(text) - _LONGEST_SIGNS), -1):
            is_in_word = text[end - 1].isupper() and text[end].isupper()
            if not is_in_word and self._fits(text[:end]) and (signs := _read_signs(text[end:], line)):
                return [token._replace(text=text[:end]), *signs]
        return []

    def _cut_at_slashes(self, token: Token) -> list[Token]:
        tokens = [each for piece in self._between_slashes(token.text) for each in read_chunk(piece, token.line)]
        if not tokens or self.share_of_moves(tokens) < 0.5:  # a date, an address, or and/or
            return [token]
        return _in_place_of(token, tokens)

    def _between_slashes(self, text: str) -> Iterator[str]:
        """With the slashes too. One that is part of a move, or of a sign, stays in it."""
        first, *others = filter(lambda piece: piece is not None, _SLASHES.split(text))
        for slashes, piece in zip(others[::2], others[1::2], strict=True):
            if slashes == "/" and self._fits(f"{first.rpartition('.')[2]}/{piece}"):
                first += f"/{piece}"
            else:
                yield from (first, slashes)
                first = piece
        yield first

    def _holds_moves(self, variation: Token) -> bool:
        try:
            words = [token for token in tokens_inside(variation, pgn=False) if token.kind is Kind.WORD]
        except Misprint:
            return False
        words = [token for token in self.refine(words, pgn=False) if token.kind is Kind.WORD]
        is_all_moves = all(self.is_move(word) or self.is_misprint(word) for word in words)
        return is_all_moves and self.first_sure_move(words) is not None


patterns_of = functools.cache(MovePatterns)
