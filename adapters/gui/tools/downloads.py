"""The board as SVG."""

from heterodox.variants.drawing.svg import draw_svg

from ..engine import Engine, read_picture
from ..messages import Message, Svg


def svg(engine: Engine, request: Svg) -> Message:
    """The page adds its arrows, to the groups that hold the levels."""
    game = request.game.checked()
    engine.set_game(game)
    state, picture = engine.query("preview"), read_picture(engine.query("next", *request.parts)["board"])
    touched = () if request.parts else state["touched"]
    return {"text": draw_svg(picture, game.spec.art, touched, state["position"], flipped=request.flipped)}
