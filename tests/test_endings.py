"""Each way that a game ends, in the rules and in the kernel."""

import pytest
from support.games import play

from heterodox.engine.worker import load_kernel
from heterodox.variants import new_game
from heterodox.variants.registry import find_variant

DRAW = "1/2-1/2"
EMPTY = "8/8/8/8/8/8/8/8"
PAWN_PUSHED_BACK = "e6e5 b2b3 e1>e8 b3b2 h7h6 b2b3 e8e1 b3b2 h6h7 b2b3 h7g7 b3b2 g7h6 b2b3 h6h7 b3b2 "
SHUFFLE = "g1f3 g8f6 f3g1 f6g8 "
# Black's pieces all block one another, and its cage has just moved.
SLIDE_STUCK = "kp4K/pp5/pp5/pp5/ppppppp/bbbbbbb b e1 f1* 0 9"
PIVOTS = "Gm Ga w - - BDc,JLk - - Cc Kk 5"

# The last move of each ends the game.
ENDINGS = [
    ("chess", None, "f3 e5 g4 Qh4", "0-1", "checkmate"),
    ("chess", "7k/8/6K1/8/8/8/8/5Q2 w - - 0 1", "Qf7", DRAW, "stalemate"),
    ("chess", "7k/8/8/8/8/8/6r1/6KN w - - 0 1", "Kxg2", DRAW, "material"),
    ("chess", "7k/8/8/8/8/8/8/R3K3 w - - 99 80", "Ra2", DRAW, "clock"),
    ("chess", "7k/8/6K1/8/8/8/8/R7 w - - 99 80", "Ra8", "1-0", "checkmate"),
    ("chess", None, SHUFFLE * 2, DRAW, "repetition"),
    # An en passant square makes a position different only if the capture is legal.
    ("chess", None, "e4 " + "Nf6 Nf3 Ng8 Ng1 " * 2, DRAW, "repetition"),
    ("chess", None, "e4 a6 e5 d5 " + SHUFFLE * 2 + "g1f3", DRAW, "repetition"),
    ("graveyard", None, "f3 e5 g4 Qh4", "0-1", "checkmate"),
    ("graveyard", "7k/8/6K1/8/8/8/8/5Q2 w - - 0 1", "Qf7", DRAW, "stalemate"),
    ("graveyard", "7k/8/8/8/8/8/8/K7|8/8/8/8/8/1r6/8/N7 w - - 0 1", "1Nxb3", DRAW, "material"),
    ("graveyard", "7k/8/8/8/8/8/8/K7|8/8/8/8/8/8/8/7R w - - 99 80", "1Rh2", DRAW, "clock"),
    ("graveyard", "7k/8/8/8/8/8/8/K7|8/r7/8/8/8/8/8/6R1 w", "1Rg2 1Ra6 1Rg1 1Ra7 " * 2, DRAW, "repetition"),
    ("fair", None, "f3 e5 g4,a3 Qh4,a6", "0-1", "checkmate"),
    ("fair", "7k/8/5K2/8/8/8/8/1Q6 w - - 0 9", "Qg6", DRAW, "stalemate"),
    ("fair", "7k/8/8/8/8/1r6/6p1/N5K1 w - - 0 9", "Nxb3,Kxg2", DRAW, "material"),
    ("fair", "7k/8/8/8/8/8/8/R3K3 w - - 99 80", "Ra2,Kd1", DRAW, "clock"),
    ("fair", None, SHUFFLE * 2 + "g1f3", DRAW, "repetition"),  # the one-move turn is no occurrence
    ("scottish", None, "e4 f6,g5 Qh5", "1-0", "checkmate"),
    ("scottish", "7k/8/6K1/8/8/8/8/5Q2 w - - 0 2", "Qf2,Qf7", DRAW, "stalemate"),
    ("scottish", "7k/5Q2/8/8/p7/8/P7/K7 b - - 0 4", "a3", DRAW, "stalemate"),  # in mid-series
    ("scottish", "7k/8/8/8/8/8/6r1/6KN w - - 0 5", "Kxg2", DRAW, "material"),  # in mid-series
    ("progressive", "7k/8/8/8/8/8/8/R3K3 w - - 9 3", "Ra2,Ra3,Ra4", DRAW, "clock"),
    ("slide", "3k3/7/7/7/7/K2R3 w a1 a8 99 9", "Rxe2", "1-0", "king-captured"),
    ("slide", "3k3/7/7/7/7/K1R4 w a1 a8 99 9", "Rd6", DRAW, "clock"),
    ("slide", None, "Nb5 Nb4 Nc7 Nc2 " * 2, DRAW, "repetition"),
    ("slide", "k6/7/7/7/3P3/6K w e1 a4 0 1", PAWN_PUSHED_BACK * 2, DRAW, "repetition"),
    ("flaggrid", "9/7X1/9/9/9/9/9/9/4o4 w 99 9", "h2i1", "1-0", "flag-home"),
    ("flaggrid", "9/9/9/9/3xo4/9/9/9/4F4 w 0 9", "d5e5", "1-0", "no-moves"),
    ("flaggrid", "9/9/9/9/2x6/9/9/7o1/4F4 w 99 9", "c5c4", DRAW, "clock"),
    ("flaggrid", "9/9/9/9/2x6/9/9/7o1/4F4 w 0 9", "c5c4 h8h7 c4c5 h7h8 " * 2, DRAW, "repetition"),
    ("rambo", "Gb Ak w - - - - - - - 9", "NN", "1-0", "goal"),
    ("rambo", "Ac Gk b - j - - - - - 9", "SS,jS", "0-1", "goal"),
    ("rambo", PIVOTS, "EW,pCc EW,pKk " * 4, DRAW, "repetition"),
]


@pytest.mark.parametrize(("variant", "position", "moves", "result", "reason"), ENDINGS)
def test_ending(variant, position, moves, result, reason):
    game, kernel = new_game(variant, position), load_kernel(find_variant(variant))
    kernel.load(game.position())
    for text in (text for token in moves.split() for text in game.split_moves(token)):
        assert (game.outcome(), kernel.result()) == (None, "*")
        move = game.parse_move(text)
        kernel.play(game.move_text(move))
        game.push(move)
    assert (game.outcome().result, game.outcome().reason, kernel.result()) == (result, reason, result)


@pytest.mark.parametrize(
    ("variant", "position", "result", "reason"),
    [
        ("italian", "8/8/8/1r2k2K/4Q3/8/8/8 b - - 0 4", "1-0", "checkmate"),
        ("slide", SLIDE_STUCK, DRAW, "stalemate"),
        ("flaggrid", "xo7/oo7/9/9/9/9/9/9/4F4 w 0 9", "0-1", "no-moves"),
        ("graveyard", f"7k/8/8/8/8/8/8/KB6|{EMPTY} w - - 0 1", DRAW, "material"),
        ("rambo", "Gm off w - - - - - - - 9", "0-1", "goal"),
    ],
)
def test_position_that_has_ended(variant, position, result, reason):
    game, kernel = new_game(variant, position), load_kernel(find_variant(variant))
    kernel.load(game.position())
    assert (game.outcome().result, game.outcome().reason, kernel.result()) == (result, reason, result)


def test_bishops_on_one_colour_are_a_draw_only_without_graveyards():
    position = "b6k/8/8/8/8/8/8/KB6 w - - 0 1"
    assert new_game("graveyard", position, graveyards=0).outcome().reason == "material"
    assert new_game("graveyard", position, graveyards=1).outcome() is None


def test_play_goes_on_after_a_draw():
    assert play("chess", SHUFFLE * 2 + "e4").outcome() is None


def test_rambo_first_turn_is_no_occurrence():
    # Between two obstacles, White's movement is one step on every turn.
    start = "Gm Ga w - - BDc,JLk - Gl,Gm Cc Kk 1"
    lap = "N,pCc EW,pKk S,pCc EW,pKk "
    assert play("rambo", lap * 2, start).outcome() is None
    assert play("rambo", lap * 2, start.replace(" 1", " 2")).outcome().reason == "repetition"


def test_kernel_finds_repetitions_in_a_long_game():
    kernel = load_kernel(find_variant("rambo"))
    kernel.load(PIVOTS)
    for _ in range(3000):
        kernel.play("EW,pCc")
        kernel.play("EW,pKk")
    assert kernel.result() == DRAW
