"""Games that are numbered from 0."""

import pytest

from heterodox.records import read_records, write_pgn


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("0. e4 e5 1. Nf3 (1. f4 exf4 (1... d5) 2. Bc4) Nc6 *", "2. Nf3 (2. f4 exf4 (2... d5) 3. Bc4) 2... Nc6 *"),
        ("0. e4 (0. d4 d5 1. c4) e5 *", "1. e4 (1. d4 d5 2. c4) 1... e5 *"),
    ],
)
def test_variations_count_as_the_main_line_does(text, written):
    (reading,) = read_records(f'[Event "t"]\n\n{text}')
    assert not reading.problems and written in write_pgn(reading.record)


def test_a_variation_is_misnumbered_in_a_game_that_counts_from_one():
    (reading,) = read_records('[Event "t"]\n\n1. e4 e5 2. Nf3 (1. f4) Nc6 *')
    assert ["numbered 1" in problem.message for problem in reading.problems] == [True]
