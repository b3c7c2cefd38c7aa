"""Tells what looks like a move of one game from what doesn't, before any rules are applied."""

import functools
import re
from collections.abc import Iterator

from heterodox.variants.spec import Notation

from .lexer import as_comment, tokens_inside
from .problems import Misprint
from .signs import without_signs
from .tokens import NULL_MOVE, Kind, Token, read_chunk

_LONGEST_MISPRINT = 8
_NOT_A_WORD = re.compile(r"[0-9]|[^\s][x:,-][^\s]")
_ORDINAL = re.compile(r"[0-9]+(?:st|nd|rd|th)", re.I)
_SLASHES = re.compile(r"(?<![-+=])(/+)|(/+)(?![-+=\u221e](?![A-Za-z]))")


class Shapes:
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
        """Cut at the slashes between moves. Outside PGN, round brackets are a remark unless they hold just moves."""
        refined: list[Token] = []
        for token in tokens:
            if token.kind is Kind.WORD and "/" in token.text and not self.is_move(token):
                refined += self._cut_at_slashes(token)
            elif token.kind is Kind.VARIATION and not pgn and not self._holds_moves(token):
                refined.append(as_comment(token))
            else:
                refined.append(token)
        return refined

    def _cut_at_slashes(self, token: Token) -> list[Token]:
        tokens = [each for piece in self._between_slashes(token.text) for each in read_chunk(piece, token.line)]
        if not tokens or self.share_of_moves(tokens) < 0.5:  # a date, an address, or and/or
            return [token]
        return [tokens[0]._replace(typed=token.typed), *tokens[1:]]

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


shapes_of = functools.cache(Shapes)
