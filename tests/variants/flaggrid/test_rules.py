"""Flag Grid: positions and single moves, and the reasons for refusing them."""

import pytest

from heterodox.variants import MoveError, PositionError, new_game


@pytest.mark.parametrize(
    ("position", "reason"),
    [
        ("x7o/9/9/9/9/9/9/9/9 w", "one flag"),
        ("X7O/9/9/9/9/9/9/9/9 w", "one flag"),
    ],
)
def test_a_refused_position(position, reason):
    with pytest.raises(PositionError, match=reason):
        new_game("flaggrid", position)


@pytest.mark.parametrize(
    ("position", "written"),
    [
        ("X7o/9/9/9/9/9/9/9/9 b", "X7o/9/9/9/9/9/9/9/9 b 0 1"),
    ],
)
def test_a_mended_position(position, written):
    assert new_game("flaggrid", position).position() == written


@pytest.mark.parametrize(
    ("position", "text", "reason"),
    [
        (None, "b2c3", "goes 2 far, not 1"),
        (None, "b2c4", "straight line"),
        ("xo7/9/9/9/4F4/9/9/9/9 w", "a1c1", "can't jump the enemy stone on b1"),
    ],
)
def test_a_refused_move(position, text, reason):
    with pytest.raises(MoveError, match=reason):
        new_game("flaggrid", position).parse_move(text)


@pytest.mark.parametrize(
    ("position", "typed", "text", "notation"),
    [
        ("9/9/9/9/3xF4/9/9/9/8o w", "d5e5", "d5e5", "d5*e5"),
    ],
)
def test_notation(position, typed, text, notation):
    game = new_game("flaggrid", position)
    move = game.parse_move(typed)
    assert (game.move_text(move), game.notation(move)) == (text, notation)
