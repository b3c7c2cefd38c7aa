"""What orthodox chess and Chess960 say about themselves."""

from dataclasses import replace

from ..spec import CHESS_DRAWS, Card, GameSpec, Lazy, XBoardConfig
from .rules import ChessRules

_USUAL = ("The usual rules. To castle, move the king two squares.",)
_SHUFFLED = (
    "The usual rules, but the pieces start in one of 960 orders, with the king between the rooks.",
    "To castle, move the king onto its rook. They end where they do in chess, if both their ways are free.",
)


def _card(rules: ChessRules) -> Card:
    return Card(
        goal="Checkmate the other king.",
        rules=(*(_SHUFFLED if rules.chess960 else _USUAL), CHESS_DRAWS),
        reference={"Notation": ("As usual: e4, Nf3, exd5, O-O, e8=Q. Squares alone will do too: g1f3.",)},
    )


def _xboard(rules: ChessRules) -> XBoardConfig:
    return XBoardConfig("fischerandom" if rules.chess960 else "normal")


_CHESS = GameSpec(
    name="chess",
    title="orthodox chess",
    rules=ChessRules(),
    game=Lazy("orthodox.game.new_chess_game"),
    kernel="orthodox.SPEC",
    card_for=_card,
    editor=Lazy("orthodox.editor.ChessEditor"),
    xboard_for=_xboard,
    aliases=("standard", "normal", "classical", "from position"),
    pgn_name="Standard",  # PyChess skips a game of "chess", and Lichess doesn't know that name either
    shuffle=Lazy("orthodox.chess960.random_start"),
)
_CHESS960 = replace(
    _CHESS,
    name="chess960",
    title="Chess960",
    rules=ChessRules(chess960=True),
    aliases=("fischerandom", "fischerrandom", "fischer random", "chess 960"),
    pgn_name="Chess960",
)

SPECS = (_CHESS, _CHESS960)
