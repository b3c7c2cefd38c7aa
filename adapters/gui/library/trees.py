"""A record's tree as the page holds it: a list in which each node names its parent, so that nothing recurses."""

from collections.abc import Iterable, Iterator
from typing import Any

from heterodox.variants import Game
from heterodox.variants.fields import side_letter

from ...records.tree.record import Node, Record
from ..messages import Message, Refusal, SentTree
from .games import describe


def play_moves(game: Game[Any], texts: Iterable[str]) -> list[Message]:
    """Play them, and return what the page keeps of each."""
    plies = []
    for text in texts:
        move = game.parse_move(text)
        names = {"move": game.move_text(move), "notation": game.notation(move)}
        plies.append(names | {"side": side_letter(game.turn), "number": game.number})
        game.push(move)
    return plies


def notes_of(node: Node) -> Message:
    """Only those that it has."""
    notes = {
        "nags": node.nags,
        "comments": node.comments,
        "before": node.starting_comments,
        "unread": node.unread_variations,
    }
    return {name: value for name, value in notes.items() if value}


def pack(record: Record) -> Message:
    """The root comes first, and each node before its children. Children are in their order."""
    own_numbers = record.spec.turn.own_numbers
    nodes: list[Message] = [{"id": 0} | notes_of(record)]
    waiting = [(child, 0, record.first_position().number) for child in reversed(record.variations)]
    end = record.end()
    while waiting:
        node, parent, number = waiting.pop()
        ply = {"move": node.text, "notation": node.notation, "side": side_letter(node.side), "number": number}
        place = len(nodes)
        nodes.append({"id": place, "parent": parent} | ply | notes_of(node))
        if node is end and record.result != "*":
            nodes[place]["result"] = record.result
        for child in reversed(node.variations):
            waiting.append((child, place, number + (child.side != node.side and (own_numbers or child.side))))
    if end is record and record.result != "*":
        nodes[0]["result"] = record.result
    start = {"variant": record.spec.definition, "settings": record.settings, "start": record.start}
    return start | {"spec": describe(record.spec), "tags": record.tags, "nodes": nodes}


def unpack(tree: SentTree) -> tuple[Record, dict[Node, int]]:
    """The record, and the page's number for each node. Raises `RulesError` for a move that the rules refuse."""
    start = tree.game.checked()
    game = start.played()
    record = Record.starting(game)
    record.tags = dict(tree.tags)
    ids: dict[Node, int] = {}
    end_of_main_line: Node = record
    line: list[Node] = []  # from the root to where the game stands
    for sent in tree.nodes:
        while len(line) > 1 and ids[line[-1]] != sent.parent:
            line.pop()
            game.pop()
        if line and ids[line[-1]] != sent.parent:
            raise Refusal("each node of a tree must follow its parent, or a line from its parent")
        node = line[-1].add_move(sent.move, game) if line else record
        node.nags, node.comments = sent.nags, sent.comments
        node.starting_comments, node.unread_variations = sent.before, sent.unread
        ids[node] = sent.id
        line.append(node)
        if node is record or node is end_of_main_line.next():
            end_of_main_line, record.result = node, sent.result
        elif sent.result != "*" and not game.outcome():
            node.comments = [*node.comments, sent.result]  # PGN has no other place for a variation's result
    if record.result == "*" and (outcome := end_of_main_line.game().outcome()):
        record.result = outcome.result
    return record, ids


def turn_texts(record: Record) -> Iterator[str]:
    """Of the main line."""
    return (",".join(node.text for node in turn.plies) for turn in record.turns())
