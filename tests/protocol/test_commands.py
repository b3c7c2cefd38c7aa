"""Each command, through the real process."""

import json
import re

import chess
import chess.engine
import pytest
from support.daemon import COMMAND, ERROR, best_moves, script, starting
from support.games import EXTREMES, LONG_SERIES, PUBLISHED, play

from heterodox.variants import VARIANTS, new_game

INFO = re.compile(
    r"info depth \d+ seldepth \d+ multipv \d+ score (cp|mate) -?\d+ nodes \d+ nps \d+ hashfull \d+ time \d+ pv( \S+)*"
)


def test_handshake():
    lines = script("uci\n")
    assert lines[0].startswith("id name heterodox ")
    assert lines[-1] == "uciok"
    assert f"option name UCI_Variant type combo default chess var {' var '.join(VARIANTS)}" in lines
    assert "option name Graveyards type spin default 1 min 0 max 9" in lines


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_game_answers_with_whole_legal_turns(variant):
    first = best_moves(script("go depth 1\n", "--variant", variant))[0]
    lines = script(f"position startpos moves {first}\ngo movetime 100\n", "--variant", variant)
    assert all(INFO.fullmatch(line) for line in lines[:-1])
    turns = lines[-2].split(" pv ")[1].split()
    assert lines[-1].split()[1::2] == turns[:2]
    assert play(variant, " ".join([first, *turns])).turn == (len(turns) % 2 == 1)


@pytest.mark.parametrize("variant", PUBLISHED)
def test_published_games_replay(variant):
    game = PUBLISHED[variant]
    lines = script(f"position startpos moves {game['moves']}\nfen\n", "--variant", variant)
    assert lines == [f"fen {game['position']}"]


@pytest.mark.parametrize(("variant", "position"), EXTREMES, ids=lambda value: value[:12])
def test_extreme_positions(variant, position):
    lines = script(f"position fen {position}\ngo movetime 50\n", "--variant", variant)
    assert not starting(ERROR, lines)
    assert play(variant, best_moves(lines)[0], position).turn != new_game(variant, position).turn


def test_move_undo_fen_status_legal(daemon):
    assert daemon.ask("move f3 e7e5 g4 Qh4#", "status", "legal") == ["status 0-1 checkmate", "legal"]
    assert daemon.ask("undo", "status") == ["status * ongoing"]
    assert daemon.ask("undo 3", "fen") == [f"fen {chess.STARTING_FEN}"]
    assert daemon.ask("legal")[0].split()[1:] == sorted(move.uci() for move in chess.Board().legal_moves)


def test_the_search_follows_move_and_undo():
    lines = script("move f3 e5 g4\ngo depth 2\nundo 2\nmove e6 g4 Qh4\ngo depth 1\n")
    assert best_moves(lines) == ["d8h4", "(none)"]
    assert lines[-2].startswith("info depth 0 seldepth 0 multipv 1 score mate 0")


def test_a_position_that_extends_or_leaves_the_last(daemon):
    for moves in ("e2e4", "e2e4 e7e5", "e2e4 c7c5", "e2e4", ""):
        assert daemon.ask(f"position startpos moves {moves}", "fen") == [f"fen {play('chess', moves).position()}"]


def test_a_series_is_single_moves_outside_the_search(start):
    daemon = start("--variant", "scottish")
    by_commas = daemon.ask("position startpos moves e4 e5,d5 d4", "fen")
    assert by_commas == daemon.ask("position startpos moves e4,e5 d5,d4", "fen")
    assert daemon.ask("undo", "fen") == [f"fen {play('scottish', 'e4 e5 d5').position()}"]
    daemon.send("go depth 4 searchmoves a2a3 h2h3")
    assert re.match(r"bestmove (a2a3|h2h3),", daemon.until("bestmove")[-1])


def test_state(start):
    daemon = start("--variant", "graveyard")
    daemon.ask("move e4 d5", "state", "undo")
    state = json.loads(daemon.ask("move f5 exf5", "state")[0])
    assert (state["moves"], state["notation"]) == (["e2e4", "f7f5", "e4f5"], ["0e4", "0f5", "0exf5"])
    assert [state[key] for key in ("variant", "side", "result", "reason", "check")] == [
        *("graveyard", "b", "*", "ongoing", False)
    ]
    buried = [square for square in state["board"]["grids"][1]["squares"] if square["piece"]]
    assert buried == [
        {"name": "f5@1", "x": 5, "y": 3, "piece": {"kind": "pawn", "side": "b", "symbol": "p"}, "mark": None}
    ]


def test_state_has_walls():
    state = json.loads(script("move N,GIc\nstate\n", "--variant", "rambo")[0])
    assert state["board"]["walls"] == [{"name": "GIc", "x1": 6, "y1": 2, "x2": 8, "y2": 2}]


def test_diagram_and_help():
    assert script("d\n")[-2:] == ["   a b c d e f g h", f"Fen: {chess.STARTING_FEN}"]
    assert set(VARIANTS) <= set(" ".join(script("help\n")).split())


def test_perft():
    lines = script("go perft 3\n")
    assert "e2e4: 600" in lines
    assert lines[20:] == ["", "Nodes searched: 8902"]


def test_options_match_in_any_case_and_reset_the_game(daemon):
    commands = "move e4", "setoption name uci_variant value GraveYard", "setoption name GRAVEYARDS value 2", "fen"
    assert daemon.ask(*commands) == [f"fen {new_game('graveyard', graveyards=2).position()}"]
    assert daemon.ask("setoption name clear  hash", "setoption name Ponder value TRUE", "register later") == []


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_setting_resets_only_the_game_that_has_it(start, variant):
    daemon, game = start("--variant", variant), new_game(variant, graveyards=2)
    moved = daemon.ask(f"move {game.any_turn()}", "fen")
    after = daemon.ask("setoption name Graveyards value 2", "fen")
    assert after == ([f"fen {game.position()}"] if variant == "graveyard" else moved)
    assert daemon.ask("setoption name UCI_Variant value graveyard", "fen")[0].count("|") == 2


def test_multipv():
    lines = script("setoption name MultiPV value 3\ngo depth 3\n")
    assert len({line.split(" pv ")[1].split()[0] for line in starting("info depth 3", lines)}) == 3


@pytest.mark.parametrize(
    ("variant", "setup", "moves"),
    [("chess", "", "a2a3 h2h3"), ("fair", "e2e4", "a7a6,h7h6"), ("rambo", "", "E,LCc2"), ("slide", "", "e1a1")],
)
def test_searchmoves(variant, setup, moves):
    lines = script(f"position startpos moves {setup}\ngo searchmoves {moves} depth 2\n", "--variant", variant)
    assert best_moves(lines)[0] in moves.split()


def test_go_mate_ends_when_it_is_proved_or_disproved(daemon):
    daemon.send("position fen 7k/8/8/8/8/8/R7/1R2K3 w", "go mate 2")
    *_, info, verdict, _ = daemon.until("bestmove")
    assert " score mate 2 " in info and verdict == "info string verdict win"
    daemon.send("go mate 1")
    *_, info, verdict, _ = daemon.until("bestmove")
    assert " score cp " in info and verdict == "info string verdict none"


def test_a_drawn_game_is_still_searched():
    lines = script("position fen 7k/8/8/8/8/8/8/K7 w\nstatus\ngo depth 3\n")
    assert lines[0] == "status 1/2-1/2 material"
    assert best_moves(lines)[0].startswith("a1")


def test_debug_and_its_log(tmp_path):
    log = tmp_path / "a log.txt"
    lines = script(f"setoption name Debug Log File value {log}\ndebug on\ngo depth 1\n")
    assert lines[0].startswith("info string searching chess ")
    assert f"<< {lines[-1]}\n" in log.read_text()


def test_the_log_has_the_input(daemon, tmp_path):
    daemon.ask(f"setoption name Debug Log File value {tmp_path / 'log'}")
    daemon.ask("move e4")
    assert ">> move e4\n" in (tmp_path / "log").read_text()


def test_python_chess_plays_a_whole_game():
    board = chess.Board()
    with chess.engine.SimpleEngine.popen_uci(COMMAND) as engine:
        engine.configure({"Hash": 8})
        # In a game of its own, since how far pondering gets depends on the machine.
        assert engine.play(board, chess.engine.Limit(depth=3), ponder=True, game="first").ponder
        while not board.is_game_over(claim_draw=True):
            limit = chess.engine.Limit(nodes=20_000) if board.turn else chess.engine.Limit(depth=1)
            board.push(engine.play(board, limit, game="second").move)
        assert len(engine.analyse(chess.Board(), chess.engine.Limit(depth=3), multipv=2)) == 2
    assert board.result(claim_draw=True) == "1-0"


def test_an_option_that_keeps_its_value_keeps_the_game():
    assert script("move e4\nsetoption name UCI_Variant value Chess\nfen\n") == [f"fen {play('chess', 'e4').position()}"]


def test_a_stopped_search_drops_lines_that_would_take_long_to_check():
    commands = f"setoption name MultiPV value 256\nposition fen {LONG_SERIES}\ngo movetime 1\n"
    assert 1 <= len(starting("info depth", script(commands, "--variant", "scottish"))) < 256
