"""Bare positions and mirror images, by which a book tells positions apart."""

import random

import pytest
from support.drawn_rules import definition
from support.games import play

from heterodox.variants import new_game

NO_CASTLING = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 3"
GRID = "1x1o1/x3o/2F2/o3x/1o1x1 w"


@pytest.mark.parametrize(
    ("variant", "position"),
    [
        *((name, NO_CASTLING) for name in ("chess", "chess960", "fair", "graveyard", "italian", "marseillais")),
        ("scottish", "4k3/8/8/8/PpP1PpP1/8/8/4K3 b - a3,c3,e3,g3 0 4"),
        ("slide", None),
        ("flaggrid", None),
        (definition("flaggrid", GRID, size=5, white_bases=["c3"], black_bases=[], count="line"), None),
        ("rambo", None),
        (definition("rambo", size=5, powers="jograapLL33"), None),
    ],
)
def test_a_mirror_image_plays_alike(variant, position):
    rng, game = random.Random(1), new_game(variant, position)
    for _ in range(4 if game.series() else 25):
        turn, before = game.random_turn(rng), game.fork()
        game.push_turn(turn)
        assert before.symmetries()
        for symmetry in before.symmetries():
            image = new_game(variant, symmetry.position(before.bare_position()))
            assert image.bare_position() == symmetry.position(before.bare_position())
            assert len(image.next_parts()) == len(before.next_parts())
            image.push_turn(symmetry.turn(turn))
            assert image.bare_position() == symmetry.position(game.bare_position())
            assert (image.outcome(), symmetry.turn_back(symmetry.turn(turn))) == (game.outcome(), turn)
        if game.outcome():
            break


def test_every_action_of_rambo_walls_has_its_image():
    variant = definition("rambo", size=5)
    game = play(variant, "N,BDd S" + "E,Bac")
    (mirror,) = game.symmetries()
    image = new_game(variant, mirror.position(game.bare_position()))
    images = {image.parse_move(mirror.turn(game.move_text(move))) for move in game.legal_moves()}
    assert images == set(image.legal_moves())


@pytest.mark.parametrize(
    ("variant", "count"),
    [
        ("chess", 0),
        ("italian", 0),
        ("flaggrid", 3),
        (definition("flaggrid", white_bases=["a1", "i1"], black_bases=["a9", "i9"]), 1),
        (definition("flaggrid", white_bases=["b1"]), 0),
        (definition("flaggrid", white_bases=["e5"], black_bases=[]), 7),
        (definition("fair", NO_CASTLING.replace("0 3", "0 1")), 0),
    ],
)
def test_only_the_rules_of_that_very_game_allow_an_image(variant, count):
    assert len(new_game(variant).symmetries()) == count


@pytest.mark.parametrize(
    ("variant", "one", "other", "are_equal"),
    [
        ("chess", "e4 e5 Nf3", "Nf3 e5 e4", True),
        ("chess", "", "Nf3 Nf6 Ng1 Ng8", True),
        ("chess", "e4 a6 e5 d5", "e4 d5 e5 a6", False),
        ("fair", "", "Nf3 Nf6 Ng1 Ng8", False),
        ("scottish", "e4 a6,a5 d4,h3,h4", "d4 a6,a5 e4,h3,h4", True),
        ("scottish", "a3 d5,d4 e4,c3,h3", "e3 d5,d4 e4,c3,h3", False),
        ("scottish", "e3 d5,d4 e4,a3,h3", "a3 d5,d4 e4,h3,Nf3", False),
        ("scottish", "a3 d5,d4 e4,Nf3,Ng1", "a3 d5,d4 e3,e4,h3", False),
        ("marseillais", "e4 Nf6,Ng8", "e4 Nf6,Ng8 Nf3,Ng1 Nf6,Ng8", True),
        ("marseillais", "", "Nf3 Nf6,Ng8 Ng1,Nc3 Nf6,Ng8", False),
    ],
)
def test_what_counts_as_one_position(variant, one, other, are_equal):
    assert (play(variant, one).bare_position() == play(variant, other).bare_position()) == are_equal


def test_a_bare_position_keeps_only_what_the_rules_ask_about():
    assert play("scottish", "h3 d5,d4 e4,a4,h4").bare_position().split()[3:] == ["e3", "0", "4"]
    assert play("marseillais", "e4 e5,d5 Nf3,Nc3").bare_position().split()[3:] == ["-", "0", "2"]
    assert [play("rambo", moves).bare_position()[-1] for moves in ("", "N,GIc", "N,GIc SE,ACc")] == ["1", "2", "2"]
