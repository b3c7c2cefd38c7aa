"""What the search finds. Limits are depths and nodes, so that no result depends on the machine."""

import functools
import gc
import itertools
import random
import weakref

import chess
import pytest
from support.games import EXTREMES, LONG_SERIES, SHARED, play, push_all
from support.solving import forces_win

from heterodox.engine.engine import Engine
from heterodox.engine.search.control import Control
from heterodox.engine.values import Limits
from heterodox.engine.worker import load_kernel
from heterodox.variants import VARIANTS, PositionError, new_game
from heterodox.variants.registry import find_variant


@functools.cache
def engine_of(variant):
    """A new one costs more than a short search."""
    return Engine(find_variant(variant), 4)


def search(variant, position=None, moves=(), **limits):
    engine = engine_of(variant)
    engine.forget()
    engine.set_position(new_game(variant, position).position(), moves)
    return engine.search(Limits(**limits), Control(), lambda _: None)


def evaluation(variant, position):
    engine = Engine(find_variant(variant), 1)
    engine.set_position(new_game(variant, position).position(), [])
    return engine.evaluation()


@pytest.mark.parametrize(
    ("variant", "position", "turns"),
    [
        ("chess", "7k/8/8/8/8/8/R7/1R2K3 w - - 0 1", 2),
        ("chess", "7k/8/6K1/8/8/8/8/R7 w - - 99 80", 1),
        ("graveyard", "6k1/5ppp/8/8/8/8/8/K7|3n4/8/8/8/8/8/8/3R4 w", 1),  # the rook rises to give mate
        ("fair", "7k/8/8/8/8/8/R7/1R2K3 w - - 0 9", 1),
        ("progressive", "7k/8/8/8/8/8/R7/1R2K3 w - - 0 3", 1),
        ("scottish", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 5", 1),
        ("italian", "7k/8/8/8/8/8/R7/1R2K3 w - - 0 15", 1),
        ("italian", LONG_SERIES, 1),
        ("slide", "k6/7/1K5/7/7/6R w a8* i8* 0 9", 2),
        ("flaggrid", "9/9/6X2/9/9/9/9/9/3o5 w 0 9", 2),
        ("rambo", "Gc Ac w j - - - - - - 9", 1),
    ],
)
def test_finds_the_quickest_win(variant, position, turns):
    line = search(variant, position, nodes=2_000_000).lines[0]
    game = play(variant, " ".join(line.turns), position)
    assert line.mate == turns
    assert game.outcome().winner == new_game(variant, position).turn


@pytest.mark.parametrize("variant", ["chess", "fair", "rambo"])
def test_many_threads_prove_the_same_win(variant, monkeypatch):
    monkeypatch.setattr("heterodox.engine.engine.processors", lambda: 6)
    rooks = "8/7k/8/8/8/8/R7/1R2K3 w - - 0 2"
    position = "Ad Mc w - - Bad,Bdg,ABf - - - - 9" if variant == "rambo" else rooks
    engine = Engine(find_variant(variant), 4)
    engine.set_threads(6)
    engine.set_position(new_game(variant, position).position(), [])
    mate = engine.search(Limits(mate=3, nodes=30_000_000), Control(), lambda _: None).lines[0].mate
    assert mate == search(variant, position, mate=3, nodes=30_000_000).lines[0].mate is not None


def test_counts_the_turns_to_a_loss():
    assert search("chess", "7k/R7/8/8/8/8/8/1R2K3 b - - 0 1", depth=4).lines[0].mate == -1


def test_rambo_proves_a_win_against_every_action():
    # White's only route is a corridor, which no wall may close.
    position = "Ad Mc w - - Bad,Bdg,ABf - - - - 9"
    assert search("rambo", position, depth=3).lines[0].mate == search("rambo", position, mate=2).lines[0].mate == 2
    with_obstacle = position.replace("w - -", "w - o")
    assert search("rambo", with_obstacle, mate=2).lines[0].mate != 2


def test_takes_a_repetition_when_it_is_losing():
    moves = ["h1g1", "a8b8", "g1h1", "b8a8", "h1g1", "a8b8", "g1h1"]
    line = search("chess", "k7/8/8/8/8/8/PPPPPPPP/2QRR2K w - - 0 1", moves, depth=4).lines[0]
    assert (line.turns[0], line.score) == ("b8a8", 0)


def test_graveyard_sees_that_a_victim_bounces_back():
    position = "4k3/8/8/3p4/8/8/8/3QK3|8/8/8/{}/8/8/8/8 w"
    assert search("graveyard", position.format("3p4"), depth=1).lines[0].turns[0] != "d1d5"
    assert search("graveyard", position.format("8"), depth=1).lines[0].turns[0] == "d1d5"


@pytest.mark.parametrize("variant", ["chess", "scottish"])
@pytest.mark.parametrize("limits", [Limits(nodes=5000), Limits(nodes=5000, mate=1)], ids=["search", "mate"])
def test_an_engine_gives_its_memory_back_as_soon_as_it_is_dropped(variant, limits):
    engine = Engine(find_variant(variant), 1)
    engine.set_threads(2)
    engine.set_position(new_game(variant).position(), [])
    alive = weakref.ref(engine)
    gc.disable()
    try:
        engine.search(limits, Control(), lambda _: None)
        del engine
        assert alive() is None
    finally:
        gc.enable()


@pytest.mark.parametrize("variant", ["chess", "marseillais", "rambo", "scottish"])
def test_lines_are_best_first_wherever_the_search_is_cut_short(variant):
    for nodes in range(500, 12_000, 300):
        scores = [line.score for line in search(variant, nodes=nodes, lines=4).lines]
        assert scores == sorted(scores, reverse=True), nodes


def test_fair_takes_two_pieces_in_a_turn():
    assert search("fair", "4k3/n6b/8/8/8/8/8/R3K2R w - - 0 9", depth=2).lines[0].turns[0] == "a1a7,h1h7"


@pytest.mark.parametrize(("variant", "position"), EXTREMES, ids=lambda value: value[:12])
def test_extreme_positions_give_whole_legal_turns(variant, position):
    game = new_game(variant, position)
    mover = game.turn
    push_all(game, search(variant, position, nodes=300_000).lines[0].turns[0])
    assert game.turn != mover or game.outcome()


@pytest.mark.parametrize(("variant", "position"), EXTREMES, ids=lambda value: value[:12])
def test_move_lists_hold_the_extreme_positions(variant, position):
    game = new_game(variant, position)
    parts = game.next_parts()
    kernel = load_kernel(find_variant(variant)).kernel
    assert max(len(parts), len(game.next_parts(parts[:1]))) <= kernel.max_moves


@pytest.mark.parametrize("variant", VARIANTS)
def test_lines_reach_different_positions(variant):
    game = play(variant, search(variant, depth=1).lines[0].turns[0])
    lines = search(variant, game.position(), depth=2, lines=30).lines
    reached = {play(variant, line.turns[0], game.position()).position() for line in lines}
    assert len(reached) == len(lines) >= 20
    assert [line.score for line in lines] == sorted((line.score for line in lines), reverse=True)


@pytest.mark.parametrize("variant", VARIANTS)
def test_node_limit(variant):
    after_first = play(variant, search(variant, depth=1).lines[0].turns[0]).position()
    assert 5000 <= search(variant, after_first, nodes=5000).nodes <= 5100


def test_quiescence_sees_a_carrier_run_home_by_quiet_checks():
    position = "9/9/9/6x2/9/9/8o/3X5/9 w 0 9"
    assert search("flaggrid", position, depth=1).lines[0].mate == 3
    assert search("flaggrid", position, mate=3).lines[0].mate == 3


@pytest.mark.parametrize(
    ("variant", "white_is_better"),
    [
        ("graveyard", "4k3/pppp4/8/8/8/8/PPPP4/4K3|8/8/8/7Q/8/8/8/8|8/8/8/8/8/6q1/8/8 {} - - 0 1"),
        ("flaggrid", "9/6X2/9/9/9/9/9/9/3o5 {} 0 9"),
        ("rambo", "Kg Ag {} - - ADi,DGi - - - - 9"),
        ("rambo", "Gg Ag {} jogr - - - - - - 9"),
        ("slide", "3k3/7/7/7/7/3K3 {} a1Q a8 0 9"),
    ],
)
def test_evaluation_knows_the_game(variant, white_is_better):
    scores = [evaluation(variant, white_is_better.format(side)) for side in "wb"]
    assert scores[0] - scores[1] > 100


@pytest.mark.parametrize("variant", ["chess", "graveyard", "fair", "scottish"])
@pytest.mark.parametrize(("piece", "least"), [("P", 50), ("R", 400), ("Q", 800)])
def test_an_extra_piece_counts_and_the_colours_are_equal(variant, piece, least):
    scores = []
    rows = ["4k3", "pp6", "8", "8", "8", f"2{piece}5", "PP6", "4K3"]
    for board, side in (("/".join(rows), "w"), ("/".join(reversed(rows)).swapcase(), "b")):
        scores.append(evaluation(variant, f"{board} {side} - - 0 2"))
    assert scores[0] == scores[1] > (least // 2 if variant == "scottish" else least)  # where a series may turn all


@pytest.mark.parametrize(
    ("variant", "position"),
    [
        ("flaggrid", "7o1/5x3/9/9/9/1F7/9/9/9 b 0 3"),
        ("chess", "6k1/5ppp/8/8/8/8/r7/1R4K1 b - - 0 1"),
        ("slide", "3k3/7/3R3/7/7/K6 b a1 a8 0 9"),
    ],
)
def test_a_cut_short_search_claims_no_false_loss(variant, position):
    assert not [nodes for nodes in range(1, 400) if (search(variant, position, nodes=nodes).lines[0].mate or 0) < 0]


def test_with_no_time_at_all_it_still_captures_the_king():
    position = "pp1p1pp/1ppppPk/Ppp2P1/PpPpp2/P4KP/PPPP1P1 b i1P* i3p 3 3"
    assert search("slide", position, nodes=1).lines[0].turns == ["f5g6"]


def test_graveyard_takes_a_defended_rook_because_the_queen_would_bounce_back():
    assert search("graveyard", "4k3/ppp5/4p3/3r4/8/8/5PPP/3QK3 w", depth=1).lines[0].turns[0] == "d1d5"


def test_a_ghost_forces_mate_in_the_published_aussie_game():
    position = play("progressive", "g1f3 a7a5,h7h5 e2e4,f3g5,g5f7 d7d5,d8d7,d7g4,g4d1 e1d1").position()
    line = search("progressive", position, mate=2, nodes=50_000_000).lines[0]
    game = play("progressive", line.turns[0], position)
    assert (line.mate, game.turn) == (2, chess.WHITE)
    for reply in list(game.legal_moves()):
        game.push(reply)
        mate = search("progressive", game.position(), mate=1, nodes=50_000_000).lines[0].turns[0]
        assert game.turn == play("progressive", mate, game.position()).outcome().winner == chess.BLACK
        game.pop()


@pytest.mark.parametrize("variant", ["progressive", "scottish", "italian"])
def test_the_mate_finder_agrees_with_the_rules_on_random_endings(variant):
    rng, verdicts = random.Random(1), []
    while len(verdicts) < 30:
        board = chess.BaseBoard("6k1/5ppp/8/8/8/8/8/K7")
        for square in rng.sample(range(24, 53), 3):
            board.set_piece_at(square, chess.Piece.from_symbol(rng.choice("RNNBPPnr")))
        try:
            game = new_game(variant, f"{board.board_fen()} w - - 0 {rng.choice((2, 3))}")
        except PositionError:
            continue
        verdicts.append(forces_win(game, game.turn, 1))
        assert (search(variant, game.position(), mate=1).lines[0].mate == 1) == verdicts[-1], game.position()
    assert 0 < sum(verdicts) < len(verdicts)


@pytest.mark.parametrize(
    ("position", "mate"),
    [
        ("7k/6pp/8/8/8/8/P7/K7 w - - 0 5", 1),
        ("k7/p7/8/8/8/8/6PP/7K b - - 0 5", 1),
        ("7k/6pp/8/8/8/8/P7/K7 w - - 0 4", None),
        ("6bk/7p/5K2/8/8/8/6P1/8 w - - 0 4", 1),
        ("6bk/7p/5K2/8/8/8/6P1/8 w - - 0 3", None),
    ],
)
def test_pawns_alone_mate_with_no_move_to_spare(position, mate):
    assert search("scottish", position, mate=1).lines[0].mate == mate


@pytest.mark.skipif(not SHARED.is_dir(), reason="the puzzles are not beside the project")
@pytest.mark.parametrize("variant", ["scottish", "italian"])
def test_published_series_mates(variant):
    for line in (SHARED / "series-mates.txt").read_text().splitlines():
        if not line.startswith("#"):
            position = line.split(";")[0]
            series = search(variant, position, mate=1, nodes=50_000_000).lines[0].turns[0]
            assert play(variant, series, position).outcome().reason == "checkmate"


def claimed_mates_in_two(variant, games):
    """The search plays a random mover, and so soon comes to a mate on a crowded board."""
    for seed in range(games):
        rng, game, has_white = random.Random(seed), new_game(variant), seed % 2 == 0
        while not game.outcome():
            if game.turn != has_white:
                game.push_turn(game.random_turn(rng))
                continue
            line = search(variant, game.position(), nodes=3000).lines[0]
            if line.mate == 2:
                yield game.position()
            game.push_turn(line.turns[0])


@pytest.mark.parametrize("variant", ["chess", "graveyard", "fair", "slide", "flaggrid"])
def test_a_selective_search_claims_only_mates_that_a_full_one_confirms(variant):
    wanted = 12
    positions = list(itertools.islice(claimed_mates_in_two(variant, games=300), wanted))
    assert len(positions) == wanted
    for position in positions:
        assert search(variant, position, mate=2).lines[0].mate in (1, 2), position
