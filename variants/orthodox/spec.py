"""What orthodox chess says about itself."""

from ..spec import ALGEBRAIC, Card, GameSpec, Lazy, Recipe

_CARD = Card(
    goal="Checkmate the other king.",
    rules=(
        "The usual rules. To castle, move the king two squares.",
        "A third repetition, fifty moves each with no capture or pawn move, or too little material draws at once.",
    ),
)

SPECS = (
    GameSpec(
        name="chess",
        title="orthodox chess",
        rules=Lazy("orthodox.game.ChessGame"),
        kernel="orthodox.SPEC",
        card=_CARD,
        notation=ALGEBRAIC._replace(is_standard=True),
        aliases=("standard", "normal", "from position"),
        xboard=Recipe("normal"),
    ),
)
