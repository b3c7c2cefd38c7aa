"""What orthodox chess says about itself."""

from ..spec import CHESS_DRAWS, Card, GameSpec, Lazy, XBoardConfig
from .rules import ChessRules

_CARD = Card(
    goal="Checkmate the other king.",
    rules=(
        "The usual rules. To castle, move the king two squares.",
        CHESS_DRAWS,
    ),
    reference={"Notation": ("As usual: e4, Nf3, exd5, O-O, e8=Q. Squares alone will do too: g1f3.",)},
)


def _card(rules: ChessRules) -> Card:
    return _CARD


def _xboard(rules: ChessRules) -> XBoardConfig:
    return XBoardConfig("normal")


SPECS = (
    GameSpec(
        name="chess",
        title="orthodox chess",
        rules=ChessRules(),
        game=Lazy("orthodox.game.new_chess_game"),
        kernel="orthodox.SPEC",
        card_for=_card,
        aliases=("standard", "normal", "classical", "from position"),
        pgn_name="Standard",  # PyChess skips a game of "chess", and Lichess doesn't know that name either
        xboard_for=_xboard,
    ),
)
