"""Files in each encoding."""

import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.daemon import run
from support.records import random_record

from heterodox.adapters.records.text.decoding import decode_lines
from heterodox.records import write_pgn

TEXTS = {
    "short": "1. e4\n",
    "accents": '[White "M\u00fcller"]\n1. e4 d5 2. e\u00d7d5 \u00bd\u2013\u00bd\n',
    "padded": "1.\u00a0\u00a0\u00a0\u00a0e4\u00a0\u00a0\u00a0\u00a0\u00a0\u00a0e5\n" * 3,
    "late accent": "1. e4 e5 *\n" * 30_000 + "1. e4 {tr\u00e8s bien}\n",
}


def decode(data):
    return list(decode_lines(io.BufferedReader(io.BytesIO(data), 1 << 20)))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("name", TEXTS)
def test_the_encoding_is_detected(name, encoding):
    assert decode(TEXTS[name].encode(encoding)) == TEXTS[name].splitlines()


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *((name, "cp1252") for name in ("M\u00fcller", "R\u00e9ti", "Polg\u00e1r", "\u00c5ke", "Ib\u00e1\u00f1ez")),
        *(("\u041a\u0430\u0440\u043f\u043e\u0432", encoding) for encoding in ("cp1251", "koi8-r")),
    ],
)
def test_one_name_in_a_game_is_enough(name, encoding):
    record = random_record("chess", 2, length=80)
    record.tags["White"] = name
    assert decode(write_pgn(record).encode(encoding)) == write_pgn(record).splitlines()


@pytest.mark.parametrize("length", [0, 4, 80])
@pytest.mark.parametrize("name", ["B\u00f6\u00f6k", "L\u00e9k\u00f3", "\u00c9ric", "Jos\u00e9", "G\u00f6\u00dfling"])
def test_western_names_are_not_cyrillic(name, length):
    record = random_record("chess", 2, length=length)
    record.tags["Site"] = name
    assert decode(write_pgn(record).encode("cp1252")) == write_pgn(record).splitlines()


def test_a_stray_byte_spoils_no_other_accent():
    tags = '[White "M\u00fcller"]\n[Black "Jos\u00e9"]'
    done = run("replay", "-", "--to", "pgn", stdin=tags.encode() + "\n1. e4 {R\u00e9ti} *".encode("cp1252"))
    assert tags in done.stdout and "line 3: warning: a character on this line could not be decoded" in done.stderr


@given(st.text(st.characters(codec="utf-8", exclude_characters="\r\n\0")), st.integers(1, 200))
def test_utf_8_is_never_misread(remark, ready):
    text = f'1. e4 {{<meta charset="koi8-r"> {remark}}}'
    assert list(decode_lines(io.BufferedReader(io.BytesIO(text.encode()), ready))) == [text]


def test_a_lone_half_is_a_draw():
    done = run("replay", "-", stdin="1. e4 e5 \u00bd-\u00bd".encode("cp1252"))
    assert (done.stderr, done.stdout.splitlines()[-1]) == ("", "Result: 1/2-1/2")


def test_bytes_that_do_not_fit_are_named():
    done = run("replay", "-", "--encoding", "utf-8", stdin="1. e4\n{tr\u00e8s\nbien} e5".encode("cp1252"))
    assert done.returncode == 0 and "line 2: warning: a character on this line could not be decoded" in done.stderr


def test_a_given_encoding_prevails():
    tag = '[White "\u0418\u0432\u0430\u043d\u043e\u0432"]'
    done = run("replay", "-", "--encoding", "cp1251", "--to", "pgn", stdin=f"{tag}\n1. e4 *".encode("cp1251"))
    assert (done.returncode, done.stderr) == (0, "") and tag in done.stdout


@pytest.mark.parametrize(("name", "status"), [("no-such", 2), ("hex", 2), ("", 2), ("utf-16", 1)])
def test_a_wrong_encoding_is_one_line(name, status):
    done = run("replay", "-", "--encoding", name, stdin="1. e4 e5")
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (status, "", 1)
