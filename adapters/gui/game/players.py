"""Who made each move. In PGN the tags name those who began the main line, and a comment tells of each change."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from .tree import ROOT, Tree

PERSON = "a person"
CHANCE = "chance"
"""Plays a random opening."""
OPENING_ENDS = "The random opening ends here."
SIDES = {"w": "White", "b": "Black"}

_ENGINE = re.compile(r"heterodox, strength \d+")
_CHANGE = re.compile(rf"From here on, (White|Black) is played by ({PERSON}|{_ENGINE.pattern})\.")
_NOBODY = ("", "?")


def engine_name(skill: int) -> str:
    return f"heterodox, strength {skill}"


def player_named(name: str) -> str:
    return name if _ENGINE.fullmatch(name) else PERSON


class Credits(NamedTuple):
    tags: dict[str, str]
    """All of the root's, with the true names."""
    comments: dict[str, str]
    """By the key of the move."""


def credits_of(tree: Tree) -> Credits:
    tags, comments, playing = dict(tree[ROOT].tags), {}, dict[str, str]()
    for key in tree.main_line():
        player, side = tree[key].player, SIDES[tree[key].side]
        if player == CHANCE:
            continue
        if side not in playing:
            name = tags.get(side, "")
            if name in _NOBODY or player_named(name) != PERSON:
                tags[side] = "?" if player == PERSON else player
            playing[side] = player_named(tags[side])
        if player != playing[side]:
            comments[key], playing[side] = f"From here on, {side} is played by {player}.", player
    return Credits(tags, comments)


def read_credits(tree: Tree) -> None:
    """Give each move its player, in place of the comments that tell of them."""
    playing = {ROOT: {side: player_named(tree[ROOT].tags.get(side, "")) for side in SIDES.values()}}
    for key in tree.walk():
        node = tree[key]
        if key == ROOT or node.is_ending:
            continue
        changes = {found[1]: found[2] for found in map(_CHANGE.fullmatch, node.comments) if found}
        playing[key] = playing[node.parent] | changes
        comments = tuple(text for text in node.comments if not _CHANGE.fullmatch(text))
        tree.update(key, player=playing[key][SIDES[node.side]], comments=comments)
    last = next((key for key in tree.walk() if OPENING_ENDS in tree[key].comments), ROOT)
    for key in tree.line_to(last):
        tree.update(key, player=CHANCE)


def rename(tree: Tree, names: Mapping[str, str]) -> None:
    """Call it before these tags are set. Whoever had a side's old name has its new one."""
    shown = credits_of(tree).tags
    for letter, side in SIDES.items():
        old, new = player_named(shown.get(side, "")), player_named(names.get(side, shown.get(side, "")))
        for key in tree.main_line() if old != new else ():
            if (tree[key].side, tree[key].player) == (letter, old):
                tree.update(key, player=new)
