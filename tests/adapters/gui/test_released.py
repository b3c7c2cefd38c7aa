"""What release 0.2.0 kept in a browser, in the forms that its sample doesn't have."""

import pytest
from support.library import Visitor

from heterodox.adapters.gui.library.released import take_in
from heterodox.adapters.gui.messages import Refusal
from heterodox.variants import RulesError

START = {"depth": 0, "forks": []}
FIRST = {"depth": 1, "forks": []}


def kept(pgn, undo=(), redo=(), **own):
    extras = {"undo": [{"label": "it", "patches": [patch]} for patch in undo]}
    extras["redo"] = [{"label": "it", "patches": [patch]} for patch in redo]
    own = {"version": 2, "extras": extras, "at": FIRST, "mode": "b"} | own
    return {"id": "a", "stamp": "b", "time": 1e12, "pgn": pgn, "own": own}


def test_each_kind_of_change_can_still_be_undone_or_redone(library, folder):
    undo = [
        {"kind": "notes", "at": FIRST, "notes": {"comments": ["earlier"]}},
        {"kind": "reorder", "at": FIRST, "from": 0, "to": 1},
    ]
    sent = kept("1. e4 {later} c5 (1... e5 {1-0}) *", undo, [{"kind": "remove", "at": FIRST, "place": 0}])
    me = Visitor(library, take_in(library, sent)["name"])
    assert (folder / me.game["file"]).stat().st_mtime == 1e9 and me.ask("open")["bookmark"]["mode"] == "b"
    for kind, movetext in (
        ("redo", "1. e4 {later} 1... e5 1-0"),
        ("undo", "1. e4 {later} 1... c5 (1... e5 {1-0}) *"),
        ("undo", "1. e4 {later} 1... e5 (1... c5) 1-0"),
        ("undo", "1. e4 {earlier} 1... e5 (1... c5) 1-0"),
    ):
        me.do(kind)
        assert me.movetext() == movetext


@pytest.mark.parametrize("milliseconds", [2e13, 1e30, -1e30, float("nan")])
def test_an_impossible_time_costs_no_game(library, milliseconds):
    sent = kept("1. e4 *") | {"time": milliseconds}
    assert Visitor(library, take_in(library, sent)["name"]).movetext() == "1. e4 *"


def test_a_game_that_was_not_yet_pgn_has_its_variations_and_result(library):
    nodes = [{}, {"move": "e2e4", "parent": 0}, {"move": "e7e5", "parent": 1, "result": "0-1"}]
    nodes[-1]["tags"] = {"Termination": "time"}
    nodes += [{"move": "d2d4", "parent": 0, "nags": [1], "before": ["or"]}]
    pending = {"variant": "chess", "settings": {}, "start": "", "tags": {"White": "Ann"}, "nodes": nodes}
    me = Visitor(library, take_in(library, kept("1. e4 *", pending=pending))["name"])
    assert me.movetext() == "1. e4 ({or} 1. d4 $1) 1... e5 0-1" and '[Termination "time"]' in me.pgn()
    with pytest.raises(RulesError):
        take_in(library, kept("", pending=pending | {"variant": "no such game"}))


def test_a_text_that_cannot_be_read_is_kept_as_it_is(library, folder):
    text = '[HeterodoxFormat "2"]\n\n1. e4 *\n\n'
    for _ in range(2):
        take_in(library, {"pgn": text, "own": {"version": 3}})
    assert [path.read_text() for path in folder.glob("*.pgn")] == [text]
    with pytest.raises(Refusal, match="damaged"):
        take_in(library, [1])
