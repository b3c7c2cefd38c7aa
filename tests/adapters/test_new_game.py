"""A game with three-part turns, its own grid and its own move shapes needs nothing but its spec."""

import random
from types import SimpleNamespace

import pytest
from support.three_parts import SPEC

from heterodox.adapters.records.reader import read_records
from heterodox.adapters.replay import FORMS, Wishes
from heterodox.adapters.xboard.transcript import Transcript
from heterodox.variants import new_game, registry

TURNS = ["j1k2,c3,d3", "a4a3,j2,b1", "k2k3,e1,f1"]


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    monkeypatch.setitem(registry._loaded, SPEC.name, SPEC)


def read(text, variant=SPEC.name):
    (reading,) = read_records(text.split("\n"), variant)
    return reading


def convert(record, form):
    return "".join(FORMS[form](iter([record]), Wishes(print)))


@pytest.mark.parametrize(
    "text",
    [
        " ".join(TURNS),
        "A friendly game\n1. j1~k2 @c3 @d3   a4~a3 @j2 @b1!\n2. k2~k3 @e1 @f1\nAnd so on.",
        "1. j1k2, c3, d3 (bold) a4a3,j2 b1 2. k2k3 e1,f1",
        '[Event "?"]\n\n1. j1k2 c3 d3 a4a3,j2,b1 2. k2k3,e1,f1 *',
    ],
)
def test_typed_records_and_pgn(text):
    record, problems = read(text)
    assert (problems, convert(record, "moves").split()) == ([], TURNS)
    pgn = convert(record, "pgn")
    assert "1. j1~k2,@c3,@d3 " in pgn
    assert convert(read(pgn, None).record, "pgn") == pgn


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("1. j1k2 c3 c3 a4a3 j2 b1", "error: White's turn 1: c3 is illegal here: c3 can't be part 3; did you mean"),
        ("1. j1k2,c9,d3", "error: White's turn 1: c9 is illegal here"),
        ("1. j1k2 c3", "a turn has three parts"),
        ("1. j1k2 C3 d3", "warning: White's turn 1: C3 is read as c3"),
    ],
)
def test_a_misprint_is_blamed_on_its_part(text, problem):
    (found,) = read(text).problems
    assert problem in str(found)


def test_pictures():
    record = read(" ".join(TURNS)).record
    svg = convert(record, "svg")
    assert (svg.count("<use "), svg.count('class="last"')) == (10, 4)
    assert convert(record, "html").count("<button data-ply") == 3
    assert "3  x . S S . . . . . . X" in convert(record, "board")


def transcript():
    game, moves = new_game(SPEC.name), []
    play = lambda turns: moves.extend(map(game.push_turn, turns))  # noqa: E731
    return Transcript(SimpleNamespace(spec=SPEC, game=game, moves=moves, play=play)), game


def test_xboard_gets_a_ply_for_each_part():
    (sender, game), (receiver, copy), rng = transcript(), transcript(), random.Random(1)
    while not game.outcome():
        for ply in sender.play(game.random_turn(rng)):
            receiver.receive(sender.layout.write_ply(ply))
        assert (copy.position(), receiver.now.cells) == (game.position(), sender.layout.cells(game.picture()))
    assert game.number > 2
