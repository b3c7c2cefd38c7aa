"""Single moves: their effects, their notation, and the reasons for refusing them."""

import pytest
from support.games import legal, play

from heterodox.variants import MoveError, new_game

TWO_KNIGHTS = "4k3/P7/8/8/8/8/8/1N2KN2 w - - 0 9"
WALLED = "Gg Gd w jograpL3 jograpL3 FHg,Kce,BEk Hgh Gh - - 9"


@pytest.mark.parametrize(
    ("variant", "position", "text", "reason"),
    [
        ("chess", None, "e2e5", "pawn on e2 can't move to e5"),
        ("chess", None, "e7e5", "is Black's"),
        ("chess", None, "e4e5", "no piece on e4"),
        ("chess", None, "0000", "neither"),
        ("chess", None, "Qd3", "no queen can move to d3"),
        ("chess", None, "O-O", "castling needs"),
        ("chess", TWO_KNIGHTS, "Nd2", "ambiguous: Nbd2 or Nfd2"),
        ("chess", TWO_KNIGHTS, "a7a8", "must name its promotion"),
        ("chess", "4k3/4r3/8/8/8/8/4N3/4K3 w - - 0 9", "Nc3", "leaves the king in check"),
        ("graveyard", None, "e2e4@2", "no level 2"),
        ("graveyard", None, "0e2e4@1", "two levels"),
        ("graveyard", "4k3/8/8/8/8/8/4p3/4K3|8/8/8/8/8/8/4N3/8 w", "Kxe2", "chain captures a king"),
        ("graveyard", "4k3/8/8/8/8/8/8/4K2R|5r2/8/8/8/8/8/8/5N2 w K", "0-0", "through check"),
        ("fair", None, "e4,d4", "first turn is one move"),
        ("fair", TWO_KNIGHTS, "Nbd2,Nfd2", "both moves use d2"),
        ("fair", TWO_KNIGHTS, "Ne3,Kf1", "legal at the start of the turn"),
        ("fair", TWO_KNIGHTS, "Ne3,Na3,Kd1", "at most two"),
        ("fair", "4k3/4r3/8/8/4B3/8/4N3/4K3 w - - 0 9", "Nc3,Bd3", "together"),
        ("fair", "4k3/8/8/8/8/8/6B1/4K2R w K - 0 9", "O-O,Bf1", "both moves use f1"),
        ("italian", "4k3/8/8/8/8/8/8/R3K3 w - - 0 3", "Ra8", "only the last move"),
        ("scottish", "4k3/8/8/3pP3/8/8/8/4K3 w - - 0 3 1", "e5d6", "can't move to d6"),
        ("slide", None, "e6e4", "can't move to e4"),
        ("slide", None, "e7e8", "never be in a cage"),
        ("slide", None, "e1>e8", "there is a cage on e8"),
        ("slide", None, "e8a1", "White's cage is on e1"),
        ("slide", "3k3/7/7/7/7/3K3 w e1 a1", "e1>e8", "push a king"),
        ("slide", "3k3/7/7/7/7/3K3 w e1* a1", "e1b1", "must move a piece"),
        ("slide", "3k3/P6/7/7/1p5/5K1 w c1P d1r", "c1>c8q", "two promotions"),
        ("flaggrid", None, "b2c3", "goes 2 far, not 1"),
        ("flaggrid", None, "b2c4", "straight line"),
        ("flaggrid", "xo7/9/9/9/4F4/9/9/9/9 w", "a1c1", "can't jump the enemy stone on b1"),
        ("rambo", None, "NN,GIc", "first movement is one step"),
        ("rambo", None, "N", "an action must follow"),
        ("rambo", None, "N,CEn", "lies on the edge"),
        ("rambo", None, "N,3EGl", "2 units long, not 3"),
        ("rambo", None, "N,aHim", "4 units long, not 1"),
        ("rambo", None, "N,gBCg", "no wall"),
        ("rambo", WALLED, "NE,ACc", "can't step N from Gg"),
        ("rambo", WALLED, "SS,ACc", "must be the whole movement"),
        ("rambo", WALLED, "S,jS", "jeep can't follow"),
        ("rambo", WALLED, "EE,Gfh", "crosses a wall at Gg"),
        ("rambo", WALLED, "EE,Hgi", "overlaps a gap"),
        ("rambo", WALLED, "EE,pCk", "not the middle of a two-unit piece"),
        ("rambo", WALLED, "EE,oGd", "there is a pawn"),
        ("rambo", "Am Ga w - - Bln - - - - 9", "NS,ACl", "White's pawn no route"),
        ("rambo", "Gg Ga w - - - - - - - 9", "NN,jN", "no jeep left"),
    ],
)
def test_refused(variant, position, text, reason):
    with pytest.raises(MoveError, match=reason):
        new_game(variant, position).parse_move(text)


@pytest.mark.parametrize(
    ("variant", "position", "typed", "text", "notation"),
    [
        ("chess", TWO_KNIGHTS, "a8Q", "a7a8q", "a8=Q+"),
        ("chess", "4k3/8/8/8/8/8/8/4K2R w K", "e1h1", "e1g1", "O-O"),
        ("graveyard", None, "0e2e4", "e2e4", "0e4"),
        ("graveyard", "7k/8/8/8/8/8/8/K7|8/4P3/8/8/8/8/8/8 w", "1e7e8q", "e7e8q@1", "1e8=Q"),
        ("graveyard", "7k/8/8/3p4/4P3/8/8/K7|8/8/8/3N4/8/8/8/8 w", "e:d5", "e4d5", "0exd5*2"),
        ("graveyard", "7k/8/8/8/8/8/8/K7|7n/8/8/8/8/8/8/R7 w", "1Rh1", "a1h1@1", "1Rh1+"),
        ("fair", TWO_KNIGHTS, "Nf1e3,a8=R", "a7a8r,f1e3", "Ne3,a8=R+"),
        ("scottish", "4k3/8/8/2pPp3/8/8/8/4K3 w - c6,e6 0 3", "d:c6", "d5c6", "dxc6"),
        ("slide", "3k3/P6/7/7/1p5/5K1 w c1P d1r", "c1>c8QN", "c1>c8qn", "c1>c8qn+"),
        ("slide", "3k3/7/7/7/7/3N2K w i1 a5N", "Nac6", "a5c6", "Nac6"),
        ("slide", "3k3/1P5/7/7/7/3K3 w a1 a8", "c2=R", "c3c2r", "c2=R+"),
        ("flaggrid", "9/9/9/9/3xF4/9/9/9/8o w", "d5e5", "d5e5", "d5*e5"),
        ("rambo", None, "-N GIc", "N,GIc", "-N,GIc"),
        ("rambo", WALLED, "WE,rGHg", "WE,rN", "WE,rN"),
        ("rambo", WALLED, "EE,LNc", "EE,LNc", "EE,LNc"),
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
        ("slide", "3k3/P6/7/7/1p5/5K1 w c1P d1r 7 30", "c1>c8qn", "1Q1k3/P6/7/7/7/1n3K1 b c8* d1r 0 30"),
        ("rambo", WALLED, "EE,gCDk", "Ig Gd b jorapL3 jograpL3 BCk,DEk,FHg,Kce CDk,Hgh Gh - - 9"),
        ("rambo", WALLED, "EE,LCc2", "Ig Gd b jograp3 jograpL3 BCc,BEk,Cbc,FHg,Kce Hgh Gh - - 9"),
        ("rambo", WALLED, "EE,pKd", "Ig Gd b jograL3 jograpL3 BEk,FHg,JLd Hgh Gh Kd - 9"),
        ("rambo", "Gg Gf w o - FHf - - - - 9", "N/EN,oGh", "He Gf b - - FHf - Gh - - 9"),
    ],
)
def test_effect(variant, position, moves, after):
    assert play(variant, moves, position).position() == after


def test_all_ways_to_win_at_once_are_one_move():
    game = new_game("rambo", "Ga Ak w j - - - - - - 9")
    assert game.parse_move("N") == game.parse_move("EN") == game.parse_move("EE,jN")
    assert len({"N", "EN", "WN"} & legal(game)) == 1
