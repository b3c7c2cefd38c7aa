"""Writes a review into a record's tree, beside the user's own notes and in place of an earlier review."""

import re
from collections.abc import Sequence

from ..records.tree.commands import Evaluation, evaluation_in
from ..records.tree.record import Node
from .judging import NAGS, Judgement
from .outlook import Outlook
from .review import Review

_EVALUATION = re.compile(r"\[%eval\s[^\[\]]*\] ?", re.I)
_BOOK_MARK = "Book turn."
_VERDICT = re.compile(
    r"(?P<grade>Inaccuracy|Mistake|Blunder)(?P<agreed>, as marked)?:"
    r" it (?:\w+ a forced win|passes up a quick win|leaves a chance of)[^.]{0,40}\."
)


def annotate(plies: Sequence[Node], review: Review) -> bool:
    """`plies` are the moves of the reviewed turn. Returns False if they keep a deeper evaluation."""
    last = plies[-1]
    last.comments = [text for text in last.comments if not _is_book_comment(text)]
    stored = evaluation_in(last.comments)
    is_reviewed = any(_verdict_in(comment) and _EVALUATION.match(comment) for comment in last.comments)
    if stored and is_reviewed and _is_deeper(stored._replace(depth=stored.depth or 0), review.after):
        return False
    keeps_stored = bool(stored and not is_reviewed and _is_deeper(stored, review.after))
    if keeps_stored and not review.judgement:  # a verdict beside it may come from a deeper review
        return False
    for node in plies:
        _remove_verdict(node)
    words = []
    if not keeps_stored:
        _remove_evaluations(last)
        words.append(evaluation_command(review.after))
    if review.judgement:
        words.append(_mark(last, review.judgement))
        assert plies[0].parent
        _add_better_line(plies[0].parent, review)
    elif review.in_book:
        words.append(_BOOK_MARK)
    last.comments.insert(0, " ".join(words))
    return not keeps_stored


def evaluation_command(outlook: Outlook) -> str:
    """A proof needs no depth."""
    depth = f",{outlook.depth}" if outlook.score.mate is None and outlook.depth else ""
    return f"[%eval {str(outlook.for_white).removeprefix('+')}{depth}]"


def _is_deeper(stored: Evaluation, outlook: Outlook) -> bool:
    """A proof counts as deeper than any estimate. So does one that doesn't give its depth, as Lichess's don't."""
    if not (outlook.turns or outlook.is_cut_short):  # the game is over
        return False
    if outlook.score.mate is None:
        return stored.is_mate or stored.depth is None or stored.depth > outlook.depth
    if not stored.is_mate:
        return False
    turns, own_turns = abs(stored.value), abs(outlook.score.mate)
    return turns < own_turns or (turns == own_turns and (stored.depth or 0) > outlook.depth)


def _mark(node: Node, judgement: Judgement) -> str:
    """Add the NAG, and return the comment. That says if the NAG is the user's, so that a later review leaves it."""
    is_marked = NAGS[judgement.grade] in node.nags
    if not is_marked:
        node.nags.append(NAGS[judgement.grade])
    return f"{judgement.grade.capitalize()}{', as marked' * is_marked}: {judgement.reason}."


def _is_book_comment(comment: str) -> bool:
    """It is always renewed, since a book grows."""
    return bool(_EVALUATION.match(comment)) and _EVALUATION.sub("", comment) == _BOOK_MARK


def _verdict_in(comment: str) -> re.Match[str] | None:
    return _VERDICT.fullmatch(_EVALUATION.sub("", comment))


def _remove_verdict(node: Node) -> None:
    """With the NAG and the evaluation that came with it."""
    for comment in list(node.comments):
        if verdict := _verdict_in(comment):
            node.comments.remove(comment)
            own = [nag for grade, nag in NAGS.items() if grade == verdict["grade"].lower() and not verdict["agreed"]]
            node.nags = [nag for nag in node.nags if nag not in own]


def _remove_evaluations(node: Node) -> None:
    """Those that can't be read stay, since they may be deeper."""
    rests = (_EVALUATION.sub("", text).strip() if evaluation_in([text]) else text for text in node.comments)
    node.comments = [rest for rest, text in zip(rests, node.comments, strict=True) if rest or not text]


def _add_better_line(node: Node, review: Review) -> None:
    """It branches off where it first differs. If the tree has the better turn already, that line is left as it is."""
    game, is_new = review.game.fork(), False
    for text in game.split_moves(review.best):
        if known := next((child for child in node.variations if child.text == text), None):
            node = known
            game.push(game.parse_move(text))
        else:
            node, is_new = node.add_move(text, game), True
    outlook = review.after_best
    if not (is_new and outlook):
        return
    node.comments.append(evaluation_command(outlook))
    for turn in outlook.turns:
        node = node.add_turn(turn, game)
