"""The client, against the real daemon and against engines that say what a test tells them to."""

import contextlib
import sys
import threading
import time

import chess
import pytest
from support.daemon import PATIENCE, forked
from support.games import LONG_SERIES

from heterodox.protocol.client import Client
from heterodox.protocol.errors import (
    EngineExited,
    EngineFault,
    EngineFlooded,
    EngineNotStarted,
    EngineRefusal,
    EngineSilent,
    EngineUnsuited,
)
from heterodox.protocol.process import Process
from heterodox.protocol.searches import Answer, Clock, Line, Score, SearchLimits
from heterodox.variants import VARIANTS, new_game
from heterodox.variants.registry import find_variant

SHALLOW = SearchLimits(depth=1)
MATE_IN_ONE = "7k/8/6K1/8/8/8/8/R7 w"


def python(code):
    return [sys.executable, "-S", "-u", "-c", code]


def scripted(**answers):
    """An engine that runs the given code for each command's first word."""
    answers = {"uci": "print('uciok')", "isready": "print('readyok')", "quit": "sys.exit()"} | answers
    return python(f"import sys\nfor line in sys.stdin: exec({answers!r}.get(line.split()[0], ''))")


def saying(*lines):
    return f"print({chr(10).join(lines)!r})"


@pytest.fixture
def connect():
    with contextlib.ExitStack() as stack:
        yield lambda command=None, **more: stack.enter_context(Client(command or forked(), patience=PATIENCE, **more))


def test_the_handshake_gives_the_name_the_options_and_the_games(connect):
    client = connect()
    assert client.name.startswith("heterodox ")
    assert (client.options["skill level"], client.variants) == ([], list(VARIANTS))


def test_a_search_gives_its_turn_and_its_lines_best_first(connect):
    client = connect()
    client.configure([("MultiPV", 2)])
    client.set_position(MATE_IN_ONE, [])
    answer = client.go(SearchLimits(depth=2))
    assert (answer.turn, answer.score, answer.depth, answer.errors) == ("a1a8", Score("mate", 1), 2, ())
    best, second = answer.lines
    assert best.turns == ("a1a8",) != second.turns[:1]
    assert answer.nodes > 0


def test_a_game_is_chosen_with_its_settings(connect):
    client = connect()
    client.set_game(find_variant("graveyard").with_settings({"graveyards": 3}))
    assert client.query("state")["position"] == new_game("graveyard", graveyards=3).position()


def test_queries_are_answered_during_a_search_and_stop_ends_it(connect):
    client = connect()
    search = client.start_search(SearchLimits())
    deadline = time.monotonic() + PATIENCE
    while not search.lines and time.monotonic() < deadline:
        client.poll()
    assert client.query("preview", "e4")["line"][0]["move"] == "e2e4"
    with pytest.raises(EngineRefusal) as caught:
        client.query("preview", "e5")
    assert caught.value.cause.startswith("illegal move 'e5'")
    assert (bool(search.lines), search.is_over) == (True, False)
    client.stop()
    assert client.wait().turn == search.turn == search.lines[0].turns[0]


def test_a_new_search_never_gets_the_move_of_the_last(connect):
    client = connect()
    client.start_search(SearchLimits(moves=("a2a3",)))
    assert client.go(SearchLimits(depth=1, moves=("h2h3",))).turn == "h2h3"


@pytest.mark.parametrize(
    ("variant", "start", "moves", "limits", "cause"),
    [
        ("chess", None, [], SearchLimits(depth=1, moves=("e2e5",)), "illegal move 'e2e5' in searchmoves"),
        ("chess", None, ["e7e5"], SHALLOW, "illegal move 'e7e5' (move 1)"),
        ("chess", "nonsense", [], SHALLOW, "bad position"),
        ("scottish", LONG_SERIES, ["e4,Bc4,Bxf7"], SHALLOW, "at most 1000"),
    ],
    ids=["searchmoves", "move", "position", "limit"],
)
def test_a_refused_go_is_raised_with_its_cause(connect, variant, start, moves, limits, cause):
    client = connect()
    client.set_game(find_variant(variant))
    client.set_position(start, moves)
    with pytest.raises(EngineRefusal) as caught:
        client.go(limits)
    assert cause in caught.value.cause
    client.set_position(None, [])
    answer = client.go(SHALLOW)
    assert (answer.turn is not None, answer.errors) == (True, ())


def test_a_query_is_not_blamed_for_a_refused_go(connect):
    client = connect()
    client.start_search(SearchLimits(moves=("e2e5",)))
    assert client.query("state")["moves"] == []
    with pytest.raises(EngineRefusal):
        client.wait()


def test_a_finished_game_has_no_turn_and_an_earlier_error_is_kept(connect):
    client = connect()
    client.set_option("Hash", 0)
    client.set_position(MATE_IN_ONE, ["a1a8"])
    answer = client.go(SHALLOW)
    assert (answer.turn, answer.score) == (None, Score("mate", 0))
    assert answer.errors == ("Hash must be from 1 to 262144, not 0",)


def test_a_refused_option_is_raised_once(connect):
    client = connect()
    with pytest.raises(EngineRefusal) as caught:
        client.configure([("Hash", 0)])
    assert str(caught.value) == "refuses its options: Hash must be from 1 to 262144, not 0"
    assert client.synchronize() == []


def test_a_strict_daemon_exits_with_its_cause(connect):
    with pytest.raises(EngineExited, match="after the error: Hash must be"):
        connect(forked("--strict")).configure([("Hash", 0)])


def test_what_the_engine_cannot_take_is_never_sent(connect):
    client = connect(scripted(setoption="sys.exit()", position="sys.exit()"))
    client.set_game(find_variant("chess"))
    for attempt in (
        lambda: client.set_game(find_variant("fair")),
        lambda: client.set_option("Hash", 1),
        lambda: client.set_position(None, ["e2e4\nquit"]),
    ):
        with pytest.raises(EngineUnsuited):
            attempt()
    assert client.synchronize() == []


def test_other_engines_lines_are_read_in_any_order(connect):
    lines = saying(
        "info pv e2e4 e7e5 score cp +31 depth 7 nodes 90",
        "info depth 8 score cp 900 lowerbound pv d2d4",
        "info depth 8 score mate -2 upperbound pv d2d4",
        "info multipv 2 depth 6 score mate -3 wdl 0 0 1000 pv d2d4 string depth 98",
        "info string depth 99 score cp 99",
        "info depth 8 currmove a2a3 currmovenumber 2",
        "info depth x score cp 1.5e nodes -1 pv",
        "info  score cp 12\tpv e2e4",
        "bestmove  e2e4 ponder e7e5",
    )
    best, second = Line(8, Score("cp", 12), ("e2e4",)), Line(6, Score("mate", -3), ("d2d4",))
    assert connect(scripted(go=lines)).go(SHALLOW) == Answer("e2e4", (best, second), 90)


@pytest.mark.parametrize(
    ("limits", "command"),
    [
        (SearchLimits(), "go infinite"),
        (SearchLimits(moves=("a", "b")), "go infinite searchmoves a b"),
        (SearchLimits(3, 4, 5, 0.0001), "go movetime 1 nodes 4 depth 3 mate 5"),
        (
            SearchLimits(clocks=(Clock(0, 0, 7), Clock(2.5, 0.1, 6)), mover=chess.BLACK),
            "go wtime 2500 winc 100 btime 1 movestogo 7",
        ),
    ],
)
def test_limits_become_a_go(limits, command):
    assert limits.command() == command


@pytest.mark.parametrize(
    ("code", "fault"),
    [
        ("sys.exit()", EngineExited),
        ("print('x' * 2_000_000)", EngineFlooded),
        ("print('info string more\\n' * 200_000)", EngineFlooded),
    ],
)
def test_each_fault_has_its_type(connect, code, fault):
    with pytest.raises(fault):
        connect(scripted(go=code)).go(SHALLOW)


def test_a_missing_program_is_not_started(connect, tmp_path):
    with pytest.raises(EngineNotStarted):
        connect([str(tmp_path / "missing")])


@pytest.mark.parametrize("answer", ["", saying("{broken"), saying("{}", "{}")])
def test_a_query_needs_one_line_of_json(connect, answer):
    with pytest.raises(EngineFault, match="doesn't answer the command state"):
        connect(scripted(state=answer)).query("state")


def test_a_late_search_can_still_be_stopped(connect):
    client = connect(scripted(stop=saying("bestmove a2a3")))
    with pytest.raises(EngineSilent):
        client.go(SHALLOW, 0.05)
    client.stop()
    assert client.wait().turn == "a2a3"


def test_a_dismissal_ends_the_wait(connect):
    dismissed = threading.Event()
    client = connect(scripted(), dismissed=dismissed)
    threading.Timer(0.05, dismissed.set).start()
    started = time.monotonic()
    with pytest.raises(EngineSilent):
        client.go(SHALLOW)
    assert time.monotonic() - started < PATIENCE


def test_nobody_is_left_waiting_for_a_closed_process():
    """Closing empties the queue of lines, and with it the reader's word that the process has ended."""
    process = Process(python(""))
    for _ in range(2):
        with pytest.raises(EngineExited):
            process.receive(time.monotonic() + PATIENCE)
        process.close()
