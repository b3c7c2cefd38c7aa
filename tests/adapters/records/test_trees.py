"""Variations, and notes on every move."""

import io
import random
import re
import unicodedata

import chess.pgn
import pytest
from support.daemon import run
from support.records import grow_at_random, moves_of, outline, random_record, read_one, tree

from heterodox import records
from heterodox.variants import VARIANTS, MoveError

SERIES = '[Variant "scottish"]\n\n1. e4 e5,f6 '


def movetext(record):
    return " ".join(records.write_pgn(record).split("\n\n")[1].split())


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("variant", VARIANTS)
def test_random_trees_read_back(variant, seed):
    record = random_record(variant, seed, length=12)
    grow_at_random(record, random.Random(seed), 12)
    text = records.write_pgn(record)
    again, problems = read_one(text)
    assert (problems, outline(again)) == ([], outline(record))
    assert max(len(line) for line in text.split("\n\n")[1].split("\n")) < 80
    assert "HeterodoxFormat" not in text


def test_python_chess_reads_the_same_tree():
    record = random_record("chess", 3, length=30)
    grow_at_random(record, random.Random(3), 40)
    game = chess.pgn.read_game(io.StringIO(records.write_pgn(record)))
    assert game.errors == []
    pairs = [(record, game)]
    for ours, theirs in pairs:
        assert [node.text for node in ours.variations] == [node.move.uci() for node in theirs.variations]
        assert set(ours.nags) == theirs.nags
        pairs += zip(ours.variations, theirs.variations, strict=True)
    assert len(pairs) > 70


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("2. d4?,Nf3,Bc4!", "2. d4 $2 Nf3,Bc4 $1"),
        ("2. d4 {a} Nf3 $14 {b} Bc4", "2. d4 {a} Nf3 $14 {b} Bc4"),
        ("2. d4 {a} 2. Nf3,Bc4", "2. d4 {a} Nf3,Bc4"),
        ("2. d4,Nf3,Bc4 (2. a3,b3,c3 a6)", None),
        ("2. d4,Nf3,Bc4 (Be2)", "2. d4,Nf3,Bc4 (2. d4,Nf3,Be2)"),
        ("2. d4,Nf3,Bc4 (a3,b3,c3)", "2. d4,Nf3,Bc4 (2. a3,b3,c3)"),
        ("2. d4 Nf3 (Nc3 Be2 (Bd3)) Bc4", "2. d4,Nf3,Bc4 (2. d4,Nc3,Be2 (2. d4,Nc3,Bd3))"),
        ("2. d4,Nf3,Bc4 ({or} 2. d4,Nc3 $1 Be2 ; so\n)", "2. d4,Nf3,Bc4 ({or} 2. d4,Nc3 $1 Be2 {so})"),
    ],
)
def test_notes_and_variations_inside_a_series(typed, written):
    record, problems = read_one(f"{SERIES}{typed} *")
    assert (problems, movetext(record)) == ([], f"1. e4 e5,f6 {written or typed} *")


def test_a_variation_branches_where_it_differs():
    first = read_one(f"{SERIES}2. d4,Nf3,Bc4 (2. d4,Nc3,Be2) *").record.plies[3]
    assert (first.notation, [node.notation for node in first.variations]) == ("d4", ["Nf3", "Nc3"])


@pytest.mark.parametrize(
    ("variant", "typed", "written"),
    [
        ("chess", "1. e4 e5 (1... c5 2. Nf3) (the usual) 2. Nf3", "1. e4 e5 {the usual} (1... c5 2. Nf3) 2. Nf3"),
        ("chess", "1. Sf3 (1. Sc3 Sf6) d5", "1. Nf3 (1. Nc3 Nf6) 1... d5"),
        ("scottish", "1. e4\n2. e5 f6 (2. d5,4\n3. a3 b3 c3)", "1. e4 e5,f6 (1... d5,d4 2. a3,b3,c3)"),
        ("fair", "1 c4 c5 Nf6 (e5,d6)", "1. c4 c5,Nf6 (1... e5,d6)"),
        ("rambo", "1. -N GIc WS GIk (1... WW jS)", "1. -N,GIc WS,GIk (1... WW,jS)"),
    ],
)
def test_variations_in_typed_records(variant, typed, written):
    record, problems = read_one(typed, variant)
    assert (problems, movetext(record)) == ([], f"{written} *")


@pytest.mark.parametrize("bad", ["(1. Qz9)", "(1. -- {threat} Z0)", "(see the book)", "()", "(1. [ a)", "((1. a3))"])
@pytest.mark.parametrize("variant", VARIANTS)
def test_a_bad_variation_is_a_warning_and_keeps_its_text(variant, bad):
    good = random_record(variant, 1, length=1)
    text = records.write_pgn(good).replace(f"{good.plies[0].notation} ", f"{good.plies[0].notation}\n{bad} ")
    record, problems = read_one(text)
    assert [(each.fatal, each.line) for each in problems] == [
        (False, text.split("\n").index(f"{bad} {good.result}") + 1)
    ]
    assert (moves_of(record), record.plies[0].unread_variations) == (moves_of(good), [bad])
    assert outline(read_one(records.write_pgn(record)).record) == outline(record)


def test_a_bad_variation_costs_no_other():
    text = "(1. a3) 1. e4 (1. d4 d5 (1... Kd5) (1... Nf6)) (1. c4+) *"
    record, problems = read_one(f'[Event "x"]\n{text}')
    assert movetext(record) == "(1. a3) 1. e4 (1. d4 d5 (1... Nf6) (1... Kd5)) (1. c4) *"
    assert [each.message.split(":")[0] for each in problems] == ["a variation is kept as text"] * 2 + ["in a variation"]


def nested(depth):
    """Each variation is an alternative to the second move of the one around it."""
    cycle = ["Nf3", "Nf6", "Ng1", "Ng8"]
    opened = "".join(f"{cycle[ply % 4]} {'a6' if ply % 2 == 0 else 'a3'} (" for ply in range(depth))
    return f'[Event "x"]\n\n{opened}{cycle[depth % 4]}{")" * depth} *\n'


def test_the_deepest_variation():
    record, problems = read_one(nested(100))
    assert problems == [] and tree(read_one(records.write_pgn(record)).record) == tree(record)
    assert run("replay", "-", "--to", "html", stdin=nested(100)).returncode == 0


@pytest.mark.parametrize("text", [nested(101), nested(20_000), '[Event "x"]\n\n1. e4 ' + "(1. d4\n" * 20_000], ids=len)
def test_deeper_ones_are_refused(text):
    bad, good = records.read_records(f'{text}\n[Event "y"]\n\n1. d4 *')
    assert [(each.fatal, each.message) for each in bad.problems] == [
        (True, "variations can be nested at most 100 deep")
    ]
    assert (good.problems, moves_of(good.record)) == ([], "d2d4")


def test_export_form():
    record = records.Record("graveyard", tags={"WhiteElo": "1", "Annotator": "A", "Black": "B", "ECO": "A00"})
    prose = 'Words  with runs   of spaces, 100% and %s [Event "x"] [%clk 0:01:00] ' * 30 + "end"
    record.add_move("e4").comments.append(prose)
    head, body, _ = records.write_pgn(record).split("\n\n")
    names = "Event Site Date Round White Black Result Annotator ECO Graveyards Variant WhiteElo"
    assert re.findall(r"^\[(\w+)", head, re.M) == names.split()
    assert not [line for line in body.split("\n") if len(line) > 79 or re.search(r"^%|^\[E|^ | $|%clk$", line)]
    assert read_one(f"{head}\n\n{body}").record.plies[0].comments == [prose]


def test_a_long_series_is_wrapped():
    text = '[Variant "scottish"] [FEN "4k3/8/8/8/8/8/8/4K1N1 w - - 0 61"]\n' + "Nf3,Ng1," * 30 + "Nf3 Ke7"
    record = read_one(text).record
    written = records.write_pgn(record)
    assert max(map(len, written.split("\n"))) < 80 and moves_of(read_one(written).record) == moves_of(record)


def test_classical_is_chess():
    assert read_one('[Variant "Classical"]\n1. e4 *', "fair").record.variant == "chess"


@pytest.mark.parametrize("form", ["pgn", "html", "svg", "board"])
@pytest.mark.parametrize("control", ["\x1b", "\x07", "\x7f", "\x9b", "&#27;"])
def test_no_control_character_gets_out(form, control):
    text = '[White "a@b"]\n[Event "@"]\n\n{@} 1. e4 {@ [%cal @]} (1. d4 {@}) (1. @[2J) (1. Q@9) e5@ *\nsee @ e4@\n'
    text = '[White "a@b"]\n\n1. d4 {@ [%cal @]} (1. e4 {@}) (1. @2J) (1. Q@9) *\n\n' + text
    done = run("replay", "-", "--to", form, stdin=text.replace("@", control).encode())
    assert done.stdout and "kept as text" in done.stderr
    assert {char for char in done.stdout + done.stderr if unicodedata.category(char) == "Cc"} == {"\n"}


def test_the_public_module(tmp_path):
    record = records.Record("scottish", tags={"White": "Ann"})
    first = record.add_turn("e4")
    first.add_turn("e5,f6").comments.append("weak")
    other = first.add_turn("d5,dxe4")
    with pytest.raises(MoveError):
        other.add_turn("a3,a4,Kd4")
    assert (other.variations, other.parent.parent, other.game().number) == ([], first, 3)
    path = tmp_path / "game.pgn"
    path.write_text(records.write_pgn(record), "utf-16", newline="\r\n")
    (reading,) = records.read_file(path)
    assert (reading.failed, movetext(reading.record)) == (False, "1. e4 e5,f6 {weak} (1... d5,dxe4) *")


@pytest.mark.parametrize("text", ["1-0", "(a) b)", "( { )", "(a ; b)", '(\x1b\n[Event "x"])'])
def test_any_unread_variation_leaves_the_game_whole(text):
    record = random_record("chess", 1, length=2)
    record.plies[0].unread_variations.append(text)
    again = read_one(records.write_pgn(record)).record
    assert (moves_of(again), again.result, len(again.plies[0].unread_variations)) == (
        moves_of(record),
        record.result,
        1,
    )


@pytest.mark.parametrize("word", ['[Result "1-0"]', "%"])
def test_an_unread_variation_is_kept_letter_for_letter_wherever_its_lines_end(word):
    for length in range(1, 80):
        text = f"(1. d4 Ke3 {{{'x' * length} {word} y}})"
        record = read_one(f"1. e4 {text} e5", "chess").record
        assert read_one(records.write_pgn(record)).record.plies[0].unread_variations == [text]
