"""Graveyard chess: positions and single moves, and the reasons for refusing them."""

import pytest

from heterodox.variants import MoveError, PositionError, new_game

KINGS = "4k3/8/8/8/8/8/8/4K3"
EMPTY = "8/8/8/8/8/8/8/8"


@pytest.mark.parametrize(
    ("position", "reason"),
    [
        (f"{KINGS}|{KINGS} w", "king can't be in a graveyard"),
        (KINGS + f"|{EMPTY}" * 10 + " w", "0 to 9"),
        (f"{KINGS}|4n3/8/8/8/8/8/8/4R3 w", "Black is in check"),
        (f"{KINGS}|p7/8/8/8/8/8/8/8 w", "no pawn"),
    ],
)
def test_a_refused_position(position, reason):
    with pytest.raises(PositionError, match=reason):
        new_game("graveyard", position)


@pytest.mark.parametrize(
    ("position", "written"),
    [
        (f"{KINGS} w - e6@5", f"{KINGS}|{EMPTY} w - - 0 1"),
        (f"{KINGS}|8/8/8/3pP3/8/8/8/8 w - d6@1", f"{KINGS}|8/8/8/3pP3/8/8/8/8 w - d6@1 0 1"),
        (f"{KINGS}|8/8/8/3p4/8/8/8/8 w - d6@1", f"{KINGS}|8/8/8/3p4/8/8/8/8 w - - 0 1"),
    ],
)
def test_a_mended_position(position, written):
    assert new_game("graveyard", position).position() == written


@pytest.mark.parametrize(
    ("position", "text", "reason"),
    [
        (None, "e2e4@2", "no level 2"),
        (None, "0e2e4@1", "two levels"),
        ("4k3/8/8/8/8/8/4p3/4K3|8/8/8/8/8/8/4N3/8 w", "Kxe2", "chain captures a king"),
        ("4k3/8/8/8/8/8/8/4K2R|5r2/8/8/8/8/8/8/5N2 w K", "0-0", "through check"),
    ],
)
def test_a_refused_move(position, text, reason):
    with pytest.raises(MoveError, match=reason):
        new_game("graveyard", position).parse_move(text)


@pytest.mark.parametrize(
    ("position", "typed", "text", "notation"),
    [
        (None, "0e2e4", "e2e4", "0e4"),
        ("7k/8/8/8/8/8/8/K7|8/4P3/8/8/8/8/8/8 w", "1e7e8q", "e7e8q@1", "1e8=Q"),
        ("7k/8/8/3p4/4P3/8/8/K7|8/8/8/3N4/8/8/8/8 w", "e:d5", "e4d5", "0exd5*2"),
        ("7k/8/8/8/8/8/8/K7|7n/8/8/8/8/8/8/R7 w", "1Rh1", "a1h1@1", "1Rh1+"),
    ],
)
def test_notation(position, typed, text, notation):
    game = new_game("graveyard", position)
    move = game.parse_move(typed)
    assert (game.move_text(move), game.notation(move)) == (text, notation)
