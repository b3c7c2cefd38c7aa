"""Matches between real engines."""

import json
import os
import re
import subprocess

import pytest
from support.daemon import COMMAND, run
from support.matches import FROM_START, fake, play_match

from heterodox.adapters.match.results.game_statistics import GameStatistics
from heterodox.adapters.match.schedule import ScheduledGame
from heterodox.records import Record, write_pgn
from heterodox.variants import VARIANTS


def opening_of(record):
    return record.start, [ply.text for ply in record.plies[: int(record.tags["OpeningMoves"])]]


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_game_plays_in_pairs_and_replays(variant, tmp_path):
    flags = ["--variant", variant, "-each", "nodes=100", "-games", 2, "-rounds", 2, "-concurrency", 2, "-maxmoves", 20]
    games, _ = play_match(tmp_path, *flags)
    assert [game.tags["White"] for game in games] == ["heterodox-1", "heterodox-2"] * 2
    assert opening_of(games[0]) == opening_of(games[1]) != opening_of(games[2]) == opening_of(games[3])
    assert {game.tags["Termination"] for game in games} <= {"normal", "adjudication"}
    replayed = run("replay", tmp_path / "games.pgn", "--to", "fen")
    assert (replayed.returncode, replayed.stderr, len(replayed.stdout.splitlines())) == (0, "", 4)


def test_round_robin_with_stockfish_and_sjaak(program, tmp_path):
    engines = ["-engine", "-engine", f"cmd={program('stockfish')}", "option.Hash=8"]
    engines += ["-engine", f"cmd={program('sjaakii')}", "proto=xboard"]
    flags = ["-each", "depth=3", "-maxmoves", 20, "-json", tmp_path / "summary.json"]
    games, _ = play_match(tmp_path, *engines, *flags)
    assert len({(game.tags["White"], game.tags["Black"]) for game in games}) == 6
    assert {game.tags["Termination"] for game in games} <= {"normal", "adjudication"}
    summary = json.loads((tmp_path / "summary.json").read_text())
    assert [engine["name"] for engine in summary["engines"]] == ["heterodox", "stockfish", "sjaakii"]
    assert sum(engine["score"] for engine in summary["engines"]) == pytest.approx(1.5)
    assert (summary["games"], len(summary["pairings"])) == (6, 3)


def test_the_sequential_test_stops_early(tmp_path):
    flags = ["-variant", "flaggrid", "-engine", "nodes=3000", *fake("honest", "nodes=1"), "-games", 400]
    flags += ["-concurrency", 2, "-sprt", "elo0=0", "elo1=200", "-json", tmp_path / "summary.json"]
    games, output = play_match(tmp_path, *flags)
    summary = json.loads((tmp_path / "summary.json").read_text())
    assert len(games) == summary["games"] == 2 * sum(summary["engines"][0]["pentanomial"]) < 40
    assert (summary["sprt"]["accepted"], output.splitlines()[-1][-11:]) == ("H1", "H1 accepted")
    assert len(play_match(tmp_path, *flags, "-resume")[0]) == len(games)


@pytest.mark.parametrize(
    ("name", "content", "flags", "first_opening"),
    [
        ("a.epd", '4k3/8/8/8/8/8/8/R3K3 b - - bm Kd7; id "x";\n', [], ("4k3/8/8/8/8/8/8/R3K3 b - - 0 1", [])),
        (
            "a.fen",
            "# two\n4k3/8/8/8/8/8/8/R3K3 w\n\n4k3/8/8/8/8/8/8/Q3K3 w - - 3 9\n",
            ["start=2"],
            ("4k3/8/8/8/8/8/8/Q3K3 w - - 3 9", []),
        ),
        ("a.pgn", '[Event "x"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n', ["plies=2"], (None, ["f2f3", "e7e5"])),
    ],
)
def test_openings_from_a_file(name, content, flags, first_opening, tmp_path):
    (tmp_path / name).write_text(content)
    games, _ = play_match(tmp_path, "-each", "depth=1", "-maxmoves", 3, "-openings", f"file={tmp_path / name}", *flags)
    assert [opening_of(game) for game in games] == [(first_opening[0] or games[0].start, first_opening[1])] * 2


def test_the_seed_chooses_the_openings_and_graveyards_are_passed_on(tmp_path):
    openings = []
    for folder, seed in enumerate((1, 1, 2)):
        (tmp_path / str(folder)).mkdir()
        flags = ["-variant", "graveyard", "-graveyards", 0, "-each", "depth=1", "-games", 1, "-maxmoves", 5]
        (game,), _ = play_match(tmp_path / str(folder), *flags, "-srand", seed)
        assert (game.settings, game.tags["Termination"] in ("normal", "adjudication")) == ({"graveyards": 0}, True)
        openings.append(opening_of(game))
    assert openings[0] == openings[1] != openings[2]


def test_names_stay_text(tmp_path):
    name = 'a "b" {c} [red]$(d)\n'
    games, output = play_match(
        tmp_path, "-engine", f"name={name}", "-engine", "-each", "depth=1", "-maxmoves", 4, *FROM_START
    )
    assert games[0].tags["White"] == name
    assert f"{name[:-1]}?: " in output


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_a_terminal_gets_a_live_table():
    reader, writer = os.openpty()
    command = [*COMMAND, "match", "-engine", "name=[red]one", "-engine", "-each", "depth=1", "-maxmoves", "4"]
    command += FROM_START
    with subprocess.Popen(command, stdout=writer, env=os.environ | {"TERM": "xterm", "COLUMNS": "100"}) as process:
        os.close(writer)
        with open(reader, "rb") as terminal:
            screen = subprocess.run(["cat"], stdin=terminal, capture_output=True).stdout.decode()
    plain = re.sub(r"\x1b\[[0-9;?]*[a-zA-Z]", "", screen)
    assert (process.returncode, "2/2" in plain, "Elo [95%]" in plain) == (0, True, True)
    assert re.search(r"\[red\]one +0 +2 +0 +50.0%", plain)
    assert "2 draw by the limit on moves" in plain


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ([], "needs a limit"),
        (["-each", "tc=fast"], "tc is [moves/]seconds"),
        (["-each", "tc=999999999:0"], "tc must be less than"),
        (["-each", "depth=1", "option.UCI_Variant=fair"], "choose it with -variant"),
        (["-each", "depth=1", "option.Graveyards=3", "-variant", "graveyard"], "choose it with -graveyards"),
        (["-each", "depth=1", "-games", "0"], "from 1 to"),
        (["-each", "depth=1", "-frobnicate"], "unknown flag"),
        (["-each", "depth=1", "speed=9"], "with the keys"),
        (["-each", "depth=1", "-variant", "go"], "unknown variant"),
        (["-each", "depth=1", "-engine"], "two -engine"),
        (["-each", "depth=1", "-sprt", "elo0=5", "elo1=0"], "elo0 below elo1"),
        (["-each", "depth=1", "-resign", "movecount=5"], "score needs"),
        (["-each", "depth=1", "option.Hash=1\nquit"], "line break"),
        (["-each", "depth=1", "-openings", "file=missing"], "No such file"),
        (["-each", "depth=1", "cmd=missing; touch games.pgn"], "can't be started"),
        (["-each", "depth=1", "cmd=true"], "exited"),
        (["-each", "depth=1", "cmd=true", "proto=xboard"], "exited"),
        (["-each", "depth=1", "cmd=sh -c 'echo no network >&2'"], "its standard error ends: no network"),
        (["-each", "depth=1", "book=missing"], "No such file"),
        (["-each", "depth=1", "-log", "missing/log"], "No such file"),
        (["-each", "depth=1", "option.Contempt=9"], "has no option 'Contempt'"),
        (["-each", "depth=1", "option.Hash=0"], "refuses its options: Hash must be"),
        (["-each", "depth=1", "-variant", "fair", "-engine", *fake("plain")], "plain does not list fair"),
        (["-each", "depth=1", "-json", "missing/summary.json"], "can't be written"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_mistakes_end_before_any_game(flags, cause, tmp_path):
    done = run("match", *flags, "-pgnout", "games.pgn", cwd=tmp_path)
    assert (done.returncode > 0, done.stdout, len(done.stderr.splitlines())) == (True, "", 1)
    assert cause in done.stderr
    assert list(tmp_path.iterdir()) == []


def test_a_series_that_is_too_long_for_a_line_is_one_turn():
    record, game_statistics = Record("scottish", "4k3/8/8/8/8/8/P7/4K1N1 w - - 0 21"), GameStatistics()
    record.add_turn("Nf3,Ng1," * 10 + "a3")
    record.result = "1-0"
    game_statistics.add(ScheduledGame(1, 0, 0, 1, 0), write_pgn(record))
    assert game_statistics.lengths()["longest"] == 1
