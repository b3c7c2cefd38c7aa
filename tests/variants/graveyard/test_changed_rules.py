"""Graveyard chess under the keys of a variant file."""

import random
from itertools import islice

import chess
import pytest
from support.contract import check_kernel_perft, check_rules_perft, walk
from support.drawn_rules import SCALE, check_mate_score, check_solutions, definition
from support.games import legal, play, sample_perft_cases, sample_variant
from support.solving import random_positions, solve

from heterodox.variants import RulesError, new_game
from heterodox.variants.registry import find_variant

CALM = sample_variant("calm-graveyard")
EMPTY = "8/8/8/8/8/8/8/8"


def drawn_variant(rng):
    graveyards = rng.choice((0, 1, 1, 2, 2, 3, 9))
    return definition("graveyard", graveyards=graveyards, bounce=rng.random() < 0.2), graveyards


def level(rng, symbols, squares):
    board = chess.BaseBoard.empty()
    for symbol in symbols:
        board.set_piece_at(rng.choice(squares), chess.Piece.from_symbol(symbol))
    return board.board_fen()


def corner(rng, graveyards, buried):
    """All levels have their pieces on the same few squares, so that chains are common."""
    squares = [chess.square(file, rank) for file in range(3) for rank in range(4, 8)]
    top = level(rng, [*rng.choices("QRRBnp", k=3), "K", "k"], squares)
    below = [level(rng, rng.choices("NRPnnp", k=buried if depth < 3 else 0), squares) for depth in range(graveyards)]
    return f"{'|'.join([top, *below])} {rng.choice('wwb')} - - {rng.choice((0, 0, 98))} 9"


def castles_and_pawns(rng, graveyards):
    middle = chess.SQUARES[16:48]
    below = [level(rng, rng.choices("QRNqrn", k=12), chess.SQUARES) for _ in range(graveyards)]
    if below and rng.random() < 0.5:
        below[0] = "r1b1n2q/p1p1p1p1/8/1P1P1P1P/p1p1p1p1/8/1P1P1P1P/Q2N1B1R"
    top = rng.choice(("r3k2r/p1p1p1p1/8/1P1P1P1P/p1p1p1p1/8/1P1P1P1P/R3K2R", level(rng, "KkPPpp", middle)))
    return f"{'|'.join([top, *below])} {rng.choice('wb')} KQkq - 0 9"


@pytest.mark.parametrize("case", list(sample_perft_cases("calm-graveyard")))
def test_perft_of_the_sample(case):
    check_rules_perft(*case)
    check_kernel_perft(*case)


@pytest.mark.parametrize("seed", range(8 * SCALE))
def test_the_kernel_keeps_the_contract(seed):
    rng = random.Random(seed)
    variant, graveyards = drawn_variant(rng)
    for make, options in ((corner, {"buried": 8}), (castles_and_pawns, {})):
        for game in islice(random_positions(variant, rng, make, graveyards=graveyards, **options), 2):
            walk(variant, game.position(), seed, 600)


def test_proofs_and_mate_scores_are_those_of_the_rules():
    rng, wins, mates = random.Random(SCALE), [], []
    for trial in range(8 * SCALE):
        variant, graveyards = drawn_variant(rng)
        games = random_positions(variant, rng, corner, graveyards=graveyards, buried=2)
        game = next(game for game in games if trial % 2 or solve(variant, game.position(), 2).solutions)
        wins.append(check_solutions(variant, game, 2))
        mates.append(check_mate_score(variant, game, 2))
    assert set(wins) == set(mates) == {True, False}


def test_a_victim_stays_where_it_lands():
    position = f"4k3/8/8/3p4/8/8/8/3RK3|8/8/8/3N4/8/8/8/8|{EMPTY} w - - 0 9"
    after = play(CALM, "d1d5", position).position()
    assert after.split()[0] == "4k3/8/8/3R4/8/8/8/4K3|8/8/8/3p4/8/8/8/8|8/8/8/3N4/8/8/8/8"


def test_a_captor_rises_only_once():
    position = "4k3/8/8/8/8/8/8/4K3|8/8/8/3b4/8/8/8/8|8/8/8/3p4/8/8/8/3R4 w - - 0 9"
    after = play(CALM, "d1d5@2", position).position()
    assert after.split()[0] == "4k3/8/8/8/8/8/8/4K3|8/8/8/3R4/8/8/8/8|8/8/8/3b4/8/8/8/8"


@pytest.mark.parametrize(("variant", "may_castle"), [("graveyard", False), (CALM, True)])
def test_only_a_bounce_brings_check_from_level_two(variant, may_castle):
    position = "4k3/8/8/8/8/8/8/4K2R|8/8/8/8/8/8/8/5N2|5r2/8/8/8/8/8/8/5N2 w K - 0 9"
    assert ("e1g1" in legal(new_game(variant, position))) == may_castle
    assert new_game(variant, position.replace("4K2R", "5K1R")).is_check() != may_castle


def test_a_bad_value_is_refused():
    with pytest.raises(RulesError, match="'bounce': it must be true or false"):
        find_variant(definition("graveyard", bounce="no"))


def test_the_card_states_the_changes():
    text = " ".join(find_variant(CALM).card.rules)
    assert "2 graveyards" in text and "stays where it landed" in text and "chain goes on" not in text
    assert "no graveyard" in find_variant(definition("graveyard", graveyards=0)).card.rules[0]
