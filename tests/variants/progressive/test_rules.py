"""The progressive games: positions and single moves, and the reasons for refusing them."""

import pytest
from support.games import play

from heterodox.variants import MoveError, PositionError, new_game

KINGS = "4k3/8/8/8/8/8/8/4K3"
ARRAY = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR"


@pytest.mark.parametrize(
    ("variant", "position", "reason"),
    [
        ("scottish", f"{KINGS} w - - 0", "'series' is missing"),
        ("scottish", f"{KINGS} w - - 0 0", "first series"),
        ("scottish", f"{KINGS} w - - 0 1001", "at most 1000"),
        ("scottish", f"{KINGS} w - - 0 3 3", "is over"),
    ],
)
def test_a_refused_position(variant, position, reason):
    with pytest.raises(PositionError, match=reason):
        new_game(variant, position)


@pytest.mark.parametrize(
    ("variant", "position", "written"),
    [
        ("progressive", f"{ARRAY} w KQkq -", f"{ARRAY} w KQkq - 0 1"),
        ("progressive", "4k3/8/8/p6p/8/8/8/4K3 w - h6,b6,a6 0 3 0", "4k3/8/8/p6p/8/8/8/4K3 w - a6,h6 0 3"),
    ],
)
def test_a_mended_position(variant, position, written):
    assert new_game(variant, position).position() == written


@pytest.mark.parametrize(
    ("variant", "position", "text", "reason"),
    [
        ("italian", "4k3/8/8/8/8/8/8/R3K3 w - - 0 3", "Ra8", "only the last move"),
        ("scottish", "4k3/8/8/3pP3/8/8/8/4K3 w - - 0 3 1", "e5d6", "can't move to d6"),
    ],
)
def test_a_refused_move(variant, position, text, reason):
    with pytest.raises(MoveError, match=reason):
        new_game(variant, position).parse_move(text)


@pytest.mark.parametrize(
    ("variant", "position", "typed", "text", "notation"),
    [
        ("scottish", "4k3/8/8/2pPp3/8/8/8/4K3 w - c6,e6 0 3", "d:c6", "d5c6", "dxc6"),
    ],
)
def test_notation(variant, position, typed, text, notation):
    game = new_game(variant, position)
    move = game.parse_move(typed)
    assert (game.move_text(move), game.notation(move)) == (text, notation)


@pytest.mark.parametrize(
    ("variant", "position", "moves", "after"),
    [
        ("progressive", None, "e4 e5", "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR b KQkq e6 0 2 1"),
        ("progressive", "4k3/8/8/8/8/8/PP5p/4K2R w - - 5 9", "a4,b4,b5,Rxh2", "4k3/8/8/1P6/P7/8/7R/4K3 b - a3 0 10"),
        ("scottish", "4k3/8/8/8/8/8/7p/4K2R w - - 5 9", "Rxh2,Rh3", "4k3/8/8/8/8/7R/8/4K3 w - - 0 9 2"),
    ],
)
def test_effect(variant, position, moves, after):
    assert play(variant, moves, position).position() == after
