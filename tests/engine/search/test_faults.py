"""Mates that the ordinary search must see, show whole and carry out, and what it plays when it is cut short."""

import itertools
import random
import statistics

import pytest
from support.games import play
from support.networks import material_network, random_network, spec_of

from heterodox.engine.engine import Engine
from heterodox.engine.search.control import Control
from heterodox.engine.search.table import Table
from heterodox.engine.values import Limits
from heterodox.engine.worker import Worker
from heterodox.variants import new_game
from heterodox.variants.registry import find_variant


def new_engine(variant, position=None):
    engine = Engine(find_variant(variant), 16)
    engine.set_position(new_game(variant, position).position(), [])
    return engine


def reports(engine, **limits):
    lines = []
    engine.search(Limits(**limits), Control(), lambda progress: lines.append(progress.lines[0]))
    return lines


@pytest.mark.parametrize("position", ["Md Lg w o3 grpL3 Jac - - - - 9", "Me Fj w j3 jgrpL3 Kac,Lac - Le - - 9"])
def test_rambo_sees_a_win_in_two_by_an_action_that_is_no_candidate(position):
    assert reports(new_engine("rambo", position), depth=2)[-1].mate == 2


@pytest.mark.parametrize("graveyards", [1, 3])
def test_the_ordinary_search_sees_the_mate_from_the_start_of_graveyard_chess(graveyards):
    start = new_game("graveyard", graveyards=graveyards).position()
    line = reports(new_engine("graveyard", start), nodes=2_000_000)[-1]
    assert (line.mate, line.turns[0]) in ((5, "e2e3"), (5, "e2e4"))


def test_a_cut_short_search_plays_a_turn_that_it_searched():
    for nodes in (*range(200, 12_000, 450), 60_000):
        last = reports(new_engine("fair", "8/2R2P2/8/ppkP2p1/7p/3B1P2/P5PP/6K1 b - - 0 19"), nodes=nodes)[-1]
        assert min(last.depth, last.seldepth) > 0


def changes_of_mind(engine, games):
    """Searches that were cut short just as their best turn proved lost: the line that was given up, and the last one.

    Where that happens depends on the network and on every margin, so no fixed position would show it for long.
    """
    rng = random.Random(1)
    for _ in range(games):
        game = new_game("graveyard")
        while not game.outcome():
            engine.set_position(game.position(), [])
            engine.forget()
            lines = reports(engine, nodes=rng.randint(200, 3000))
            deepest, last = max(reversed(lines), key=lambda line: line.depth), lines[-1]
            assert last.seldepth > 0 or last.depth == 0, game.position()
            assert last.depth == deepest.depth or last.turns[0] != deepest.turns[0], game.position()
            if last.turns[0] != deepest.turns[0]:
                yield deepest, last
            game.push_turn(last.turns[0])


def test_a_turn_that_replaces_a_lost_one_at_the_last_moment_has_its_own_score():
    engine, wanted = Engine(find_variant("graveyard"), 1), 20
    old_errors, errors = [], []
    for given_up, last in itertools.islice(changes_of_mind(engine, games=500), wanted):
        engine.forget()
        alone = reports(engine, depth=last.depth, moves=(last.turns[0],))[-1]
        old_errors.append(abs(given_up.score - alone.score))
        errors.append(abs(last.score - alone.score))
    assert len(errors) == wanted
    assert statistics.median(errors) < statistics.median(old_errors)


def test_a_cut_short_search_that_has_seen_only_losses_says_so():
    walls = "EGf,EGg,Efh,FGd,FHc,FHh,FHl,Fcf,Fln,GIf,HIc,HId,HJh,IKd,IKf,Icd,Ifh,JLh,JLm,KMd,KMl,Ldf"
    last = reports(new_engine("rambo", f"Gd Im w joapL ogap {walls} GHd - - - 13"), nodes=8000)[-1]
    assert last.depth > 0
    assert last.score < -10_000


def test_a_stored_mate_is_not_believed_once_its_line_would_repeat():
    engine = new_engine("chess", "4k3/8/8/2R2K2/8/8/8/8 w - - 0 1")
    assert reports(engine, depth=12)[-1].mate == 3
    engine.set_position(
        "4k3/8/4K3/6R1/8/8/8/8 w - - 0 3", ["g5f5", "e8d8", "f5g5", "d8e8", "g5c5", "e8f8", "e6f5", "f8e8"]
    )
    mates = {line.mate for line in reports(engine, depth=14)} - {None}
    assert min(mates) == 4


ENDINGS = {
    "queen": "8/8/8/4k3/8/8/8/KQ6 w",
    "rook": "8/8/8/4k3/8/8/8/KR6 w",
    "bishops": "8/8/8/4k3/8/8/8/KBB5 w",
    "bishop and knight": "8/8/8/4k3/8/8/8/KBN5 w",
    "the other corner": "k1b4n/8/8/8/8/8/8/K7 b",
}


@pytest.mark.parametrize(
    ("variant", "ending"),
    [*(("chess", ending) for ending in ENDINGS), ("graveyard", "rook"), ("fair", "bishop and knight")],
)
def test_elementary_mates(variant, ending):
    game = new_game(variant, ENDINGS[ending])
    winner, start, moves = game.turn, game.position(), []
    engines = {True: new_engine(variant), False: new_engine(variant)}
    while not game.outcome():
        engines[game.turn].set_position(start, moves)
        line = reports(engines[game.turn], nodes=200_000 if game.turn == winner else 30_000)[-1]
        if line.mate and game.turn == winner:
            game = play(variant, " ".join(moves + line.turns), start)
        else:
            moves.append(game.push_turn(line.turns[0]))
    assert game.outcome().winner == winner


def late_in_a_game(engine, variant, rng):
    """A game of quick and careless turns, whose last few are taken back."""
    game, moves = new_game(variant), []
    start = game.position()
    while not game.outcome():
        engine.set_position(start, moves)
        line = reports(engine, nodes=300, noise=600 * game.turn, seed=rng.randrange(99))[-1]
        moves.append(game.push_turn(line.turns[0]))
    for _ in moves[-10:]:
        game.pop_turn()
    return game


@pytest.mark.parametrize("variant", ["chess", "graveyard", "fair", "slide", "flaggrid", "rambo"])
def test_a_mate_score_comes_with_the_line_to_the_mate(variant):
    rng, engine, shown = random.Random(1), new_engine(variant), 0
    while shown < 40:
        engine.forget()
        game = late_in_a_game(engine, variant, rng)
        start, moves = game.history()
        while not game.outcome():
            engine.set_position(start, moves)
            lines = reports(engine, nodes=rng.randint(300, 6000), noise=600 * game.turn, seed=rng.randrange(99))
            for line in {tuple(line.turns): line for line in lines if line.mate}.values():
                assert len(line.turns) == (2 * line.mate - 1 if line.mate > 0 else -2 * line.mate), game.position()
                assert play(variant, " ".join(line.turns), game.position()).outcome().winner == (
                    game.turn == (line.mate > 0)
                )
                shown += 1
            moves.append(game.push_turn(lines[-1].turns[0]))


def test_in_check_the_last_static_eval_stands():
    """The only answer to the queen's check is to take it, with check."""
    worker = Worker(spec_of("chess"), random_network("chess"), Table(1))
    worker.set_position("r6k/6pp/8/8/8/8/4Q2P/4K3 w - - 0 1", [])
    worker.searcher.run(Limits(depth=4, moves=("e2e8",)), Control(), lambda _: None)
    root, checked, checked_again = worker.searcher.last_static_evals(3)
    assert root == checked_again == worker.evaluator.evaluation() != 0
    assert checked != 0


def test_quiescence_finishes_a_turn_with_a_quiet_part_where_no_noisy_one_will_do():
    """Rxd5 alone allows Rxe1 mate, so it needs a quiet second move. Checks must be answered deeply enough to see it."""
    spec = spec_of("fair")
    spec = spec._replace(parameters=spec.parameters._replace(evasion_parts=5))
    worker = Worker(spec, material_network("fair"), Table(1))
    worker.set_position("4r1k1/p4ppp/8/3q4/8/8/5PPP/3RN1K1 b - - 0 9", [])
    (line,) = worker.searcher.run(Limits(depth=1, moves=("a7a6",)), Control(), lambda _: None).lines
    assert line.turns[1:]
    assert {"d1d5"} < set(line.turns[1].split(","))
