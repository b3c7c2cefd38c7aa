"""Moves and trees as the page holds them. A tree is a list in which each node names its parent, so nothing recurses."""

from collections.abc import Iterable
from typing import Any

from heterodox.variants import Game

from ...records.tree.record import RESULTS
from ..messages import Message
from .description import describe
from .players import CHANCE, credits_of
from .records import result_of, tags_of
from .tree import NOTES, ROOT, UNFINISHED, Node, Tree, ply_of


def play_moves(game: Game[Any], texts: Iterable[str]) -> list[Message]:
    """Play them, and return what the page keeps of each."""
    plies = []
    for text in texts:
        move = game.parse_move(text)
        plies.append(_ply(ply_of(game, move)))
        game.push(move)
    return plies


def _ply(node: Node) -> Message:
    return {"move": node.move, "notation": node.notation, "side": node.side, "number": node.number}


def pack(tree: Tree) -> Message:
    """The root comes first, and each node before its children. An ending is told by the move that it follows."""
    credited, end = credits_of(tree).comments, tree.end()
    nodes, places = list[Message](), dict[str, int]()
    for key in tree.walk():
        node, ending = tree[key], tree.ending_of(key)
        if node.is_ending:
            continue
        result = result_of(tree) if key == end else ending.move if ending else UNFINISHED
        others = [tree[child].move for child in node.children[1:] if tree[child].move in RESULTS]
        fields = {name: getattr(node, name) for name in NOTES} | {
            "remarks": [
                *([credited[key]] if key in credited else []),
                *(f"Or it ends here: {each}." for each in others),
            ],
            "result": result if result != UNFINISHED else "",
            "stops": ending is not None,
            "isRandom": node.player == CHANCE,
        }
        places[key] = len(nodes)
        own = {} if key == ROOT else {"parent": places[node.parent]} | _ply(node)
        nodes.append(own | {name: value for name, value in fields.items() if value})
    start = {"variant": tree.variant, "settings": tree.settings, "start": tree.start}
    described = {"spec": describe(tree.game_at(ROOT).spec), "tags": tags_of(tree), "accuracy": tree[end].accuracy}
    return start | described | {"nodes": nodes}
