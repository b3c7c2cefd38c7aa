"""Parts the moves of a line from the words in its margins, which become comments."""

import re
from typing import NamedTuple

from heterodox.variants.errors import quote

from ..problems import Problem
from .patterns import MovePatterns, is_set_apart
from .results import DRAW_WORDS
from .tokens import Kind, Token, number_of

# Two letters, a label such as B:, or a figure such as 0.35. A diagram has none of these.
_HAS_WORD = re.compile(r"[^\W\d_]{2}|(?<!\S)[^\W\d_]:(?!\S)|[0-9][.,:][0-9]")
_PLAIN_WORD = re.compile(r"[A-Z]?[a-z]{1,2}")
# One short word that can't be spoken, or a piece's letter and a file.
_MAY_BE_MOVE = re.compile(r"[b-df-hj-np-tv-xzA-Z:-]{1,5}|[A-Z][x:]?[a-i]{1,2}")
_BRACKETS = (Kind.COMMENT, Kind.VARIATION)
SAID_OF_A_MOVE = ("is", "was", "would", "might", "instead", "looks", "seems", "were", "are", "could")
_BEFORE_A_VERB = ("could", "should", "might", "may", "can", "to", "not", "have")
_LABELS = ("white", "black", "w", "b", "series", "turn", "move")
_AFTER_DRAW = ("agreed", "by", "on", "after")
_SPEAKS_OF_DRAW = re.compile("|".join((*DRAW_WORDS, "stalemate")), re.I)


class Folded(NamedTuple):
    tokens: list[Token]
    """With each remark as a comment."""
    warnings: list[Problem]
    moves: int
    """How many stand before the first remark."""
    remark: Token | None
    """The token at which the first remark begins."""


def is_dotted(token: Token) -> bool:
    return token.kind is Kind.NUMBER and token.text[-1] in ".)"


def _is_label(before: list[Token], number: Token) -> bool:
    """Whether they are such as `White 3:` or `Series 3:`."""
    return number.text.endswith(":") and len(before) == 1 and before[0].text.lower() in _LABELS


def left_margin(tokens: list[Token], patterns: MovePatterns) -> int:
    """How many tokens stand before the first numbered move, if no move is among them."""
    for place, token in enumerate(tokens):
        if token.kind is Kind.NUMBER and (is_dotted(token) or is_set_apart(token) or _is_label(tokens[:place], token)):
            following = next((each for each in tokens[place + 1 : place + 4] if each.kind is not Kind.GAP), None)
            if following and patterns.is_move(following):
                return 0 if patterns.first_sure_move(tokens[:place]) else place
    return 0


def as_notes(tokens: list[Token]) -> list[Token]:
    """Prose as comments, between the brackets that it has. What has no word in it is part of a diagram, and goes."""
    notes: list[Token] = []
    run: list[Token] = []
    for token in (*tokens, None):
        if token and token.kind not in _BRACKETS:
            run.append(token)
            continue
        text = " ".join("".join(each.typed for each in run).replace("|", " ").split()).lstrip(",;.-\u2013\u2014 ")
        is_in_remark = bool(notes) and any(map(str.isalnum, text))
        if (
            is_in_remark
            or _HAS_WORD.search(text)
            or any(each.kind is Kind.WORD and each.text.isalnum() for each in run[-1:])
        ):
            notes.append(Token(Kind.COMMENT, text, run[0].line))
        notes += [token] if token else []
        run = []
    return notes


def fold_remarks(tokens: list[Token], patterns: MovePatterns, number: int) -> Folded:
    """A remark runs from a word of prose to the end of the line, or to the move after `number`."""
    folded: list[Token] = []
    warnings: list[Problem] = []
    moves, first, place, previous = 0, None, 0, None
    while place < len(tokens):
        token = tokens[place]
        if token.kind is not Kind.WORD or _is_for_the_rules(tokens, place, previous, patterns):
            folded.append(token)
            number = number_of(token) if token.kind is Kind.NUMBER else number
            previous = token if token.kind is Kind.WORD else previous
            moves += token.kind is Kind.WORD and first is None
            place += 1
            continue
        remark = [token]
        if folded and _leads_into(folded[-1], token):
            remark.insert(0, folded.pop())
        end = _end_of_remark(tokens, place, None if is_set_apart(remark[0]) else number + 1, patterns)
        remark += tokens[place + 1 : end]
        lone_word = token if len(remark) == 1 and _MAY_BE_MOVE.fullmatch(token.text) else None
        if move := patterns.first_sure_move(remark) or lone_word:
            message = f"{quote(move.text)} is kept as part of a remark, and is not played"
            warnings.append(Problem(move.line, message, word=move.text))
        folded += as_notes(remark)
        first, place = first or remark[0], end
    return Folded(folded, warnings, moves, first)


def _is_prose(tokens: list[Token], place: int, patterns: MovePatterns) -> bool:
    return any(token.kind is Kind.WORD and not patterns.is_move(token) for token in tokens[place : place + 1])


def _is_for_the_rules(tokens: list[Token], place: int, previous: Token | None, patterns: MovePatterns) -> bool:
    """Whether the word is a move, or stands where a move must. `previous` is the last move before it."""
    word, before_prose = tokens[place], _is_prose(tokens, place + 1, patterns)
    after_number = place > 0 and is_dotted(tokens[place - 1])
    if not patterns.is_move(word):
        needs_move = after_number or patterns.is_first_part(previous)
        begins_sentence = before_prose and word.text.isalpha()
        return (needs_move and not begins_sentence) or (
            patterns.is_misprint(word) and not (before_prose and is_set_apart(word))
        )
    if (
        before_prose
        and previous
        and not after_number
        and is_set_apart(word)
        and tokens[place + 1].text in SAID_OF_A_MOVE
    ):
        return False
    if not _PLAIN_WORD.fullmatch(word.text) or "x" in word.text or after_number or patterns.is_first_part(previous):
        return True
    # It has the shape of a move and of a short word.
    if patterns.is_later_part(word):
        return previous is None and not before_prose
    return not (before_prose and (previous is None or is_set_apart(word) or patterns.is_first_part(word)))


def _leads_into(token: Token, word: Token) -> bool:
    """Whether the token begins the remark, as in `mate in 3`, `draw offered`, `2 pawns up` and `-- too slow`."""
    if is_set_apart(word):
        return False
    if token.kind is Kind.RESULT:
        return token.typed.strip().lower() in DRAW_WORDS and word.text.lower() not in _AFTER_DRAW
    if token.kind is Kind.MARK:
        return token.typed.strip().isalpha()
    return token.kind in (Kind.NUMBER, Kind.GAP)


def _end_of_remark(tokens: list[Token], start: int, next_number: int | None, patterns: MovePatterns) -> int:
    for place in range(start + 1, len(tokens) - 1):
        token = tokens[place]
        if is_dotted(token) and number_of(token) == next_number and patterns.is_move(tokens[place + 1]):
            return place
    last = next(place for place in reversed(range(len(tokens))) if tokens[place].kind not in _BRACKETS)
    # A remark may speak of a draw, or of resigning, and not mean that the game ends so.
    is_ending = tokens[last].kind is Kind.RESULT and not _SPEAKS_OF_DRAW.search(tokens[last].typed)
    is_ending &= tokens[last - 1].text.lower() not in _BEFORE_A_VERB
    return last if is_ending else len(tokens)
