"""The XBoard adapter without XBoard: its plies in random games, its records and its launcher."""

import random

import pytest
from support.daemon import run
from support.fuzzing import converse
from support.games import random_move, sample_variant
from support.xboard import true_rows

from heterodox.adapters.records.reader import read_records
from heterodox.adapters.xboard import launcher
from heterodox.adapters.xboard.transcript import Transcript
from heterodox.cli import main
from heterodox.protocol.session import Session
from heterodox.variants.built_in import BUILT_IN
from heterodox.variants.registry import find_variant

SAMPLES = ["alternation", "slowly", "small-flag"]

# These games reach every branch of the adapter that the first three seeds together do.
SEEDS = {
    "graveyard": [1],
    "fair": [2],
    "progressive": [2],
    "scottish": [2],
    "italian": [0],
    "marseillais": [0],
    "slide": [0, 1],
    "flaggrid": [0],
    sample_variant("alternation"): [2],
    sample_variant("small-flag"): [0],
}


@pytest.mark.parametrize("variant", [*(spec.name for spec in BUILT_IN if spec.xboard), *map(sample_variant, SAMPLES)])
def test_a_second_engine_follows_the_plies_of_random_games(variant):
    for seed in SEEDS.get(variant, range(3)):
        rng, sessions = random.Random(seed), [Session(find_variant(variant), print) for _ in range(2)]
        sender, receiver = map(Transcript, sessions)
        game, layout = sessions[0].game, sender.layout
        while not game.outcome() and len(sessions[0].moves) < 120:
            insertions = [part for part in game.next_parts() if ">" in part]  # too rare by chance
            for ply in sender.play(rng.choice(insertions) if insertions else game.move_text(random_move(game, rng))):
                receiver.receive(layout.write_ply(ply))
            assert (receiver.now, sessions[1].moves) == (sender.now, sessions[0].moves)
            assert (layout.rows(sender.now.cells), sender.now.side) == (true_rows(variant, game.position()), game.turn)


# Records


def kept(folder, *commands):
    assert not [line for line in converse(commands, folder=folder) if line.startswith(("Error", "Illegal", "tell"))]
    readings = [next(read_records(path.read_text().splitlines())) for path in sorted(folder.iterdir())]
    assert not any(reading.problems for reading in readings)
    return [reading.record for reading in readings]


def clicks(*moves):
    return [line for move in moves for line in (f"lift {move[:2]}", f"put {move[2:]}", move)]


def texts(record):
    return " ".join(ply.text for ply in record.plies)


def test_a_record_has_the_names_and_the_result_as_text(tmp_path):
    name = 'O"Neil \\ ] {é}'
    (record,) = kept(tmp_path, "new", "sd 1", f"name {name}", "e2e4", "ping 1", "result 0-1 {White } resigns}")
    assert (record.tags["White"], record.tags["Black"], record.result) == (name, "heterodox 1", "0-1")
    assert record.plies[-1].comments == ["White } resigns"]


def test_no_game_is_written_over(tmp_path):
    game = ["new", "force", *clicks("e2e4"), "result 1-0 {Black resigns}"]
    assert [record.result for record in kept(tmp_path, *game, *game, "new", "result * {xboard exit}")] == ["1-0"] * 2


def test_stepping_back_loses_nothing_and_a_new_line_is_a_new_game(tmp_path):
    records = kept(tmp_path, "force", *clicks("e2e4", "e7e5", "g1f3"), "undo", "undo", *clicks("e7e5", "d2d4"))
    assert list(map(texts, records)) == ["e2e4 e7e5 g1f3", "e2e4 e7e5 d2d4"]


def test_a_retracted_turn_is_replaced(tmp_path):
    records = kept(tmp_path, "force", *clicks("e2e4", "e7e5"), "remove", *clicks("d2d4"))
    assert list(map(texts, records)) == ["d2d4"]


def test_the_last_move_is_kept_although_quit_follows_at_once(tmp_path):
    (record,) = kept(tmp_path, "force", "f2f3", "e7e5", "g2g4", "d8h4", "result 0-1 {mate}", "quit")
    assert (texts(record), record.result) == ("f2f3 e7e5 g2g4 d8h4", "0-1")


def test_play_goes_on_when_saving_fails(tmp_path):
    (tmp_path / "file").touch()
    lines = converse(["sd 1", "e2e4", "ping 1", "g1f3"], folder=tmp_path / "file" / "games")
    assert [line.split()[0] for line in lines] == ["tellusererror", "move", "pong", "move"]


# The launcher


@pytest.mark.parametrize(
    "arguments",
    [
        ["--variant", "rambo"],
        ["--variant", "graveyard", "--graveyards", "2"],
        ["--variant", "{name = 'deep', base = 'graveyard', rules = {graveyards = 2}}"],
        ["--variant", "{name = 'one', base = 'chess960', start = '4k3/8/8/8/8/8/8/1RK3R1 w GB - 0 1'}"],
    ],
)
def test_the_launcher_points_to_the_browser_board(arguments, tmp_path):
    done = run("xboard", *arguments, cwd=tmp_path)
    assert (done.returncode, done.stderr.count("\n"), list(tmp_path.iterdir())) == (2, 1, [])
    assert "heterodox gui" in done.stderr


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[Variant "rambo"]\n*', "use heterodox gui"),
        ('[Variant "graveyard"]\n[Graveyards "2"]\n*', "use heterodox gui"),
        ("1. e4 e5 2. Ke3", "Ke3 is illegal"),
        ("1. " + "Nf3 Nf6 Ng1 Ng8 " * 250, "add --ply 990"),
    ],
    ids=lambda text: text[:20],
)
def test_the_launcher_names_a_game_that_it_cannot_open(text, cause, tmp_path):
    done = run("xboard", "-", stdin=text, cwd=tmp_path)
    assert (done.returncode, done.stderr.count("\n"), list(tmp_path.iterdir())) == (1, 1, [])
    assert cause in done.stderr


def test_the_launcher_says_how_to_install_xboard(monkeypatch, capsys, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(launcher, "_OTHER_PLACES", ())
    with pytest.raises(SystemExit, match="1"):
        main(["xboard", "--save-dir", str(tmp_path / "games")])
    assert "XBoard is not installed; install" in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


def test_the_launcher_refuses_a_folder_that_it_cannot_write(program, tmp_path):
    program("xboard")
    (tmp_path / "file").touch()
    done = run("xboard", "--save-dir", tmp_path / "file")
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "--save-dir" in done.stderr
