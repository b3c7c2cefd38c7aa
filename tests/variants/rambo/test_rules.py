"""Rambo Walls: positions and single moves, and the reasons for refusing them."""

import pytest
from support.games import legal, play

from heterodox.variants import MoveError, PositionError, new_game

WALLED = "Gg Gd w jograpL3 jograpL3 FHg,Kce,BEk Hgh Gh - - 9"


@pytest.mark.parametrize(
    ("position", "reason"),
    [
        ("Gm Gm w - - - - - - - 1", "same place"),
        ("Gn Ga w - - - - - - - 1", "not a cell"),
        ("Gm Ga w jj - - - - - - 1", "each once"),
        ("Gm Ga w - - ACc,BDc - - - - 1", "overlaps a wall"),
        ("Gm Ga w - - ACc,Bbd - - - - 1", "crosses a wall at Bc"),
        ("Gm Ga w - - ACc ABc - - - 1", "overlaps a wall"),
        ("Gm Ga w - - ACa - - - - 1", "on the edge"),
        ("Gm Ga w - - AEc - - - - 1", "4 units long"),
        ("Am Ga w - - ABm,Bmn - - - - 1", "White's pawn has no route"),
        ("Gm Ga w - - - - - Dk Dk 1", "share a point"),
        ("Gm Ga w p - - - - Dk - 1", "both placed and unused"),
    ],
)
def test_a_refused_position(position, reason):
    with pytest.raises(PositionError, match=reason):
        new_game("rambo", position)


@pytest.mark.parametrize(
    ("position", "written"),
    [
        ("Gm Ga w 3j - Ece,ACc - - - -", "Gm Ga w j3 - ACc,Ece - - - - 1"),
    ],
)
def test_a_mended_position(position, written):
    assert new_game("rambo", position).position() == written


@pytest.mark.parametrize(
    ("position", "text", "reason"),
    [
        (None, "NN,GIc", "first movement is one step"),
        (None, "N", "an action must follow"),
        (None, "N,CEn", "lies on the edge"),
        (None, "N,3EGl", "2 units long, not 3"),
        (None, "N,aHim", "4 units long, not 1"),
        (None, "N,gBCg", "no wall"),
        (WALLED, "NE,ACc", "can't step N from Gg"),
        (WALLED, "SS,ACc", "must be the whole movement"),
        (WALLED, "S,jS", "jeep can't follow"),
        (WALLED, "EE,Gfh", "crosses a wall at Gg"),
        (WALLED, "EE,Hgi", "overlaps a gap"),
        (WALLED, "EE,pCk", "not the middle of a two-unit piece"),
        (WALLED, "EE,oGd", "there is a pawn"),
        ("Am Ga w - - Bln - - - - 9", "NS,ACl", "White's pawn no route"),
        ("Gg Ga w - - - - - - - 9", "NN,jN", "no jeep left"),
    ],
)
def test_a_refused_move(position, text, reason):
    with pytest.raises(MoveError, match=reason):
        new_game("rambo", position).parse_move(text)


@pytest.mark.parametrize(
    ("position", "typed", "text", "notation"),
    [
        (None, "-N GIc", "N,GIc", "-N,GIc"),
        (WALLED, "WE,rGHg", "WE,rN", "WE,rN"),
        (WALLED, "EE,LNc", "EE,LNc", "EE,LNc"),
    ],
)
def test_notation(position, typed, text, notation):
    game = new_game("rambo", position)
    move = game.parse_move(typed)
    assert (game.move_text(move), game.notation(move)) == (text, notation)


@pytest.mark.parametrize(
    ("position", "moves", "after"),
    [
        (WALLED, "EE,gCDk", "Ig Gd b jorapL3 jograpL3 BCk,DEk,FHg,Kce CDk,Hgh Gh - - 9"),
        (WALLED, "EE,LCc2", "Ig Gd b jograp3 jograpL3 BCc,BEk,Cbc,FHg,Kce Hgh Gh - - 9"),
        (WALLED, "EE,pKd", "Ig Gd b jograL3 jograpL3 BEk,FHg,JLd Hgh Gh Kd - 9"),
        ("Gg Gf w o - FHf - - - - 9", "N/EN,oGh", "He Gf b - - FHf - Gh - - 9"),
    ],
)
def test_effect(position, moves, after):
    assert play("rambo", moves, position).position() == after


def test_all_ways_to_win_at_once_are_one_move():
    game = new_game("rambo", "Ga Ak w j - - - - - - 9")
    assert game.parse_move("N") == game.parse_move("EN") == game.parse_move("EE,jN")
    assert len({"N", "EN", "WN"} & legal(game)) == 1
