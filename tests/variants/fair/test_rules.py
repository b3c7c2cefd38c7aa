"""Fair chess: positions and single moves, and the reasons for refusing them."""

import pytest

from heterodox.variants import MoveError, new_game

TWO_KNIGHTS = "4k3/P7/8/8/8/8/8/1N2KN2 w - - 0 9"


@pytest.mark.parametrize(
    ("position", "written"),
    [
        ("4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 5", "4k3/8/8/3pP3/8/8/8/4K3 w - - 0 5"),
    ],
)
def test_a_mended_position(position, written):
    assert new_game("fair", position).position() == written


@pytest.mark.parametrize(
    ("position", "text", "reason"),
    [
        (None, "e4,d4", "first turn is one move"),
        (TWO_KNIGHTS, "Nbd2,Nfd2", "both moves use d2"),
        (TWO_KNIGHTS, "Ne3,Kf1", "legal at the start of the turn"),
        (TWO_KNIGHTS, "Ne3,Na3,Kd1", "at most two"),
        ("4k3/4r3/8/8/4B3/8/4N3/4K3 w - - 0 9", "Nc3,Bd3", "together"),
        ("4k3/8/8/8/8/8/6B1/4K2R w K - 0 9", "O-O,Bf1", "both moves use f1"),
    ],
)
def test_a_refused_move(position, text, reason):
    with pytest.raises(MoveError, match=reason):
        new_game("fair", position).parse_move(text)


@pytest.mark.parametrize(
    ("position", "typed", "text", "notation"),
    [
        (TWO_KNIGHTS, "Nf1e3,a8=R", "a7a8r,f1e3", "Ne3,a8=R+"),
    ],
)
def test_notation(position, typed, text, notation):
    game = new_game("fair", position)
    move = game.parse_move(typed)
    assert (game.move_text(move), game.notation(move)) == (text, notation)
