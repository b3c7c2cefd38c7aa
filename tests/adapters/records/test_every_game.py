"""Each way in which people type a record, tried on random games of every kind."""

import functools
import itertools
import random
import re

import pytest
from support.records import moves_of, notes_of, random_record, read_one

from heterodox.adapters.records.turns.languages import LANGUAGES
from heterodox.records import read_records
from heterodox.variants import VARIANTS
from heterodox.variants.registry import find_variant

TYPED_LIKE_ANOTHER = ("chess960", "progressive", "italian")

pytestmark = pytest.mark.parametrize("variant", [name for name in VARIANTS if name not in TYPED_LIKE_ANOTHER])


@functools.cache
def sample(variant):
    """A record, and its rows as a table has them: a number, and the turns beside it as lists of words."""
    shape = find_variant(variant).turn
    record = random_record(variant, 5, length=21 if shape.own_numbers else 12)
    rows = {}
    for count, turn in enumerate(record.turns(), 1):
        text = ",".join(node.notation for node in turn.plies)
        rows.setdefault(count if shape.own_numbers else turn.number, []).append(text.split(","))
    return record, rows


def words(variant, turns):
    """Where a turn may have one part or two, a comma keeps the table from being ambiguous."""
    joint = "," if find_variant(variant).turn.kind == "together" else " "
    return " ".join(joint.join(turn) for turn in turns)


def table(variant, form="{number}. {moves}"):
    rows = sample(variant)[1].items()
    return "\n".join(form.format(number=number, moves=words(variant, turns)) for number, turns in rows)


def assert_reads(variant, text, warnings=()):
    record, problems = read_one(text, variant)
    assert moves_of(record) == moves_of(sample(variant)[0]), (text, problems)
    assert len(problems) == len(warnings), (text, problems)
    assert all(warning in str(problem) for warning, problem in zip(warnings, problems, strict=True)), problems
    return record


@pytest.mark.parametrize("tags", ["", '[White "A"]\n'], ids=["typed", "tagged"])
@pytest.mark.parametrize(
    ("form", "comment"),
    [
        ("{number}. {moves}        too slow", "too slow"),
        ("{number}. {moves} with the better game.", "with the better game."),
        ("{number} {moves}\tWe see a draw coming, or mate in 3", "We see a draw coming, or mate in 3"),
        ("{number}. {moves} -- And now a check is due", "And now a check is due"),
        ("{number}. {moves}   mate in 2 was missed", "mate in 2 was missed"),
        ("{number}. {moves}, draw offered", "draw offered"),
        ("{number}) {moves} | tr\u00e8s fort!", "tr\u00e8s fort!"),
        ("Postcard:  {number}. {moves}", "Postcard:"),
    ],
)
def test_words_in_the_margin_are_comments(variant, tags, form, comment):
    record = assert_reads(variant, tags + table(variant, form))
    assert notes_of(record, "comments") == [comment] * len(sample(variant)[1])


def test_a_move_in_the_margin_is_not_played_and_is_named(variant):
    move = " ".join(sample(variant)[1][1][0])
    read = assert_reads(variant, f"{table(variant)}     as after {move} before", ["is not played"])
    assert read.end().comments == [f"as after {move} before"]


@pytest.mark.parametrize(
    ("ending", "result"),
    [
        (" and White wins. (1-0)", "1-0"),
        (" and so Black resigned", "1-0"),
        ("\nand Black went on to win. 0-1", "0-1"),
        (" 1/2-1/2 by agreement", "1/2-1/2"),
        (" draw agreed", "1/2-1/2"),
        (" with a likely draw", "*"),
    ],
)
def test_words_after_the_last_move(variant, ending, result):
    record = assert_reads(variant, table(variant) + ending)
    assert (record.result, len(record.end().comments)) == (result, 1)


@pytest.mark.parametrize(
    ("tags", "form"), [("", "{0}   |  {1}"), ("", "{1}    {0}"), ("", "{0}\t{1}"), ('[White "A"]\n', "{0}    {1}")]
)
@pytest.mark.parametrize(
    "diagram",
    [
        ["r . b q k b n r", "p p p . p p p p", ". . n . . . . .", "a b c d e f g h"],
        ["8 r * b q k b n r 8", "2 - * - * - * - * 2", "1 + - + - + - + - 1"],
        ["+---+---+---+---+---+---+", "| r | n | b | q | k | b | 8", "| . | . | P | . | . | . | 3"],
        ["r.bqkbnr", "ppp.pppp", "........"],
        ["; . x . . . o . :", ". . . . F . . . ."],
        [
            "\u265c \u265e \u265d \u265b \u265a \u265d \u265e \u265c",
            "\u2659 \u2659 \u00b7 \u00b7 \u2659 \u2659 \u00b7 \u2659",
        ],
    ],
    ids=lambda rows: ascii(rows[0]),
)
def test_moves_beside_a_diagram(variant, tags, form, diagram):
    lines = [form.format(diagram[place % len(diagram)], row) for place, row in enumerate(table(variant).split("\n"))]
    record = assert_reads(variant, tags + "\n".join([*lines, *diagram]))
    assert (notes_of(record, "comments"), notes_of(record, "nags"), record.result) == ([], [], "*")


def test_moves_beside_the_diagram_that_replay_prints(variant):
    record, rows = sample(variant)[0], table(variant).split("\n")
    diagram = record.end().game().diagram().split("\n")
    width = max(map(len, diagram)) + 3
    text = "\n".join(left.ljust(width) + right for left, right in itertools.zip_longest(diagram, rows, fillvalue=""))
    assert_reads(variant, text, ["skipped as prose, with 'W'"] * (variant == "rambo"))  # its white pawn


@pytest.mark.parametrize(
    ("within", "between", "numbered"),
    [
        ("/", " ", True),
        (" / ", " ", True),
        (" ", " // ", False),
        ("/", "//", False),
        (",", "/", False),
        (" ", " / ", True),
    ],
)
def test_slashes(variant, within, between, numbered):
    if find_variant(variant).turn.kind == "together" and between == " ":
        within, between = ",", within
    if variant == "rambo" and within == "/":
        within = " / "  # S/E is a step
    rows = sample(variant)[1].items()
    texts = (f"{number}. " * numbered + between.join(map(within.join, turns)) for number, turns in rows)
    assert_reads(variant, between.join(texts))


@pytest.mark.parametrize("space", ["", " "], ids=["attached", "apart"])
@pytest.mark.parametrize(
    ("sign", "nags"),
    [
        ("\u00b1", [16]),
        ("+=", [14]),
        ("=+", [15]),
        ("=", [10]),
        ("+/-", [16]),
        ("-/+", [17]),
        ("+\u2212", [18]),
        ("-+", [19]),
        ("!?\u221e", [5, 13]),
        ("\u2a72!", [1, 14]),
        ("$6$14", [6, 14]),
    ],
)
def test_signs_are_nags(variant, space, sign, nags):
    record = assert_reads(variant, table(variant, f"{{number}}. {{moves}}{space}{sign}"))
    assert (notes_of(record, "nags"), record.end().nags) == (nags * len(sample(variant)[1]), nags)


@pytest.mark.parametrize("tags", ["", '[White "A"]\n'], ids=["typed", "tagged"])
@pytest.mark.parametrize("notes", ["$6 {{loose}}", "?! (loose)", "{{loose}} $6"])
def test_a_line_of_only_annotations(variant, tags, notes):
    notes = notes.replace("(loose)", "{{loose}}") if tags else notes
    record = assert_reads(variant, tags + table(variant, f"{{number}}. {{moves}}\n{notes}"))
    count = len(sample(variant)[1])
    assert (notes_of(record, "nags"), notes_of(record, "comments")) == ([6] * count, ["loose"] * count)


@pytest.mark.parametrize("comment", ["; a lesson", "{a lesson}", "{a\nlesson}", "\n; a lesson\n"])
def test_a_comment_among_the_tags_or_before_them(variant, comment):
    for head in (f'[White "A"]\n{comment}\n[Black "B"]', f'{comment}\n[White "A"]\n[Black "B"]'):
        record = assert_reads(variant, f"{head}\n\n{table(variant)} *")
        assert (record.tags, record.comments) == ({"White": "A", "Black": "B"}, ["a lesson"])


@pytest.mark.parametrize("tags", ["", '[White "A"]\n'], ids=["typed", "tagged"])
@pytest.mark.parametrize("null", ["--", "Z0", "0000", "\u2013\u2013"])
@pytest.mark.parametrize("place", [0, -1], ids=["first", "last"])
def test_a_null_move_is_an_error(variant, tags, null, place):
    rows = {number: list(turns) for number, turns in sample(variant)[1].items()}
    rows[2][place] = [null]
    text = "\n".join(f"{number}. {words(variant, turns)}" for number, turns in rows.items())
    _, problems = read_one(tags + text, variant)
    assert [(each.fatal, each.line, "null move" in each.message) for each in problems] == [(True, 2 + bool(tags), True)]


def test_no_move_vanishes_without_a_warning(variant):
    rng, lines = random.Random(1), table(variant).split("\n")
    move = " ".join(sample(variant)[1][1][0])
    for prose in (f"Perhaps {move} was better there.", f"Compare 1. {move} in the other game", f"(or else {move}"):
        for place in (0, rng.randrange(1, len(lines)), len(lines)):
            if not (prose.startswith("(") and place):
                assert_reads(
                    variant, "\n".join([*lines[:place], prose, *lines[place:]]), [f"line {place + 1}: warning"]
                )


@pytest.mark.parametrize("language", list(LANGUAGES)[1:])
def test_other_languages(variant, language):
    if not find_variant(variant).notation.piece_letters:
        record, problems = read_one(table(variant), variant, language)
        assert (moves_of(record), problems) == (moves_of(sample(variant)[0]), [])
        return
    text = LANGUAGES[language].from_english(table(variant))
    assert re.search("[DTLSPFCA]", text)
    assert_reads(variant, text)
    assert_reads(variant, f'[Event "x"]\n{text}')
    assert moves_of(read_one(text, variant, language).record) == moves_of(sample(variant)[0])
    assert read_one(table(variant), variant, language).failed


def marked(variant, mark):
    """The table, with the mark after each of White's turns and each of Black's."""
    rows = sample(variant)[1].items()
    return "\n".join(
        f"{number}. " + " ".join(words(variant, [turn]) + mark for turn in turns) for number, turns in rows
    )


@pytest.mark.parametrize("tags", ["", '[White "A"]\n'], ids=["typed", "tagged"])
@pytest.mark.parametrize(
    ("mark", "nags"),
    [
        *((mark, [146]) for mark in (" N", " TN", " (N)", "N")),
        *((mark, [201]) for mark in (" D", "D", " (D)", "(D)", " [D]", " [#]")),
        ("!N", [1, 146]),
        ("!? N D", [5, 146, 201]),
        (" !N", [1, 146]),
        (" N\u00b1", [146, 16]),
        ("\u00b1\u2192", [16, 40]),
        (" RR", [145]),
        (" Diagram", [201]),
        (" ~", [13]),
        (" []", [7]),
        (" --+", [19]),
        ("\u2295", [136]),
        (" \u25cb", [26]),
        ("\u22a5", []),
        (" >>", []),
    ],
    ids=ascii,
)
def test_annotators_marks(variant, tags, mark, nags):
    ending = " Black resigns" if variant == "rambo" else ""
    text = tags + marked(variant, mark) + ending
    if variant == "rambo" and mark in ("N", " N", "!? N D", " N\u00b1"):  # a last N would be a step
        text = text.removesuffix(mark + ending)
    record = assert_reads(variant, text)
    for turn in list(record.turns())[:-1]:
        last = turn.plies[-1]
        assert (sorted(last.nags), last.comments) == (sorted(nags), [] if nags else [mark.strip()])


@pytest.mark.parametrize("space", ["", " ", "\n"], ids=["joined", "apart", "below"])
@pytest.mark.parametrize(
    ("typed", "result"),
    [
        ("1-0", "1-0"),
        ("0\u20131", "0-1"),
        ("1:0", "1-0"),
        ("1/2-1/2", "1/2-1/2"),
        ("\u00bd-\u00bd", "1/2-1/2"),
        ("!?0-1", "0-1"),
        (" $11-0", "1-0"),
        (" \u00b11-0", "1-0"),
        (" 1 - 0", "1-0"),
        (" (0 \u2013 1)", "0-1"),
        (" \u00bd : \u00bd", "1/2-1/2"),
        (" 0,5-0,5", "1/2-1/2"),
        (" 1-O", "1-0"),
        (" remis", "1/2-1/2"),
        ("*", "*"),
    ],
    ids=ascii,
)
def test_results(variant, space, typed, result):
    record = assert_reads(variant, table(variant) + space + typed)
    assert (record.result, notes_of(record, "comments")) == (result, [])


@pytest.mark.parametrize("has_moves", [True, False])
@pytest.mark.parametrize(
    ("typed", "result"),
    [
        *((typed, "*") for typed in ("0-0", "0:0", "-/-", "-:-", "0F-0F", "1/2-0", "0-1/2")),
        *((typed, "1-0") for typed in ("+/-", "+-", "+:-", "1F-0F")),
        *((typed, "0-1") for typed in ("-/+", "-:+", "0F-1F")),
    ],
)
def test_forfeits(variant, has_moves, typed, result):
    text = f'[Event "x"]\n[Result "{typed}"]\n\n{table(variant) * has_moves} {typed}\n\n'
    readings = list(read_records(text * 2, variant))
    assert [problems for _, problems in readings] == [[], []]
    for record, _ in readings:
        assert moves_of(record) == moves_of(sample(variant)[0]) * has_moves
        assert (record.result, notes_of(record, "comments"), notes_of(record, "nags")) == (result, [typed], [])


@pytest.mark.parametrize("tags", ["", '[FEN "startpos"]\n', '[Variant "?"]\n[FEN "?"]\n'])
@pytest.mark.parametrize("joint", [" ", "\n"])
def test_numbered_from_zero(variant, tags, joint):
    rows = sample(variant)[1].items()
    text = tags + joint.join(f"{number - 1}. {words(variant, turns)}" for number, turns in rows) + " *\n\n"
    readings = [(moves_of(record), problems) for record, problems in read_records(text * 2, variant)]
    assert readings == [(moves_of(sample(variant)[0]), [])] * 2


@pytest.mark.parametrize("form", ["{}", "{} *", "{} 1-0", "{} {{a start}}", "{} {{a start}}\n*", "{}\n{{a start}} *"])
def test_one_bare_move(variant, form):
    first = sample(variant)[0].next()
    record, problems = read_one(form.format(first.notation), variant)
    assert (moves_of(record), record.end().comments, problems) == (first.text, ["a start"] * ("start" in form), [])


@pytest.mark.parametrize("form", ["{0} guards {1}.", "{0} {1} is better", "{0} {1} wins at once", "{2}. {0} would win"])
@pytest.mark.parametrize("row", [2, 3])
def test_a_remark_that_begins_with_moves(variant, form, row):
    """They are legal: they are the next to be played."""
    rows, lines = sample(variant)[1], table(variant).split("\n")
    remark = form.format(*[words(variant, [turn]) for turn in rows[row + 1] * 2][:2], row + 1)
    record = assert_reads(variant, "\n".join([*lines[:row], remark, *lines[row:]]), [f"line {row + 1}: warning"])
    assert notes_of(record, "comments") == [remark]


def test_prose_between_the_moves_is_kept(variant):
    first, *others = table(variant).split("\n")
    record = assert_reads(variant, "\n".join(["A title", first, "Both sides were short of time.", *others, "The end"]))
    assert notes_of(record, "comments") == ["Both sides were short of time.", "The end"]


@pytest.mark.parametrize("remark", ["J: [left], B: [none]", "A: 5, B: 3", "+0.35", "Left: (one) 2 (two)"])
def test_short_words_of_a_remark_are_kept(variant, remark):
    comments = assert_reads(variant, f"{table(variant)}    {remark}").end().comments
    assert re.findall(r"\w+", " ".join(comments)) == re.findall(r"\w+", remark)


def test_a_position_above_the_moves(variant):
    record = sample(variant)[0]
    turns = list(record.turns())
    start, end = turns[3].plies[-1].game().position(), record.end().game().position()
    rest = " ".join(",".join(node.notation for node in turn.plies) for turn in turns[4:])
    read, problems = read_one(f"FEN: {start}\n\n{rest}", variant)
    assert (read.start, read.end().game().position(), problems) == (start, end, [])
    assert assert_reads(variant, f"{end}\n{table(variant)}").start == record.start
