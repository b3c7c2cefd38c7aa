"""The keys of the games of series, Marseillais chess, and the boards that take a variant file."""

import copy
import pickle

import chess
import pytest
from support.contract import check_rules_perft
from support.games import DATA, legal, play, sample_perft_cases, sample_variant
from support.records import moves_of, read_one
from support.series import series_game

from heterodox.variants import MarseillaisBoard, MoveError, PositionError, RulesError, ScottishBoard, new_game
from heterodox.variants.registry import find_variant

SLOWLY = DATA / "cases" / "variants" / "slowly.toml"
SLOW_GAME = """e2e4 d7d5,d5e4 b1c3,c3e4 c8g4,g4d1,e7e5 d2d3,c1g5,g5d8,e1d1 e8d8,g8f6,f6e4,e4f2 d1e2,e2f2,d3d4,d4e5,g1f3
g7g5,g5g4,g4f3,f3g2,g2h1q,h1f1 f2f1,c2c4,c4c5,c5c6,c6b7,b7a8q d8d7,f8c5,f7f5,f5f4,f4f3,h8g8,g8g1"""
TWO_PASSED = "4k3/8/8/1pP2pP1/8/8/7P/4K3 w - b6,f6 0 7"
KINGS = "4k3/8/8/8/8/8/8/R3K3"


@pytest.mark.parametrize("case", list(sample_perft_cases("alternation", "marseillais", "slowly")))
def test_the_reference_counts(case):
    check_rules_perft(*case)


def test_the_built_in_marseillais_has_the_rules_of_the_sample_file():
    assert find_variant("marseillais").rules == find_variant(sample_variant("marseillais")).rules


def test_the_published_game_of_slowly_progressive_chess():
    game, lengths = new_game(sample_variant("slowly")), []
    for turn in SLOW_GAME.split():
        lengths.append(game.series()[1])
        game.push_turn(turn)
    assert lengths == [1, 2, 2, 3, 4, 4, 5, 6, 6, 7]
    assert (game.position(), game.outcome().result) == ("Qn6/p1pk3p/8/2b1P3/8/5p2/PP5P/R4Kr1 w - - 0 11", "0-1")


@pytest.mark.parametrize(
    ("rules", "moves", "passed", "may_take"),
    [
        ({"en_passant": "run"}, "cxb6", "f6", True),
        ({"en_passant": "run"}, "h4", "h3", False),
        ({"en_passant": "run"}, "cxb6 h4", "h3", False),
        ({"en_passant": "run", "capture": "ends"}, "cxb6", "-", False),
        ({"en_passant": "run", "capture": "last"}, "", "b6,f6", False),
        ({}, "cxb6", "-", False),
    ],
)
def test_a_second_capture_en_passant(rules, moves, passed, may_take):
    variant = series_game(**rules)
    position = play(variant, moves, TWO_PASSED).position()
    assert (position.split()[3], "g5f6" in legal(new_game(variant, position))) == (passed, may_take)


@pytest.mark.parametrize(("deed", "move"), [("promotion", "a7a8n"), ("capture", "h1h2")])
def test_a_move_that_ends_the_series_or_must_be_its_last(deed, move):
    position = "8/P7/8/4k3/8/8/7p/K6R w - - 0 2"
    assert play(series_game(**{deed: "ends"}), move, position).number == 3
    assert play(series_game(**{deed: "last"}), f"a1b1 {move}", position).number == 3
    with pytest.raises(MoveError, match=f"only the last move of a full series may {deed[:6]}"):
        play(series_game(**{deed: "last"}), move, position)


def test_an_ending_by_a_forbidden_escape_is_explained():
    game = new_game(series_game(capture="last"), "7k/6Q1/8/8/8/8/8/K7 b - - 0 2")
    assert game.explain_ending().startswith("Checkmate: every escape would capture, which only the last move")


@pytest.mark.parametrize(
    ("rules", "series"),
    [
        ({"lengths": [1]}, 8),
        ({"lengths": [1], "first_lengths": [1]}, 9),
        ({"lengths": [1, 1, 1]}, 24),
        ({"lengths": [1], "quiet_series": 5}, 5),
    ],
)
def test_a_position_repeats_only_at_its_place_in_the_cycle(rules, series):
    game = new_game(series_game(**{"growth": 0, "quiet_series": 100} | rules))
    while not game.outcome():
        game.push_turn(("Nf3", "Nf6", "Ng1", "Ng8")[(game.number - 1) % 4])
    assert game.number - 1 == series


@pytest.mark.parametrize("text", ["1. e4 d4\n2. e5 d5\n3. Nf3 Nc3", "1. e4,d4 e5,d5 2. Nf3,Nc3"])
def test_a_record_whose_first_series_has_two_moves(text):
    record, problems = read_one(text, series_game(lengths=[2], growth=0))
    assert (moves_of(record), problems) == ("e2e4,d2d4 e7e5,d7d5 g1f3,b1c3", [])


def test_the_limit_is_on_the_length_and_not_on_the_number():
    assert new_game("marseillais", f"{KINGS} w - - 0 5001 1").series() == (1, 2)
    with pytest.raises(PositionError, match="at most 1000"):
        new_game(series_game(growth=500), f"{KINGS} w - - 0 3")
    with pytest.raises(PositionError, match="is over after 2 moves"):
        new_game("marseillais", f"{KINGS} w - - 0 9 2")


@pytest.mark.parametrize("rules", [{"lengths": []}, {"lengths": [1001]}, {"check": "free"}, {"quiet_series": 0}])
def test_a_bad_value_names_its_key(rules):
    with pytest.raises(RulesError, match=f"the key '{next(iter(rules))}'"):
        find_variant(series_game(**rules))


@pytest.mark.parametrize(
    ("variant", "words"),
    [
        ("marseillais", "The first series has one move. Every later series has two moves."),
        ("marseillais", "100 series with no capture or pawn move draw, and so do too little material and a third"),
        (sample_variant("slowly"), "one, two and two moves. That cycle repeats, each time with two moves more"),
        (sample_variant("alternation"), "Only the last move of a full series may give check or capture."),
        (series_game(promotion="ends", capture="ends"), "A check, a capture or a promotion ends your series"),
    ],
)
def test_the_card_states_the_rules(variant, words):
    assert words in " ".join(find_variant(variant).card.rules)


@pytest.mark.parametrize(
    "twin", [copy.copy, copy.deepcopy, lambda board: pickle.loads(pickle.dumps(board)), lambda board: board.root()]
)
def test_a_board_keeps_its_variant(twin):
    board = ScottishBoard(variant=SLOWLY)
    board.push_uci("e2e4")
    other = twin(board)
    assert isinstance(other, ScottishBoard) and type(other).uci_variant == other.uci_variant == "slowly"
    other.reset()
    for turn in SLOW_GAME.split():
        other.push_uci(turn)
    assert other.is_checkmate() and ScottishBoard().uci_variant == "scottish"


def test_a_board_starts_where_its_variant_does():
    variant = series_game(start=f"{KINGS} b - - 0 4")
    assert MarseillaisBoard(variant=variant).fen() == f"{KINGS} b - - 0 4"
    assert MarseillaisBoard(chess.STARTING_FEN, variant=variant).fen() == chess.STARTING_FEN


def test_a_board_refuses_a_game_of_another_family():
    with pytest.raises(RulesError, match="can't play fair"):
        ScottishBoard(variant="fair")
