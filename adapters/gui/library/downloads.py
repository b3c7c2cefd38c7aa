"""PGN and SVG on their way out."""

from heterodox.variants.drawing.svg import draw_svg

from ...records.tree.pgn import write_pgn
from ...records.tree.record import Record
from ..engine import Engine, read_picture
from ..messages import Message, Pgn, Refusal, Svg
from .trees import unpack


def pgn(request: Pgn) -> Message:
    record, _ = unpack(request.tree)
    _recount(record)
    try:
        return {"text": write_pgn(record)}
    except ValueError as error:
        raise Refusal(str(error)) from None


def _recount(record: Record) -> None:
    """Moves may have come or gone since a game was given its PlyCount. A series may have been counted as one ply."""
    counts = [str(len(record.plies)), str(sum(1 for _ in record.turns()))]
    for name, value in record.tags.items():
        if name.lower() == "plycount" and value not in counts:
            record.tags[name] = counts[0]


def svg(engine: Engine, request: Svg) -> Message:
    """The page adds its arrows, to the groups that hold the levels."""
    game = request.game.checked()
    engine.set_game(game)
    state, picture = engine.query("preview"), read_picture(engine.query("next", *request.parts)["board"])
    touched = () if request.parts else state["touched"]
    return {"text": draw_svg(picture, game.spec.art, touched, state["position"], flipped=request.flipped)}
