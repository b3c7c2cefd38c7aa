"""The exact endings of the progressive games, against counts from elsewhere, the solver, and play."""

import random

import chess
import pytest
from support.games import play
from support.solving import engine_at, solve, solve_plainly

from heterodox.engine.games.progressive.endings.three_men import ThreeMen
from heterodox.engine.search.control import Control
from heterodox.engine.values import Limits
from heterodox.variants import PositionError, new_game

GAMES = ["progressive", "scottish", "italian"]


def best_line(engine, position, nodes=20_000):
    engine.set_position(position, [])
    return engine.search(Limits(nodes=nodes), Control(), lambda _: None).lines[0]


def random_ending(variant, rng, symbols, lengths, squares=range(64)):
    while True:
        board, length = chess.BaseBoard.empty(), rng.choice(lengths)
        for symbol, square in zip("Kk" + symbols, rng.sample(squares, 2 + len(symbols)), strict=True):
            board.set_piece_at(square, chess.Piece.from_symbol(symbol))
        try:
            game = new_game(variant, f"{board.board_fen()} {rng.choice('wb')} - - 0 {length}")
        except PositionError:
            continue
        if not game.outcome():
            return game


def test_the_wins_of_a_queen_and_of_a_rook_at_series_9():
    endings = ThreeMen(check_ends=True, capture_ends=False)
    assert endings.count("Q", 9, 3) < endings.count("Q", 9, 4) == 144_508
    assert endings.count("R", 9, 1) == endings.count("R", 9, 10) == 79_288


@pytest.mark.parametrize("check_ends", [True, False])
def test_no_win_lies_beyond_the_horizon(check_ends):
    """From series 15 on, a series is long enough for anything, so later ones are like these."""
    endings = ThreeMen(check_ends, capture_ends=False)
    for length in range(1, 17):
        assert endings.count("P", length, 9) == endings.count("P", length, 10)


@pytest.mark.parametrize("variant", GAMES)
def test_the_tables_agree_with_the_solver(variant):
    rng, engine, mates = random.Random(1), engine_at(variant), []
    for _ in range(40):
        game = random_ending(variant, rng, rng.choice("PRQprq"), (2, 3, 4))
        if rng.random() < 1 / 2:
            game.push(game.random_move(rng))
        answer = solve_plainly(variant, game.position(), 2, shortest=True, nodes=300_000)
        if answer.complete and not game.outcome():
            mate = best_line(engine, game.position()).mate
            assert (mate if mate in (1, 2) else None) == answer.turns, game.position()
            mates.append(mate)
    assert len(mates) > 25 and {1, 2, None} <= set(mates)


@pytest.mark.parametrize("pieces", ["NN", "NB", "BB", "NR", "br", "RR", "nq", "RQ"])
def test_the_tables_of_two_pieces_have_the_wins_of_the_plain_search(pieces):
    """Each count of solutions rests on all the positions that a first series can reach."""
    rng, wins = random.Random(3), 0
    while wins < 2:
        variant = rng.choice(GAMES)
        corner = rng.choice((0, 7, 56, 63))
        squares = [chess.square(file, rank) ^ corner for file in range(4) for rank in range(4)]
        position = random_ending(variant, rng, pieces, (2,), squares).position()
        if count := solve_plainly(variant, position, 2, all=True).count:
            assert solve(variant, position, 2, all=True).count == count, position
            wins += 1


@pytest.mark.parametrize("variant", GAMES)
def test_a_bare_king_that_takes_one_piece_may_lose_to_the_other(variant):
    """The Aussie king can't run on afterwards."""
    position = "3R4/K1k5/3N4/8/8/8/8/8 w - - 0 2"
    assert solve(variant, position, 2, all=True).count == solve_plainly(variant, position, 2, all=True).count > 0


def test_a_search_that_is_out_of_time_makes_no_table():
    engine, control = engine_at("italian", "8/8/8/4k3/8/8/8/KRB5 w - - 0 15"), Control()
    control.set_deadlines(0, 3600)
    assert engine.search(Limits(), control, lambda _: None).lines[0].mate is None


def test_the_solver_reads_the_tables():
    answer = solve("scottish", "8/8/8/4k3/8/8/8/KQ6 w - - 0 9", 9, shortest=True, nodes=1_000_000)
    assert (answer.turns, answer.ruled_out) == (4, 3)
    assert solve("italian", "8/8/8/4k3/8/8/8/KRN5 w - - 0 9", 2, nodes=1000).verdict == "none"
    assert solve("scottish", "8/8/8/4k3/8/8/8/KR6 w - - 0 9", 64, nodes=1_000_000).verdict == "none"


@pytest.mark.parametrize(
    ("variant", "pieces", "series"),
    [
        *((variant, "Q6", 9) for variant in GAMES),
        ("scottish", "BB5", 9),
        ("italian", "NN5", 10),
        ("scottish", "RN5", 10),
    ],
)
def test_a_bare_king_is_mated_in_the_turns_that_are_announced(variant, pieces, series):
    game, engine, mates = new_game(variant, f"8/8/8/4k3/8/8/8/K{pieces} w - - 0 {series}"), engine_at(variant), []
    while not game.outcome():
        line = best_line(engine, game.position(), nodes=1)
        assert play(variant, " ".join(line.turns), game.position()).outcome().winner == chess.WHITE
        mates.append(line.mate)
        game.push_turn(line.turns[0])
    assert mates == [4, -3, 3, -2, 2, -1, 1]


@pytest.mark.parametrize(("clock", "mate"), [(3, 4), (4, None)])
def test_a_mate_must_come_before_the_tenth_quiet_series_ends(clock, mate):
    line = best_line(engine_at("scottish"), f"8/8/8/4k3/8/8/8/KQ6 w - - {clock} 9")
    assert line.mate == mate
    assert line.score == 0 or play("scottish", " ".join(line.turns), f"8/8/8/4k3/8/8/8/KQ6 w - - {clock} 9").outcome()


@pytest.mark.parametrize("pieces", ["R6", "BN5", "NN5"])
def test_some_pieces_cannot_win_in_whites_series(pieces):
    assert best_line(engine_at("scottish"), f"8/8/8/4k3/8/8/8/K{pieces} w - - 0 9").score == 0


@pytest.mark.parametrize("variant", GAMES)
def test_pawn_races_are_won_where_the_solver_proves_a_win(variant):
    rng, engine, wins = random.Random(2), engine_at(variant), 0
    for _ in range(12):
        position = random_ending(variant, rng, "Pp", (4, 5, 6)).position()
        if solve(variant, position, 2, nodes=50_000).verdict == "win":
            assert (best_line(engine, position, nodes=300_000).mate or 0) > 0, position
            wins += 1
    assert wins > 1
