"""Variant files: how they are read, and how their games reach records, the daemon and Python."""

import json
import pickle

import pytest
from support.daemon import ERROR, run, script, starting
from support.games import DATA

from heterodox.client import Engine
from heterodox.records import Record, read_records, write_pgn
from heterodox.variants import RulesError, new_game
from heterodox.variants.registry import find_variant, load_variant

ROOK = "4k3/8/8/8/8/8/8/R3K3 w - - 0 1"
ROOK_ODDS = f'name = "odds"\ntitle = "Lékó\'s \\"odds\\""\nbase = "chess"\nstart = "{ROOK}"\n'
DEEP = 'name = "deep"\nbase = "graveyard"\n\n[rules]\ngraveyards = 3\n'


@pytest.fixture
def write(tmp_path):
    def write(text, name="game.toml"):
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return tmp_path / name

    return write


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_files_as_people_save_them(write, encoding, newline):
    spec = load_variant(write(f"# mine\n\n{ROOK_ODDS}".replace("\n", newline).encode(encoding)))
    assert (spec.name, spec.title, new_game(spec).position()) == ("odds", 'Lékó\'s "odds"', ROOK)
    assert find_variant(spec.definition) == spec == pickle.loads(pickle.dumps(spec))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "'base': it is required; it must be one of chess"),
        ('base = "chess"', "'name': it is required"),
        ('name = "My game"\nbase = "chess"', "'name': it must be 1 to 40 lower-case"),
        ('name = "standard"\nbase = "chess"', "'name': it must be a new one"),
        ('name = "x"\nbase = "go"', "'base': it must be one of chess"),
        ('name = 1\nbase = "chess"', "'name': it must be text in quotes, not 1"),
        ('name = "x"\nbase = "chess"\ntitle = "\\u001b"', "'title': it must be 1 to 100 printable"),
        ('name = "x"\nbase = "chess"\nauthor = "me"', "'author': it is unknown; the keys are name, title"),
        ('name = "x"\nbase = "graveyard"\ngraveyards = 2', "'graveyards': it is unknown; it belongs under [rules]"),
        ('name = "x"\nbase = "chess"\n[rules]\nstart = "x"', "'start': it belongs above [rules]"),
        ('name = "x"\nbase = "chess"\nrules = 1', "'rules': it must be a table"),
        ('name = "x"\nbase = "fair"\n[rules]\nsize = 5', "'size': it is unknown; this game has no keys"),
        (DEEP.replace("3", "10"), "'graveyards': it must be a whole number from 0 to 9, not 10"),
        (DEEP.replace("3", "true"), "'graveyards': it must be a whole number from 0 to 9, not true"),
        (DEEP.replace("3", "2.0"), "'graveyards': it must be a whole number"),
        ('name = "x"\nbase = "chess"\n[rules]\nchess960 = "yes"', "'chess960': it must be true or false"),
        ('name = "x"\nbase = "chess"\nstart = "8/8 w"', "'start': it must be a position that can be played from"),
        (DEEP.replace("\n\n", '\nstart = "k7/8/8/8/8/8/8/KQ6|8/8/8/8/8/8/8/8 b"\n'), "'graveyards': it must agree"),
        ('name = "x"\nbase = "chess"\nstart = ""', "'start'"),
        ('name = "x"\nbase = "chess"\nstart = "k7/8/8/8/8/8/8/K7 w"', "over already (material)"),
        ('name = \u201cx\u201d\nbase = "chess"', "(at line 1, column 8), in 'name = "),
        ('name = "x"\nname = "y"', "not TOML"),
        ("name = " + "[" * 5000, "nested too deeply"),
        (DEEP.replace("3", "0x" + "f" * 5000), "'graveyards': it must be a whole number from 0 to 9, not so large"),
        (DEEP.replace(" = 3", ".a" * 500 + " = 3"), "'graveyards': it must be a whole number from 0 to 9, not "),
        ("a" + ".a" * 30_000 + " = 1", "at most 500 dots"),
        ('name = "x"\nbase = "chess"\ntitle = "\\u200d"', "'title': it must be 1 to 100 printable"),
        ("name = x", "in 'name = x'; text needs straight quotes"),
        ("#" * 70_000, "at most 64 KiB"),
        ('name = "x"\nbase = "chess"\ntitle = "Lékó"'.encode("cp1252"), "save it as UTF-8"),
    ],
    ids=lambda value: repr(value[:30]),
)
def test_a_bad_file_names_itself_the_key_and_what_is_allowed(write, text, cause):
    path = write(text)
    with pytest.raises(RulesError) as caught:
        new_game(path)
    message = str(caught.value)
    assert (message.startswith(f"{path}: "), cause in message, "\n" in message) == (True, True, False), message


def test_a_title_may_have_joined_letters(write):
    title = "Coders' chess \N{WOMAN}\N{ZERO WIDTH JOINER}\N{PERSONAL COMPUTER}"
    path = write(f'name = "x"\nbase = "fair"\ntitle = "{title}"')
    (reading,) = read_records(write_pgn(Record(path)))
    with Engine() as engine:
        assert engine.play(reading.record.first_position(), nodes=100).turn
    assert reading.record.spec.title == title


def test_a_command_reports_a_bad_file_in_one_line_and_never_writes_over_a_good_one(write):
    for arguments in (["--variant", "missing.toml"], ["solve", "--turns", 1, "--variant", write("name =")]):
        done = run(*arguments)
        assert (done.returncode, len(done.stderr.splitlines()), ".toml" in done.stderr) == (2, 1, True)
    path = write(ROOK_ODDS)
    done = run("replay", "-", "--variant", path, "--to", "pgn", "-o", path, stdin="1. Ra7")
    assert (done.returncode, path.read_text("utf-8")) == (2, ROOK_ODDS)


def test_pgn_carries_the_rules_to_a_machine_without_the_file(write):
    pgn = run("replay", "-", "--variant", write(ROOK_ODDS), "--to", "pgn", stdin="1. Ra7 Kd8").stdout
    changed = write(ROOK_ODDS.replace("R3K3", "Q3K3"))
    for flags in ([], ["--variant", changed]):
        assert run("replay", "-", "--to", "fen", *flags, stdin=pgn).stdout == "3k4/R7/8/8/8/8/8/4K3 w - - 2 2\n"
        assert run("replay", "-", "--to", "pgn", *flags, stdin=pgn).stdout == pgn
    assert '"number": 1, "side": "b"' in run("analyse", "-", "--nodes", 100, "--to", "jsonl", stdin=pgn).stdout
    assert json.loads(run("solve", "-", "--turns", 1, "--json", stdin=pgn).stdout)["verdict"] == "none"


def test_a_record_never_names_a_file(write):
    path = write(ROOK_ODDS.replace('"odds"', '"never-loaded"', 1))
    for tag in ("Variant", "VariantRules"):
        (reading,) = read_records(f'[{tag} "{path}"]\n\n1. Ra7 *')
        assert (reading.record, "unknown variant" in reading.problems[0].message) == (None, True)


def test_the_flag_and_the_option_override_the_file(write):
    path = write(DEEP)
    for flags, boards in (([], 4), (["--graveyards", 1], 2)):
        assert (
            run("replay", "-", "--variant", path, "--to", "fen", *flags, stdin="1. e4").stdout.count("|") == boards - 1
        )
    lines = script("uci\nfen\nsetoption name Graveyards value 1\nfen\n", "--variant", path)
    assert [line.count("|") for line in starting("fen", lines)] == [3, 1]
    assert "option name Graveyards type spin default 3 min 0 max 9" in lines
    record = Record(path, settings={"graveyards": 2})
    assert next(read_records(write_pgn(record), settings={"graveyards": 5})).record.spec == record.spec


def test_variant_path_adds_a_files_game_or_a_folders(write, tmp_path):
    write(ROOK_ODDS, "odds.toml"), write(DEEP, "deep.TOML"), write("junk", "._odds.toml"), write("junk", "notes.txt")
    for value, names in ((tmp_path, " var deep var odds"), (tmp_path / "odds.toml", " var rambo var odds")):
        commands = f"setoption name VariantPath value {value}\nuci\nsetoption name UCI_Variant value odds\nfen\n"
        lines = script(commands + "go depth 2\n")
        assert starting("option name UCI_Variant", lines)[0].endswith(names)
        assert (starting("fen", lines), starting(ERROR, lines)) == ([f"fen {ROOK}"], [])


def test_a_changed_file_takes_effect_and_a_refused_one_stops_the_search(write):
    first, queen, bad = write(ROOK_ODDS), write(ROOK_ODDS.replace("R3K3", "Q3K3"), "q.toml"), write("x", "bad.toml")
    commands = f"setoption name VariantPath value {queen}\nfen\nsetoption name VariantPath value {bad}\ngo depth 1\n"
    lines = script(commands, "--variant", first)
    assert (lines[0], "bad.toml" in lines[1], lines[-1]) == (f"fen {ROOK.replace('R', 'Q')}", True, "bestmove (none)")


def test_one_engine_serves_two_games_of_one_name(write):
    games = [new_game(write(ROOK_ODDS)), new_game(write('name = "odds"\nbase = "flaggrid"'))]
    with Engine() as engine:
        for game in games * 2:
            assert game.push_turn(engine.play(game, nodes=200).turn)
    assert (games[0].variant, new_game("odds").spec) == ("odds", games[1].spec)


def test_stored_games_of_variant_files_open_whole():
    stored = DATA / "variant-files-1"
    expected = json.loads((stored / "positions.json").read_text())
    done = run("replay", stored / "games.pgn", "--to", "fen")
    assert (done.stderr, done.stdout.splitlines()) == ("", list(expected.values()))
    for reading in read_records((stored / "games.pgn").read_text("utf-8")):
        assert reading.record.spec == load_variant(stored / f"{reading.record.variant}.toml")


def test_the_examples_play():
    files = sorted((DATA.parents[1] / "examples").glob("*.toml"))
    with Engine() as engine:
        for game in map(new_game, files):
            assert game.push_turn(engine.play(game, nodes=200).turn)
    assert files
