"""Damaged records with variations and notes."""

import functools
import random

from hypothesis import given, settings
from hypothesis import strategies as st
from support.fuzzing import check_tree
from support.records import grow_at_random, random_record

from heterodox.records import write_pgn
from heterodox.variants import VARIANTS

PIECES = st.sampled_from(
    [*"(){};,/ \n\x1b\x9b!=*", "()", " -- ", " $3 ", " 1-0 ", " 2. ", "(Q)", " word ", "&#41;", ""]
)


@functools.cache
def annotated(variant):
    record = random_record(variant, 2, length=4)
    grow_at_random(record, random.Random(2), 4)
    return write_pgn(record).partition("\n\n")[2]


@settings(max_examples=100)
@given(st.sampled_from(VARIANTS), st.sampled_from(["", '[Event "x"]\n\n']), st.data())
def test_trees(variant, tags, data):
    text = annotated(variant)
    for _ in range(data.draw(st.integers(1, 4))):
        start = data.draw(st.integers(0, len(text)))
        text = text[:start] + data.draw(PIECES) + text[start + data.draw(st.integers(0, 3)) :]
    check_tree(variant, tags + text)
