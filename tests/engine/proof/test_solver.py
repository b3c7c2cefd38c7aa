"""The solver on chosen positions: known problems, the rules' corners, draws by history, limits and threads."""

import pytest
from support.games import EXTREMES, LONG_SERIES, SHARED, play
from support.solving import engine_at, solve, winning_turns

from heterodox.engine.proof.lines import main_line
from heterodox.engine.proof.proof_search import ProofSearch
from heterodox.engine.proof.solver import new_pool
from heterodox.engine.proof.values import Problem
from heterodox.engine.search.control import Control
from heterodox.engine.spec import load_spec
from heterodox.engine.values import Limits
from heterodox.variants import new_game
from heterodox.variants.registry import find_variant

ROOKS = "7k/8/8/8/8/8/R7/1R2K3 w - - 0 3"
MORPHY = "kbK5/pp6/1P6/8/8/8/8/R7 w - - {} 60"
ARRAY = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 {}"
AUSSIE_GAME = "g1f3 a7a5,h7h5 e2e4,f3g5,g5f7 d7d5,d8d7,d7g4,g4d1 e1d1"


def go_mate(variant, position, mate, played="", **limits):
    return engine_at(variant, position, played).search(Limits(mate=mate, **limits), Control(), lambda _: None)


@pytest.mark.parametrize(("position", "moves", "count", "positions"), [(ROOKS, "", 97, 37), (None, "e4 a6,a5", 8, 3)])
def test_counts_move_orders_and_positions(position, moves, count, positions):
    answer = solve("scottish", position, 1, moves, all=True)
    assert (answer.count, len(answer.solutions), answer.complete) == (count, positions, True)


@pytest.mark.skipif(not SHARED.is_dir(), reason="the puzzles are not beside the project")
def test_counts_as_popeye_does():
    rows = [line.split(";") for line in (SHARED / "all-mates.txt").read_text().splitlines() if line[0] != "#"]
    assert [solve("scottish", row[0], 1, all=True).count for row in rows] == [int(row[1]) for row in rows]


@pytest.mark.parametrize("series", [9, 1000])
def test_the_shortest_mate_from_the_first_array_has_four_moves(series):
    answer = solve("scottish", ARRAY.format(series), 1, shortest=True)
    assert (answer.solutions[0].count(",") + 1, answer.complete) == (4, True)


def test_one_graveyard_is_a_win_in_five():
    answer = solve("graveyard", None, 6, shortest=True)
    assert (answer.verdict, answer.turns, answer.ruled_out) == ("win", 5, 4)


def test_a_ghost_wins_in_two_series():
    assert solve("progressive", None, 2, AUSSIE_GAME, nodes=10_000_000).turns == 2


def test_a_long_forcing_win_is_found_before_the_short_ones_are_ruled_out():
    # Edward Lasker against George Thomas, London 1912.
    position = "rn3rk1/pbppq1pp/1p2pb2/4N2Q/3PN3/3B4/PPP2PPP/R3K2R w KQ - 7 11"
    answer = solve("chess", position, 12, nodes=20_000_000)
    assert (answer.verdict, answer.solutions) == ("win", ["h5h7"])
    assert answer.ruled_out < 6


@pytest.mark.parametrize(
    ("variant", "position"),
    [
        ("scottish", "8/8/5pp1/5pkp/5ppp/8/7P/K5R1 w - - 0 1"),
        ("scottish", "8/8/6pp/6pk/7p/7K/6P1/8 w - - 0 1"),  # en passant answers the check
        ("scottish", "8/8/6pp/6pk/7p/7K/6P1/8 w - - 0 2"),  # but not after two single steps
        ("scottish", "4bkb1/4pbp1/8/4Pp2/8/8/8/K4R2 w - f6 0 2"),
        ("scottish", "3nbn2/3bkb2/3p4/4Pp2/8/B7/8/K3R3 w - f6 0 2"),
        ("scottish", "4rkr1/4p1p1/8/8/8/8/8/4K2R w K - 0 1"),  # by castling
        ("scottish", "8/8/8/8/8/8/R7/R3K2k w Q - 0 1"),
        ("scottish", "6nb/5Ppk/6pp/8/8/8/8/K7 w - - 0 2"),  # by a knight's promotion
        ("scottish", "k7/P7/1K6/8/8/8/8/8 w - - 0 3"),
        ("scottish", "kn6/8/1K6/8/8/4B3/8/8 w - - 9 3"),  # a win comes before the clock
        ("progressive", "kr6/pp6/8/8/8/7p/7P/K5N1 w - - 0 3"),
        ("italian", "6rk/6pp/8/8/8/8/8/K6N w - - 0 4"),  # a knight can't lose a move, but the king can
        ("italian", "6rk/6pp/8/8/8/8/q7/2K4N w - - 0 4"),
        ("italian", "8/8/8/8/1r2k2K/8/8/R7 w - - 0 1"),  # each flight uncovers a check
        ("italian", "1b6/8/3k4/8/8/6K1/8/6B1 w - - 0 1"),
        ("italian", "1b6/8/3k4/8/8/p5K1/1B6/8 w - - 0 2"),  # but not once the material has run out
    ],
)
def test_the_corners_of_a_series(variant, position):
    assert solve(variant, position, 1, all=True).count == len(winning_turns(new_game(variant, position), 1))


@pytest.mark.parametrize(
    ("variant", "board", "series", "verdict"),
    [
        ("scottish", "8/8/8/4k3/8/8/8/KQ6", 1000, "none"),
        ("italian", "8/8/8/4k3/8/8/8/KQ6", 999, "none"),
        ("italian", "7k/8/8/8/8/8/R7/1R2K3", 999, "win"),
        ("italian", "7k/8/8/8/8/8/R7/1R2K3", 1000, "win"),
        ("scottish", "7k/6pp/8/8/8/p7/P6P/7K", 1000, "win"),
        # Only pawns can move, so no piece can fill the series up.
        ("italian", "k7/pp6/8/8/8/8/P1P2q2/7K", 9, "win"),
        ("italian", "k7/pp6/8/8/8/8/P1P2q2/7K", 4, "none"),
    ],
)
def test_long_series_are_settled(variant, board, series, verdict):
    position = f"{board} w - - 0 {series}"
    answer = solve(variant, position, 1, nodes=20_000_000)
    assert answer.verdict == verdict
    for turn in answer.solutions:
        assert play(variant, turn, position).outcome().winner


def test_a_line_may_be_longer_than_the_kernels_stack():
    # Black's king can only shuffle in its corner, for 301 moves, and then White mates as it could have at once.
    position = "k7/2K5/7R/8/8/8/8/8 w - - 0 300"
    pool = new_pool(load_spec(find_variant("scottish")), position, [], 4, 1)
    pool.set_limits(Control(), None)
    proof = ProofSearch(pool, 2, [pool.leader.read_parts(",".join(["h6g6,g6h6"] * 150))])
    proof.find_win()
    turns = main_line(pool, proof.win)
    assert [turn.count(",") + 1 for turn in turns[:2]] == [300, 301]
    assert play("scottish", " ".join(turns), position).outcome().winner


@pytest.mark.parametrize(("clock", "verdict"), [(0, "win"), (97, "win"), (98, "none")])
def test_the_clock_may_run_out_first(clock, verdict):
    assert solve("chess", MORPHY.format(clock), 2).verdict == verdict


def test_a_third_repetition_spoils_a_win():
    start, there_and_back = "8/k7/2K5/8/8/8/8/1R6 b - - 0 1", "a7a8 c6c7 a8a7 c7c6 "
    once, twice = (there_and_back * times + "a7a8" for times in (1, 2))
    assert solve("chess", start, 2, once, all=True).solutions == ["c6c7"]
    assert solve("chess", start, 2, twice).verdict == "none"  # the position itself is drawn
    detour = "a7a8 c6c7 a8a7 c7c6 a7a8 c6c7 a8a7 b1b2 a7a8 c7c6 a8a7 b2b1 a7a8"
    assert solve("chess", start, 2, detour).verdict == "none"


@pytest.mark.parametrize("turns", [2, 3])
def test_solutions_after_repetitions_are_those_of_the_rules(turns):
    start = "k7/2K5/8/8/8/8/8/1R6 b - - 0 1"
    moves = "a8a7 b1b2 a7a8 b2b1 a8a7 b1b2 a7a8 c7c6 a8a7 b2b1 a7a8"
    expected = winning_turns(play("chess", moves, start), turns)
    assert sorted(solve("chess", start, turns, moves, all=True).solutions) == sorted(expected)
    assert sorted(solve("chess", play("chess", moves, start).position(), turns, all=True).solutions) != sorted(expected)


def test_a_listing_that_is_cut_short_has_the_short_series():
    answer = solve("scottish", ROOKS.replace(" 3", " 40"), 1, all=True, nodes=50_000)
    assert not answer.complete and answer.count >= 97
    assert answer.solutions[0].count(",") == 1


def test_a_limit_never_gives_a_false_verdict():
    verdicts = {solve("chess", MORPHY.format(0), 2, nodes=nodes).verdict for nodes in range(1, 400, 7)}
    assert verdicts == {"unknown", "win"}
    answers = [solve("scottish", None, 1, "e4 a6,a5", all=True, nodes=nodes) for nodes in range(1, 3000, 37)]
    assert {answer.verdict for answer in answers} == {"unknown", "win"}
    assert all(answer.count == 8 if answer.complete else answer.count <= 8 for answer in answers)
    assert {answer.complete for answer in answers} == {True, False}


@pytest.mark.parametrize(("variant", "position"), EXTREMES, ids=lambda value: value[:12])
def test_extreme_positions(variant, position):
    answer = solve(variant, position, 64, all=True, tree=True, nodes=20_000)
    assert answer.nodes < 25_000
    for turn in answer.solutions[:2]:
        new_game(variant, position).push_turn(turn)


@pytest.mark.parametrize(
    ("variant", "position", "turns", "count"),
    [("graveyard", None, 5, 2), ("chess", None, 4, 0), ("scottish", ARRAY.format(5), 1, None)],
)
def test_threads_give_the_same_answer(variant, position, turns, count, monkeypatch):
    monkeypatch.setattr("heterodox.engine.engine.processors", lambda: 4)
    answer = engine_at(variant, position, threads=4).solve(Problem(turns, all=True), Control(), lambda _: None)
    assert answer.complete
    assert answer.count == (solve(variant, position, turns, all=True).count if count is None else count)


@pytest.mark.parametrize(
    ("variant", "position", "played", "mate"),
    [
        ("chess", MORPHY.format(0), "", 2),
        ("graveyard", None, "", 5),
        ("fair", "8/7k/8/8/8/8/R7/1R2K3 w - - 0 2", "", 2),
        ("progressive", None, AUSSIE_GAME, 2),
        ("italian", LONG_SERIES, "", 1),
        ("slide", "k6/7/1K5/7/7/6R w a8* i8* 0 9", "", 2),
        ("flaggrid", "9/9/6X2/9/9/9/9/9/3o5 w 0 9", "", 2),
        ("rambo", "Ad Mc w - - Bad,Bdg,ABf - - - - 9", "", 2),
    ],
)
def test_go_mate_gives_a_line_to_the_end(variant, position, played, mate):
    progress, game = go_mate(variant, position, mate, played), play(variant, played, position)
    line = progress.lines[0]
    assert (progress.verdict, line.mate, len(line.turns)) == ("win", mate, 2 * mate - 1)
    assert play(variant, " ".join(line.turns), game.position()).outcome().winner == game.turn


def test_go_mate_shows_as_many_lines_as_are_wanted():
    lines = go_mate("chess", ROOKS, 3, lines=40).lines
    assert [line.mate for line in lines[:3]] == [2, 2, 3]
    assert len({line.turns[0] for line in lines}) == len(lines) == len(list(new_game("chess", ROOKS).legal_moves()))


@pytest.mark.parametrize(
    ("variant", "mate", "moves", "verdict", "first"),
    [
        ("chess", 2, ("e1e2", "b1b7"), "win", "b1b7"),
        ("chess", 2, ("e1e2",), "none", "e1e2"),
        ("scottish", 1, ("e1e2",), "win", "e1e2"),
        ("scottish", 1, ("b1b8",), "none", "b1b8"),
        ("fair", 1, ("a2a7,b1b8",), "win", "a2a7"),
    ],
)
def test_go_mate_keeps_to_the_moves_given(variant, mate, moves, verdict, first):
    progress = go_mate(variant, ROOKS, mate, moves=moves)
    assert (progress.verdict, progress.lines[0].turns[0].split(",")[0]) == (verdict, first)


@pytest.mark.parametrize("limits", [{"depth": 1}, {"nodes": 50}])
def test_go_mate_within_other_limits_may_not_know(limits):
    assert go_mate("chess", MORPHY.format(0), 2, **limits).verdict == "unknown"


def test_go_mate_without_a_mate_still_takes_the_queen():
    progress = go_mate("chess", "4k3/8/8/3q4/4P3/8/8/4K3 w", 2)
    assert (progress.verdict, progress.lines[0].turns[0]) == ("none", "e4d5")
