"""A tree from a record, and back. A record needs a repeated move wherever the tree has an ending beside other moves."""

from collections.abc import Iterator

from heterodox.variants.fields import side_letter

from ...records.reader import read_records
from ...records.tree import record as records
from ...records.tree.pgn import write_pgn
from ...records.tree.record import RESULTS, Record
from ..messages import Refusal
from .players import credits_of, read_credits
from .tree import ROOT, UNFINISHED, Node, Tree

_ENDING_TAG = "termination"
"""How the names of an ending's tags begin."""


def is_ending_tag(name: str) -> bool:
    return name.lower().startswith(_ENDING_TAG)


def tree_of(record: Record) -> Tree:
    first = record.first_position()
    tree, end, own_numbers = Tree.starting(first), record.end(), record.spec.turn.own_numbers
    tags = {name: value for name, value in record.tags.items() if not is_ending_tag(name)}
    ending_tags = {name: value for name, value in record.tags.items() if is_ending_tag(name)}
    tree.update(ROOT, tags=tags, nags=tuple(record.nags), unread=tuple(record.unread_variations))
    tree.update(ROOT, comments=tuple(record.comments))
    leaves = []
    waiting: list[tuple[records.Node, str, int]] = [(record, ROOT, first.number)]
    while waiting:
        node, key, number = waiting.pop()
        comments = list(node.comments)
        # PGN has no other place for a variation's result.
        is_told = bool(comments) and comments[-1] in RESULTS and node is not end and not node.variations
        result = record.result if node is end else comments.pop() if is_told else UNFINISHED
        if node is not record:
            key = tree.add(key, _node_of(node, number, comments))
        if result != UNFINISHED or (node is end and ending_tags):
            tree.add(key, Node(move=result, tags=ending_tags if node is end else {}))
        elif not (node.variations or tree[key].children):
            leaves.append(key)
        for child in reversed(node.variations):
            is_next = node is not record and child.side != node.side and (own_numbers or child.side)
            waiting.append((child, key, number + is_next))
    for key in leaves:  # a variation may have gone on from there since
        if tree[key].children:
            tree.put_first(tree.add(key, Node(move=UNFINISHED)))
    read_credits(tree)
    return tree


def tree_of_pgn(text: str) -> Tree:
    reading = next(read_records(text), None)
    if reading is None or reading.record is None or reading.failed:
        raise Refusal(f"the game can't be read: {reading.problems[-1] if reading else 'there is none'}")
    return tree_of(reading.record)


def _node_of(node: records.Node, number: int, comments: list[str]) -> Node:
    return Node(
        move=node.text,
        notation=node.notation,
        side=side_letter(node.side),
        number=number,
        nags=tuple(node.nags),
        comments=tuple(comments),
        before=tuple(node.starting_comments),
        unread=tuple(node.unread_variations),
    )


def result_of(tree: Tree) -> str:
    """The main line's: as it is recorded, or else by the rules."""
    end = tree.end()
    if (ending := tree.ending_of(end)) and ending.move != UNFINISHED:
        return ending.move
    outcome = tree.game_at(end).played().outcome()
    return outcome.result if outcome else UNFINISHED


def tags_of(tree: Tree) -> dict[str, str]:
    ending = tree.ending_of(tree.end())
    return credits_of(tree).tags | (ending.tags if ending else {})


def record_of(tree: Tree) -> Record:
    record, credited = Record.starting(tree.game_at(ROOT).played()), credits_of(tree).comments
    record.tags, record.result = tags_of(tree), result_of(tree)
    _copy_notes(tree[ROOT], record)
    if tree.main_line():
        record.comments += _results(tree, tree[ROOT].children)
    main_end = tree.end()
    waiting: list[tuple[str, records.Node]] = [(ROOT, record)]
    while waiting:
        parent, written = waiting.pop()
        for key in _moves(tree, tree[parent].children):
            node = tree[key]
            for place, children in enumerate(_branches(tree, node)):
                twin = written.append(node.side == "w", node.move, node.notation)
                if place == 0:
                    _copy_notes(node, twin)
                    twin.comments += [credited[key]] if key in credited else []
                if _moves(tree, children):
                    waiting.append((key, twin))
                elif place or key != main_end:
                    twin.comments += _results(tree, children)
    _recount(record)
    return record


def _branches(tree: Tree, node: Node) -> Iterator[tuple[str, ...]]:
    """The children of each copy of a move: one copy for all that go on, and one for each ending."""
    endings: list[tuple[str, ...]] = [
        (key,)
        for place, key in enumerate(node.children)
        if tree[key].is_ending and (place == 0 or tree[key].move != UNFINISHED)
    ]
    moves = _moves(tree, node.children)
    if not moves:
        yield from endings or [()]
    elif moves[0] == node.children[0]:
        yield from (moves, *endings)
    else:
        yield from (*endings, moves)


def _moves(tree: Tree, keys: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(key for key in keys if not tree[key].is_ending)


def _results(tree: Tree, keys: tuple[str, ...]) -> list[str]:
    return [tree[key].move for key in keys if tree[key].move in RESULTS]


def _copy_notes(node: Node, written: records.Node) -> None:
    written.nags, written.comments = list(node.nags), list(node.comments)
    written.starting_comments, written.unread_variations = list(node.before), list(node.unread)


def _recount(record: Record) -> None:
    """Moves may have come or gone since a game was given its PlyCount. A series may have been counted as one ply."""
    counts = [str(len(record.plies)), str(sum(1 for _ in record.turns()))]
    for name, value in record.tags.items():
        if name.lower() == "plycount" and value not in counts:
            record.tags[name] = counts[0]


def pgn_of(tree: Tree) -> str:
    try:
        return write_pgn(record_of(tree))
    except ValueError as error:
        raise Refusal(str(error)) from None


def carry_over(earlier: Tree, tree: Tree) -> None:
    """Give a tree that was read from PGN what only an earlier state of it knew."""
    told = {ROOT, *tree.main_line(), *tree[tree.end()].children[:1]}
    for key in tree.nodes.keys() & earlier.nodes.keys():
        tree.update(key, accuracy=earlier[key].accuracy)
        if key not in told:
            tree.update(key, player=earlier[key].player, tags=earlier[key].tags)
