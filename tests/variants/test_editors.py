"""Each game's editor writes the position that it has read, and each ending is explained truly."""

import random

import pytest
from support.games import EXTREMES

from heterodox.variants import new_game
from heterodox.variants.built_in import BUILT_IN


def rewritten(game):
    editor = game.spec.editor(game.spec.rules)
    facts = editor.read(game.position())
    assert {fact.name for fact in editor.facts} <= facts.keys()
    return new_game(game.variant, editor.write(game.picture(), facts)).position()


@pytest.mark.parametrize("spec", BUILT_IN, ids=lambda spec: spec.name)
def test_a_picture_and_its_facts_are_the_whole_position(spec):
    game, rng = new_game(spec.name), random.Random(3)
    pieces = {tool.piece for tool in spec.editor(spec.rules).tools}
    for _ in range(30):
        assert rewritten(game) == game.position()
        assert {square.piece for grid in game.picture().grids for square in grid.squares if square.piece} <= pieces
        game.push(game.random_move(rng))
        if game.outcome():
            break


def test_extreme_positions_are_written_too():
    for variant, position in EXTREMES:
        game = new_game(variant, position)
        assert rewritten(game) == game.position()


@pytest.mark.parametrize(
    ("variant", "position", "words"),
    [
        ("flaggrid", "9/9/9/9/4F4/9/2x6/9/9 b", "Black has no stones left"),
        ("flaggrid", "ox7/xx7/9/9/4F4/9/9/9/9 b", "Black has no legal move"),
        ("flaggrid", "8X/9/9/9/9/9/9/9/9 b", ""),
        ("italian", "R5k1/5ppp/8/8/8/8/8/6K1 b - - 0 4", ""),
        ("italian", "K1R3k1/5ppp/8/8/8/8/8/2r5 b - - 0 4", "Checkmate: every escape would give check"),
    ],
)
def test_an_ending_that_would_mislead_is_explained(variant, position, words):
    game = new_game(variant, position)
    assert game.outcome() and game.explain_ending().split(",")[0] == words
