"""The mate finder's shortcuts on crowded boards, where pins, batteries and clearances are common; and its beam."""

import os
import random
from itertools import islice

import chess
import pytest
from support.games import play
from support.series import series_game
from support.solving import random_positions, solve, solve_plainly

from heterodox.engine.games.progressive.mates.beam import MateBeam
from heterodox.engine.games.progressive.mates.heuristic import SHAPE, features
from heterodox.engine.worker import load_kernel
from heterodox.variants.registry import find_variant

SCALE = int(os.environ.get("SOLVER_TRIALS", "1"))
RULES = {
    "scottish": "scottish",
    "italian": "italian",
    "progressive": "progressive",
    "mixed": series_game(check="last", capture="ends", promotion="ends", en_passant="run"),
    "last": series_game(capture="last"),
}


def crowded(rng, length):
    """Most of the defenders stand near their king. The mover can sometimes castle."""
    board, king = chess.Board(None), rng.choice((rng.randrange(64), rng.randrange(56, 64), rng.randrange(16)))
    near = [square for square in chess.SQUARES if chess.square_distance(square, king) <= 2]
    for symbol in rng.choices("QRRBBNNPPPP", k=rng.randint(2, 5)) + rng.choices("qrbnppp", k=rng.randint(2, 8)):
        square = rng.choice(near if rng.random() < (0.6 if symbol.islower() else 0.2) else chess.SQUARES)
        if symbol not in "Pp" or not chess.BB_BACKRANKS >> square & 1:
            board.set_piece_at(square, chess.Piece.from_symbol(symbol))
    home = {chess.E1: "K", rng.choice((chess.A1, chess.H1)): "R"} if rng.random() < 0.3 else {rng.randrange(64): "K"}
    for square, symbol in (home | {king: "k"}).items():
        board.set_piece_at(square, chess.Piece.from_symbol(symbol))
    board.castling_rights = chess.BB_CORNERS
    return f"{(board.mirror() if rng.random() < 0.5 else board).epd()} 0 {length}"


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize(("length", "count"), [(3, 60), (4, 5)])
def test_it_counts_as_the_plain_search_does(rules, length, count):
    variant, verdicts = RULES[rules], set()
    for game in islice(random_positions(variant, random.Random(SCALE), crowded, length=length), count * SCALE):
        answer, plain = (way(variant, game.position(), 1, all=True) for way in (solve, solve_plainly))
        assert answer.count == plain.count, game.position()
        verdicts.add(answer.verdict)
    assert "win" in verdicts


@pytest.mark.parametrize(
    ("variant", "position", "mate"),
    [
        ("scottish", "8/3bnnPK/6Q1/8/8/8/8/1k6 b - - 0 2", "d7f5,f5g6"),  # on the checking piece's way
        ("scottish", "7k/8/5Pb1/6N1/6q1/8/8/4K3 w - - 0 2", "f6f7,f7f8q"),
        ("scottish", "6r1/8/8/8/8/5k2/8/4K3 b - - 0 2", "f3e3,g8g1"),  # covering flights
        ("scottish", "2k1K3/4Q3/2b1q3/2Q5/8/8/8/R7 w - - 0 2", "e8f8,a1a8"),
        ("scottish", "kb6/n7/8/4R3/8/8/8/4K1QR w K - 0 2", "e5a5,g1g2"),  # a pin
        ("scottish", "8/8/2Q5/6kr/8/1b6/2r5/nK6 b - - 0 2", "b3d5,h5h1"),  # an obstruction
        ("scottish", "4k2r/8/7q/8/8/8/8/K7 b k - 0 2", "h6d2,h8h1"),  # a clearance
        ("scottish", "8/8/8/8/1k6/8/1R6/K1b3r1 b - - 0 2", "b4a3,c1b2"),  # for a battery
        ("scottish", "2k1N3/2pp4/8/8/8/q5R1/8/4K3 w - - 0 2", "g3g8,e8d6"),  # making one
        ("scottish", "8/4Q3/8/8/2p5/3k4/8/R3K3 w Q - 0 2", "e7e5,e1c1"),
        ("scottish", "r3kn1K/6QR/8/8/8/8/8/8 b q - 0 2", "e8c8,f8g6"),
        ("italian", "4k3/1P6/1K1n4/Q7/8/8/8/8 b - - 0 2", "e8d8,d6c4"),  # now each flight uncovers a check
    ],
)
def test_the_only_way_to_prepare_a_mate_is_found(variant, position, mate):
    assert solve(variant, position, 1, all=True).solutions == [mate]


@pytest.mark.parametrize(
    ("variant", "position"),
    [
        ("scottish", "r1b2b1r/p1p2kpp/2p4B/5pN1/3P4/2N2P2/PPK3PP/R4B1R b - d3 0 8"),
        ("scottish", "5r2/2Q2k1p/7b/6p1/1K4P1/8/P3PPP1/R4B2 b - - 0 11"),
        ("italian", "Q4b1r/2p2k1p/8/8/3P4/N6B/P2K1P2/R7 b - - 0 9"),
        ("progressive", "r7/ppp2kpp/n7/2b2PB1/b2pr2N/2N5/PPPKpPPP/R6R w - - 0 10"),
    ],
)
def test_the_beam_finds_a_long_mate_in_few_nodes(variant, position):
    (series,) = solve(variant, position, 1, nodes=40_000).solutions
    assert play(variant, series, position).outcome().reason == "checkmate"


def test_the_beam_lists_lines_that_extend_those_before():
    text = load_kernel(find_variant("scottish"))
    text.load("4k3/8/8/8/8/8/8/RN2K3 w - - 0 5")
    layers = [layer for layer in MateBeam().lines(text.kernel, 2) if layer]
    assert [len(layer[0]) for layer in layers] == [1, 2, 3]
    assert all(line[:-1] in layers[made - 1] for made in (1, 2) for line in layers[made])


@pytest.mark.parametrize("board", ["4k3/8/8/8/8/8/8/4K3", "6nk/6pp/NNNNN3/QQQQ4/QQQQ4/RRRRRR2/1BBBBBBB/K7"])
def test_the_heuristic_has_a_weight_for_each_feature(board):
    text = load_kernel(find_variant("italian"))
    text.load(f"{board} w - - 0 1000")
    assert max(memoryview(features(text.kernel)[2]).cast("H")) < SHAPE[0]
