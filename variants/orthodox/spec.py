"""What orthodox chess says about itself."""

from ..spec import CHESS_DRAWS, Card, GameSpec, Lazy, Recipe

_CARD = Card(
    goal="Checkmate the other king.",
    rules=(
        "The usual rules. To castle, move the king two squares.",
        CHESS_DRAWS,
    ),
    reference={"Notation": ("As usual: e4, Nf3, exd5, O-O, e8=Q. Squares alone will do too: g1f3.",)},
)

SPECS = (
    GameSpec(
        name="chess",
        title="orthodox chess",
        rules=Lazy("orthodox.game.ChessGame"),
        kernel="orthodox.SPEC",
        card=_CARD,
        aliases=("standard", "normal", "classical", "from position"),
        pgn_name="Standard",  # PyChess skips a game of "chess", and Lichess doesn't know that name either
        chess960=Lazy("orthodox.chess960.Chess960Game"),
        xboard=Recipe("normal"),
    ),
)
