"""PGN, the stored format."""

import gc
import io
import itertools
import tracemalloc

import chess.pgn
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.games import DATA, PUBLISHED, perft_cases
from support.records import outline, random_record

from heterodox.adapters.records.reader import read_records
from heterodox.adapters.records.tree.pgn import write_pgn
from heterodox.variants import VARIANTS


def read(text):
    return list(read_records(text.split("\n")))


def assert_round_trip(record):
    (reading,) = read(write_pgn(record))
    assert (reading.problems, outline(reading.record)) == ([], outline(record))


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("variant", VARIANTS)
def test_random_games_read_back(variant, seed):
    assert_round_trip(random_record(variant, seed, length=40 if variant == "rambo" else 200, graveyards=seed))


@pytest.mark.parametrize(("variant", "position", "_"), list(perft_cases()), ids=lambda value: str(value)[:10])
def test_games_from_positions_read_back(variant, position, _):
    assert_round_trip(random_record(variant, 1, position, 12))


@given(st.text(), st.text(min_size=1), st.sampled_from(["chess", "fair"]))
def test_any_name_and_comment_survives(name, comment, variant):
    record = random_record(variant, 1, length=2)
    record.tags["White"] = name + '"}{\n\\n&#10;]'
    record.comments = [comment]
    record.plies[0].comments.extend([f"[%clk 0:01:02] [%eval -0.35] {comment}", "} 1-0 {"])
    assert_round_trip(record)


def test_games_of_every_variant_share_a_file():
    records = [random_record(variant, 1, length=9) for variant in VARIANTS]
    assert [outline(each.record) for each in read("".join(map(write_pgn, records)))] == list(map(outline, records))


def test_files_joined_without_a_line_break():
    first, second = read('[Event "a"]\n\n1. e4 1-0[Variant "fair"]\n\n1. c4 c5,Nf6 *')
    assert (first.problems, second.problems, second.record.variant) == ([], [], "fair")


def test_format_1_opens():
    """The file is what a release wrote, and must never be written again."""
    readings = read((DATA / "format-1.pgn").read_text())
    assert [reading.problems for reading in readings] == [[]] * len(PUBLISHED)
    for reading in readings:
        *_, (game, _) = reading.record.positions()
        assert game.position() == PUBLISHED[reading.record.variant]["position"]


ORTHODOX = """\
[Event "A \\"B\\" C"] [White "Åke"]
[Result "1-0"]

% for another program
{Before} 1. e4 {[%clk 0:03:00] two
lines} (1. d4 d5 (1... Nf6 {a ) in here} 2. c4) 2. c4) 1... e5 $2 ; to the end
2. Qh5?! Nc6
(2... Nf6)

3. Bc4 Nf6 4. Qxf7# 1-0
"""


def test_orthodox_pgn_agrees_with_python_chess():
    (reading,) = read(ORTHODOX)
    written = chess.pgn.read_game(io.StringIO(write_pgn(reading.record)))
    original = chess.pgn.read_game(io.StringIO(ORTHODOX.replace(")\n\n3.", ")\n3.")))
    assert reading.problems == written.errors == []
    assert [ply.text for ply in reading.record.plies] == [move.uci() for move in original.mainline_moves()]
    plain = [game.accept(chess.pgn.StringExporter(headers=False, comments=False)) for game in (written, original)]
    assert plain[0] == plain[1]
    assert (written.headers["Event"], written.headers["White"], written.next().clock()) == ('A "B" C', "Åke", 180)


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ('[Event "x"]\n\n1. e4 Zz9 2. d4 *', "line 3: error: Black's turn 1: Zz9 is illegal"),
        ('[Event "x"]\n\n1. e4 (1. e5) e5 *', "warning: a variation is kept as text: White's turn 1: e5 is illegal"),
        ('[Event "x"]\n\n1. e4 {open', "line 3: error: the { on this line is never closed"),
        ('[Result "0-1"]\n\n1. e4 1-0', "the moves end in 1-0, but the Result tag says 0-1"),
        ('[Variant "atomic"]\n\n1. e4 *', "unknown variant 'atomic'"),
        ('[Variant fair]\n[Round "1"]\n\n1. e4 *', "a tag must have the form"),
        ('[FEN "8/8 w"]\n\n1. e4 *', "a board has 8 rows"),
        ('[Variant "graveyard"]\n[Graveyards "12"]\n\n1. e4 *', "from 0 to 9"),
        ('[HeterodoxFormat "2"]\n\n1. e4 *', "needs a later release"),
    ],
)
def test_a_bad_game_is_named_and_the_next_is_read(text, problem):
    bad, good = read(f'{text}\n\n[Event "y"]\n\n1. d4 *')
    assert [problem in str(found) for found in bad.problems] == [True], bad.problems
    assert (good.problems, len(good.record.plies)) == ([], 1)


def test_many_games_are_read_in_constant_memory():
    lines = write_pgn(random_record("fair", 1, length=4)).split("\n")
    sizes = []
    tracemalloc.start()
    for count, reading in enumerate(read_records(itertools.chain.from_iterable([lines] * 200)), 1):
        assert len(reading.record.plies) == 4
        if count in (20, 200):
            gc.collect()
            sizes.append(tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    early, late = sizes
    assert late - early < 20_000


def test_chess_is_written_under_the_name_that_other_programs_know():
    text = write_pgn(random_record("chess", 1, length=6))
    assert chess.pgn.read_headers(io.StringIO(text))["Variant"] == "Standard"
    for tag in ("Standard", "chess"):
        (reading,) = read_records(text.replace("Standard", tag), "fair")
        assert (reading.problems, write_pgn(reading.record)) == ([], text)
