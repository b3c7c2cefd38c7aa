"""Matches in a game from a variant file, and in Chess960."""

import json
import re

import pytest
from support.daemon import run
from support.games import DATA
from support.matches import fake, games_in, play_match

from heterodox.adapters.match.flags.run import read_flags
from heterodox.adapters.match.openings.book import RandomBook
from heterodox.adapters.match.openings.file_book import FileBook
from heterodox.adapters.match.settings import MatchError
from heterodox.variants import new_game
from heterodox.variants.variant_file import read_variant_file

DEEP = 'name = "deep"\nbase = "graveyard"\n[rules]\ngraveyards = 3\n'
SHORT = ["-each", "depth=1", "-maxmoves", "2", "-openings", "plies=0"]


@pytest.fixture
def deep(tmp_path):
    (tmp_path / "deep.toml").write_text(DEEP)
    return tmp_path / "deep.toml"


def match_of(variant, *flags):
    return read_flags(["-variant", str(variant), *SHORT, *map(str, flags)]).match


@pytest.mark.parametrize("file", sorted((DATA / "cases" / "variants").glob("*.toml")), ids=lambda file: file.stem)
def test_each_stored_variant_file_is_played_from_a_random_opening(file, tmp_path):
    flags = ["-variant", file, "-each", "nodes=200", "-maxmoves", 4, "-games", 1, "-json", tmp_path / "summary.json"]
    (game,), _ = play_match(tmp_path, *flags)
    assert game.spec == read_variant_file(file)
    assert game.tags["Termination"] in ("normal", "adjudication")
    assert 0 < int(game.tags["OpeningMoves"]) < len(game.plies)
    assert json.loads((tmp_path / "summary.json").read_text())["variant"] == game.spec.name


def test_a_match_resumes_under_a_new_title_but_not_under_new_rules(deep, tmp_path):
    flags = ["match", "-variant", deep, *SHORT, "-pgnout", "games.pgn", "-json", "summary.json", "-resume"]
    assert run(*flags, "-games", 1, cwd=tmp_path).returncode == 0
    stored = (tmp_path / "games.pgn").read_bytes()
    start = new_game(deep).position().replace("KQkq", "-")
    for changed in (f"{DEEP}bounce = false", DEEP.replace("3", "2"), f'start = "{start}"\n{DEEP}'):
        deep.write_text(changed)
        done = run(*flags, cwd=tmp_path)
        assert (done.returncode, "the rules of deep have changed" in done.stderr) == (1, True)
        assert (tmp_path / "games.pgn").read_bytes() == stored
    deep.write_text(f'title = "Deep"\n{DEEP}')
    assert run(*flags, cwd=tmp_path).returncode == 0
    assert [game.settings for game in games_in(tmp_path / "games.pgn")] == [{"graveyards": 3}] * 2


def test_the_flag_of_a_setting_overrides_the_file_only_when_it_is_given(deep):
    assert match_of(deep).spec.rules.graveyards == 3
    assert match_of(deep, "-graveyards", 1).spec.rules.graveyards == 1
    deep.write_text(f'start = "{new_game(deep).position()}"\n{DEEP}')
    with pytest.raises(MatchError, match="-graveyards 1 doesn't suit the start"):
        match_of(deep, "-graveyards", 1)


@pytest.mark.parametrize("flag", ["-pgnout", "-json", "-epdout", "-log"])
def test_no_output_may_be_the_variant_file(deep, flag):
    with pytest.raises(MatchError, match="same file"):
        match_of(deep, flag, deep)


def test_an_engine_that_cannot_be_told_the_rules_is_refused_before_any_game(deep, tmp_path):
    done = run("match", "-variant", deep, *fake("old"), "-engine", *SHORT, "-pgnout", tmp_path / "games.pgn")
    assert (done.returncode, (tmp_path / "games.pgn").exists()) == (1, False)
    assert "old does not list deep under UCI_Variant, and can't be told the rules" in done.stderr


def test_an_engines_own_variant_file_does_not_replace_the_rules(tmp_path):
    position = "4k3/8/8/8/8/8/8/R3K3 w - - 0 1"
    (tmp_path / "ours.toml").write_text(f'name = "mine"\nbase = "chess"\nstart = "{position}"')
    (tmp_path / "theirs.toml").write_text('name = "mine"\nbase = "rambo"')
    own = ["-each", f"option.VariantPath={tmp_path / 'theirs.toml'}"]
    (game,), _ = play_match(tmp_path, "-variant", tmp_path / "ours.toml", *SHORT, *own, "-games", 1)
    assert (game.start, len(game.plies)) == (position, 4)


def test_a_file_of_openings_must_have_the_rules_of_the_match(deep, tmp_path):
    book = tmp_path / "book.pgn"
    book.write_text("1. e4 e5 *")
    assert FileBook(match_of(deep), str(book), print).opening(0).start == new_game(deep).position()
    other = "{name = 'deep', base = 'graveyard', rules = {graveyards = 3, bounce = false}}"
    book.write_text(f'[VariantRules "{other}"]\n\n1. e4 e5 *')
    with pytest.raises(MatchError, match="not the game that this match plays"):
        FileBook(match_of(deep), str(book), print)


def test_each_opening_of_chess960_draws_its_start_from_the_seed():
    first, again, other = (RandomBook(match_of("fischerandom", "-srand", seed)) for seed in (1, 1, 2))
    starts = [first.opening(index).start for index in range(10)]
    assert len(set(starts)) > 5
    assert starts == [again.opening(index).start for index in range(10)]
    assert starts != [other.opening(index).start for index in range(10)]


def test_a_pair_of_chess960_shares_its_start_with_stockfish(program, tmp_path):
    flags = ["-variant", "fischerandom", "-engine", f"cmd={program('stockfish')}", "-engine", "-each", "depth=2"]
    games, _ = play_match(tmp_path, *flags, "-games", 4, "-maxmoves", 8)
    assert {(game.variant, game.tags["Termination"]) for game in games} == {("chess960", "adjudication")}
    assert games[0].start == games[1].start != games[2].start == games[3].start


@pytest.mark.parametrize(("name", "protocol"), [("stockfish", "uci"), ("sjaakii", "xboard")])
def test_other_engines_understand_and_play_castling_in_chess960(name, protocol, program, tmp_path):
    """In the first opening, only castling mates."""
    (tmp_path / "book").write_text(
        '[FEN "2rkr3/2p1p3/8/8/8/8/8/1RK5 w Q - 0 1"]\n\n*\n\n'
        '[Variant "fischerandom"]\n[FEN "rk5r/pppppppp/8/8/8/8/PPPPPPPP/RK5R w HAha - 0 1"]\n\n1. O-O O-O-O *\n'
    )
    flags = ["-variant", "chess960", "-each", f"cmd={program(name)}", f"proto={protocol}", "depth=4", "-maxmoves", 5]
    (mate, longer), _ = play_match(tmp_path, *flags, "-noswap", "-openings", f"file={tmp_path / 'book'}")
    assert ([ply.text for ply in mate.plies], mate.result) == (["c1b1"], "1-0")
    assert (len(longer.plies), longer.tags["Termination"]) == (10, "adjudication")


def test_a_cecp_engine_that_refuses_castling_in_san_is_sent_the_squares(tmp_path):
    (tmp_path / "book").write_text('[FEN "rk5r/pppppppp/8/8/8/8/PPPPPPPP/RK5R w HAha - 0 1"]\n\n1. O-O *')
    flags = ["-variant", "chess960", *fake("b"), *fake("resign", "proto=xboard", "name=squares"), "-each", "depth=1"]
    _, output = play_match(tmp_path, *flags, "-games", 1, "-openings", f"file={tmp_path / 'book'}", "-debug")
    assert re.findall(r"^>squares\(\d+\): (O-O|b1h1)$", output, re.M) == ["O-O", "b1h1"]


def test_a_cecp_engine_without_chess960_is_refused():
    done = run("match", "-variant", "chess960", *fake("plain", "proto=xboard"), *fake("b"), *SHORT)
    assert (done.returncode, "plain does not list fischerandom" in done.stderr) == (1, True)


def test_the_summary_says_when_no_random_opening_fits(tmp_path):
    path = tmp_path / "long.toml"
    path.write_text('name = "long"\nbase = "scottish"\n[rules]\nlengths = [1000]\ngrowth = 1000\n')
    _, output = play_match(tmp_path, "-variant", path, "-each", "nodes=300", "-games", 1)
    assert "White, from the start position, as no random opening fits: +1 =0 -0" in output
