"""No proof may rest on the built-in rules. Seeded rule sets, against a brute force and the plain solver."""

import os
import random
import re

import chess
import pytest
from support.contract import check_kernel_perft, walk
from support.games import play, sample_perft_cases, sample_variant
from support.series import random_series_game, series_game
from support.solving import engine_at, forces_win, solve, solve_plainly, turns_of, winning_turns

from heterodox.engine.games.progressive import ALPHA_BETA, SERIES_SEARCH, has_short_series
from heterodox.engine.proof.values import Problem
from heterodox.engine.search.control import Control
from heterodox.engine.search.table import Table
from heterodox.engine.spec import load_spec
from heterodox.engine.values import Limits
from heterodox.engine.worker import Worker, load_kernel, shipped_network
from heterodox.variants import PositionError, new_game
from heterodox.variants.registry import find_variant

SCALE = int(os.environ.get("SOLVER_TRIALS", "1"))
SEEDS = range(6 * SCALE)
BRUTE_FORCE_NODES = 1500
BRUTE_FORCE_MOVES = 5
PLAIN_NODES = 150_000
PAWN_RANKS = "4k3/8/8/pPpP1pPp/PpPp1PpP/8/8/4K3 w - a6,c6,f6,h6 0 1"
EXTREMES = [
    series_game(lengths=[1], growth=0),
    series_game(lengths=[1000], growth=0, capture="last"),
    series_game(first_lengths=[1, 1000], growth=1000, check="last"),
    series_game("marseillais", quiet_series=1),
    series_game("marseillais", capture="ends"),
    series_game("marseillais", capture="last", promotion="last"),
    series_game(lengths=[4], growth=0, en_passant="run", promotion="ends"),
    series_game(first_lengths=[2] * 100, lengths=[1] * 100, growth=0, quiet_series=1000),
]


def small_game(variant, rng, attackers=3, defenders=3, longest=3):
    """A king near a corner, with pieces and pawns about it, some of which have just made a double step."""
    rules = find_variant(variant).rules
    numbers = [number for number in range(1, 7) if rules.length_of(number) <= longest] or [1]
    while True:
        board = chess.Board(None)
        men = rng.choices("QRRBNPP", k=rng.randint(1, attackers)) + rng.choices("qrbnppp", k=rng.randint(0, defenders))
        for symbol in [*men, "K"]:
            board.set_piece_at(chess.square(rng.randrange(5), rng.randrange(3, 8)), chess.Piece.from_symbol(symbol))
        board.set_piece_at(chess.square(rng.randrange(2), rng.choice((7, 7, 6, 5))), chess.Piece.from_symbol("k"))
        board.turn = rng.random() < 0.8
        board = board.mirror() if rng.random() < 0.5 else board
        passed = ",".join(file + ("6" if board.turn else "3") for file in rng.sample("abcde", 3))
        clock = max(0, rules.quiet_series - rng.choice((1, 2, 3, 4, 1000, 1000, 1000)))
        try:
            game = new_game(variant, f"{board.board_fen()} {'bw'[board.turn]} - {passed} {clock} {rng.choice(numbers)}")
        except PositionError:
            continue
        if rng.random() < 0.2 and not game.outcome():
            game.push(game.random_move(rng))
        if not game.outcome():
            return new_game(variant, game.position())


def searchers_of(variant):
    spec = load_spec(find_variant(variant))
    kinds = (SERIES_SEARCH, ALPHA_BETA) if has_short_series(spec.rules) else (SERIES_SEARCH,)
    return [Worker(spec._replace(searcher=kind), shipped_network(spec), Table(1)) for kind in kinds]


def best_line(worker, game, **limits):
    worker.set_position(*game.history())
    return worker.searcher.run(Limits(**{"nodes": 5000} | limits), Control(), lambda _: None).lines[0]


@pytest.mark.parametrize("case", list(sample_perft_cases("alternation", "marseillais", "slowly")))
def test_the_kernel_has_the_reference_counts(case):
    check_kernel_perft(*case)


@pytest.mark.parametrize("variant", [*EXTREMES, *(random_series_game(random.Random(seed)) for seed in SEEDS)])
def test_the_kernel_keeps_the_contract(variant):
    rng = random.Random(1)
    for position in (None, PAWN_RANKS, small_game(variant, rng).position(), small_game(variant, rng).position()):
        walk(variant, position, rng.random(), 700)


@pytest.mark.parametrize("seed", SEEDS)
def test_all_solutions_are_those_of_the_rules(seed):
    rng, wins = random.Random(seed), 0
    variant = random_series_game(rng)
    for _ in range(200):
        game = small_game(variant, rng, 2, 2)
        moves = sum(game.spec.rules.length_of(game.number + ahead) for ahead in range(3))
        turns = rng.choice((1, 2)) if moves <= BRUTE_FORCE_MOVES else 1
        plain = solve_plainly(variant, game.position(), turns, all=True, nodes=BRUTE_FORCE_NODES)
        if not plain.complete or (plain.verdict == "win") != (wins % 2 == 0):
            continue
        answer, expected = solve(variant, game.position(), turns, all=True), winning_turns(game, turns)
        assert (answer.count, answer.complete) == (len(expected), True), (variant, game.position())
        reached = [play(variant, turn, game.position()).position() for turn in answer.solutions]
        assert sorted(reached) == sorted(set(expected.values())), (variant, game.position())
        if (wins := wins + 1) == 4:
            break
    assert wins


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(("turns", "longest", "men"), [(1, 5, 5), (1, 12, 1), (2, 3, 3), (3, 2, 2)])
def test_the_shortcuts_change_no_answer(seed, turns, longest, men):
    rng, compared = random.Random(seed), 0
    variant = random_series_game(rng, longest)
    for _ in range(12):
        position = small_game(variant, rng, min(men, 3), men + 1, longest).position()
        question = rng.choice(({}, {"all": True}, {"all": True, "shortest": True}))
        plain = solve_plainly(variant, position, turns, nodes=PLAIN_NODES, **question)
        if not plain.complete:
            continue
        answer = solve(variant, position, turns, **question)
        assert (answer.verdict, answer.count) == (plain.verdict, plain.count), (variant, position, question)
        for turn in answer.solutions[:3] if turns == 1 else ():
            assert play(variant, turn, position).outcome().reason == "checkmate", (variant, position)
        compared += 1
    assert compared


@pytest.mark.parametrize("seed", range(SCALE))
def test_the_mate_finder_takes_en_passant_as_the_kernel_does(seed):
    rng, wins = random.Random(seed), 0
    variant = series_game(lengths=[rng.choice((2, 3))], growth=0, en_passant="run", check=rng.choice(("ends", "last")))
    while not wins:
        board = chess.Board("8/8/8/PpPpP3/8/8/8/7K")
        for symbol in "QRBNrpk":
            square = chess.square(rng.randrange(5), rng.choice((3, 5, 6, 6, 7)))
            board.set_piece_at(square, chess.Piece.from_symbol(symbol))
        try:
            position = new_game(variant, f"{board.board_fen()} w - b6,d6 0 1").position()
        except PositionError:
            continue
        answer = solve(variant, position, 1, all=True)
        assert answer.count == solve_plainly(variant, position, 1, all=True).count, (variant, position)
        wins += any(re.match(r"([ace]5[bd]6,?){2}", turn) for turn in answer.solutions)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("longest", [2, 4])
def test_a_mate_score_is_a_proof(seed, longest):
    rng, mates = random.Random(seed), 0
    variant = random_series_game(rng, longest)
    workers = searchers_of(variant)
    for _ in range(200):
        game = small_game(variant, rng, longest=longest)
        for worker in workers:
            line = best_line(worker, game)
            end = game.copy()
            for turn in line.turns:
                end.push_turn(turn)
            if line.mate:
                assert end.outcome().winner == (game.turn == (line.mate > 0)), (variant, game.position())
                check_mate_score(variant, game, line.mate)
                mates += 1
        if mates >= 10:
            break
    assert mates


def check_mate_score(variant, game, mate):
    def may_win(turns):
        return solve_plainly(variant, game.position(), turns, nodes=PLAIN_NODES).verdict != "none"

    if mate > 0:
        assert may_win(mate), (variant, game.position())
        return
    defences = turns_of(game)
    for _ in zip(range(20), defences, strict=False):
        assert may_win(-mate), (variant, game.history())
    defences.close()


@pytest.mark.parametrize("seed", SEEDS)
def test_a_position_that_has_occurred_twice_is_a_draw(seed):
    """Both sides go to and fro, so that many lines would now be a third occurrence."""
    rng, compared = random.Random(seed), 0
    variant = series_game(lengths=rng.choice(([1], [1, 1], [2], [1, 2])), growth=0, quiet_series=100)
    for _ in range(60):
        game = small_game(variant, rng, 2, 0)
        last = {}
        for _ in range(rng.randrange(6, 14)):
            back = last.pop(game.turn, "")
            move = back if back in game.next_parts() else rng.choice(game.next_parts())
            last[game.turn] = move[2:4] + move[:2]
            game.push(game.parse_move(move))
            assert engine_result(variant, game) == (game.outcome().result if game.outcome() else "*")
            if game.outcome():
                game.pop()
                break
        start, moves = game.history()
        answer = solve_after(variant, start, moves)
        if answer.nodes < BRUTE_FORCE_NODES:
            assert answer.verdict == ("win" if forces_win(game, game.turn, 2) else "none"), (variant, start, moves)
            if (compared := compared + 1) == 4:
                break
    assert compared


def engine_result(variant, game):
    kernel, (start, moves) = load_kernel(find_variant(variant)), game.history()
    kernel.load(start)
    for move in moves:
        kernel.play(move)
    return kernel.result()


def solve_after(variant, start, moves):
    engine = engine_at(variant)
    engine.set_position(start, moves)
    return engine.solve(Problem(2), Control(), lambda _: None)


def test_a_third_repetition_spoils_the_only_win():
    variant, start = series_game(lengths=[1], growth=0), "k7/8/2K5/8/8/8/8/7R w - - 0 1"
    assert sorted(solve(variant, start, 2, all=True).solutions) == ["c6b6", "c6c7"]
    start, moves = "k7/8/1K6/8/8/8/8/7R b - - 0 2", "Kb8 Kc6 Ka8 Kb6 Kb8 Kc6 Ka8"
    assert solve(variant, start, 2, moves, all=True).solutions == ["c6c7"]
    for worker in searchers_of(variant):
        game = play(variant, moves, start)
        assert best_line(worker, game, moves=("c6b6",)).score == 0


@pytest.mark.parametrize(
    ("rules", "position", "mate"),
    [
        ({"capture": "last"}, "1r5k/6pp/8/8/8/8/8/K3R3 w - - 0 1", "e1e8"),  # the rook may not be taken at once
        ({"capture": "last"}, "7k/8/8/8/8/8/8/K5Q1 w - - 0 1", "g1g7"),  # nor may the queen, by the king
        ({"capture": "last", "growth": 0}, "1r5k/6pp/8/8/8/8/8/K3R3 w - - 0 1", None),
    ],
)
def test_a_reply_that_may_not_capture_is_no_answer(rules, position, mate):
    solutions = solve(series_game(**rules), position, 1, all=True).solutions
    assert mate in solutions if mate else not solutions


@pytest.mark.parametrize("length", [1, 2, 5, 6, 999, 1000])
def test_a_mating_capture_waits_for_the_last_move(length):
    variant, position = series_game(lengths=[length], growth=0, capture="last"), "3r3k/6pp/8/8/8/8/8/K2R4 w - - 0 1"
    (turn,) = solve(variant, position, 1, nodes=5_000_000).solutions
    assert play(variant, turn, position).outcome().reason == "checkmate"


def test_the_endings_are_not_read_under_other_rules():
    """A rook can't win in White's series of the Scottish game, but it does in chess."""
    position = "k7/8/8/2K5/8/8/8/7R w - - 0 9"
    assert solve(series_game(lengths=[1], growth=0), position, 3).turns == 2


def test_a_series_may_save_the_game_by_stopping_in_stalemate():
    game = new_game("marseillais", "8/8/8/7p/8/1Q5P/8/k1K5 b - - 0 2")
    for worker in searchers_of("marseillais"):
        line = best_line(worker, game)
        assert (line.turns, line.score) == (["h5h4"], 0)


@pytest.mark.parametrize("variant", [*EXTREMES, sample_variant("alternation"), sample_variant("slowly")])
def test_a_game_is_played_under_extreme_rules(variant):
    game, engine = new_game(variant), engine_at(variant)
    for _ in range(6):
        if game.outcome() or game.series()[1] > 1000:
            break
        engine.set_position(*game.history())
        game.push_turn(engine.search(Limits(nodes=2000), Control(), lambda _: None).lines[0].turns[0])
    assert game.number > 1 or game.outcome()
