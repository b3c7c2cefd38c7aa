"""Writes a review into a record's tree, beside the user's own notes and in place of an earlier review."""

import re
from collections.abc import Sequence

from heterodox.protocol.scores import Score

from ..records.record import Node
from .judging import NAGS, Judgement
from .review import Review

_LONGEST_LINE = 8
"""In turns, unless it leads to the end of the game."""
_EVALUATION = re.compile(r"\[%eval\s[^\[\]]*\] ?", re.I)
_VERDICT = re.compile(r"(?P<grade>\w+)(?P<agreed>, as marked)?: it (?:\w+ a forced win|leaves a chance of)[^.]{0,30}\.")


def annotate(plies: Sequence[Node], review: Review) -> None:
    """`plies` are the moves of the reviewed turn."""
    for node in plies:
        _remove_earlier_review(node)
    last, comment = plies[-1], f"[%eval {_evaluation(review.after.for_white)}]"
    if review.judgement:
        comment += f" {_mark(last, review.judgement)}"
        assert plies[0].parent
        _add_better_line(plies[0].parent, review)
    last.comments.insert(0, comment)


def _evaluation(score: Score) -> str:
    return str(score).removeprefix("+")


def _mark(node: Node, judgement: Judgement) -> str:
    """Add the NAG, and return the comment. That says if the NAG is the user's, so that a later review leaves it."""
    is_marked = NAGS[judgement.grade] in node.nags
    if not is_marked:
        node.nags.append(NAGS[judgement.grade])
    return f"{judgement.grade.capitalize()}{', as marked' * is_marked}: {judgement.reason}."


def _remove_earlier_review(node: Node) -> None:
    kept = []
    for comment in node.comments:
        rest, evaluations = _EVALUATION.subn("", comment)
        if not evaluations:
            kept.append(comment)
        elif verdict := _VERDICT.fullmatch(rest):
            own = [nag for grade, nag in NAGS.items() if grade == verdict["grade"].lower() and not verdict["agreed"]]
            node.nags = [nag for nag in node.nags if nag not in own]
        elif rest.strip():
            kept.append(rest.strip())
    node.comments = kept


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
    node.comments.append(f"[%eval {_evaluation(outlook.for_white)}]")
    for turn in outlook.turns[: None if outlook.score.mate else _LONGEST_LINE - 1]:
        node = node.add_turn(turn, game)
