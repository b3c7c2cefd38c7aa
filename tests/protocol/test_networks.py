"""A network stays with its game, and is never unused without a word."""

import itertools
import re

import pytest
from support.daemon import ERROR, forked, run, script, starting
from support.networks import random_network

from heterodox.client import Engine
from heterodox.variants import new_game

GO = "go depth 3"
WARNING = "info string warning: "
pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


@pytest.fixture(scope="module")
def nets(tmp_path_factory):
    paths = {game: tmp_path_factory.mktemp("nets") / f"{game}.nnue" for game in ("chess", "slide", "flaggrid")}
    for game, path in paths.items():
        path.write_bytes(random_network(game).to_bytes())
    return {game: str(path) for game, path in paths.items()}


def choose(game):
    return f"setoption name UCI_Variant value {game}"


def load(path):
    return f"setoption name EvalFile value {path}"


def scores(*commands):
    lines = script("\n".join([*commands, ""]))
    assert not starting(ERROR, lines)
    return re.findall(r"score (\w+ \S+) .*\nbestmove", "\n".join(lines))


def test_the_daemon_takes_options_in_any_order_and_keeps_each_network(nets):
    shipped, slide, flaggrid = scores(
        choose("slide"), GO, load(nets["slide"]), GO, choose("flaggrid"), load(nets["flaggrid"]), GO
    )
    assert shipped != slide
    for options in itertools.permutations([load(nets["slide"]), load(nets["flaggrid"]), choose("slide")]):
        found = scores(*options, GO, choose("flaggrid"), GO, choose("chess"), GO, choose("slide"), GO)
        assert (found[0], found[1], found[3]) == (slide, flaggrid, slide)
    assert scores(load(nets["slide"]), load("<empty>"), choose("slide"), GO) == [shipped]


def test_the_daemon_says_when_a_network_is_for_another_game(nets):
    commands = f"{load(nets['slide'])}\n{GO}\n{GO}\n"
    lines = script(commands)
    (warning,), (error,) = starting(WARNING, lines), starting(ERROR, lines)
    assert "for slide, not for chess" in warning and "for slide, not for chess" in error
    assert run("--strict", stdin=commands).returncode == 1
    (warning,) = script(f"{load(nets['chess'])}\n{choose('slide')}\n")
    assert warning.endswith("for chess, not for slide, which uses the shipped one")


def test_in_cecp_a_network_outlasts_new(nets):
    game = ["new", "variant flaggrid", "post", "sd 3", "go", "ping 1"]

    def thinking(*commands):
        lines = script("\n".join(["xboard", *commands, ""]))
        assert not starting("tellusererror", lines)
        return [line.split()[1] for line in starting("3 ", lines)]

    shipped, (first, second) = thinking(*game), thinking(f"option EvalFile={nets['flaggrid']}", *game, *game)
    assert [first] == [second] != shipped


@pytest.mark.parametrize(
    ("game", "owner", "protocol"), [("slide", "chess", "uci"), ("chess", "slide", "uci"), ("chess", "slide", "xboard")]
)
def test_a_match_refuses_another_games_network_before_any_game(nets, tmp_path, game, owner, protocol):
    each = ["depth=1", f"proto={protocol}", f"option.EvalFile={nets[owner]}"]
    done = run("match", "-variant", game, "-each", *each, "-openings", "plies=0", "-pgnout", tmp_path / "games.pgn")
    assert (done.returncode, list(tmp_path.iterdir())) == (1, [])
    assert f"a network for {owner}, not for {game}" in done.stderr


def line_of(engine, game):
    engine.forget()
    return engine.play(new_game(game), depth=3)


def test_in_python_a_network_needs_no_variant_and_survives_other_games(nets):
    with Engine(forked()) as engine:
        shipped, chess = line_of(engine, "slide"), line_of(engine, "chess")
        engine.configure({"UCI_Variant": "slide", "EvalFile": nets["slide"]})
        own = line_of(engine, "slide")
    assert own != shipped
    for options in ({"EvalFile": nets["slide"]}, {"EvalFile": nets["slide"], "UCI_Variant": "rambo"}):
        with Engine(forked(), options=options) as engine:
            assert [line_of(engine, game) for game in ("slide", "chess", "slide")] == [own, chess, own]


@pytest.mark.parametrize(("owner", "other"), [("slide", "chess"), ("chess", "slide"), ("slide", "flaggrid")])
def test_in_python_a_first_search_without_the_network_warns_once(nets, owner, other):
    with Engine(forked(), options={"EvalFile": nets[owner]}) as engine:
        with pytest.warns(RuntimeWarning, match=f"for {owner}, not for {other}") as caught:
            line_of(engine, other)
        assert [warning.filename for warning in caught] == [__file__]
        line_of(engine, owner)
        line_of(engine, other)
