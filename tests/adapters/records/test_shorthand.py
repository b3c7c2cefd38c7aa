"""Promotions, en passant and captures as people write them, and the languages of the piece letters."""

import pytest
from support.daemon import run
from support.records import moves_of, notes_of, read_one

PROMOTING = '[FEN "2r4k/1P6/8/8/8/8/8/K7 w - - 0 {}"]\n'
PASSING = "1. e4 a6 2. e5 d5 3. "


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        *(
            (f"b8{letter}", "b7b8q")
            for letter in ["(Q)", " (Q)", "=(Q)", "(=Q)", "[Q]", "/Q", "(q)", " =Q", "(D)", "D", "=d"]
        ),
        *((typed, "b7c8r") for typed in ["b:c8(R)+", "bxc(R)", "b:cR", "bc=R+", "bc(R)", "b:c[R]", "bc8T", "b:c8(T)!"]),
        *((f"b8={letter}", "b7b8n") for letter in "SPC"),
        *((f"b8({letter})", "b7b8b") for letter in "BLFA"),
    ],
)
@pytest.mark.parametrize(("variant", "number"), [("chess", 1), ("graveyard", 1), ("fair", 2), ("scottish", 1)])
def test_promotions(variant, number, typed, move):
    record, problems = read_one(f"{PROMOTING.format(number)}{number}. {typed}", variant)
    assert (moves_of(record), problems) == (move, [])


@pytest.mark.parametrize(
    "typed",
    [
        "exd6 e.p.",
        "exd6e.p.",
        "exd6ep",
        "e:d ep",
        "exde.p.",
        "exd6(e.p.)",
        "exd6 (ep)",
        "ed e. p.",
        "exd6 E.P.!",
        "ed6:",
    ],
)
@pytest.mark.parametrize("variant", ["chess", "graveyard"])
def test_en_passant(variant, typed):
    record, problems = read_one(f"{PASSING}{typed} Nf6", variant)
    assert (moves_of(record).split()[-2:], problems) == (["e5d6", "g8f6"], [])
    assert not any(node.comments for node in record.mainline())


@pytest.mark.parametrize(
    ("variant", "text", "ending"),
    [
        ("chess", "1. e4 d5 2. e:d Q:d", "e4d5 d8d5"),
        ("chess", "1. e4 d5 2. ed Qxd5 3. Nc3 Nf6 4. Nxd N:d5", "c3d5 f6d5"),
        ("graveyard", "1. e4 d5 2. 0exd 0Qxd*2", "e4d5 d8d5"),
        ("fair", "1 e4 d5 f5\n2 exd Nf3 Q:d a6", "e4d5,g1f3 a7a6,d8d5"),
        ("slide", "1. e5 d4 2. e:d", "e5d4"),
        ("scottish", "1. e4\n2. a5 d5\n3. exd d6 d:c", "e4d5,d5d6,d6c7"),
        ("scottish", "1. e4\n2. a5 d5\n3. e:d,6:c", "e4d5,d5d6,d6c7"),
        ("scottish", "1. e4\n2. a5 d5\n3. e5 a3 b3\n4. f5 h6 h5 h4\n5. e:fe.p.:g:h(N) Nf7", "e5f6,f6g7,g7h8n,h8f7"),
        ("scottish", "1. e4\n2. e5 Sc6\n3. Sf3:e5:c6", "g1f3,f3e5,e5c6"),
        ("scottish", "e4 // e5 Nc6 // Bc4,d5 a3", "f1c4,c4d5,a2a3"),
        ("progressive", "d4\nd5 c6\nNf3 Ne5 e3", "d2d4 d7d5,c7c6 g1f3,f3e5,e2e3"),
        ("fair", "c4 // c5 Nf6 // b4/Nf3", "c2c4 c7c5,g8f6 b2b4,g1f3"),
        ("chess", "1. e4 -- a good start\n1... e5", "e2e4 e7e5"),
        ("chess", "1. e4 ---\n1. --- e5\n2. d4", "e2e4 e7e5 d2d4"),
        ("scottish", "1. d4 a solid way to begin\n2. d5 c6", "d2d4 d7d5,c7c6"),
    ],
)
def test_short_forms(variant, text, ending):
    record, problems = read_one(text, variant)
    assert problems == [] and moves_of(record).endswith(ending)


@pytest.mark.parametrize(
    ("variant", "text", "problem"),
    [
        ("chess", "1. e4 e5 2. exd", "error: White's turn 2: exd is illegal here: there is no such capture"),
        ("scottish", "1. d4\n2. d5 Nf6     e6 is better\n3. e4 e5 a3", "warning: 'e6' is kept as part of a remark"),
        ("chess", "1. Q:d", "there is no such capture"),
        ("chess", '[FEN "4k3/8/3p4/4P3/3p4/4P3/8/4K3 w"]\n1. exd', "exd is ambiguous: exd4 or exd6"),
        ("chess", "1. Sf3 Nf6", "error"),
        ("chess", "1. Sf3 Sf6 2. Lf5", "error: White's turn 2: Lf5 is illegal here: no bishop can move to f5"),
        ("chess", "1. Sf3 Sf6 2. Sc4", "did you mean Sc3, Sd4"),
        ("chess", "1. e4 e5 2. Nf3 Nc", "warning: 'Nc' is kept as part of a remark"),
        ("chess", "1. d4 d5 2. c4 ---\n3. c5", "null move"),
        ("chess", "1. d4 d5 2. --- c5", "null move"),
        ("chess", "1. d4 d5 2. c4 --", "warning: -- is read as an empty place"),
        ("chess", '[Event "x"]\n1. d4 d5 2. c4 -- *', "null move"),
        ("fair", '[Event "x"]\n1. d4 d5,-- *', "null move"),
        ("scottish", "d4 // d5 // c4 a3 b3", "the series stops after d5"),
    ],
)
def test_reports(variant, text, problem):
    problems = read_one(text, variant).problems
    assert [problem in str(found) for found in problems] == [True], problems


ROOK_OR_KING = "1. h4 e5 2. g3 d5 3. f4 a6 4. Rh2 b6 5. Rf2"
BOTH = '[FEN "4k3/8/8/8/8/8/8/4K2R w - - 0 1"]\n1. Rf1'


def test_only_the_language_in_which_all_moves_are_legal_fits():
    assert moves_of(read_one(ROOK_OR_KING).record).endswith("h1h2 b7b6 h2f2")
    assert moves_of(read_one("1. e4 e5 2. Re2").record).endswith("e1e2")


def test_two_languages_that_disagree_are_named():
    (error,) = read_one("1. g3 a6 2. f1g2 b6 3. g1f3 c6\n4. Rf1").problems
    assert (error.fatal, error.line, "choose with --language" in error.message) == (True, 2, True)
    (warning,) = read_one(BOTH).problems
    assert not warning.fatal and "Rf1 is h1f1 in English but e1f1 in French; choose with --language" in warning.message
    assert read_one(f'[Event "PGN is in English"]\n{BOTH}').problems == []


def test_the_flag_decides():
    for language, move in [("English", "h1f1"), ("fr", "e1f1"), ("spanish", "e1f1")]:
        done = run("replay", "-", "--to", "moves", "--language", language, stdin=BOTH)
        assert (done.returncode, done.stdout, done.stderr) == (0, f"{move}\n", "")
    assert run("replay", "-", "--language", "klingon", stdin=BOTH).returncode == 2


def test_each_game_has_its_own_language():
    done = run("replay", "-", "--to", "moves", stdin="1. Sf3 Sf6\n\n1. Cf3 Cf6\n\n1. Pf3 Pf6\n\n1. Nf3 Nf6")
    assert (done.stdout, done.stderr) == ("g1f3 g8f6\n" * 4, "")


@pytest.mark.parametrize(
    ("variant", "text", "moves", "nags"),
    [
        ("chess", f"{PROMOTING.format(1)}1. b8N Rc1N", "b7b8n c8c1", [146]),
        ("chess", f"{PROMOTING.format(1)}1. b8=QN c8d8(D)", "b7b8q c8d8", [146, 201]),
        ("chess", f"{PROMOTING.format(1)}1. b8D Tg8D", "b7b8q c8g8", [201]),
        ("chess", '[FEN "4k3/8/8/8/8/8/8/4K2R w K"]\n1. O-ON', "e1g1", [146]),
        ("chess", '[Event "x"]\n1. e4 (\u23131. d4 N) 1... e5\nD 2. d4', "e2e4 e7e5 d2d4", [201]),
        ("scottish", "1. e4\n2. e5N,Nc6\n3. Nf3:e5N:c6D", "e2e4 e7e5,b8c6 g1f3,f3e5,e5c6", [146, 146, 201]),
        ("chess", "1. e4 e5   N is the next to move", "e2e4 e7e5", []),
        ("chess", "1. e4 d5 2. ed5x", "e2e4 d7d5 e4d5", []),
        ("chess", '[FEN "4k3/p7/8/8/8/8/P7/4K3 b - - bm a6; id 1;"]\n0... a6 1. a3 a5', "a7a6 a2a3 a6a5", []),
    ],
)
def test_a_last_letter_is_a_mark_only_where_it_is_no_promotion(variant, text, moves, nags):
    record, problems = read_one(text, variant)
    assert (problems, moves_of(record), notes_of(record, "nags")) == ([], moves, nags)


@pytest.mark.parametrize("mark", ["X", "x", " X", "\u00d7", "X!", "matt", " mat", " matto", "X1-0", "#1-0"])
@pytest.mark.parametrize(
    ("variant", "text"),
    [
        ("chess", "1. e3 f6 2. a3 g5 3. Dh5"),
        ("scottish", "1. e3\n2. f6 g5\n3. Qh5"),
        ("graveyard", "1. e3 f6 2. a3 g5 3. Qh5"),
    ],
)
def test_marks_of_mate(variant, text, mark):
    record, problems = read_one(text + mark, variant)
    assert (problems, record.result, notes_of(record, "comments")) == ([], "1-0", [])
    assert "gives check but not mate" in str(read_one(text.replace("g5", "a5") + mark, variant).problems)


CASTLING = '[FEN "4k2r/8/8/8/8/8/8/4K2R w Kk"]\n'


@pytest.mark.parametrize(
    ("text", "moves", "comments", "warnings"),
    [
        (f'{CASTLING}[Result "0-0"]\n1. Rh2 0-0 0-0', "h1h2 e8g8", ["0-0"], 0),
        (f'{CASTLING}[Result "0-0"]\n1. Rh2 0-0 *', "h1h2 e8g8", ["0-0"], 0),
        (f'{CASTLING}[Result "0-0"]\n1. Rh2 0-0', "h1h2", ["0-0"], 0),
        (f"{CASTLING}1. Rh2 0-0", "h1h2 e8g8", [], 0),
        (f"{CASTLING}1. a3 a6 0 - 0".replace("4k2r/8", "4k2r/p7").replace("8/4K", "P7/4K"), "a2a3 a7a6", ["0-0"], 1),
        ('[Result "0-0"]\n1. e4 e5 2. 0-0', "e2e4 e7e5", ["0-0"], 1),
        ('[Result "1-0"]\n1. e4 1-0 (forfeit)', "e2e4", ["forfeit"], 0),
        ("1. e4 e5 0-0", "e2e4 e7e5", ["0-0"], 1),
    ],
)
def test_a_double_forfeit_is_not_castling(text, moves, comments, warnings):
    record, problems = read_one(text)
    assert (moves_of(record), record.end().comments, len(problems)) == (moves, comments, warnings)


@pytest.mark.parametrize(("tag", "result"), [("\u00bd-\u00bd", "1/2-1/2"), ("1 : 0", "1-0"), ("0\u20131", "0-1")])
def test_the_result_tag_in_other_spellings(tag, result):
    record, problems = read_one(f'[Result "{tag}"]\n1. e4')
    assert (record.result, problems) == (result, [])


def test_a_last_line_that_may_be_a_remark_is_named():
    for line in ("Nf3 Nc6 holds everything", "2. Nf3 would be usual"):
        (warning,) = read_one(f"1. e4 e5\n{line}").problems
        assert "the first moves of this line are played" in warning.message
