"""Slide chess: positions and single moves, and the reasons for refusing them."""

import pytest
from support.games import play

from heterodox.variants import MoveError, PositionError, new_game

FIELD = "3k3/7/7/7/7/3K3"


@pytest.mark.parametrize(
    ("position", "reason"),
    [
        ("7/7/7/7/7/3K3 w e1 e8", "Black has no kings"),
        ("P2k3/7/7/7/7/3K3 w e1 e8", "would have promoted"),
        (f"{FIELD} w e1K e8", "king can't be in a cage"),
        (f"{FIELD} w e1 e1", "both cages"),
        (f"{FIELD} w e2 e8", "place of the ring"),
    ],
)
def test_a_refused_position(position, reason):
    with pytest.raises(PositionError, match=reason):
        new_game("slide", position)


@pytest.mark.parametrize(
    ("position", "written"),
    [
        (f"{FIELD} b a1q* e8", f"{FIELD} b a1q* e8 0 1"),
    ],
)
def test_a_mended_position(position, written):
    assert new_game("slide", position).position() == written


@pytest.mark.parametrize(
    ("position", "text", "reason"),
    [
        (None, "e6e4", "can't move to e4"),
        (None, "e7e8", "never be in a cage"),
        (None, "e1>e8", "there is a cage on e8"),
        (None, "e8a1", "White's cage is on e1"),
        ("3k3/7/7/7/7/3K3 w e1 a1", "e1>e8", "push a king"),
        ("3k3/7/7/7/7/3K3 w e1* a1", "e1b1", "must move a piece"),
        ("3k3/P6/7/7/1p5/5K1 w c1P d1r", "c1>c8q", "two promotions"),
    ],
)
def test_a_refused_move(position, text, reason):
    with pytest.raises(MoveError, match=reason):
        new_game("slide", position).parse_move(text)


@pytest.mark.parametrize(
    ("position", "typed", "text", "notation"),
    [
        ("3k3/P6/7/7/1p5/5K1 w c1P d1r", "c1>c8QN", "c1>c8qn", "c1>c8qn+"),
        ("3k3/7/7/7/7/3N2K w i1 a5N", "Nac6", "a5c6", "Nac6"),
        ("3k3/1P5/7/7/7/3K3 w a1 a8", "c2=R", "c3c2r", "c2=R+"),
    ],
)
def test_notation(position, typed, text, notation):
    game = new_game("slide", position)
    move = game.parse_move(typed)
    assert (game.move_text(move), game.notation(move)) == (text, notation)


@pytest.mark.parametrize(
    ("position", "moves", "after"),
    [
        ("3k3/P6/7/7/1p5/5K1 w c1P d1r 7 30", "c1>c8qn", "1Q1k3/P6/7/7/7/1n3K1 b c8* d1r 0 30"),
    ],
)
def test_effect(position, moves, after):
    assert play("slide", moves, position).position() == after
