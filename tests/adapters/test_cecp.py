"""The CECP front end, as the real process."""

import subprocess

import chess
import chess.engine
import pytest
from support.daemon import COMMAND, PATIENCE, run, script, starting

from heterodox.adapters.xboard.transcript import Transcript
from heterodox.protocol.session import Session
from heterodox.variants.registry import find_variant

MATE_IN_ONE = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"


def cecp(*commands, arguments=()):
    return script("\n".join(["xboard", *commands, ""]), *arguments)


@pytest.fixture
def engine(daemon):
    def ask(*commands):
        daemon.send(*commands, "ping 7")
        return daemon.until("pong 7")[:-1]

    daemon.ask = ask
    assert ask("xboard", "new") == []
    return daemon


def moves(lines):
    return [line.split()[1] for line in starting("move ", lines)]


def test_features():
    lines = cecp("protover 2", "accepted ping", "rejected nps")
    assert all(line.startswith("feature ") for line in lines)
    assert lines[-1] == "feature done=1"
    text = " ".join(lines)
    assert 'variants="normal,fischerandom,graveyard,fair,' in text
    assert 'option="Skill Level -spin 20 0 20"' in text
    assert {"ping=1", "setboard=1", "usermove=1", "memory=1", "smp=1", "sigint=0", "colors=0"} <= set(text.split())


def test_only_a_first_line_of_xboard_chooses_it():
    assert script("\ufeff \r\n\txboard \r\nping 1\r\n") == ["pong 1"]
    assert script("isready\nxboard\n") == ["readyok", "info string error: unknown command 'xboard'; try help"]


def test_a_daemon_that_is_started_for_a_game_offers_that_one():
    lines = cecp("protover 2", "new", "sd 1", "e2e4", arguments=["--variant", "progressive"])
    assert 'variants="progressive"' in lines[0]
    assert moves(lines)[1::2] == ["@@@@"]


def test_a_files_game_is_offered_and_played_and_follows_a_new_file(tmp_path):
    old, new = tmp_path / "old.toml", tmp_path / "new.toml"
    old.write_text(f'name = "rook"\nbase = "scottish"\nstart = "{MATE_IN_ONE}"')
    new.write_text('name = "rook"\nbase = "scottish"\nstart = "6k1/5ppp/8/8/8/8/8/1R2K3 w - - 0 1"')
    game = ["new", "variant rook", "sd 2", "go", "ping 1"]
    lines = cecp("protover 2", *game, f"option VariantPath={new}", *game, arguments=["--variant", old])
    assert 'variants="rook,custom"' in lines[0]
    assert (moves(lines), lines.count("1-0 {White mates}")) == (["a1a8", "b1b8"], 2)


def test_chess960_castles_as_cecp_says():
    board = "setboard 2rkr3/2p1p3/8/8/8/8/8/RK6 w A - 0 1"
    start = ["new", "variant fischerandom", "force"]
    lines = cecp(*start, "setboard 4rkr1/4p1p1/8/8/8/8/8/1K1R4 w D - 0 1", "usermove O-O", "ping 1")
    assert lines == ["pong 1"]
    assert cecp(*start, board, "usermove O-O", "ping 1")[0].startswith("Illegal move")
    session = Session(find_variant("chess960"), print)
    session.set_position("4k3/8/8/8/8/8/8/1RK3R1 w GB - 0 1", [])
    transcript = Transcript(session)
    assert [transcript.layout.write_ply(transcript.first_ply(move)) for move in ("c1b1", "c1g1")] == ["O-O-O", "O-O"]


def test_it_answers_as_black_until_force_and_go_changes_sides(engine):
    board = chess.Board()
    board.push_uci("e2e4")
    board.push_uci(*moves(engine.ask("sd 2", "usermove e2e4")))
    assert engine.ask("force", "usermove g1f3") == []
    board.push_uci("g1f3")
    board.push_uci(*moves(engine.ask("go")))
    board.push_uci(*moves(engine.ask("go")))
    assert engine.ask("force", "playother") == []
    board.push(next(iter(board.legal_moves)))
    board.push_uci(*moves(engine.ask(board.peek().uci())))


def test_go_straight_after_a_move_that_was_answered():
    assert len(moves(cecp("new", "sd 1", "e2e4", "go"))) == 2


@pytest.mark.parametrize(
    ("variant", "position", "claim"),
    [
        ("normal", MATE_IN_ONE, "1-0 {White mates}"),
        ("normal", "7k/5Q2/6K1/8/8/8/8/8 b - - 0 1", "1/2-1/2 {Stalemate}"),
        ("normal", "7k/8/8/8/8/8/1q6/K7 w - - 0 1", "1/2-1/2 {Draw by insufficient material}"),
        ("normal", "7k/8/8/8/8/8/8/KR6 w - - 99 80", "1/2-1/2 {Draw by too many moves without progress}"),
        ("slide", "3k3/3R3/7/7/7/3K3 w a1 i8 0 1", "1-0 {White captures the king}"),
        ("flaggrid", "9/1O7/9/9/9/9/9/9/4x4 b 0 1", "0-1 {Black brings the flag home}"),
        ("flaggrid", "9/9/9/9/4F4/9/9/9/4x4 b 0 1", "1-0 {Black has no move}"),
    ],
)
def test_it_claims_the_result_once_with_its_reason(variant, position, claim):
    lines = cecp("new", f"variant {variant}", "force", f"setboard {position}", "sd 2", "go", "ping 1", "post")
    assert (lines[-2:], lines.count(claim)) == ([claim, "pong 1"], 1)


def test_it_claims_a_repetition_that_its_opponent_completes():
    shuffle = ["g1f3", "g8f6", "f3g1", "f6g8"] * 2
    assert cecp("new", "force", *shuffle[:-1], "playother", shuffle[-1]) == ["1/2-1/2 {Draw by repetition}"]


def test_post_and_sd(engine):
    thinking = [line.split() for line in engine.ask("post", "sd 3", "go")[:-1]]
    assert [words[0] for words in thinking] == ["1", "2", "3"]
    assert all(word.lstrip("-").isdigit() for words in thinking for word in words[:4])
    assert engine.ask("force", f"setboard {MATE_IN_ONE}", "go")[0].split()[1] == "100001"
    assert len(engine.ask("new", "nopost", "sd 2", "go")) == 1


def test_new_lifts_the_depth_limit(engine):
    engine.send("sd 1", "new", "post", "st 1000", "go")
    engine.until("3 ")


@pytest.mark.parametrize(
    "limits",
    [["st 0.05"], ["level 0 0:01 0"], ["level 40 25+5 0", "time 5", "otim 900"], ["level 0 9 0.5", "time -20"]],
)
def test_time_controls_bound_the_search(engine, limits):
    *_, last, move = engine.ask("post", *limits, "go")
    assert int(last.split()[2]) < 100
    assert move.startswith("move ")


def test_move_now(engine):
    engine.send("st 1000", "post", "go", "ping 1")
    engine.until("2 ")
    engine.send("?")
    assert engine.until("pong 1")[-2].startswith("move ")
    assert engine.ask("?") == []


@pytest.mark.parametrize("command", ["force", "new", "result 1-0 {Black resigns}", "option Variety=1\nforce"])
def test_some_commands_call_the_move_off(engine, command):
    engine.send("st 1000", "post", "go")
    engine.until("2 ")
    assert moves(engine.ask(command)) == []
    assert engine.ask("force", "usermove e2e4") == []


def test_undo_and_remove(engine):
    assert engine.ask("force", "e2e4", "e7e5", "undo", "e7e6", "remove", "e2e4") == []
    assert len(moves(engine.ask("sd 1", "go", "usermove g1f3", "ping 1", "remove", "usermove g1f3"))) == 3


def test_pondering_is_silent_and_gives_way(engine):
    assert len(engine.ask("hard", "sd 2", "usermove e2e4")) == 1
    assert engine.ask("post") == []
    assert len(moves(engine.ask("usermove g1f3"))) == 1
    assert engine.ask("easy") == []
    engine.send("hard")
    engine.process.stdin.close()
    assert engine.process.wait(PATIENCE) == 0


def test_pondering_fills_the_table(start):
    def nodes(mode):
        engine = start()
        engine.send("xboard", "new", mode, "force", "e2e4", "e7e5", "playother", "post", "sd 9", "ping 1")
        engine.until("pong 1")
        if mode == "hard":  # as long as a search of the same depth takes elsewhere
            cecp("new", "force", "e2e4", "e7e5", "sd 13", "go")
        engine.send("usermove g1f3")
        return int(engine.until("move ")[-2].split()[3])

    assert nodes("hard") != nodes("easy")


def test_analysis(engine):
    engine.send("force", "analyze")
    assert not moves(engine.until("3 "))
    engine.send(".")
    assert len(engine.until("stat01: ")[-1].split()) == 6
    engine.ask("f2f3", "e7e5", "g2g3", "undo")
    engine.send("g2g4")
    assert engine.until("1 100001 ")[-1].endswith(" Qh4#")
    assert not moves(engine.ask("new", "e2e4", "exit"))
    assert engine.ask("e7e5", ".") == []


def test_hint_and_book(engine):
    assert engine.ask("force", f"setboard {MATE_IN_ONE}", "hint") == ["Hint: a1a8"]
    assert engine.ask("bk") == [" This engine has no opening book.", ""]


def test_memory_cores_and_options(engine, tmp_path):
    log = tmp_path / "a log=1.txt"
    assert engine.ask("memory 2", "cores 2", "option Clear Hash", f"option Debug Log File={log}") == []
    assert len(engine.ask("option MultiPV=3", "cores 1", "post", "sd 1", "go")) == 4
    assert ">> sd 1\n" in log.read_text()


@pytest.mark.parametrize(
    ("command", "answer"),
    [
        ("frobnicate now", "Error (unknown command): frobnicate now"),
        ("usermove e2e5", "Illegal move (the pawn on e2 can't move to e5): e2e5"),
        ("e7e5", "Illegal move (the pawn on e7 is Black's, and White is to move): e7e5"),
        ("usermove", "Illegal move ("),
        ("undo", "Error (there is no move to take back): undo"),
        ("remove", "Error ("),
        ("level 1 2 3 4", "Error (the form is: level"),
        ("st nan", "Error ("),
        ("sd -1", "Error ("),
        ("time soon", "Error ("),
        ("memory 99999999", "Error (Hash must be"),
        ("cores 0", "Error ("),
        ("option Colour=red", "Error (unknown option"),
        ("result Illegal move", "Error (the form is: result"),
        ("lift z", "Error ("),
        ("x" * (2 << 20), "Error (a line can be at most 1 MiB long)"),
    ],
    ids=lambda text: text[:20],
)
def test_a_mistake_is_named_and_changes_nothing(command, answer):
    (line,) = cecp("new", "force", command, "usermove e2e4")
    assert line.startswith(answer)
    assert ("llegal" in line) == line.startswith("Illegal move")  # which makes XBoard take a ply back


def test_a_reason_that_xboard_would_misread_is_left_out():
    assert cecp("force", "setboard 4k3/P7/8/8/8/8/8/4K3 w - - 0 1", "a7a8") == ["Illegal move: a7a8"]


def test_a_position_with_a_bad_counter_is_refused():
    (line,) = cecp("variant fair", "force", "setboard 4k3/8/8/8/8/8/7R/4K3 w - - 0 $3")[1:]
    assert line.startswith("tellusererror Illegal position: the number must be a whole number")


def test_no_move_is_given_after_a_refused_variant():
    refusal, go, move = cecp("new", "variant shogi", "go", "new", "sd 1", "go")
    assert refusal.startswith("Error (unknown variant")
    assert (go, move.split()[0]) == ("Error (the last variant was refused): go", "move")


def test_a_position_with_black_to_move_waits_for_go():
    lines = cecp("new", "sd 2", "setboard r3k3/8/8/8/8/8/5PPP/6K1 b - - 0 1", "ping 1", "go")
    assert lines == ["pong 1", "move a8a1", "0-1 {Black mates}"]


def test_no_move_is_legal_after_a_refused_position(engine):
    assert engine.ask("force", "setboard 8/8/8/8/8/8/8/8 w - - 0 1")[0].startswith("tellusererror Illegal position: ")
    assert [line.split()[0] for line in engine.ask("e2e4", "go")] == ["Illegal", "Error"]
    assert moves(engine.ask(f"setboard {MATE_IN_ONE}", "sd 1", "go")) == ["a1a8"]


@pytest.mark.parametrize(
    "commands",
    [
        ["variant rambo"],
        ["variant graveyard", "option Graveyards=2"],
        ["variant graveyard", "setboard 4k3/8/8/8/8/8/8/4K3|8/8/8/8/8/8/8/8|8/8/8/8/8/8/8/8 w"],
    ],
)
def test_what_xboard_cannot_show_points_to_the_browser_board(commands):
    *_, message, move = cecp("new", *commands, "new", "sd 1", "go")
    assert message.startswith("tellusererror ")
    assert message.endswith("heterodox gui")
    assert move.startswith("move ")


def test_strict():
    done = run("--strict", stdin="xboard\nnew\ne2e5\nping 1\n")
    assert (done.returncode, len(done.stdout.splitlines())) == (1, 1)


@pytest.mark.parametrize("last", [["analyze"], ["st 1000", "go", "ping 1", "quit"]])
def test_it_ends_without_a_move(last):
    assert not moves(cecp("new", *last))


def test_it_ends_when_its_output_closes():
    with subprocess.Popen(COMMAND, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdin.write(b"xboard\nanalyze\n")
        process.stdin.flush()
        process.stdout.readline()
        process.stdout.close()
        assert (process.wait(PATIENCE), process.stderr.read()) == (0, b"")


def test_python_chess_plays_and_analyses_through_cecp():
    with chess.engine.SimpleEngine.popen_xboard(COMMAND, timeout=PATIENCE) as engine:
        board = chess.Board("4k3/8/8/8/8/8/8/RR2K3 w - - 0 1")
        assert engine.analyse(board, chess.engine.Limit(depth=3))["score"].white().score(mate_score=9999) > 500
        while not board.is_game_over():
            board.push(engine.play(board, chess.engine.Limit(depth=6)).move)
    assert board.result() == "1-0"


# The games that need extra plies


def test_a_persons_fair_turn_is_passed_back_until_it_ends(engine):
    engine.ask("variant fair", "force", "e2e4", "playother", "sd 1")
    assert engine.ask("usermove e7e5") == ["move @@@@"]
    assert engine.ask("lift e5", "lift f8") == ["highlight 8/8/8/8/8/8/8/8"] * 2  # neither may open a line
    assert engine.ask("usermove f8c5")[0].startswith("Illegal move")
    assert moves(engine.ask("usermove @@@@"))[1] == "@@@@"


def test_thinking_is_in_record_notation():
    position = "k7/8/1K6/8/8/8/8/7R|8/8/8/8/8/8/8/8 w - - 0 1"
    lines = cecp("variant graveyard", "force", f"setboard {position}", "post", "sd 2", "go")
    assert starting("1 ", lines)[0].split()[4:] == ["0Rh8#"]


def test_a_person_is_told_the_place_in_a_series(engine):
    engine.ask("variant progressive", "post", "sd 1")
    thinking, *_, note = engine.ask("usermove a2a3")
    assert (" {move 1 of 2} " in thinking, note) == (True, "0 0 0 0 {move 1 of 3}")
    assert engine.ask("usermove h2h3") == ["move @@@@", "0 0 0 0 {move 2 of 3}"]
    engine.send("analyze")
    assert " {move 2 of 3} " in engine.until("1 ")[-1]


def test_go_finishes_a_turn_that_a_person_began(engine):
    engine.ask("variant fair", "force", "e2e4", "e7e5", "@@@@")
    (second,) = moves(engine.ask("sd 2", "go"))
    assert second[:2] not in ("e7", "e5")


def test_another_engines_extra_plies_are_awaited(engine):
    engine.ask("variant graveyard", "force", "computer", "e2e4", "d7d5", "sd 1")
    assert engine.ask("usermove e4d5", "go") == []
    assert engine.ask("usermove a7a6") == ["Illegal move (the picture needs P@l5 first): a7a6"]
    assert engine.ask("usermove P@l5") == []
    after_pass = "rnbqkbnr8/ppp1pppp8/16/3P7p4/16/16/PPPP1PPP8/RNBQKBNR8 b - - 0 3"
    assert moves(engine.ask(f"setboard {after_pass}"))[0][1] in "5678"


def test_a_go_that_comes_with_a_clicked_move_means_the_other_colour(engine):
    engine.ask("variant progressive", "force", "setboard 4k3/p7/8/8/8/8/P7/4K3 w - - 0 3", "sd 1")
    assert moves(engine.ask("lift a2", "put a3", "usermove a2a3", "go")) == ["@@@@"]


def test_dropped_chess960_rights_get_a_warning():
    (line,) = cecp("new", "setboard 1r2k2r/8/8/8/8/8/8/1R2K2R w KQkq - 0 1")
    assert line.startswith("telluser castling rights are dropped from KQkq")
