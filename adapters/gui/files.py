"""PGN and SVG on their way out."""

from heterodox.variants import new_game
from heterodox.variants.drawing.svg import draw_svg

from ..records.pgn import write_pgn
from ..records.record import Node, Record
from .engine import Engine
from .messages import Message, Pgn, Refusal, Svg
from .views import read_picture


def pgn(engine: Engine, request: Pgn) -> Message:
    game = request.game.checked()
    line, last = engine.describe_moves(game)
    if len(request.notes) != len(line):
        raise Refusal("the request must have notes for each move")
    record = Record.starting(game.variant.name, new_game(game.variant.name, game.start or None, **game.settings))
    record.tags, record.comments = request.tags, request.comments
    record.result = last["result"] if request.result == "*" else request.result
    node: Node = record
    for move, notes in zip(line, request.notes, strict=True):
        node = node.append(move["side"] == "w", move["move"], move["notation"])
        node.nags, node.comments, node.unread_variations = notes.nags, notes.comments, notes.variations
    return {"text": write_pgn(record)}


def svg(engine: Engine, request: Svg) -> Message:
    engine.set_game(request.game.checked())
    state, flipped = engine.query("preview"), request.flipped
    return {"text": draw_svg(read_picture(state["board"]), state["touched"], state["position"], flipped=flipped) + "\n"}
