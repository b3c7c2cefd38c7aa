"""How the progressive games choose a series. Limits are nodes, so that no result depends on the machine."""

import random
from functools import cache
from itertools import pairwise

import chess
import pytest
from support.daemon import best_moves, script, starting
from support.games import LONG_SERIES, play
from support.networks import spec_of
from support.solving import engine_at, solve

from heterodox.engine.evaluation.chances import expected_score
from heterodox.engine.games.progressive.search.searcher import SeriesSearch
from heterodox.engine.games.progressive.search.settings import Settings
from heterodox.engine.games.progressive.search.tree import SeriesTree
from heterodox.engine.search.control import Control
from heterodox.engine.search.skill import weakened
from heterodox.engine.search.table import Table
from heterodox.engine.values import Limits
from heterodox.engine.worker import Worker, shipped_network
from heterodox.variants import new_game

GAMES = ["progressive", "scottish", "italian"]
AUSSIE_GAME = "g1f3 a7a5,h7h5 e2e4,f3g5,g5f7 d7d5,d8d7,d7g4,g4d1 e1d1"


def search(variant, position=None, played="", threads=1, **limits):
    return engine_at(variant, position, played, threads=threads).search(Limits(**limits), Control(), lambda _: None)


def allows_mate(variant, position, series):
    game = play(variant, series, position)
    return not game.outcome() and solve(variant, game.position(), 1, nodes=2_000_000).verdict == "win"


def self_play(variant, seed, nodes=15_000):
    """Each position of a game that begins with two random series, with its search's line."""
    game, rng, engine = new_game(variant), random.Random(seed), engine_at(variant)
    for _ in range(2):
        game.push_turn(game.random_turn(rng))
    while not game.outcome():
        engine.set_position(game.position(), [])
        line = engine.search(Limits(nodes=nodes), Control(), lambda _: None).lines[0]
        yield game.fork(), line
        game.push_turn(line.turns[0])


@cache
def games_of(variant):
    return [list(self_play(variant, seed)) for seed in range(20)]


def test_a_series_avoids_a_mating_reply():
    position = play("scottish", "e4 e5,Nh6 a3,h3,Nc3").position()
    assert allows_mate("scottish", position, "a7a6,a6a5,a5a4,b7b6")
    lines = search("scottish", position, depth=9, lines=3).lines
    assert not any(allows_mate("scottish", position, line.turns[0]) for line in lines)


def test_the_chosen_series_has_survived_a_hard_look_for_a_mate():
    position = "r1b1kbnr/ppp1pppp/8/3P4/3P4/5N2/PP2KPPP/RNB4R b kq d3 0 6"
    assert not allows_mate("italian", position, search("italian", position, nodes=8_000_000).lines[0].turns[0])


@pytest.mark.parametrize("variant", GAMES)
def test_the_first_series_is_searched_further_with_more_nodes(variant):
    early, late = (search(variant, nodes=nodes) for nodes in (500, 600_000))
    assert late.nodes >= 600_000
    assert len(early.lines[0].turns) < len(late.lines[0].turns) >= 4


def test_a_full_tree_makes_room_and_goes_on():
    spec = spec_of("progressive")
    worker = Worker(spec, shipped_network(spec), Table(1))
    worker.set_position(new_game("progressive").position(), [])
    tree, counts = SeriesTree(4096), []

    def note(progress):
        play("progressive", " ".join(progress.lines[0].turns))
        counts.append(tree.count)

    searcher = SeriesSearch(worker.text, worker.evaluator, Table(1), Settings(ghost_share=100), tree)
    assert searcher.run(Limits(nodes=2_000_000), Control(), note).nodes >= 2_000_000
    assert counts != sorted(counts), "the tree never shrank"


@pytest.mark.parametrize("variant", GAMES)
def test_scores_favour_neither_the_mover_nor_the_other_side(variant):
    """The mover's chances and the next mover's add up to one, on average."""
    sums = []
    for played in games_of(variant):
        scores = [line.score for _, line in played]
        sums += [expected_score(first) + expected_score(second) for first, second in pairwise(scores)]
    assert sum(sums) / len(sums) == pytest.approx(1, abs=0.15)


@pytest.mark.parametrize("variant", GAMES)
def test_the_line_of_a_mate_score_goes_to_the_mate(variant):
    mates = 0
    for played in games_of(variant):
        for game, line in played:
            if line.mate:
                winner = game.turn == (line.mate > 0)
                assert play(variant, " ".join(line.turns), game.position()).outcome().winner == winner
                assert len(line.turns) == (2 * line.mate - 1 if line.mate > 0 else -2 * line.mate)
                mates += 1
    assert mates > 5


def test_an_italian_mate_is_not_padded_with_promotions():
    position = "8/3PkPP1/8/8/8/8/2q5/K7 w - - 0 9"
    assert play("italian", search("italian", position, depth=8).lines[0].turns[0], position).outcome().winner


def test_a_ghost_mate_is_one_line_among_others():
    position = play("progressive", AUSSIE_GAME).position()
    lines = search("progressive", position, nodes=4_000_000, lines=3).lines
    assert lines[0].mate == 2
    assert play("progressive", " ".join(lines[0].turns), position).outcome().winner == chess.BLACK
    assert len({play("progressive", line.turns[0], position).position() for line in lines}) == 3


def test_variety_and_a_low_skill_level_vary_the_series():
    for limits in (Limits(nodes=20_000, noise=300), weakened(Limits(), 0)):
        chosen = {
            search("scottish", None, "e4", **limits._replace(seed=seed)._asdict()).lines[0].turns[0]
            for seed in range(8)
        }
        assert len(chosen) > 2


def test_threads_tell_each_other_of_mates(monkeypatch):
    monkeypatch.setattr("heterodox.engine.engine.processors", lambda: 3)
    position = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 5"
    line = search("italian", position, threads=3, nodes=6_000_000).lines[0]
    assert (line.mate, play("italian", line.turns[0], position).outcome().winner) == (1, chess.WHITE)


@pytest.mark.parametrize("variant", GAMES)
def test_the_longest_series_keeps_to_its_nodes(variant):
    assert search(variant, LONG_SERIES.replace("RNBQKBNR", "4K3"), nodes=100_000).nodes < 150_000


@pytest.mark.parametrize("limit", ["depth 4", "mate 1"])
@pytest.mark.parametrize(
    ("typed", "beginnings"),
    [
        ("e7e5,b8c6", ("e7e5,b8c6",)),
        ("a6,Ra7", ("a7a6,a8a7",)),
        ("h7h6", ("h7h6,",)),
        ("a7a6,a6a5 h7h6", ("a7a6,a6a5", "h7h6,")),
    ],
)
def test_searchmoves_takes_a_series_or_its_beginning(limit, typed, beginnings):
    lines = script(
        f"setoption name MultiPV value 4\nmove e4\ngo {limit} searchmoves {typed}\n", "--variant", "scottish"
    )
    shown = [line.split(" pv ")[1] for line in starting("info depth", lines)]
    assert all(series.startswith(beginnings) for series in [*shown, *best_moves(lines)])
    assert len(shown) > 0


def test_searchmoves_tells_what_an_idea_is_worth():
    line = search("scottish", None, "e4", moves=("a7a6,a6a5",), nodes=100_000).lines[0]
    assert (line.turns[0], line.mate) == ("a7a6,a6a5", -1)


@pytest.mark.parametrize(
    ("typed", "cause"), [("e7e5,e5e4", "illegal move 'e7e5,e5e4'"), ("e7e5,b8c6,g1f3", "series is over before 'g1f3'")]
)
def test_searchmoves_refuses_a_series_with_a_bad_move(typed, cause):
    lines = script(f"move e4\ngo depth 2 searchmoves {typed}\n", "--variant", "scottish")
    assert cause in lines[0]
    assert best_moves(lines) == ["(none)"]
