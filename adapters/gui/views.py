"""Turns the daemon's answers into what the page shows: boards, choices, previews and lines."""

from collections import Counter
from collections.abc import Iterable

import msgspec

from heterodox.protocol.searches import Line, Score
from heterodox.variants.drawing.squares import grid_size
from heterodox.variants.drawing.svg import draw_boards
from heterodox.variants.picture import Picture, Piece

from .engine import Engine
from .messages import Message, Move, Preview, View

_FACTS = ("position", "side", "number", "series", "result", "reason", "check")
_TURNS_IN_A_LINE, _MOVES_IN_A_LINE = 10, 60


def read_picture(board: Message) -> Picture:
    return msgspec.convert(board, Picture)


def plies(line: Iterable[Message]) -> list[Message]:
    """What the page keeps of each move."""
    return [{key: move[key] for key in ("move", "notation", "side", "number")} for move in line]


def view(engine: Engine, request: View) -> Message:
    """The position with some parts of a move entered. If they can only be a whole move, that move as `plies`."""
    engine.set_game(request.game.checked())
    parts = request.parts
    step = engine.query("next", *parts)
    if step["complete"] and not step["parts"]:
        return {"plies": plies(engine.query("preview", ",".join(parts))["line"])}
    state, picture = engine.query("preview"), read_picture(step["board"])
    return {key: state[key] for key in _FACTS} | {
        "boards": draw_boards(picture, () if parts else state["touched"], flipped=request.flipped),
        "size": grid_size(picture.grids[0], picture.style),
        "powers": picture.powers,
        "complete": step["complete"],
        "choices": step["parts"] if state["result"] == "*" else [],
    }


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
    lost = Counter(old.values()) - Counter(new.values())
    promotes = any(part["promotions"] for part in played["parts"])
    return {
        "notation": played["notation"],
        "changes": changes,
        "chain": played["chain"],
        "lost": [] if promotes else [*map(vars, lost.elements())],
    }


def _pieces(board: Message) -> dict[tuple[int, int, int], Piece]:
    levels = enumerate(read_picture(board).grids)
    return {(level, each.x, each.y): each.piece for level, grid in levels for each in grid.squares if each.piece}


def show_line(engine: Engine, line: Line) -> Message:
    """A line in record notation, with its score from White's side."""
    turns = list(line.turns[:_TURNS_IN_A_LINE])
    while len(turns) > 1 and sum(turn.count(",") + 1 for turn in turns) > _MOVES_IN_A_LINE:
        turns.pop()
    moves = engine.query("preview", *turns)["line"]
    kind, score = line.score or Score("cp", 0)
    return {"depth": line.depth, kind: score if moves[0]["side"] == "w" else -score} | show_moves(moves)


def show_moves(moves: list[Message]) -> Message:
    """The moves, and where the parts of their first turn lie."""
    first_turn = [each for each in moves if (each["side"], each["number"]) == (moves[0]["side"], moves[0]["number"])]
    return {"plies": plies(moves), "gestures": [part for each in first_turn for part in each["parts"]]}
