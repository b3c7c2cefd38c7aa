"""Carries out what the page asks for, on a game that another tab may have changed since the page saw it.

An edit that is sent twice, as after a lost connection, does no more than once.
"""

import datetime
import re
from collections.abc import Mapping, Sequence

from msgspec import structs

from ...records.text.tags import other_tags
from ...records.tree.pgn import ROSTER
from .. import messages
from ..messages import Refusal
from .comments import with_arrow, with_words
from .history import History
from .players import CHANCE, OPENING_ENDS, PERSON, engine_name, rename
from .records import is_ending_tag, tree_of_pgn
from .tree import NOTES, ROOT, UNFINISHED, Node, Tree, joined, key_after, key_of, ply_of

_REMEMBERED_REQUESTS = 100
_DATE = re.compile(r"([0-9]{4}|\?{4})(?:[-./]([0-9]{1,2}|\?\?)(?:[-./]([0-9]{1,2}|\?\?))?)?")


def apply_edit(tree: Tree, history: History, request: messages.Change) -> str | None:
    """Returns the key of the node that the page should go to, if there is one."""
    if request.serial in history.serials:
        return None
    before = tree.copy(), history.copy()
    key = _apply(tree, history, request.game.moves, request.edit)
    if request.serial and (tree, history) != before:
        history.serials = [*history.serials, request.serial][-_REMEMBERED_REQUESTS:]
    return key


def _apply(tree: Tree, history: History, line: Sequence[str], edit: messages.GameEdit) -> str | None:
    if isinstance(edit, messages.Undo | messages.Redo):
        return history.reverse(tree, redo=isinstance(edit, messages.Redo))
    if isinstance(edit, messages.Play):
        return _play(tree, line, edit)
    # What a person writes must have a place, even if another tab has just deleted that move.
    key = add_line(tree, line, (), PERSON) if isinstance(edit, messages.Comment) else key_after(line)
    if key not in tree:
        return None
    before, name = tree.copy(), edit.burst if isinstance(edit, messages.Comment) else ""
    history.note(_undoable(tree, key, edit), before, tree, name)
    return None


def _undoable(tree: Tree, key: str, edit: messages.UndoableEdit) -> str:
    """Returns what to call it."""
    node, name = tree[key], _name_of(tree, key)
    match edit:
        case messages.Comment():
            tree.update(key, comments=with_words(node.comments, edit))
            return f"the comment on {name}"
        case messages.Mark():
            tree.update(key, nags=joined(edit.added, (nag for nag in node.nags if nag not in edit.gone)))
            return f"the mark on {name}"
        case messages.Arrow():
            tree.update(key, comments=with_arrow(node.comments, edit))
            return "the change of arrows"
        case messages.Promote():
            branches = [each for depth, each in enumerate(tree.line_to(key)) if depth in edit.depths]
            for branch in branches:
                tree.put_first(branch)
            return f"promoting {_name_of(tree, branches[-1] if branches else key)}"
        case messages.Delete():
            if key != ROOT:
                tree.remove(key)
            return f"{'taking back' if edit.takes_back else 'deleting'} {name}"
        case messages.Tags():
            _set_tags(tree, edit.tags)
            return "the change of details"
        case messages.Result():
            _set_result(tree, edit)
            return "the result"
        case messages.Extend():
            _extend(tree, tree_of_pgn(edit.pgn))
            return "the pasted moves"


def _name_of(tree: Tree, key: str) -> str:
    node = tree[key]
    has_dot = node.side == "w" or tree.game_at(ROOT).spec.turn.own_numbers
    return "the start" if key == ROOT else f"{node.number}{'.' if has_dot else '…'} {node.notation}"


def add_line(tree: Tree, line: Sequence[str], moves: Sequence[str], player: str) -> str:
    """The key at the end of both. What is missing of `line` is a person's. Raises `MoveError`."""
    if (last := key_after([*line, *moves])) in tree and not tree[last].is_ending:
        return last
    game, key = tree.game_at(ROOT).played(), ROOT
    for place, text in enumerate([*line, *moves]):
        move, known = game.parse_move(text), key_of(key, text)
        if known not in tree:  # it may be there in another spelling
            others = (child for child in tree[key].children if not tree[child].is_ending)
            known = next((child for child in others if game.parse_move(tree[child].move) == move), ROOT)
        mover = player if place >= len(line) else PERSON
        key = known or tree.add(key, structs.replace(ply_of(game, move), player=mover))
        game.push(move)
    return key


def _play(tree: Tree, line: Sequence[str], edit: messages.Play) -> str | None:
    start = key_after(line)
    stop = key_of(start, UNFINISHED)
    first = next(iter(tree[start].children), None) if start in tree else None
    if edit.skill is not None and (start not in tree or (edit.is_reply and first not in (None, stop))):
        return None  # another tab has taken the last move back, or its engine was quicker
    is_first = all(node.player in ("", CHANCE) for node in tree.nodes.values())
    player = CHANCE if edit.is_opening else PERSON if edit.skill is None else engine_name(edit.skill)
    key = add_line(tree, line, edit.moves, player)
    if edit.is_opening:
        tree.update(key, comments=joined(tree[key].comments, [OPENING_ENDS]))
    elif edit.moves and is_first and tree[ROOT].tags.get("Date", ROSTER["Date"]) == ROSTER["Date"]:
        tree.update(ROOT, tags=tree[ROOT].tags | {"Date": f"{datetime.date.today():%Y.%m.%d}"})
    if edit.moves and first == stop:
        tree.remove(stop)
        tree.put_first(tree.line_to(key)[len(line)])
    return key


def _set_tags(tree: Tree, changes: Mapping[str, str]) -> None:
    """An empty value takes its tag away."""
    if fixed := [name for name in changes if name not in other_tags(changes)]:
        raise Refusal(f"the tag {fixed[0]} follows from the game, and can't be set")
    values = {name: _date(value) if name == "Date" else value.strip() for name, value in changes.items()}
    rename(tree, values)
    end = tree.end()
    for name, value in values.items():
        if is_ending_tag(name) and value and not tree.ending_of(end):
            tree.add(end, Node(move=UNFINISHED))
        key = tree[end].children[0] if is_ending_tag(name) and tree.ending_of(end) else ROOT
        others = {other: text for other, text in tree[key].tags.items() if other != name}
        tree.update(key, tags=others | ({name: value} if value else {}))


def _date(text: str) -> str:
    if not text.strip():
        return ""
    if found := _DATE.fullmatch(text.strip()):
        year, month, day = (part.zfill(2) for part in found.groups("??"))
        try:
            datetime.date(int(year.replace("????", "2000")), *(int(part.replace("??", "1")) for part in (month, day)))
        except ValueError:
            raise Refusal(f"there is no such date as {text.strip()}") from None
        return f"{year}.{month}.{day}"
    raise Refusal("write the date with its year first, as in 2026.12.31")


def _set_result(tree: Tree, edit: messages.Result) -> None:
    end = tree.end()
    game = tree.game_at(end).played()
    if (outcome := game.outcome()) and next(game.legal_moves(), None) is None:
        raise Refusal(f"the game has ended {outcome.result} on the board")
    if tree.ending_of(end):
        tree.remove(tree[end].children[0])
    if edit.result != UNFINISHED or tree[end].children:
        tags = {"Termination": edit.termination} if edit.termination else {}
        tree.put_first(tree.add(end, Node(move=edit.result, tags=tags)))


def _extend(tree: Tree, later: Tree) -> None:
    """The later state's main line becomes the main line. Its tags count where they say anything."""
    if not tree.starts_as(later):
        raise Refusal("the pasted game has another start")
    known = {name: value for name, value in later[ROOT].tags.items() if value not in ("", "?", ROSTER.get(name))}
    rename(tree, known)
    notes = {name: joined(getattr(tree[ROOT], name), getattr(later[ROOT], name)) for name in NOTES}
    tree.update(ROOT, tags=tree[ROOT].tags | known, **notes)
    for key in later.walk():
        if key != ROOT:
            tree.add(later[key].parent, later[key])
    for key in [*later.main_line(), *later[later.end()].children[:1]]:
        tree.put_first(key)
