"""Judges whether a line holds a game's moves, or only speaks of some."""

import itertools
import re
from collections.abc import Iterator

from .margins import SAID_OF_A_MOVE, as_notes, fold_remarks, is_dotted, left_margin
from .patterns import MovePatterns, is_set_apart
from .raw_game import RawGame
from .tokens import NULL_MOVE, Kind, Token, number_of

_NOTES = (Kind.COMMENT, Kind.VARIATION, Kind.NAG, Kind.MARK)
_STRAY_SIGNS = re.compile(r"[\\<>*_`~',]+")
_NOT_PLAYED = ("would", "might", "could", "instead")
_AFTER_PLAYED_MOVES = ("and", "with")
_MOST_LOOSE_MARKS = 3  # more are the squares of a diagram


def cut_between_games(tokens: list[Token], patterns: MovePatterns, open_game: RawGame | None) -> Iterator[list[Token]]:
    """After a result in figures, and before a move 1 that follows the moves of another game."""
    start, in_moves = 0, False
    at_move_zero = bool(open_game and open_game.is_at_move_zero)
    for place, token in enumerate(tokens):
        if (
            in_moves
            and token.text == "1."
            and not (at_move_zero or (open_game and open_game.tags and start == 0))
            and any(map(patterns.is_move, tokens[place + 1 : place + 2]))
        ):
            yield tokens[start:place]
            start, in_moves = place, False
        if token.kind is Kind.NUMBER:
            at_move_zero = token.text.startswith("0.")
        if token.kind is Kind.WORD:
            in_moves = patterns.is_move(token)
        elif token.kind in (Kind.COMMENT, Kind.VARIATION):  # some programs repeat the number after these
            in_moves = False
        elif token.kind is Kind.RESULT and _ends_game(tokens, place):
            yield tokens[start : place + 1]
            start, in_moves = place + 1, False
    if start < len(tokens):
        yield tokens[start:]


def _ends_game(tokens: list[Token], place: int) -> bool:
    token, following = tokens[place], tokens[place + 1 : place + 2]
    if token.text == "*":  # a diagram may draw squares as stars
        return sum(other.text == "*" for other in tokens[max(0, place - 2) : place + 3]) == 1
    return not any(map(str.isalpha, token.typed)) or any(other.kind is Kind.NUMBER for other in following)


def _is_square(token: Token) -> bool:
    """Whether a mark that stands far from any move is more likely to be part of a diagram."""
    return token.kind is Kind.GAP or (token.kind is Kind.MARK and not set(token.text) & set("!?"))


class Row:
    """A line, or as much of one as belongs to one game."""

    def __init__(self, tokens: list[Token], patterns: MovePatterns, last_number: int) -> None:
        self.typed, self._patterns = tokens, patterns
        start = left_margin(tokens, patterns)
        margin, self._body = tokens[:start], tokens[start:]
        self._is_sentence = any(token.kind is Kind.WORD for token in margin) and not (
            margin[-1].typed.endswith(":") or is_set_apart(self._body[0])
        )
        """Whether words run straight into the moves."""
        if any(token.kind in (Kind.WORD, Kind.RESULT) for token in margin):
            margin = as_notes([token for token in margin if token.kind is not Kind.RESULT])
        elif margin and is_set_apart(self._body[0]):
            margin = [token for token in margin if not _is_square(token)]
        self._folded = fold_remarks(self._body, patterns, last_number)
        self.tokens, self.warnings = margin + self._folded.tokens, self._folded.warnings
        self._words = [token for token in self._body if token.kind is Kind.WORD]
        self._share = patterns.share_of_moves(self._words)
        before_words = itertools.takewhile(lambda token: token.kind is not Kind.WORD, self._body)
        self._number_token = next((token for token in before_words if token.kind is Kind.NUMBER), None)
        self.number = number_of(self._number_token) if self._number_token else None

    @property
    def has_words(self) -> bool:
        return bool(self._words)

    @property
    def has_prose(self) -> bool:
        """A diagram has only shorter words."""
        return any(len(word.text) > 2 and word.text.isalnum() for word in self._words) or any(
            token.kind is Kind.COMMENT and len(token.text) > 2 for token in self.typed
        )

    @property
    def begins_with_move(self) -> bool:
        return self._folded.moves > 0 and self._patterns.is_move(self._words[0])

    @property
    def is_only_moves(self) -> bool:
        return self.begins_with_move and self._share == 1 and not self._is_sentence

    @property
    def is_plainly_moves(self) -> bool:
        """Whether it is no sentence that happens to begin with a move."""
        remark = self._folded.remark
        if remark is None or self._is_sentence:
            return self._share > 0.5 and remark is None
        if self.number is None and self.runs_into_prose and remark.text in SAID_OF_A_MOVE:
            return False
        played = sum(token.kind is Kind.WORD for token in self.tokens)
        return self.begins_with_move and (played > 1 or is_set_apart(remark))

    @property
    def runs_into_prose(self) -> bool:
        """Whether it has moves, then a remark that nothing sets apart from them, and nothing more."""
        remark, kinds = self._folded.remark, [token.kind for token in self.tokens]
        if remark is None or is_set_apart(remark) or Kind.RESULT in kinds:
            return False
        return self.begins_with_move and kinds.count(Kind.WORD) == self._folded.moves

    @property
    def is_in_doubt(self) -> bool:
        """Whether its moves may be only spoken of, even if they are legal."""
        remark = self._folded.remark
        if remark is None or not self.runs_into_prose:
            return False
        return remark.text in _NOT_PLAYED or (self.number is None and remark.text not in _AFTER_PLAYED_MOVES)

    @property
    def has_ending(self) -> bool:
        """Whether it has a result, or a comment as PGN writes it."""
        return any(token.kind is Kind.RESULT or token.typed.lstrip().startswith("{") for token in self.typed)

    @property
    def is_move_one(self) -> bool:
        is_zero = self._number_token is not None and self._number_token.text.startswith("0.")
        return (is_zero or (self.number == 1 and not self.is_blacks)) and self.begins_with_move

    @property
    def is_blacks(self) -> bool:
        has_dashes = any(token.kind is Kind.GAP and len(token.text) > 1 for token in self._body[1:2])
        return self._number_token is not None and (
            ".." in self._number_token.text or (has_dashes and len(self._words) == 1)
        )

    def starts_game(self) -> bool:
        return self.is_move_one and (self.is_plainly_moves or (self._share >= 0.5 and not self._is_sentence))

    def goes_on(self, raw: RawGame) -> bool:
        """Whether it belongs to a game that has no result yet."""
        is_next = self.number == raw.last_number + 1
        ends = any(token.kind is Kind.RESULT for token in self.tokens)
        if not self._words:
            return self._wordless_goes_on(raw, is_next=is_next)
        if not is_next and all(
            len(word.text) == 1 and (word.text.islower() or is_set_apart(word)) for word in self._words
        ):
            return False  # a diagram's letters
        if self._is_sentence:
            return self.is_plainly_moves and (is_next or bool(raw.tags))
        if self.is_plainly_moves or (ends and bool(raw.tags)):
            return True
        if self.begins_with_move:
            return is_next or ends or (self.is_blacks and self.number == raw.last_number)
        if self._folded.moves:  # a misprint
            return is_next or (bool(raw.tags) and raw.has_moves and self._folded.remark is None)
        return ends and (is_next or self._words[0].text.islower())  # the end of a remark

    def _wordless_goes_on(self, raw: RawGame, *, is_next: bool) -> bool:
        tokens = self.tokens
        results = [place for place, token in enumerate(tokens) if token.kind is Kind.RESULT]
        if results:
            is_star = tokens[results[0]].text == "*" and not _ends_game(tokens, results[0])
            return not is_star and (is_next or self.number is None or bool(raw.tags))
        if all(_is_square(token) and is_set_apart(token) for token in tokens):
            return False
        if sum(token.kind is Kind.MARK for token in tokens) > _MOST_LOOSE_MARKS:
            return False
        is_null = any(NULL_MOVE.fullmatch(token.text) for token in tokens) and (is_next or bool(raw.tags))
        numbers = [token for token in tokens if token.kind is Kind.NUMBER]
        return is_null or (any(token.kind in _NOTES for token in tokens) and all(map(is_dotted, numbers)))

    def lost_move(self) -> Token | None:
        """The move to warn of, if the row is skipped."""
        brackets = self._patterns.refine([token for token in self.typed if token.kind is Kind.VARIATION], pgn=False)
        variations = (token for token in brackets if token.kind is Kind.VARIATION)
        alone = (word for word in self._words if self.is_only_moves and word.text.isupper())
        pieces = [word._replace(text=text) for word in self._words for text in _STRAY_SIGNS.split(word.text) if text]
        sure = self._patterns.first_sure_move(self.typed) or self._patterns.first_sure_move(pieces)
        return sure or next(itertools.chain(variations, alone), None)
