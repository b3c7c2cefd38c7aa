"""`heterodox.client`, and what `Game` has for its sake."""

import gc
import os
import xml.etree.ElementTree as ET
from pathlib import Path

import pytest
from support.daemon import forked_python
from support.games import PUBLISHED, play

from heterodox.client import Engine, EngineError, Score
from heterodox.protocol.errors import EngineExited, EngineSilent
from heterodox.variants import VARIANTS, RulesError, new_game

FAKE = Path(__file__).parents[1] / "support" / "fake_engine.py"


@pytest.fixture(scope="module")
def engine():
    with Engine() as engine:
        yield engine


def fake(fault, *more, **keywords):
    return Engine([forked_python(), str(FAKE), fault, *map(str, more)], **keywords)


@pytest.mark.parametrize("variant", VARIANTS)
def test_one_engine_plays_and_analyses_every_game(engine, variant):
    game = new_game(variant, graveyards=2)
    for limit in ({"nodes": 2000}, {"time": 0.01}, {"depth": 1}):
        mover = game.turn
        game.push_turn(engine.play(game, **limit).turn)
        assert game.turn != mover
    while len(list(game.legal_moves())) == 1:  # the timed turn is not always the same, and may lead to a forced reply
        game.push_turn(engine.play(game, depth=1).turn)
    before = game.history()
    lines = engine.analyse(game, depth=1, lines=2)
    assert game.history() == before
    assert len(lines) == 2
    assert lines[0].turn != lines[1].turn
    assert lines[0].score >= lines[1].score
    for line in lines:
        copy = game.copy()
        assert tuple(map(copy.push_turn, line.turns)) == line.turns
    assert len(engine.analyse(game, nodes=100)) == 1
    assert engine.solve(new_game(variant), turns=1).verdict == "none"


def test_the_engine_knows_which_positions_would_repeat(engine):
    game = play("chess", "Kb1 Kg8 Ka1 Kh8 Kb1 Kg8 Ka1", "7k/8/8/8/8/8/4Q3/K7 w")
    saving = engine.play(game, depth=4)
    assert saving.turn == "g8h8"
    assert saving.score > Score(cp=-50) > engine.play(game.fork(), depth=4).score


def test_a_mate_and_a_game_that_is_over(engine):
    game = play("scottish", "e4 a6,a5 Bc4")
    line = engine.play(game, nodes=100_000)
    assert (line.score, str(line.score), line.turn.count(",")) == (Score(mate=1), "#1", 1)
    game.push_turn(line.turn)
    with pytest.raises(RulesError, match="the game is over"):
        engine.analyse(game, nodes=1)


def test_forgetting_makes_a_search_repeat(engine):
    lines = []
    for _ in range(2):
        engine.forget()
        lines.append(engine.play(new_game("slide"), nodes=5000))
    assert lines[0] == lines[1]


def test_options(engine):
    engine.configure({"UCI_Variant": "rambo", "Ponder": False, "Clear Hash": None, "hash": 1})
    assert new_game().turn_text(engine.play(new_game(), depth=1).turn)
    for options, words in (
        ({"Colour": 1}, "no option 'Colour'"),
        ({"Threads": 0}, "Threads"),
        ({"Hash": "1\n"}, "line"),
    ):
        with pytest.raises(EngineError, match=words):
            engine.configure(options)
    with pytest.raises(EngineError, match="MultiPV"):
        engine.analyse(new_game(), depth=1, lines=10_000)
    assert engine.play(new_game(), depth=1).score


@pytest.mark.parametrize(
    "limit", [{"nodes": 0}, {"nodes": 1.5}, {"depth": -1}, {"time": 0}, {"time": float("nan")}, {"lines": 0}]
)
def test_a_senseless_limit_is_refused(engine, limit):
    with pytest.raises(ValueError, match=next(iter(limit))):
        engine.analyse(new_game(), **limit)


def test_a_search_may_outlast_the_timeout_while_the_engine_is_alive():
    with Engine(timeout=30) as engine:
        engine._timeout = 0.05  # too short to start in
        assert engine.play(new_game(), nodes=400_000).depth > 1


def test_stockfish(program):
    with Engine(Path(program("stockfish")), options={"Hash": 1}) as engine:
        assert engine.name.startswith("Stockfish")
        best, second = engine.analyse(play("chess", "f3 e5 g4"), depth=5, lines=2)
        assert (best.turns, best.score, second.score.mate) == (("d8h4",), Score(mate=1), None)
        with pytest.raises(EngineError, match="does not list fair"):
            engine.play(new_game("fair"), depth=1)
        with pytest.raises(EngineError, match="can't solve"):
            engine.solve(new_game(), turns=1)
        assert engine.play(new_game("chess", "7k/8/6K1/8/8/8/8/R7 w"), time=0.05).turn == "a1a8"


@pytest.mark.parametrize(
    ("fault", "words"),
    [("crash", "exited"), ("illegal", "a1a1"), ("none", "no move"), ("short", "whole"), ("refusing", "holiday")],
)
def test_a_broken_engine_raises(fault, words):
    game = new_game("progressive")
    with fake(fault) as engine:
        game.push_turn(engine.analyse(game, depth=1)[0].turn)
        with pytest.raises(EngineError, match=words):
            engine.play(game, depth=1)


@pytest.mark.parametrize("limit", [{"time": 0.01}, {"nodes": 1}])
def test_an_engine_that_hangs_is_given_up(limit):
    with fake("hang") as engine:
        engine.play(new_game(), **limit)
        engine._timeout = engine._client.patience = 0.1
        with pytest.raises(EngineSilent):
            engine.play(new_game(), **limit)


@pytest.mark.skipif(os.name != "posix", reason="it looks for a process by a signal")
def test_an_engine_ends_when_it_is_dropped(tmp_path):
    engine = fake("plain", tmp_path / "log")
    pid = int((tmp_path / "log").read_text().split()[1])
    os.kill(pid, 0)
    del engine
    gc.collect()
    with pytest.raises(ProcessLookupError):
        os.kill(pid, 0)


def test_a_closed_or_missing_engine(tmp_path):
    with fake("plain") as engine:
        pass
    engine.close()
    with pytest.raises(EngineExited):
        engine.play(new_game(), depth=1)
    with pytest.raises(EngineError, match="can't be started"):
        Engine(tmp_path / "absent")
    with pytest.raises(ValueError, match="empty"):
        Engine("")


def test_scores_sort_from_lost_to_won():
    mates = [Score(mate=turns) for turns in (0, -1, -9, 9, 1)]
    scores = [*mates[:3], *(Score(cp=cp) for cp in (-999_999_999, -272, 0, 35)), *mates[3:]]
    assert sorted(set(scores)) == scores
    assert [round(score.expectation, 2) for score in scores] == [0, 0, 0, 0, 0.27, 0.5, 0.53, 1, 1]
    assert " ".join(map(str, scores[2:3] + scores[4:8])) == "#-9 -2.72 +0.00 +0.35 #9"


@pytest.mark.parametrize("variant", PUBLISHED)
def test_a_copy_has_the_past_and_a_future_of_its_own(variant):
    game = play(variant, PUBLISHED[variant]["moves"])
    copy, (start, moves) = game.copy(), game.history()
    assert (copy.variant, copy.outcome(), start) == (variant, game.outcome(), new_game(variant).position())
    for _ in moves:
        copy.pop()
    assert (copy.position(), game.position()) == (start, PUBLISHED[variant]["position"])
    assert game.fork(3).history()[1] == moves[-3:]
    assert game.history() == (start, moves)


@pytest.mark.parametrize("variant", VARIANTS)
def test_svg_marks_the_last_move(variant):
    game = new_game(variant)
    assert 'class="last"' not in game.svg()
    game.push_turn(game.any_turn())
    assert 'class="last"' in game.svg() != game.svg(flipped=True)
    assert ET.fromstring(game.svg()).findtext("{http://www.w3.org/2000/svg}title") == game.position()
