"""Turns the daemon's answers into what the page shows: boards, choices, previews and lines."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from heterodox.protocol.searches import Line, Score
from heterodox.variants import Game
from heterodox.variants.drawing.squares import grid_size
from heterodox.variants.drawing.svg import draw_boards
from heterodox.variants.gesture import places_of
from heterodox.variants.picture import Piece

from ...records.tree.commands import arrows_in
from ..engine import Engine, read_picture
from ..messages import Message, Move, Preview, View
from .objections import barred

_FACTS = ("position", "side", "number", "series", "result", "reason", "check")
_TURNS_IN_A_LINE, _MOVES_IN_A_LINE = 10, 60


def plies(line: Iterable[Message]) -> list[Message]:
    """What the page keeps of each move."""
    return [{key: move[key] for key in ("move", "notation", "side", "number")} for move in line]


def view(engine: Engine, request: View) -> Message:
    """The position with some parts of a move entered. If they can only be a whole move, that move as `plies`."""
    game, parts = request.game.checked(), request.parts
    engine.set_game(game)
    step = engine.query("next", *parts)
    if step["complete"] and not step["parts"]:
        return {"plies": plies(engine.query("preview", ",".join(parts))["line"])}
    state, picture = engine.query("preview"), read_picture(step["board"])
    is_over, places = state["result"] != "*", places_of(picture)
    choices = [] if is_over else step["parts"]
    needs_rules = choices and (parts or state["check"] or len(picture.grids) > 1)
    rules = game._replace(start=state["position"], moves=()).played() if needs_rules else None
    return {key: state[key] for key in _FACTS} | {
        "boards": draw_boards(picture, game.spec.art, () if parts else state["touched"], flipped=request.flipped),
        "size": grid_size(picture.grids[0], picture.style),
        "powers": picture.powers,
        "complete": step["complete"],
        "explanation": game.played().explain_ending() if is_over else "",
        "entered": [each for done, part in enumerate(parts) if (each := _gesture(engine, parts[:done], part))],
        "choices": choices,
        "chains": _chains(rules, choices) if rules and len(picture.grids) > 1 and not parts else [],
        "barred": barred(rules, parts, choices) if rules and parts else [],
        "threats": _threats(rules) if rules and state["check"] and not parts else [],
        "places": [vars(place) for place in places.values()],
        "arrows": [arrow._asdict() for arrow in arrows_in(request.comments, places)],
    }


def _gesture(engine: Engine, done: Sequence[str], part: str) -> Message | None:
    return next((each for each in engine.query("next", *done)["parts"] if each["part"] == part), None)


def _threats(rules: Game[Any]) -> list[Message]:
    return [{"tail": origin, "head": target, "colour": "red"} for origin, target in rules.hidden_checks()]


def _chains(rules: Game[Any], choices: list[Message]) -> list[str]:
    """The moves that set off a chain, which their two squares don't always show."""
    return [choice["part"] for choice in choices if rules.chain(rules.parse_move(choice["part"]))]


def move(engine: Engine, request: Move) -> Message:
    engine.set_game(request.game.checked())
    return {"plies": plies(engine.query("preview", ",".join(request.parts))["line"])}


def preview(engine: Engine, request: Preview) -> Message:
    """The squares that a move would change, its chain of captures, and the pieces that would leave the game."""
    engine.set_game(request.game.checked())
    after = engine.query("preview", ",".join(request.parts))
    old, new = _pieces(engine.query("preview")["board"]), _pieces(after["board"])
    changes = [
        {"level": level, "x": x, "y": y, "piece": (piece := new.get((level, x, y))) and vars(piece)}
        for level, x, y in sorted(old.keys() | new.keys())
        if old.get((level, x, y)) != new.get((level, x, y))
    ]
    (played,) = after["line"]
    men = Counter((piece.side, piece.kind) for piece in old.values())
    for promoted in (promotion["piece"] for part in played["parts"] for promotion in part["promotions"]):
        men.update({(promoted["side"], promoted["kind"]): 1, (promoted["side"], "pawn"): -1})
    lost = men - Counter((piece.side, piece.kind) for piece in new.values())
    return {
        "notation": played["notation"],
        "changes": changes,
        "chain": played["chain"],
        "lost": [{"side": side, "kind": kind} for side, kind in lost.elements()],
    }


def _pieces(board: Message) -> dict[tuple[int, int, int], Piece]:
    levels = enumerate(read_picture(board).grids)
    return {(level, each.x, each.y): each.piece for level, grid in levels for each in grid.squares if each.piece}


def show_line(engine: Engine, line: Line) -> Message:
    """A line in record notation, with its score from White's side. Only one that doesn't lead to a win is cut short."""
    kind, score = line.score or Score("cp", 0)
    turns = list(line.turns if kind == "mate" else line.turns[:_TURNS_IN_A_LINE])
    while kind != "mate" and len(turns) > 1 and sum(turn.count(",") + 1 for turn in turns) > _MOVES_IN_A_LINE:
        turns.pop()
    moves = engine.query("preview", *turns)["line"]
    return {"depth": line.depth, kind: score if moves[0]["side"] == "w" else -score} | show_moves(moves)


def show_moves(moves: list[Message]) -> Message:
    """The moves, and where the parts of their first turn lie."""
    first_turn = [each for each in moves if (each["side"], each["number"]) == (moves[0]["side"], moves[0]["number"])]
    return {"plies": plies(moves), "gestures": [part for each in first_turn for part in each["parts"]]}
