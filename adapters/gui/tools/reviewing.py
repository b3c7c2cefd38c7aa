"""The background job that reviews a game of the library. It writes each turn's review at once, all as one change."""

import contextlib
import itertools
import secrets
from collections.abc import Callable, Sequence
from functools import partial

import chess

from heterodox.protocol.options import SKILL_LEVEL
from heterodox.variants.fields import side_letter

from ...analysis.accuracy import game_accuracy
from ...analysis.annotation import annotate, evaluation_command
from ...analysis.outlook import Effort
from ...analysis.review import Review
from ...analysis.reviewer import Reviewer
from ...records.tree import record as records
from ...records.tree.commands import evaluation_in
from .. import messages
from ..game.edits import add_line
from ..game.history import History
from ..game.players import engine_name
from ..game.tree import ROOT, Tree
from ..library import index
from ..library.books import open_book
from ..library.library import Library
from ..messages import Message, Refusal
from .background_job import BackgroundJob

_NAME_BYTES = 8


def review(library: Library, request: messages.Review, job: BackgroundJob) -> Message:
    if (stored := library.open(request.name)) is None:
        raise Refusal("the game isn't in the library")
    first, change = stored.state.tree, secrets.token_hex(_NAME_BYTES)
    turns, game = _turns_of(first), first.game_at(ROOT).played()

    def write(edit: Callable[[Tree], None]) -> None:
        def noted(tree: Tree, history: History) -> None:
            before = tree.copy()
            edit(tree)
            history.note("the review", before, tree, change)

        entry = library.index.entry(request.name)
        if entry is None or entry.location not in (index.SHELF, stored.entry.location):
            raise Refusal("the game has been removed")
        library.change(request.name, first, noted)

    texts, reviews = [",".join(first[key].move for key in keys) for keys in turns], list[Review]()
    with (
        open_book(library, game.spec) or contextlib.nullcontext() as book,
        Reviewer(Effort(seconds=request.time / 1000), command=job.command) as reviewer,
    ):
        for keys, each in zip(turns, reviewer.review(game, texts, book), strict=True):
            if job.is_halted:
                return {"cancelled": True}
            write(partial(_annotate, keys=keys, review=each))
            reviews.append(each)
            job.tell({"done": len(reviews), "turns": len(turns)})
    write(partial(_rate, key=first.end(), reviews=reviews))
    return {}


def _turns_of(tree: Tree) -> list[list[str]]:
    return [list(keys) for _, keys in itertools.groupby(tree.main_line(), lambda key: tree[key].side)]


def _annotate(tree: Tree, keys: Sequence[str], review: Review) -> None:
    """With the notes as they are now, since a person may write in the game meanwhile."""
    if keys[-1] not in tree:
        return
    start: records.Node = records.Record.starting(review.game)
    node, plies = start, []
    for key in keys:
        node = node.append(review.game.turn, tree[key].move, tree[key].notation)
        node.nags, node.comments = list(tree[key].nags), list(tree[key].comments)
        plies.append(node)
    annotate(plies, review)
    for key, node in zip(keys, plies, strict=True):
        tree.update(key, nags=tuple(node.nags), comments=tuple(node.comments))
    _add_better_line(tree, tree[keys[0]].parent, start, review)


def _add_better_line(tree: Tree, parent: str, node: records.Node, review: Review) -> None:
    """The evaluation after its first turn is how the page tells it from a person's lines, which stay as they are."""
    if not (review.judgement and review.after_best):
        return
    better = review.game.split_moves(review.best)
    for text in better:
        child = next((child for child in node.variations if child.text == text), None)
        if child is None:  # the turn has kept an earlier and deeper review
            return
        node = child
    line, engine = tree.moves_to(parent), engine_name(SKILL_LEVEL.maximum)
    key = add_line(tree, line, better, engine)
    if not evaluation_in(tree[key].comments):
        tree.update(key, comments=(*tree[key].comments, evaluation_command(review.after_best)))
    if not tree[key].children:
        add_line(tree, tree.moves_to(key), [each.text for each in node.mainline()], engine)


def _rate(tree: Tree, key: str, reviews: Sequence[Review]) -> None:
    values = {side_letter(side): game_accuracy(reviews, side) for side in chess.COLORS}
    if key in tree:
        tree.update(key, accuracy={side: value for side, value in values.items() if value is not None})
