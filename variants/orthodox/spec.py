"""What orthodox chess says about itself."""

from ..spec import Card, GameSpec, Lazy, Recipe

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
        aliases=("standard", "normal", "classical", "from position"),
        xboard=Recipe("normal"),
    ),
)
