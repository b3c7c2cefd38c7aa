"""Records as people type them."""

import pytest

from heterodox.adapters.records.reader import read_records
from heterodox.adapters.records.text.raw_game import MOST_TOKENS

DIAGRAM = """
  +-----------------+
8 | r n b q k b n r |
3 | . . . . . * . * |
2 | P P P P . P P P |
1 | R N B Q K B . R |
    a b c d e f g h
"""


def read(text, variant=None):
    return list(read_records(text.split("\n"), variant))


def moves_of(reading):
    return " ".join(",".join(ply.text for ply in turn.plies) for turn in reading.record.turns())


def tagged(position, text):
    return f'[FEN "{position}"]\n{text}'


@pytest.mark.parametrize(
    ("variant", "text", "moves", "result"),
    [
        ("chess", "1.e4 e5 2.Nf3 ! Nc6?!", "e2e4 e7e5 g1f3 b8c6", "*"),
        ("chess", "1 e4 d5 2 e:d5 Q\u00d7d5\n3 resigns", "e2e4 d7d5 e4d5 d8d5", "0-1"),
        ("chess", "1) e2-e4\te7-e5 (best [by test])\n2) \u2658f3 Black resigns.", "e2e4 e7e5 g1f3", "1-0"),
        ("chess", "1. e4\n1... e5\n2. Nf3 \u2026\n2\u2026Nc6 \u00bd\u2013\u00bd", "e2e4 e7e5 g1f3 b8c6", "1/2-1/2"),
        ("chess", "> 1. f3 e5\n> 2. g4 Qh4 ++", "f2f3 e7e5 g2g4 d8h4", "0-1"),
        ("chess", "1.\ne4\ne5\n2.\nNf3\n(resigns)", "e2e4 e7e5 g1f3", "1-0"),
        ("chess", "1. e4 (a long\n2. d4 remark) e5", "e2e4 e7e5", "*"),
        ("chess", "| 1 | e4 | e5 |\n|---|---|---|\n| 2 | Nf3 | --- |", "e2e4 e7e5 g1f3", "*"),
        ("chess", "1. e4; e5; 2. Nf3, Nc6.", "e2e4 e7e5 g1f3 b8c6", "*"),
        ("chess", "Moves: 1. e4 e5\n2. Nf3", "e2e4 e7e5 g1f3", "*"),
        ("chess", "e2e4 e7e5 g1f3", "e2e4 e7e5 g1f3", "*"),
        ("chess", "1. e4 a6 2. e5 d5 3. e:d6 e.p. +-", "e2e4 a7a6 e4e5 d7d5 e5d6", "*"),
        (
            "chess",
            f"Game 1, 12 March 2005\n1. Rules\nWhite Black\n1. e4 e5\n2. Nf3{DIAGRAM}Sad :(",
            "e2e4 e7e5 g1f3",
            "*",
        ),
        (
            "chess",
            f"1. e4 e5\n2. Nf3 Nc6{DIAGRAM}And now:\n3. Bb5 1-0\nThe bishop had other squares.",
            "e2e4 e7e5 g1f3 b8c6 f1b5",
            "1-0",
        ),
        ("chess", tagged("r3k3/8/8/8/8/8/8/4K2R w Kq", "1. 0-0 0\u20130\u20130 0-1"), "e1g1 e8c8", "0-1"),
        ("chess", tagged("r3k3/8/8/8/8/8/8/4K2R w Kq", "1. OO OOO 2. Rc1ch"), "e1g1 e8c8 f1c1", "*"),
        ("graveyard", "1.0e4 d5 2. exd5 1d4 3. 0Bb5 +", "e2e4 d7d5 e4d5 d5d4@1 f1b5", "*"),
        (
            "fair",
            "1 e4 --- e5 Nc6\n2 Nf3 --- a6 ---\n3 a3 Be2 h6\n4 h3",
            "e2e4 b8c6,e7e5 g1f3 a7a6 a2a3,f1e2 h7h6 h2h3",
            "*",
        ),
        ("fair", "1. e4 e5,Nc6 2. a3 b3 resign", "e2e4 b8c6,e7e5 a2a3,b2b3", "1-0"),
        ("fair", "e2e4 b8c6,e7e5 a2a3 a7a6", "e2e4 b8c6,e7e5 a2a3 a7a6", "*"),
        (
            "progressive",
            "1. e4\n2. d5,4\n3. h456\n4. Qd6b4 Bg4,e2",
            "e2e4 d7d5,d5d4 h2h4,h4h5,h5h6 d8d6,d6b4,c8g4,g4e2",
            "*",
        ),
        ("progressive", "1. e4\n2. e5, d5\n3. d2d3,4 Nf3", "e2e4 e7e5,d7d5 d2d3,d3d4,g1f3", "*"),
        ("scottish", "1. e4\n2. e5 Nc6\n3. Nf3:e5:c6", "e2e4 e7e5,b8c6 g1f3,f3e5,e5c6", "*"),
        (
            "scottish",
            "1. d4\n2. h65\n3. b4 Bb2 a3\n4. a5:b4:a3:b2",
            "d2d4 h7h6,h6h5 b2b4,c1b2,a2a3 a7a5,a5b4,b4a3,a3b2",
            "*",
        ),
        ("scottish", tagged("4k3/p7/8/8/8/8/1P6/R6K b - - 0 6", "6. a543:b2:a1Q+"), "a7a5,a5a4,a4a3,a3b2,b2a1q", "*"),
        ("scottish", tagged("8/7k/8/2P5/8/8/8/K7 w - - 0 5", "5. c6,7,8Q,4"), "c5c6,c6c7,c7c8q,c8c4", "*"),
        ("scottish", "1. e4 e5,d5 2. a3,b3,c3", "e2e4 e7e5,d7d5 a2a3,b2b3,c2c3", "*"),
        ("scottish", "e2e4 d7d5,e7e5 a2a3,a3a4,b2b3", "e2e4 d7d5,e7e5 a2a3,a3a4,b2b3", "*"),
        (
            "rambo",
            "  W  B\n1. -N GIe  SS jS\n2. WW LFg4  EE oAa !\nAnd then he had to go.",
            "N,GIe SS,jS WW,LFg4 EE,oAa",
            "*",
        ),
        ("rambo", tagged("Gb Ak w - - - - - - - 9", "9. EE Ece SS Kce 10. NN"), "EE,Ece SS,Kce NN", "1-0"),
    ],
)
def test_reads(variant, text, moves, result):
    (reading,) = read(text, variant)
    assert (reading.problems, moves_of(reading), reading.record.result) == ([], moves, result)


@pytest.mark.parametrize(
    ("variant", "text", "problem"),
    [
        ("chess", "1. e4 e5\n2. Nf9", "line 2: error: White's turn 2: Nf9 is illegal here"),
        ("chess", "1. e4 e5\n2. xyz", "line 2: error: White's turn 2: xyz is illegal here"),
        ("chess", "1. e4 e5 1-0\n2. Bc4 was possible too.", "line 2: warning: moves after the end"),
        ("chess", "1. d4 d5 2. Nf3 a6\n3. Nd2", "line 2: error: White's turn 3: Nd2 is ambiguous: Nbd2 or Nfd2"),
        ("chess", "1. f3 e5 2. g4 Qh4# 3. a3", "a3 is illegal here: the game is over"),
        ("chess", "1. e4 (oops e5\n\n2. Nf3", "line 1: error: the ( on this line is never closed"),
        ("chess", "4k3/p7/8/8/8/8/4P3/4K3 w - - 0 1\n1. d4 a5", "line 1: warning: this position is skipped"),
        ("rambo", "Gm Ga w - - -\n1. -N GIc", "line 1: warning: this position is skipped"),
        pytest.param("chess", "Title " + "(" * 50_000, "error: more than 10 brackets on this line", id="brackets"),
        pytest.param("scottish", "1. e4\n2. N" + "f6g8" * 500, "f6g... can't go on", id="long chain"),
        ("chess", "1. e4+ e5", "warning: White's turn 1: e4+ gives no check"),
        ("chess", "1. e4 f5 2. Qh5#", "Qh5# gives check but not mate"),
        ("chess", "1. e4 f5 2. Qh5++", "Qh5++ gives check but not mate"),
        ("chess", "1. N:f3", "warning: White's turn 1: N:f3 captures nothing"),
        ("chess", "1. nf3", "warning: White's turn 1: nf3 is read as Nf3"),
        ("chess", "1. e4 e5\n3. Nf3 Nc6\n4. a3", "line 2: warning: the line is numbered 3, but this is White's turn 2"),
        ("chess", "1. e4 e5\nNf3 is what he played then", "line 2: warning: this line is skipped as prose"),
        ("chess", "1. e4 e5 1-0\n2. Nf3 Nc6", "line 2: warning: moves after the end"),
        ("chess", "1. f3 e5 2. g4 Qh4 1-0", "warning: the record says 1-0, but the game ends 0-1 (checkmate)"),
        ("graveyard", "1. e4 d5 2. exd5*1", "has a chain of 0 further captures, not 1"),
        ("flaggrid", "1. b2*d4", "doesn't take the flag"),
        (
            "fair",
            "1 e4 e5\n2 a3 b3 a6 b6 c6",
            "line 2: error: White's turn 2: the line has more moves than two turns can hold",
        ),
        ("fair", "1 b3 e6\n2 h3 Ba3 h6", "two ways: White h3,Ba3 then Black h6, or White h3 then Black Ba3,h6"),
        ("fair", "1 e4 e5\n2 a3 Qd3 a6 b6", "line 2: error: White's turn 2: Qd3 is illegal here"),
        ("scottish", "1. e4\n2. e5\n3. a3 b3 c3", "line 2: error: Black's series 2: the series stops after e5"),
        ("scottish", "1. e4\n2. e5 a6 a3", "line 2: error: series 2 ends with a6, so a3 can't go on with it"),
        ("progressive", "1. e4\n2. d5 d4\n3. Bc4:f7+ a3", "series 3 ends with Bxf7+"),
        ("scottish", "1. e4\n2. e5,d5", "continues the piece on e5"),
        ("rambo", "1. -N GIc\nEE GIc", "line 2: error: Black's turn 1: GIc is illegal here: GIc overlaps a wall"),
        ("rambo", "1. -N GIc NN EGc", "NN is illegal here: the pawn can't step N from Ga; did you mean"),
    ],
)
def test_reports(variant, text, problem):
    (reading,) = read(text, variant)
    assert [problem in str(found) for found in reading.problems] == [True], reading.problems


def test_many_games_and_one_misprint():
    readings = read("First\n1. e4 e5\n2. Nf3\nSecond\n1. e5 e6\n2. d4\n\n1. d4 1-0 1. c4 0-1\n1. a3 1. b3")
    assert [reading.failed for reading in readings] == [False, True, False, False, False, False]
    assert [moves_of(reading) for reading in readings] == ["e2e4 e7e5 g1f3", "", "d2d4", "c2c4", "a2a3", "b2b3"]


def test_long_lines_are_read():
    (reading,) = read("1. " + "Nf3 {a} Nf6 {b} Ng1 {c} Ng8 {d} " * 1000 + "and resigns " * 1200)
    assert (len(reading.record.plies), reading.record.result) == (4000, "0-1")


def test_most_tokens_are_read():
    (reading,) = read("1. e4 " + "{}" * (MOST_TOKENS - 2), "chess")
    assert (MOST_TOKENS, reading.problems) == (200_000, [])


@pytest.mark.parametrize(("comments", "failed"), [(998, False), (999, True)])
def test_one_token_more_is_refused(monkeypatch, comments, failed):
    monkeypatch.setattr("heterodox.adapters.records.text.raw_game.MOST_TOKENS", 1000)
    (reading,) = read("1. e4 " + "{}" * comments, "chess")
    assert [problem.message for problem in reading.problems] == ["a game can have at most 1000 tokens"] * failed


@pytest.mark.parametrize(("length", "failed"), [(1 << 20, False), ((1 << 20) + 1, True)])
def test_longest_line(length, failed):
    (reading,) = read("1. e4".ljust(length), "chess")
    assert [problem.message for problem in reading.problems] == ["a line can be at most 1 MiB long"] * failed


def test_remarks_and_marks_are_kept():
    plies = read("1. e4!? (the usual) e5 ?")[0].record.plies
    assert [(ply.nags, ply.comments) for ply in plies] == [([5], ["the usual"]), ([2], [])]


SERIES = ["1. e4", "2. e5 Nc6", "3. Nf3 Bc4 d3"]


@pytest.mark.parametrize(
    "text",
    [
        "1. e4\n2. e5,Nc6\n3. Nf3,Bc4,d3",
        "1.e4,2.e5,Nc6,3.Nf3,Bc4,d3",
        "1. e4\n2. e5 !?,Nc6\n3. Nf3 +=,Bc4 \u00b1,d3",
        "1/ e4\n2/ e5 Nc6\n3/ Nf3 Bc4 d3",
        "White 1: e4\nBlack 2: e5 Nc6\nWhite 3: Nf3 Bc4 d3",
        "Series 1: e4\nSeries 2: e5 Nc6\nSeries 3: Nf3 Bc4 d3",
        "\n".join(f"* {row}" for row in SERIES),
        *(f"  {remark}\n".join(SERIES) for remark in ("* see below", "12.03.2004", "0.35", "he could resign")),
        *(
            "\n".join(layout.format(row=row, rank=rank) for row in SERIES)
            for layout in ("{rank} {row}", "{row:16}{rank}")
            for rank in ("-- -- wP -- bN -- -- --", "[ ][ ][P][ ][n][ ][ ][ ]", "|   |   | P |   |*N |   |   |   |")
        ),
    ],
)
def test_one_game_in_many_hands(text):
    (reading,) = read(text, "scottish")
    assert (reading.problems, moves_of(reading)) == ([], "e2e4 e7e5,b8c6 g1f3,f1c4,d2d3")


@pytest.mark.parametrize(
    "typed", ["ed(ep)", "ede.p.", "exd6 en passant", "exd6 (en passant)", "exd6 i.p.", "exd6,e.p.", "b8(\u2655)"]
)
def test_special_pawn_moves(typed):
    (reading,) = read(tagged("4k3/1P6/8/3pP3/8/8/8/4K3 w - d6", f"1. {typed} Kf7"))
    assert (reading.problems, moves_of(reading)) == ([], "b7b8q e8f7" if typed[0] == "b" else "e5d6 e8f7")


@pytest.mark.parametrize(
    ("ending", "result"),
    [
        ("3. abbandona", "0-1"),
        ("Schwarz aufgegeben", "1-0"),
        ("3. Bc4 Qh5 Qxf7mate", "1-0"),
        ("3. Bc4 Qh5:f7\u2260", "1-0"),
    ],
)
def test_endings(ending, result):
    (reading,) = read(f"1. e4\n2. e5 Bc5\n{ending}", "scottish")
    assert (reading.problems, reading.record.result) == ([], result)


@pytest.mark.parametrize(
    "head", ['[Event "x"] {c} ', '{c} [Event "x"] ', '[Event "x"]\n{c\nd} ', '1. d4 1-0 [Event "x"] ']
)
def test_a_tag_need_not_begin_its_line(head):
    *_, reading = read(head + '[Variant "fair"] 1. e4 {a} (1. d4) 1... e5 {b} d5 *')
    assert (reading.problems, reading.record.tags, moves_of(reading)) == ([], {"Event": "x"}, "e2e4 d7d5,e7e5")


@pytest.mark.parametrize("line", ["1. d4\\d5", "`d4` `d5`", "<b>Nf3</b>"])
def test_moves_in_markup_are_not_lost_in_silence(line):
    (reading,) = read(f"1. e4 e5 1-0\n\n{line}")
    assert [problem.line for problem in reading.problems] == [3]


def test_a_bishop_that_cannot_move_is_no_pawn():
    assert read("1. e4 Bb5")[0].failed


def test_a_byte_order_mark_in_a_string_hides_no_tag():
    assert read('\ufeff[Variant "fair"]\n1. e4')[0].record.variant == "fair"


@pytest.mark.parametrize(
    ("variant", "before"),
    [("chess", "1. e4 f5 2. "), ("fair", "1. e4 f5,a6 2. a3,"), ("scottish", "1. e4\n2. f5 a6\n3. ")],
)
@pytest.mark.parametrize(
    ("typed", "nags"),
    [("Qh5+=", [10]), ("Qh5+=!", [1, 10]), ("Qg4+=", [14]), ("Qh5++=", [14]), ("Qh5 +=", [14]), ("Qh5!+=", [1, 14])],
)
def test_the_plus_of_a_check_is_no_part_of_a_sign(variant, before, typed, nags):
    ((record, problems),) = read_records(before + typed, variant)
    assert (record.end().nags, problems) == (nags, [])
