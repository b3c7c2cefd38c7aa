"""`heterodox analyse`, as a user runs it. Only forced wins are asserted, as other scores depend on the evaluation."""

import csv
import io
import json
import os
import re
import select
import signal
import subprocess
import sys
from pathlib import Path

import chess.engine
import chess.pgn
import pytest
from support.daemon import COMMAND, PATIENCE, forked, run
from support.games import DATA, PUBLISHED, play

from heterodox.adapters.analysis import progress
from heterodox.client import Engine
from heterodox.records import Record, write_pgn
from heterodox.variants import new_game

SCHOLAR = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7#"
LAST_TURNS = 8  # of each published game, which is where it is lost
KEYS = ["game", "number", "side", "move", "notation", "score", "best", "judgement", "position", "book", "accuracy"]


def analyse(text, *arguments, nodes=3000):
    done = run("analyse", "-", "--nodes", nodes, *arguments, stdin=text)
    assert (done.returncode, re.sub(r"game \d+: \d+ of \d+ turns\n", "", done.stderr)) == (0, "")
    return done.stdout


def rows(text, *arguments, **limit):
    return [json.loads(line) for line in analyse(text, "--to", "jsonl", *arguments, **limit).splitlines()]


def pgn(variant, turns, position=None):
    record = node = Record(variant, position)
    for turn in turns.split():
        node = node.add_turn(turn)
    return write_pgn(record)


def test_a_file_of_every_game():
    starts, text = {}, ""
    for variant, published in PUBLISHED.items():
        turns = published["moves"].split()
        starts[variant] = play(variant, " ".join(turns[:-LAST_TURNS])).position()
        text += pgn(variant, " ".join(turns[-LAST_TURNS:]), starts[variant])
    found = rows(text, "--concurrency", 2, nodes=300)
    for number, (variant, published) in enumerate(PUBLISHED.items(), 1):
        game = new_game(variant, starts[variant])
        for row in (row for row in found if row["game"] == number):
            assert (list(row), row["position"]) == (KEYS, game.position())
            assert (row["number"], row["side"]) == (game.number, "w" if game.turn else "b")
            assert game.turn_text(row["best"]) == row["best"]
            assert game.turn_text(row["notation"]) == game.push_turn(row["move"]) == row["move"]
            assert row["judgement"] is None or row["best"] != row["move"]
        assert game.position() == published["position"]

    annotated = analyse(text, "--to", "pgn", nodes=300)
    again = run("replay", "-", "--to", "moves", stdin=annotated)
    assert (again.stdout, again.stderr) == (run("replay", "-", "--to", "moves", stdin=text).stdout, "")
    # One engine comes to the same judgements as two.
    faults = [row["judgement"] for row in found if row["judgement"]]
    assert [word.lower() for word in re.findall(r"(Inaccuracy|Mistake|Blunder):", annotated)] == faults != []
    assert annotated.count("[%eval") == len(found) + len(faults)


def test_forced_wins():
    cases = [
        ("chess", "6k1/5ppp/8/8/8/8/8/R3K3 w", "Rb1", [True]),
        ("chess", "6k1/5ppp/8/8/8/8/8/R3K3 w", "Ra8", [False]),
        ("chess", "7k/8/6K1/8/8/8/8/R7 b", "Kg8", [False]),
        ("chess", "r5k1/5ppp/8/8/8/8/5PPP/1R4K1 b", "Ra2 Rb8", [True, False]),
        ("graveyard", "r5k1/5ppp/8/8/8/8/5PPP/1R4K1 b", "Ra2 Rb8", [True, False]),
        ("fair", "r5k1/5ppp/8/8/8/8/5PPP/1R4K1 b", "Ra2,Kh8 Rb8", [True, False]),
        ("italian", "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 2", "Ke2,Kf1", [True]),
        ("slide", "k6/7/7/7/7/R5K w e1 e8", "Rc7", [True]),
        ("flaggrid", "7X1/6o2/9/9/9/9/9/9/9 w", "h1g1 g2g1", [True, False]),
        ("rambo", "Gb Al w - - - - - - - 9", "SS,ACb SS", [True, False]),
    ]
    found = rows("".join(pgn(variant, turns, position) for variant, position, turns, _ in cases))
    for number, (*case, expected) in enumerate(cases, 1):
        assert [bool(row["judgement"]) for row in found if row["game"] == number] == expected, case


def case(name):
    return (DATA / "cases" / "reviews" / f"{name}.pgn").read_text()


def test_forced_replies_are_no_faults_in_a_timed_review():
    found = rows(case("forced-replies"), "--time", 20, nodes=100_000)
    assert [row["judgement"] for row in found] == [None] * 15
    assert [row["score"] for row in found[-5:]] == [99_998, 99_998, 99_999, 99_999, 100_000]


@pytest.mark.parametrize("nodes", [300, 30_000])
@pytest.mark.parametrize("name", ["slower-mate-queen", "slower-mate-rook"])
def test_a_win_that_is_still_forced_is_not_missed(name, nodes):
    assert {row["judgement"] for row in rows(case(name), nodes=nodes)} == {None}


@pytest.mark.parametrize("nodes", [3000, 30_000])
def test_no_recommended_series_is_mated_at_once(nodes):
    found, played = rows(case("bad-advice"), nodes=nodes), ""
    assert found[-1]["score"] == 99_999
    with Engine(forked()) as engine:
        for row in found:
            if row["best"] != row["move"]:
                assert engine.solve(play("scottish", f"{played} {row['best']}"), 1).verdict == "none"
            played += f" {row['move']}"


@pytest.mark.parametrize(
    ("stored", "is_kept"),
    [("0.31,40", True), ("0.31", True), ("#9", True), ("31,0,18", True), ("0.31,1", False), ("0.31, 1", False)],
)
def test_the_deeper_evaluation_is_kept(stored, is_kept):
    annotated = analyse(f"1. e4 {{[%eval {stored}] mine}} *", "--to", "pgn")
    assert (f"[%eval {stored}]" in annotated, "mine}" in annotated) == (is_kept, True)
    assert annotated.count("[%eval") == 1 + (stored == "31,0,18")


def test_a_proof_replaces_an_estimate():
    annotated = analyse(SCHOLAR.replace("Nf6", "Nf6 {[%eval 0.10,50]}"), "--to", "pgn")
    assert ("0.10,50" in annotated, "Nf6 $4 {[%eval #1] Blunder" in " ".join(annotated.split())) == (False, True)


def test_a_verdict_stands_beside_a_deeper_evaluation():
    annotated = analyse("1. e4 e5 2. Qh5 Nc6 3. Qxe5+ {[%eval -7.00,50]} *", "--to", "pgn")
    assert re.search(r"Qxe5\+ \$4 \{Blunder: [^}]*\} \{\[%eval -7.00,50\]\}", " ".join(annotated.split()))
    assert analyse(annotated, "--to", "pgn") == annotated


def test_a_quicker_review_leaves_a_verdict_beside_the_users_evaluation():
    deep = analyse("1. e4 e5 2. Ba6 {[%eval -4.5]} *", "--to", "pgn", nodes=20_000)
    assert ("Blunder" in deep, "Blunder" in analyse(deep, "--to", "pgn", nodes=1)) == (True, True)


def test_a_mate_in_one_that_is_passed_up_with_a_large_lead_is_an_inaccuracy():
    report = analyse('[FEN "3r2k1/5ppp/8/8/8/8/5PPP/3RR1K1 w - - 0 1"]\n\n1. Kf1 *', nodes=20_000)
    assert ("White's inaccuracy: it passes up a quick win" in report, "misses" in report) == (True, False)


def test_a_quicker_review_leaves_a_deeper_one_as_it_is():
    deep = analyse("1. e4 e5 2. Qh5 Nc6 3. Qxe5+ Nxe5 *", "--to", "pgn", nodes=50_000)
    assert ("Blunder" in deep, analyse(deep, "--to", "pgn", nodes=300)) == (True, deep)


def test_scores_are_from_whites_side():
    scores = [row["score"] for row in rows(f"{SCHOLAR} 1-0\n\n1. f3 e5 2. g4 Qh4# 0-1")]
    assert (scores[5:7], scores[9:]) == ([99_999, 100_000], [-99_999, -100_000])


def test_a_draw_that_the_players_ignored_and_one_that_ends_the_game():
    found = rows("1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8 5. Nf3 Nf6", nodes=100)
    assert (len(found), found[-1]["score"]) == (10, 0)


def test_a_series_that_is_cut_short_is_not_judged():
    *_, last = rows("1. e4 2. a6 a5 3. Bc4 Qh5 Qxf7#", "--variant", "scottish", "--ply", 4, nodes=50_000)
    assert (last["number"], last["move"], last["score"], last["judgement"]) == (3, "f1c4", 99_999, None)


def test_the_report_is_like_the_manuals():
    manual = (Path(__file__).parents[3] / "docs" / "analysing.md").read_text()
    report = analyse(SCHOLAR).splitlines()
    fault = "   3... Nf6?? (White wins in 1) Black's blunder: it allows a forced win."
    assert all(text in manual for text in (SCHOLAR, fault, report[0]))
    assert re.fullmatch(r" +\S+ \([-+][0-9.]+\) was better\.", report[report.index(fault) + 1])
    assert re.fullmatch(r"Black: \d inaccurac\w+, \d mistakes?, [1-9] blunders?", report[-1])
    assert "\x1b" not in analyse('[White "a\x1b[2J"]\n\n1. e4 *', nodes=1)


def test_pgn_keeps_the_users_notes_and_a_second_review_adds_nothing():
    text = '[Opening "mine"]\n\n{first} 1. e4 {[%eval 9.99,1] [%clk 0:01:00] sure} e5 2. Bc4 Nc6 3. Qh5 Nf6! {hm}'
    annotated = analyse(text + " (3... a6) 4. Qxf7#", "--to", "pgn")
    game = chess.pgn.read_game(io.StringIO(annotated))
    first, *_, blunder, mate = game.mainline()
    assert (game.errors, game.headers["Opening"], first.clock()) == ([], "mine", 60)
    assert all(words in annotated for words in ("{first}", "sure}", "{hm}"))
    assert "9.99" not in annotated
    assert all(node.eval() for node in game.mainline())
    assert (blunder.eval().white(), mate.eval().white()) == (chess.engine.Mate(1), chess.engine.MateGiven)
    assert blunder.nags == {chess.pgn.NAG_GOOD_MOVE, chess.pgn.NAG_BLUNDER}
    _, own, better = blunder.parent.variations
    assert (own.san(), own.variations, better.eval().is_mate(), len(better.variations)) == ("a6", [], False, 1)
    assert analyse(annotated, "--to", "pgn") == annotated


def test_a_later_review_takes_back_its_own_marks_only():
    verdicts = ("Blunder: it allows a forced win.", "Blunder, as marked: it misses a forced win.")
    for verdict, is_users in zip(verdicts, (False, True), strict=True):
        text = f'[FEN "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"]\n\n1. Ra8# $4 {{[%eval 0.00] {verdict}}} 1-0'
        annotated = analyse(text, "--to", "pgn")
        assert ("$4" in annotated, "Blunder" in annotated) == (is_users, False)
    assert "$4 {[%eval #1] Blunder, as marked:" in " ".join(
        analyse(SCHOLAR.replace("Nf6", "Nf6??"), "--to", "pgn").split()
    )


def test_csv_has_the_same_rows_and_no_formula():
    text = pgn("rambo", "N,GIc") + pgn("graveyard", "e2e4@1", "4k3/8/8/8/8/8/8/4K3|8/8/8/8/8/8/4P3/8 w") + SCHOLAR
    table = list(csv.DictReader(io.StringIO(analyse(text, "--to", "csv"))))
    assert [row["notation"] for row in table[:3]] == ["'-N,GIc", "'1e4", "e4"]
    plain = [{key: cell.removeprefix("'") for key, cell in row.items()} for row in table]
    assert plain == [{key: "" if cell is None else str(cell) for key, cell in row.items()} for row in rows(text)]


def test_html(tmp_path):
    assert analyse(SCHOLAR, "--to", "html", "--flip", "-o", tmp_path / "page.html") == ""
    page = (tmp_path / "page.html").read_text("utf-8")
    (graph,) = re.findall(r'<svg class="graph".*?</svg>', page)
    assert "Blunder: it allows a forced win." in page
    assert (graph.count("data-ply="), "3... Nf6 #1 blunder" in graph) == (7, True)


def test_html_keeps_the_users_mark_apart_from_the_reviews():
    assert ">g4? ?? <" in analyse("1. f3 e5 2. g4? Qh4#", "--to", "html")


def test_a_game_that_fails_is_named_and_the_rest_are_reviewed():
    too_long = pgn("scottish", "Ra8", "4k3/8/8/8/8/8/8/R3K3 w - - 0 1000")
    text = '[Event "?"]\n\n1. e5 *\n\n' + too_long + pgn("chess", "") + pgn("chess", "e4")
    done = run("analyse", "-", "--nodes", 1, "--to", "jsonl", stdin=text)
    assert (done.returncode, [json.loads(line)["game"] for line in done.stdout.splitlines()]) == (1, [4])
    assert "e5" in done.stderr
    assert "game 2 can't be reviewed" in done.stderr


@pytest.mark.parametrize("flags", ["--time 0", "--time nan", "--time 1s", "--nodes 0", "--concurrency 0", "--flip"])
def test_a_mistake_in_the_flags(flags):
    done = run("analyse", "-", *flags.split(), stdin=SCHOLAR)
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (2, "", 1)


@pytest.mark.skipif(os.name != "posix", reason="it sends SIGINT")
def test_it_streams_and_can_be_interrupted(tmp_path):
    """The whole would take minutes."""
    (tmp_path / "games.pgn").write_text(pgn("chess", "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6") * 100)
    command = forked("analyse", tmp_path / "games.pgn", "--time", "0.2", "--concurrency", "2", "--to", "jsonl")
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            assert json.loads(process.stdout.readline())["move"] == "e2e4"
            process.send_signal(signal.SIGINT)
            assert (process.wait(PATIENCE), "Traceback" in process.stderr.read()) == (130, False)
        finally:
            process.kill()


def test_progress_in_a_log(monkeypatch, capsys):
    meter = progress.Meter()
    meter.update(1, 0, 9)
    monkeypatch.setattr(progress, "SECONDS_BETWEEN_LINES", 0)
    meter.update(1, 4, 9)
    assert capsys.readouterr() == ("", "game 1: 4 of 9 turns\n")


@pytest.mark.skipif(sys.platform == "win32", reason="it needs a pseudo-terminal")
def test_progress_on_a_terminal():
    ours, theirs = os.openpty()
    command = [*COMMAND, "analyse", "-", "--nodes", "100", "--to", "pgn"]
    environment = os.environ | {"TERM": "xterm"}
    done = subprocess.run(
        command, input=b"1. e4 e5", stdout=subprocess.PIPE, stderr=theirs, env=environment, timeout=PATIENCE
    )
    written = b""
    while select.select([ours], [], [], 0.2)[0]:  # a terminal gives at most 4 KiB at a time
        written += os.read(ours, 1 << 16)
    shown = written.decode()
    for descriptor in (ours, theirs):
        os.close(descriptor)
    assert ("Game 1" in shown, "2/2" in shown, b"\x1b" in done.stdout) == (True, True, False)
