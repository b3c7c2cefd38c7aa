"""What must hold for any file in the library, any game that a browser has kept, and any edit that a page sends."""

import contextlib
import json
import tempfile
from pathlib import Path

from heterodox.adapters.gui.library.library import Library
from heterodox.adapters.gui.library.released import take_in
from heterodox.adapters.gui.library.splitting import split_games
from heterodox.adapters.gui.messages import Envelope, Refusal, Typed
from heterodox.adapters.gui.tools.typed import read_typed
from heterodox.records import read_records
from heterodox.variants import RulesError

from .games import DATA
from .gui_link import game
from .library import Visitor

_STORAGE = json.loads((DATA / "releases" / "0.2.0" / "browser-storage.json").read_text("utf-8"))
KEPT_GAMES = [text for key, text in _STORAGE["local"].items() if ".game." in key]
EDITS = [
    {"kind": "play", "moves": ["e2e4", "e7e5", "Nf3"], "skill": 3, "isReply": False},
    {"kind": "comment", "line": "e2e4", "words": "a [%clk 0:01:00] b", "shown": ["c"], "typed": "", "burst": "x"},
    {"kind": "extend", "pgn": '[White "Ann"]\n\n1. e4 c5 $1 {good} (1... e6) 1-0'},
    {"kind": "arrow", "line": "e2e4", "tail": "a1", "head": "b2", "colour": "red", "isDrawn": True},
    {"kind": "mark", "line": "e2e4", "gone": [1], "added": [2]},
    {"kind": "tags", "tags": {"Date": "2026-1-2", "Black": "Bo", "Termination": "time"}},
    {"kind": "result", "result": "0-1", "termination": "time"},
    {"kind": "promote", "line": "e2e4 e7e5", "depths": [1]},
    {"kind": "delete", "line": "e2e4 c7c5"},
    {"kind": "undo"},
    {"kind": "redo"},
]


@contextlib.contextmanager
def _library():
    with tempfile.TemporaryDirectory() as folder, Library(Path(folder)) as library:
        yield library


def _written_game(me):
    (reading,) = read_records(me.ask("pgn", game=me.start | {"moves": []})["text"])
    assert not reading.failed, reading.problems
    return reading.record


def check_library(data):
    """Each game of the file is listed, and opens or says why not. A change to one leaves the others as they were."""
    text = data.decode("utf-8", "replace")
    assert "".join(split_games(text)).split() == text.split()
    with _library() as library:
        (library.folder.path / "games.pgn").write_bytes(data)
        me = Visitor(library)
        rows = me.listed()
        me.listed(words=text[:20])
        before = {row["name"]: me.open(row["name"]).game for row in rows}
        if rows and me.game:
            me.comment("", "mine")
            assert "mine" in _written_game(me).comments
            for row in rows[:-1]:
                assert me.open(row["name"]).game == before[row["name"]]


def check_kept_game(text):
    """It is refused, or it opens, and what can be undone leads to games that can be read."""
    with _library() as library:
        try:
            name = take_in(library, json.loads(text)).get("name")
        except (Refusal, ValueError, LookupError, RecursionError):  # each is an answer to the page
            return
        if name:
            me = Visitor(library, name)
            for kind in ("redo", "undo", "undo"):
                me.do(kind)
                _written_game(me)


def check_edits(lines):
    """Each line of JSON is refused, or leaves PGN with the main line that the page is shown."""
    with _library() as library:
        me = Visitor(library)
        for line in lines:
            try:
                edit = json.loads(line)
            except (ValueError, RecursionError):
                continue
            if isinstance(edit, dict) and isinstance(edit.get("line", ""), str) and "kind" in edit:
                with contextlib.suppress(Refusal, RulesError):
                    sent = me.start | {"moves": edit.get("line", "").split()}
                    nodes = me.ask("change", game=sent, edit=edit)["game"]["nodes"]
                    moves = [ply.text for ply in _written_game(me).plies]
                    assert moves == [node["move"] for node in nodes[1 : 1 + len(moves)]]


def check_typed(variant, position, text):
    """It is refused in one line, or the answer has moves or the beginning of one."""
    try:
        request = Envelope(1, {"ask": "typed", "game": game(variant, position), "parts": [], "text": text}).request()
        assert isinstance(request, Typed)
        answer = read_typed(request)
    except (Refusal, RulesError) as refusal:
        assert str(refusal).isprintable()
    else:
        assert answer.get("plies") or answer.get("entered")
