"""The published games as they were typed. They aren't ours to ship, so they are read from beside the project."""

import codecs
import re

import pytest
from support.daemon import run
from support.games import PUBLISHED, SHARED

RECORDS = SHARED / "records"
pytestmark = pytest.mark.skipif(not RECORDS.is_dir(), reason="the published records are not beside the project")


def replay(variant, data, form):
    return run("replay", "-", "--variant", variant, "--to", form, stdin=data)


@pytest.mark.parametrize("variant", PUBLISHED)
def test_replays(variant):
    data, expected = (RECORDS / f"{variant}.txt").read_bytes(), PUBLISHED[variant]
    done = replay(variant, data, "moves")
    assert (done.returncode, done.stderr, done.stdout) == (0, "", expected["moves"] + "\n")
    pgn = replay(variant, data, "pgn").stdout
    assert f'[Result "{expected["result"]}"]' in pgn
    assert run("replay", "-", "--to", "fen", stdin=pgn).stdout == expected["position"] + "\n"


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_encodings(encoding):
    text = "Partie amicale \u2013 f\u00e9vrier\n" + (RECORDS / "fair.txt").read_text("utf-8")
    done = replay("fair", codecs.encode(text.replace("\n", "\r\n"), encoding), "fen")
    assert (done.stderr, done.stdout) == ("", PUBLISHED["fair"]["position"] + "\n")


@pytest.mark.parametrize(
    ("variant", "mended", "report", "status"),
    [
        ("fair", {}, "line 14: warning: Black's turn 14: Rc3+ gives no check", 0),
        ("slide", {}, "line 9: warning: White's turn 9: b:c4 is read as B:c4", 0),
        ("progressive", {}, "line 4: error: Black's series 4: Qg5 is illegal here: no queen .*did you mean Qg4", 1),
        ("progressive", {"Qg5": "Qg4"}, "line 6: error: Black's series 6: Nb6 is illegal .*Nc6", 1),
        ("rambo", {}, "line 10: error: White's turn 9: CEn is illegal here: CEn lies on the edge; .*CEl", 1),
        ("rambo", {"CEn": "CEl"}, "line 11: error: White's turn 10: 3EGl is illegal .* 2 units long.*3EHl", 1),
        ("rambo", {"CEn": "CEl", "3EGl": "3EHl"}, "line 11: warning: Black's turn 10: aHim is read as aHIm", 0),
    ],
)
def test_misprints(variant, mended, report, status):
    text = (RECORDS / f"{variant}.misprinted.txt").read_text("utf-8")
    for wrong, right in mended.items():
        text = text.replace(wrong, right)
    done = replay(variant, text, "fen")
    assert re.search(report.replace("+", r"\+"), done.stderr.splitlines()[0])
    assert done.returncode == status
