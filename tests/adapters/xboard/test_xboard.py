"""Every game in the real XBoard, whose own board is read and compared with the rules' position."""

import re
import signal

import pytest
from support.daemon import PATIENCE, run
from support.games import play, push_all, sample_variant
from support.xboard import XBoard, fen_of, rows_of, screen, squares_of, true_rows, wait_for

from heterodox.records import Record, read_records, write_pgn
from heterodox.variants import new_game

GAMES = ["chess", "fair", "progressive", "scottish", "italian", "graveyard", "slide", "flaggrid"]
LIKE_SCOTTISH = ("progressive", "italian")  # in all that a person does

# XBoard would take the first name for chess, and expects White to begin.
BLACK_BEGINS = "{name = 'walls', base = 'scottish', start = '4k3/1pp3p1/8/8/8/8/PP4P1/4K3 b - - 0 2'}"
ODDS = "{name = 'odds', base = 'chess', start = 'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNB1KBNR w Kkq - 0 1'}"
FROM_FILES = {"black": BLACK_BEGINS, "odds": ODDS} | {name: sample_variant(name) for name in ("slowly", "small-flag")}

# Positions, and turns that need extra plies or a choice.
SPECIAL = {
    "chess": [("r3k3/1P6/8/8/3p4/8/4P3/4K2R w Kq - 0 1", "e2e4 d4e3 e1g1 e8d7 b7a8n")],
    "chess960": [("1r2k1r1/1p4p1/8/8/8/8/1P4P1/1RK3R1 w GBgb - 0 1", "c1b1 e8g8")],
    # The knight stands where XBoard looks for the rook.
    "fair": [("4k2r/1P6/8/8/8/2N5/6p1/R3K3 w Qk - 0 1", "c3b1,e1c1 e8g8 b7b8r,c1c2 g2g1q")],
    "progressive": [
        ("4k2r/1p6/8/2P5/8/8/p7/4K2R b Kk - 0 1", "b7b5 c5b6 e8g8,a2a1n,g8g7 e1e2,e2e3,b6b7,b7b8b"),
        ("4k3/8/8/8/1p3p2/8/P5P1/4K3 w - - 0 1", "a2a4 b4a3 g2g4,e1e2,e2e1 f4g3"),
    ],
    "scottish": [
        ("4k3/1p6/8/2P5/8/8/7P/4K3 w - - 0 1", "h2h3 b7b5,e8f7 c5b6,b6b7,b7b8q"),
        ("4k3/8/8/1pP5/8/8/7P/4K3 w - b6 0 1", "c5b6"),
    ],
    "graveyard": [
        ("r3k3/8/8/3p4/4P3/8/8/4K2R|8/8/8/3n4/8/8/8/8 w Kq - 0 1", "e1g1 e8c8 e4d5"),
        ("4k3/3p4/8/4P3/8/8/8/4K3|r7/1P6/8/8/5p2/8/6P1/8 b - - 0 1", "d7d5 e5d6 e8f7 g2g4@1 f4g3@1 b7a8r@1"),
    ],
    "slide": [
        ("rnbkbnr/ppppppp/7/7/PPPPPPP/RNBKBNR w e1 e8 0 1", "e1d1 e8a4 c7d5 b3b4 d1>d8 c3c4 e6e5 a4>i4 d8c7"),
        ("3k3/P6/7/7/6p/3K3 w a1 i8 0 1", "b3b2n h6h7r"),
        ("3k3/p6/7/7/7/3K3 w b8P h1 0 1", "b8a3 e2e3 e7e6 e3e2 a3>i3"),
        ("3k3/P6/7/7/7/3K3 w b8p h1 0 1", "b8>b1rn"),
    ],
    "flaggrid": [("2x3o2/1x5o1/x7o/4o4/4F4/4x4/o7x/1o5x1/2o3x2 w 0 1", "e6e5 e4e5")],
}


@pytest.fixture(scope="module")
def display(program):
    for name in ("xboard", "xdotool", "xclip"):
        program(name)
    with screen(program("Xvfb")) as name:
        yield name


@pytest.fixture
def xboard(display, tmp_path):
    started = []

    def start(variant, *arguments, **options):
        started.append(XBoard(display, tmp_path, variant, *arguments, **options))
        return started[-1]

    yield start
    for board in started:
        board.close()


def records(board):
    texts = [path.read_text() for path in sorted(board.games.glob("*.pgn"))]
    return [next(read_records(text.splitlines())).record for text in texts if text]


def last_position(record):
    return list(record.positions())[-1][0]


def complaints(board):
    return [line for line in board.log("<") if line.startswith(("Error", "Illegal", "tellusererror"))]


def click_turn(board, game, turn):
    """Enters a turn, and plays it in `game` too."""
    for move in game.split_moves(turn):
        position, parts = game.position(), move.split(",")
        for done, part in enumerate(parts, 1):
            letters = re.sub(r"[a-i][1-9]|@1|>", "", part)
            for letter in letters or [""]:
                board.wait_for_picture(position)
                sent = len(board.heard("usermove"))
                origin, target = squares_of(board.variant, position, part)
                marks = rows_of(board.lift(origin))
                assert marks[::-1][int(target[1]) - (len(marks) != 10)][ord(target[0]) - ord("a")] != "."
                board.put(target)
                if letter:
                    board.promote(letter)
                wait_for(lambda sent=sent: board.heard("usermove")[sent:], f"XBoard to send {part}")
            if "" in (rest := game.next_parts(parts[:done])) and rest != [""]:
                so_far = play(board.variant, part, position).position().split()
                position = " ".join([so_far[0], *position.split()[1:]])
                if done == len(parts):
                    board.wait_for_picture(position)
                    board.click_clock("black" if game.turn else "white")
        push_all(game, move)


def wait_for_reply(board, game):
    """Waits until the record has the engine's answer to this position, and XBoard shows it."""

    def replied():
        for record in records(board):
            if game.position() in [earlier.position() for earlier, _ in record.positions()][:-1]:
                return last_position(record)
        return None

    answered = wait_for(replied, "the engine's turn")
    board.wait_for_picture(answered.position())
    return answered


def sound_turn(daemon, variant, game):
    daemon.send(f"setoption name UCI_Variant value {variant}", f"position fen {game.position()}", "go depth 2")
    return daemon.until("bestmove")[-1].split()[1]


@pytest.mark.parametrize("name", [*GAMES, "chess960", "marseillais", *FROM_FILES])
def test_two_engines_play_a_match(xboard, tmp_path, name):
    variant = FROM_FILES.get(name, name)
    # Unequal players make short games. A game that XBoard ends by itself is saved before its last move is shown.
    players = ["-searchDepth", "2", "-secondOptions", "Skill Level=0,Seed=1"]
    claims = ["-checkMates", "false", "-materialDraws", "false", "-repeatsToDraw", "0", "-ruleMoves", "0"]
    board = xboard(
        variant, "-matchGames", "2", "-savePositionFile", "final.fen", *players, *claims * variant.startswith("chess")
    )
    assert board.process.wait(4 * PATIENCE) == 0
    saved = (tmp_path / "final.fen").read_text().splitlines()
    finals = [line for line in saved if line][:2]  # it saves one more as it exits
    kept = records(board)
    assert len(kept) == len(finals) == 2
    for record, final in zip(kept, finals, strict=True):
        game = last_position(record)
        assert rows_of(final) == true_rows(variant, game.position())
        assert record.result == game.outcome().result
        assert record.spec == new_game(variant).spec
        assert record.start == new_game(variant).position() or name == "chess960"
    assert [line.split()[1] for line in board.heard("result")] == [record.result for record in kept]
    assert not re.search(r": (Error|Illegal)", (tmp_path / "xboard.debug").read_text())
    assert all(run("replay", path).returncode == 0 for path in board.games.iterdir())


@pytest.mark.parametrize("variant", [name for name in GAMES if name not in LIKE_SCOTTISH])
def test_a_person_plays_either_colour_and_retracts(xboard, daemon, variant):
    def play_turn(game):
        copy = game.fork()
        click_turn(board, copy, sound_turn(daemon, variant, game))
        return copy if copy.outcome() else wait_for_reply(board, copy)

    board, start = xboard(variant), new_game(variant)
    board.wait_until_ready()
    play_turn(play_turn(start))

    for path in board.games.iterdir():
        path.unlink()
    board.key("ctrl+n")
    wait_for(lambda: len(board.heard("new")) == 2, "a new game")
    board.wait_until_ready()
    board.key("ctrl+w")  # Machine White
    opened = wait_for_reply(board, start)
    play_turn(opened)
    board.key("ctrl+x")  # Retract Move
    board.wait_for_picture(opened.position())
    assert all("retracted" in line for line in complaints(board))


@pytest.mark.parametrize("variant", SPECIAL)
def test_special_moves_leave_the_true_picture(xboard, variant):
    board = xboard(variant)
    board.wait_until_ready()
    for position, turns in SPECIAL[variant]:
        board.paste(fen_of(variant, position))
        game = new_game(variant, position)
        for turn in turns.split():
            click_turn(board, game, turn)
        board.wait_for_picture(game.position())
    assert not complaints(board)


def test_analysis_follows_clicks_and_steps_back_over_passes(xboard):
    board, game = xboard("progressive", "-periodicUpdates", "false"), new_game("progressive")
    board.wait_until_ready()
    board.key("ctrl+a")
    wait_for(lambda: board.heard("analyze"), "analysis")
    click_turn(board, game, "e2e4")
    click_turn(board, game, "e7e5,f7f6")
    board.wait_for_picture(game.position())
    for _ in range(3):
        board.key("alt+Left")
    game = play("progressive", "e2e4")
    click_turn(board, game, "a7a6,a6a5")
    board.wait_for_picture(game.position())
    wait_for(lambda: re.match(r"[0-9]+ 100001 .*f7", board.log("<")[-1]), "the mate on f7")
    assert not complaints(board)


def test_two_engines_take_over_a_game_that_has_extra_plies(xboard, tmp_path):
    board = xboard(
        "graveyard", "-savePositionFile", "final.fen", "-secondOptions", "Skill Level=0,Seed=1", "-depth", "2"
    )
    board.wait_until_ready()
    board.key("ctrl+e")  # Edit Game
    wait_for(lambda: board.heard("force"), "Edit Game")
    game = new_game("graveyard")
    for turn in ("e2e4", "d7d5", "e4d5", "d8d5"):
        click_turn(board, game, turn)
    board.wait_for_picture(game.position())
    board.key("ctrl+t")  # Two Machines
    wait_for(lambda: board.heard("result") and records(board)[0].result != "*", "the finished game's file")
    (record,) = records(board)
    assert [ply.notation for ply in record.plies[2:4]] == ["0exd5", "0Qxd5*2"]
    final = wait_for(lambda: "".join(path.read_text() for path in tmp_path.glob("final.fen")), "the final position")
    assert rows_of(final) == true_rows("graveyard", last_position(record).position())


@pytest.mark.parametrize("variant", ["chess", "chess960", "progressive", "graveyard"])
def test_a_saved_game_is_opened_again_and_goes_on_in_a_new_file(xboard, tmp_path, variant):
    position, turns = SPECIAL[variant][0]
    record = Record(variant, position)
    for turn in turns.split():
        record.end().add_turn(turn)
    (tmp_path / "old.pgn").write_text(write_pgn(record))
    board, game = xboard(variant, "-autoDisplayTags", "false", record="old.pgn"), record.end().game()
    board.wait_until_ready()
    board.wait_for_picture(game.position())
    assert not records(board)
    click_turn(board, game, game.split_moves(game.any_turn())[0])
    wait_for(lambda: [last_position(kept).position() for kept in records(board)] == [game.position()], "the new file")
    assert (records(board)[0].start, complaints(board)) == (record.start, [])


def test_a_person_plays_white_in_a_files_game_that_black_begins_and_opens_it_again(xboard, tmp_path):
    board = xboard(BLACK_BEGINS)
    board.wait_until_ready()
    board.key("ctrl+e")  # Edit Game
    wait_for(lambda: board.heard("force"), "Edit Game")
    board.click_clock("black")
    board.wait_for_picture(new_game(BLACK_BEGINS).position())
    board.key("ctrl+b")  # Machine Black
    game = wait_for_reply(board, new_game(BLACK_BEGINS))
    assert (game.series(), complaints(board)) == ((0, 3), [])
    board.close()

    (saved,) = board.games.iterdir()
    board = xboard(BLACK_BEGINS, record=saved)
    board.wait_until_ready()
    board.wait_for_picture(game.position())
    click_turn(board, game, "a2a3")
    wait_for(lambda: game.position() in [last_position(kept).position() for kept in records(board)], "the new file")


def test_the_record_outlives_a_killed_xboard(xboard):
    board, game = xboard("fair"), new_game("fair")
    board.wait_until_ready()
    click_turn(board, game, "e2e4")
    game = wait_for_reply(board, game)
    board.kill()
    assert board.process.wait(PATIENCE) == 128 + signal.SIGKILL
    (path,) = board.games.iterdir()
    assert run("replay", path, "--to", "fen").stdout.splitlines()[-1] == game.position()
    assert not list((board.folder / "scratch space").iterdir())


def test_the_launcher_leaves_the_settings_alone(xboard, tmp_path):
    """XBoard finds the home folder in the user database, so its flag for a settings file stands in for one."""
    settings = tmp_path / "xboardrc"
    settings.write_text(text := "-saveSettingsOnExit true\n")
    board = xboard("slide", settings=settings)
    board.wait_until_ready()
    board.key("ctrl+q")
    assert board.process.wait(PATIENCE) == 0
    assert settings.read_text() == text
