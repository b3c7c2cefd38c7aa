"""The background job that reviews a game. Its news is what each turn's review changes in the page's tree."""

from collections.abc import Sequence
from typing import TypeVar

from ...analysis.annotation import annotate, evaluation_command
from ...analysis.outlook import Effort
from ...analysis.review import Review
from ...analysis.reviewer import Reviewer
from ...records.tree.commands import evaluation_in
from ...records.tree.record import Node
from .. import messages
from ..library.trees import notes_of, play_moves, turn_texts, unpack
from ..messages import Message
from .background_job import BackgroundJob

NoteT = TypeVar("NoteT")


def review(request: messages.Review, job: BackgroundJob) -> Message:
    record, ids = unpack(request.tree)
    turns, texts = [turn.plies for turn in record.turns()], list(turn_texts(record))
    with Reviewer(Effort(seconds=request.time / 1000), command=job.command) as reviewer:
        for done, each in enumerate(reviewer.review(record.first_position(), texts), 1):
            job.tell({"done": done, "turns": len(turns)} | _changes(turns[done - 1], each, ids))
            if job.is_halted:
                return {"cancelled": True}
    return {}


def _changes(plies: Sequence[Node], review: Review, ids: dict[Node, int]) -> Message:
    """Only the differences, since a person may write in the tree meanwhile."""
    earlier = [(list(node.comments), list(node.nags)) for node in plies]
    annotate(plies, review)
    notes = [
        {"id": ids[node], "comments": _difference(comments, node.comments), "nags": _difference(nags, node.nags)}
        for node, (comments, nags) in zip(plies, earlier, strict=True)
    ]
    assert plies[0].parent
    return {"notes": notes, "from": ids[plies[0].parent], "better": _better_line(plies[0].parent, review)}


def _difference(old: list[NoteT], new: list[NoteT]) -> dict[str, list[NoteT]]:
    return {"gone": [each for each in old if each not in new], "added": [each for each in new if each not in old]}


def _better_line(node: Node, review: Review) -> list[Message]:
    """From the turn's start. The evaluation after its first turn is how the page tells it from a person's lines."""
    if not (review.judgement and review.after_best):
        return []
    line = []
    for text in review.game.split_moves(review.best):
        child = next((child for child in node.variations if child.text == text), None)
        if child is None:  # the turn has kept an earlier and deeper review
            return []
        node = child
        line.append(node)
    if not evaluation_in(node.comments):
        node.comments.append(evaluation_command(review.after_best))
    line += node.mainline()
    plies = play_moves(review.game.fork(), [each.text for each in line])
    return [ply | notes_of(each) for ply, each in zip(plies, line, strict=True)]
