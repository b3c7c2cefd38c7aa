"""Files in each encoding."""

import io

import pytest
from support.daemon import run

from heterodox.adapters.records.text import decode_lines

TEXTS = {
    "short": "1. e4\n",
    "accents": '[White "M\u00fcller"]\n1. e4 d5 2. e\u00d7d5 \u00bd\u2013\u00bd\n',
    "padded": "1.\u00a0\u00a0\u00a0\u00a0e4\u00a0\u00a0\u00a0\u00a0\u00a0\u00a0e5\n" * 3,
    "late accent": "1. e4 e5 *\n" * 30_000 + "1. e4 {tr\u00e8s bien}\n",
    "control characters": "1. e4 {\u00e9\x1b}\n\x1a",
}


def decode(data):
    return list(decode_lines(io.BufferedReader(io.BytesIO(data))))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("name", TEXTS)
def test_the_encoding_is_detected(name, encoding):
    assert decode(TEXTS[name].encode(encoding)) == TEXTS[name].splitlines()


@pytest.mark.parametrize("encoding", ["cp1251", "koi8-r"])
def test_cyrillic_is_detected(encoding):
    text = "1. d4 {\u0445\u043e\u0440\u043e\u0448\u0435\u0435 \u043d\u0430\u0447\u0430\u043b\u043e}"
    assert decode(text.encode(encoding)) == [text]


def test_a_lone_accent_is_not_cyrillic():
    text = "1. e4 {perch\u00e9 \u00e8 cos\u00ec} \u00bd-\u00bd"
    assert decode(text.encode("cp1252")) == [text]


def test_a_collection_may_mix_utf_8_and_windows_text():
    text = TEXTS["accents"]
    assert decode(text.encode("cp1252") + text.encode("utf-8")) == text.splitlines() * 2


def test_a_given_encoding_prevails():
    tag = '[White "\u0418\u0432\u0430\u043d\u043e\u0432"]'
    done = run("replay", "-", "--encoding", "cp1251", "--to", "pgn", stdin=f"{tag}\n1. e4 *".encode("cp1251"))
    assert (done.returncode, done.stderr) == (0, "") and tag in done.stdout


@pytest.mark.parametrize(("name", "status"), [("no-such", 2), ("hex", 2), ("", 2), ("utf-16", 1)])
def test_a_wrong_encoding_is_one_line(name, status):
    done = run("replay", "-", "--encoding", name, stdin="1. e4 e5")
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (status, "", 1)
