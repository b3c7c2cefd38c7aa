"""What graveyard chess says about itself."""

from ..spec import ALGEBRAIC, CAPTURE, CHESS_DRAWS, Card, Claim, GameSpec, Lazy, Setting, XBoardConfig
from .rules import MOST_GRAVEYARDS, GraveyardRules

_LANDING = "A piece that drops or rises onto another, of either colour, captures it"
_WITHOUT_GRAVEYARDS = Card(
    goal="Checkmate the king.",
    rules=("There is no graveyard, so a captured piece leaves the game, and all is as in chess.", CHESS_DRAWS),
)

_CHAIN = Claim(r"\*([0-9]{1,9})", r"\*([0-9]+)", "has a chain of {actual} further captures, not {claimed}")


def _card(rules: GraveyardRules) -> Card:
    if rules.graveyards == 0:
        return _WITHOUT_GRAVEYARDS
    count = [f"There are {rules.graveyards} graveyards below level 0."] if rules.graveyards > 1 else []
    stays = f"{_LANDING} and stays where it landed: it doesn't bounce. Its victim drops in turn."
    return Card(
        goal="Checkmate the king on level 0. Captured pieces fight on below.",
        rules=(
            *count,
            "Move one piece on any one level, as in chess.",
            "A captured piece drops to the same square one level down. From the last level it leaves the game.",
            f"A piece that {'captures' if rules.bounce else 'moves and captures'} in a graveyard rises one level.",
            f"{_LANDING}, and the chain goes on." if rules.bounce else stays,
            "A chain that could take your king is check. No chain of your own may take a king.",
            CHESS_DRAWS,
        ),
        reference={
            "Chains": (
                "The victim's fall is settled first, and then the captor rises.",
                "Double steps, en passant and promotion work on every level. A pawn promotes before it rises.",
                "Castling may not start in, pass through or end in any check, by a chain or not.",
            ),
            "Notation": (
                "The level, then the move: 0Nf3, 1Bxc4. Level 0 may be left out. *2 is two further captures.",
            ),
        },
        unfair_start="With a graveyard, White wins the usual start by force, in five moves.",
        tip="Pick a piece and point at a capture to see what its chain will do.",
    )


def _xboard(rules: GraveyardRules) -> XBoardConfig:
    return XBoardConfig(
        "bughouse", position=Lazy("graveyard.xboard.position"), advice="The grey board is the graveyard."
    )


SPECS = (
    GameSpec(
        name="graveyard",
        title="graveyard chess",
        rules=GraveyardRules(),
        game=Lazy("graveyard.game.GraveyardGame"),
        kernel="graveyard.SPEC",
        card_for=_card,
        notation=ALGEBRAIC._replace(claims=(CAPTURE, _CHAIN), loose_mark=r"\*[0-9]+", optional_prefix="0"),
        settings=(Setting("Graveyards", default=1, minimum=0, maximum=MOST_GRAVEYARDS),),
        xboard_for=_xboard,
    ),
)
