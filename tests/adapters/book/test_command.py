"""`heterodox book`, as a user runs it."""

import io
import itertools
import json
import random
import signal
import sqlite3
import subprocess
import sys

import pytest
from support.books import add, command, grow, shown
from support.daemon import COMMAND, PATIENCE
from support.games import DATA, play
from support.matches import wait_for

from heterodox.adapters.records.text.positions import position_in
from heterodox.client import Book, BookError
from heterodox.records import read_records
from heterodox.variants import new_game

GAMES = """[White "Ann"]
[Black "Bob"]
[Variant "italian"]

1. e4 d5,dxe4 (1... e5,f6 2. d4,Nf3,Bc4) (1... d5,Nh6) 2. d3,dxe4,Qd2 0-1

[White "Bob"]
[Black "Ann"]
[Variant "italian"]

1. e4 a6,a5 2. Qf3,Bc4,Qxf7# 1-0
"""
QUICK = ("--minutes", 0.003, "--nodes", 300, "--concurrency", 1)
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and limits")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "it's #1?%41.book"


@pytest.fixture
def games(tmp_path):
    (tmp_path / "games.pgn").write_text(GAMES)
    return tmp_path / "games.pgn"


def results(turns):
    return {turn["turn"]: (turn["games"], turn["wins"], turn["draws"], turn["losses"]) for turn in turns}


def test_growing_and_showing(capfd, path):
    status, output, _ = command(capfd, "book", "grow", path, "--variant", "slide", *QUICK)
    assert (status, " positions, " in output) == (0, True)
    assert command(capfd, "book", "grow", path, "--moves", "e5", *QUICK)[0] == 0
    white, black = shown(capfd, path), shown(capfd, path, "--moves", "e5")
    assert list(white[0]) == ["turn", "score", "proved", "nodes", "games", "wins", "draws", "losses"]
    scores = [[turn["score"] for turn in turns if turn["score"] is not None] for turns in (white, black)]
    assert scores == [sorted(scores[0], reverse=True), sorted(scores[1])]
    assert [turn["score"] for turn in white if turn["turn"] == "e6e5"] == scores[1][:1]
    assert shown(capfd, path, "--position", play("slide", "e5").position()) == black
    assert "Main line: 1... " in command(capfd, "book", "show", path, "--moves", "e5")[1]


def test_even_the_shortest_run_gives_a_score(capfd, path):
    command(capfd, "book", "grow", path, "--variant", "rambo", "--minutes", 1e-9, "--nodes", 100)
    assert shown(capfd, path)[0]["score"] is not None


def test_a_new_book_is_for_chess_unless_a_game_is_named(capfd, path):
    status, _, complaint = command(capfd, "book", "grow", path, *QUICK)
    assert (status, "orthodox chess" in complaint, len(shown(capfd, path, "--variant", "chess"))) == (0, True, 20)


def test_without_a_search_a_repertoire_has_the_turn_that_was_played_most(capfd, path):
    add(path, "chess", "1. d4 d5 *\n\n1. e4 e5 *\n\n1. e4 c5 *\n")
    ((record, _),) = read_records(command(capfd, "book", "export", path, "--to", "pgn")[1])
    (first,) = record.variations
    assert (first.text, {node.text for node in first.variations}) == ("e2e4", {"e7e5", "c7c5"})


def test_games_and_their_variations_count_once(capfd, path, games):
    assert command(capfd, "book", "add", path, games) == (0, "games: 2 new, 0 continued, 0 there already\n", "")
    games.write_bytes(GAMES.replace("\n", "\r\n").replace("Nh6", "Nc6").encode("utf-16"))
    assert command(capfd, "book", "add", path, games)[1] == "games: 0 new, 0 continued, 2 there already\n"
    assert results(shown(capfd, path)) == {"e2e4": (2, 1, 0, 1)}
    turns = shown(capfd, path, "--moves", "e4")
    assert results(turns) == {"d7d5,d5e4": (1, 0, 0, 1), "a7a6,a6a5": (1, 1, 0, 0)} | dict.fromkeys(
        ["e7e5,f7f6", "d7d5,g8h6", "d7d5,b8c6"], (0, 0, 0, 0)
    )
    assert [(turn["score"], turn["proved"]) for turn in turns[:2]] == [(99_999, True), (None, False)]
    assert [turn["score"] for turn in shown(capfd, path, "--moves", "e4 a6 a5")] == [100_000]
    text = command(capfd, "book", "show", path, "--moves", "e4 d5,dxe4")[1]
    assert text.endswith("Games that reached it: 1\n  Ann - Bob, 0-1\n")


def test_a_postal_game_counts_once_as_it_goes_on(path):
    def state(moves, white="Ann"):
        return f'[White "{white}"]\n[Black "Bob"]\n\n{moves}\n\n'

    states = ["1. e4 *", "1. e4 e5 2. Nf3 *", "1. e4 e5 *", "1. e4 e5 2. Nf3 Nc6 1-0", "1. e4 *", "1. e4 c5 *"]
    assert add(path, "chess", "".join(map(state, states))) == ["new", "continued", "known", "continued", "known", "new"]
    assert add(path, "chess", state("1. e4 *", "?") + state("1. e4 e5 *", "?")) == ["new", "new"]
    with Book(path) as book:
        assert [(turn.games, turn.wins) for turn in book.turns(new_game())] == [(4, 1)]
        assert [game.turns for game in book.games(play("chess", "e4 e5 Nf3"))] == [("e2e4", "e7e5", "g1f3", "b8c6")]


@pytest.mark.parametrize("order", list(itertools.permutations(range(4)))[::3])
def test_a_copy_without_tags_is_the_same_game(path, order):
    moves = "1. e4 e5 2. Nf3"
    forms = ["e2e4 e7e5 g1f3", f"{moves} 1-0", *(f'[White "{name}"]\n\n{moves} 1-0' for name in ("Ann", "Bob"))]
    for place in (*order, *order):
        add(path, "chess", forms[place])
    assert add(path, "chess", f"{moves} 0-1") == ["new"]
    with Book(path) as book:
        game = play("chess", "e4 e5")
        assert [(turn.games, turn.wins, turn.losses) for turn in book.turns(game)] == [(3, 2, 1)]
        assert sorted(each.tags.get("White", "") for each in book.games(game)) == ["", "Ann", "Bob"]
        assert book.position(game).games == 3


def test_a_main_line_can_be_pasted_as_moves(capfd):
    numbered = shown(capfd, "--variant", "italian", "--moves", "1.e4 2. d5,dxe4")
    assert numbered == shown(capfd, "--variant", "italian", "--moves", "e4 d5,dxe4") != []


def test_a_bad_record_is_reported_and_the_others_are_added(capfd, path, games):
    games.write_text(f'{GAMES}\n[Variant "scottish"]\n\n1. e4 *\n\n[Event "x"]\n[Variant "italian"]\n\n1. e5 *\n')
    status, output, complaints = command(capfd, "book", "add", path, games, games.with_name("missing"))
    assert (status, output[:12], len(complaints.splitlines())) == (1, "games: 2 new", 3)
    assert "game 3 is scottish, whose rules are not the book's" in complaints


def test_names_stay_text(capfd, path):
    add(path, "chess", '[White "\x1b[2J\'); DROP TABLE games; --"]\n\n1. e4 *')
    output = command(capfd, "book", "show", path)[1]
    assert ("DROP TABLE games" in output, "\x1b" in output) == (True, False)


def test_one_book_serves_every_setting(capfd, path):
    command(capfd, "book", "grow", path, "--variant", "graveyard", "--graveyards", 2, *QUICK)
    assert shown(capfd, path) == shown(capfd, path, "--variant", "graveyard") != []
    assert shown(capfd, path, "--graveyards", 1) == []


def test_a_book_keeps_the_rules_of_its_variant_file(capfd, path, tmp_path):
    file = tmp_path / "game.toml"
    file.write_text('name = "slow"\nbase = "scottish"\n[rules]\nlengths = [1, 1]\n')
    command(capfd, "book", "grow", path, "--variant", file, *QUICK)
    file.write_text('name = "slow"\nbase = "scottish"\n[rules]\nlengths = [1, 2]\n')
    assert len(shown(capfd, path)) == 20
    for arguments in (("show", path), ("grow", path, *QUICK), ("export", path, "--to", "pgn"), ("add", path, "-")):
        status, _, complaint = command(capfd, "book", *arguments, "--variant", file)
        assert (status, "has other rules" in complaint) == (1, True)


def test_a_repertoire_has_one_turn_for_its_side_and_all_for_the_other(capfd, path):
    grow(path, "fair", 25)
    for side, is_white in (("white", True), ("black", False)):
        status, output, _ = command(capfd, "book", "export", path, "--to", "pgn", "--side", side)
        ((record, problems),) = read_records(output)
        assert (status, problems, record.variant) == (0, [], "fair")
        nodes, widths = [record], {True: set(), False: set()}
        for node in nodes:
            nodes += node.variations
            widths[node.side == is_white].add(len(node.variations))
        assert max(widths[False]) == 1 < max(widths[True])
        assert "[%eval " in record.next().comments[0]


def test_a_repertoire_of_series_that_begin_alike_reads_back(capfd, path, games):
    add(path, "italian", GAMES)
    output = command(capfd, "book", "export", path, "--to", "pgn", "--moves", "e4", "--side", "white")[1]
    copy = path.with_name("copy.book")
    add(copy, "italian", output)
    assert results(shown(capfd, copy, "--moves", "e4")).keys() == results(shown(capfd, path, "--moves", "e4")).keys()


@pytest.mark.parametrize("openings", [0, 4])
def test_level_openings_as_epd(capfd, path, openings):
    grow(path, "rambo", 12, openings=openings)
    status, output, _ = command(capfd, "book", "export", path, "--to", "epd")
    spec = new_game("rambo").spec
    positions = [new_game(spec, position_in(line, spec)).bare_position() for line in output.splitlines()]
    assert (status, len(set(positions))) == (0, openings or len(positions))
    assert len(positions) > 1


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        ((), 2, "required"),
        (("prune",), 2, "invalid choice"),
        (("show",), 2, "give FILE, or --variant"),
        (("show", "new.book"), 1, "No such file"),
        (("show", "."), 1, "no regular file"),
        (("show", "--variant", "chess960"), 1, "no shipped book"),
        (("grow", "no/new.book", "--variant", "chess", "--minutes", 1), 1, "No such file"),
        (("grow", "new.book", "--variant", "chess", "--minutes", 1, "--moves", "e4 e4"), 1, "'e4' (move 2)"),
        (("grow", "new.book", "--variant", "chess", "--minutes", 1, "--position", "x"), 1, "bad position"),
        (("grow", "new.book", "--variant", "chess", "--minutes", 1, "--moves", "f3 e5 g4 Qh4"), 1, "is over"),
        (("add", "new.book", "new.book"), 2, "same file"),
        (("add", "new.book", "missing.pgn"), 1, "No such file"),
        (("export", "new.book", "--to", "epd", "--side", "white"), 2, "--to pgn"),
    ],
)
def test_a_mistake_is_one_line_and_leaves_no_file(capfd, tmp_path, monkeypatch, arguments, status, words):
    monkeypatch.chdir(tmp_path)
    code, _, complaint = command(capfd, "book", *arguments)
    assert (code, words in complaint, len(complaint.splitlines())) == (status, True, 1), complaint
    assert not list(tmp_path.iterdir())


def altered(statement):
    def alter(path):
        connection = sqlite3.connect(path, isolation_level=None)
        connection.execute(statement)
        connection.close()

    return alter


def overwritten(start, data):
    def overwrite(path):
        stream = io.BytesIO(path.read_bytes())
        stream.seek(start)
        stream.write(data)
        path.write_bytes(stream.getvalue())

    return overwrite


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda path: path.write_text(GAMES), "no book of heterodox"),
        (lambda path: path.write_text("x"), "no book of heterodox"),
        (altered("PRAGMA application_id = 0"), "no book of heterodox"),
        (altered("PRAGMA user_version = 2"), "format version 2"),
        (lambda path: path.write_bytes(path.read_bytes()[:-5000]), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:-100]), "damaged"),
        (overwritten(40_000, random.Random(1).randbytes(5000)), "damaged"),
        (altered("DROP TABLE visits"), "damaged"),
        (altered("INSERT INTO history VALUES (1, 'many', 0, 0)"), "history has a value of the wrong type"),
        (altered("UPDATE variant SET definition = 'go'"), "its game is unknown"),
        (altered("CREATE TRIGGER t AFTER INSERT ON turns BEGIN DELETE FROM games; END"), "damaged"),
    ],
)
def test_a_foreign_or_damaged_file_is_named_and_left_alone(capfd, path, games, spoil, words):
    add(path, "italian", GAMES)
    spoil(path)
    before = path.read_bytes()
    for arguments in (("show", path), ("grow", path, "--variant", "italian", *QUICK), ("add", path, games)):
        status, _, complaint = command(capfd, "book", *arguments)
        assert (status, words in complaint, path.name in complaint) == (1, True, True), complaint
    assert (path.read_bytes(), len(list(path.parent.iterdir()))) == (before, 2)


@pytest.mark.parametrize(
    "change",
    ["turns SET turn = 'z9'", "turns SET games = 'x'", "positions SET score = 'x'", "positions SET lines = -1"],
)
def test_nonsense_in_a_row_is_damage(capfd, path, change):
    add(path, "italian", GAMES)
    altered(f"UPDATE {change}")(path)
    status, _, complaint = command(capfd, "book", "show", path)
    assert (status, "damaged" in complaint) == (1, True)


def work_in(path):
    try:
        with Book(path) as book:
            return sum(turn.nodes for turn in book.turns(new_game()))
    except BookError as error:
        assert "No such file" in str(error) or "it is empty" in str(error)
        return 0


@posix
@pytest.mark.parametrize(("stop", "status"), [("SIGINT", 130), ("SIGKILL", -9)])
def test_a_book_can_be_read_and_added_to_while_it_grows_and_outlasts_any_end(path, stop, status):
    arguments = ["book", "grow", path, "--variant", "chess", "--minutes", "1", "--nodes", "300", "--concurrency", "2"]
    with subprocess.Popen([*COMMAND, *arguments], stderr=subprocess.PIPE) as process:
        try:
            wait_for(lambda: work_in(path) > 2000)
            assert add(path, "chess", "1. e4 e5 1-0") == ["new"]
            work = work_in(path)
            process.send_signal(getattr(signal, stop))
            assert (process.wait(PATIENCE), process.stderr.read()) == (status, b"")
        finally:
            process.kill()
    assert work_in(path) >= work


def test_a_reader_undoes_what_a_killed_writer_left(path, tmp_path):
    grow(path, "chess", 3)
    work, copy = work_in(path), tmp_path / "copy.book"
    connection = sqlite3.connect(path, isolation_level=None)
    connection.executescript("PRAGMA cache_size = 1; BEGIN; UPDATE positions SET nodes = 0")
    connection.executemany("INSERT INTO starts (position) VALUES (?)", ((f"{n:9000}",) for n in range(50)))
    for suffix in ("", "-journal"):
        copy.with_name(copy.name + suffix).write_bytes(path.with_name(path.name + suffix).read_bytes())
    connection.close()
    assert copy.read_bytes() != path.read_bytes()
    assert work_in(copy) == work > 0


@posix
def test_a_full_disk_leaves_the_book_whole(path):
    import resource

    grow(path, "chess", 3)
    work, size = work_in(path), path.stat().st_size
    done = subprocess.run(
        [*COMMAND, "book", "grow", path, "--minutes", "1", "--nodes", "100", "--concurrency", "1"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)),
        capture_output=True,
        text=True,
    )
    assert (done.returncode, "disk" in done.stderr, len(done.stderr.splitlines())) == (1, True, 1), done.stderr
    assert work_in(path) >= work


def test_the_stored_sample_opens_whole_and_grows_on(capfd, path):
    folder = DATA / "books-1"
    for name, answers in json.loads((folder / "answers.json").read_text()).items():
        path.write_bytes((folder / name).read_bytes())
        assert {moves: shown(capfd, path, "--moves", moves) for moves in answers} == answers
        assert command(capfd, "book", "export", path, "--to", "epd")[1].count("\n") == 3
        assert "Ann - Bob" in command(capfd, "book", "show", path)[1]
        assert command(capfd, "book", "grow", path, *QUICK)[0] == 0
