"""Position strings: what is refused, what is mended, and that no text gets past with a crash."""

import pytest

from heterodox.variants import PositionError, RulesError, new_game

KINGS = "4k3/8/8/8/8/8/8/4K3"
EMPTY = "8/8/8/8/8/8/8/8"
FIELD = "3k3/7/7/7/7/3K3"
ARRAY = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR"


@pytest.mark.parametrize(
    ("variant", "position", "reason"),
    [
        ("chess", "", "'board' is missing"),
        ("chess", KINGS, "'side' is missing"),
        ("chess", f"{KINGS} x", "w or b"),
        ("chess", f"{KINGS}/8 w", "8 rows"),
        ("chess", "4k3/8/8/8/8/8/9/4K3 w", "8 squares"),
        ("chess", "4k3/8/8/8/8/8/44/4K3 w", "two digits"),
        ("chess", "4k3/8/8/8/8/8/Q~7/4K3 w", "'~'"),
        ("chess", f"{EMPTY} w", "no kings"),
        ("chess", "4k2k/8/8/8/8/8/8/4K3 w", "Black has 2 kings"),
        ("chess", "4k3/8/8/8/8/8/8/P3K3 w", "no pawn can stand on a1"),
        ("chess", "4k3/4R3/8/8/8/8/8/4K3 w", "Black is in check"),
        ("chess", f"{KINGS} w X", "castling"),
        ("chess", f"{KINGS} w - e9", "en passant"),
        ("chess", f"{KINGS} w - - -1", "clock"),
        ("chess", f"{KINGS} w - - 0 {'9' * 5000}", "number"),
        ("chess", f"{KINGS} w - - 0 1 more", "'more' follows"),
        ("graveyard", f"{KINGS}|{KINGS} w", "king can't be in a graveyard"),
        ("graveyard", KINGS + f"|{EMPTY}" * 10 + " w", "0 to 9"),
        ("graveyard", f"{KINGS}|4n3/8/8/8/8/8/8/4R3 w", "Black is in check"),
        ("graveyard", f"{KINGS}|p7/8/8/8/8/8/8/8 w", "no pawn"),
        ("scottish", f"{KINGS} w - - 0", "'series' is missing"),
        ("scottish", f"{KINGS} w - - 0 0", "first series"),
        ("scottish", f"{KINGS} w - - 0 1001", "at most 1000"),
        ("scottish", f"{KINGS} w - - 0 3 3", "is over"),
        ("slide", "7/7/7/7/7/3K3 w e1 e8", "Black has no kings"),
        ("slide", "P2k3/7/7/7/7/3K3 w e1 e8", "would have promoted"),
        ("slide", f"{FIELD} w e1K e8", "king can't be in a cage"),
        ("slide", f"{FIELD} w e1 e1", "both cages"),
        ("slide", f"{FIELD} w e2 e8", "place of the ring"),
        ("flaggrid", "x7o/9/9/9/9/9/9/9/9 w", "one flag"),
        ("flaggrid", "X7O/9/9/9/9/9/9/9/9 w", "one flag"),
        ("rambo", "Gm Gm w - - - - - - - 1", "same place"),
        ("rambo", "Gn Ga w - - - - - - - 1", "not a cell"),
        ("rambo", "Gm Ga w jj - - - - - - 1", "each once"),
        ("rambo", "Gm Ga w - - ACc,BDc - - - - 1", "overlaps a wall"),
        ("rambo", "Gm Ga w - - ACc,Bbd - - - - 1", "crosses a wall at Bc"),
        ("rambo", "Gm Ga w - - ACc ABc - - - 1", "overlaps a wall"),
        ("rambo", "Gm Ga w - - ACa - - - - 1", "on the edge"),
        ("rambo", "Gm Ga w - - AEc - - - - 1", "4 units long"),
        ("rambo", "Am Ga w - - ABm,Bmn - - - - 1", "White's pawn has no route"),
        ("rambo", "Gm Ga w - - - - - Dk Dk 1", "share a point"),
        ("rambo", "Gm Ga w p - - - - Dk - 1", "both placed and unused"),
    ],
)
def test_refused(variant, position, reason):
    with pytest.raises(PositionError, match=reason):
        new_game(variant, position)


@pytest.mark.parametrize(
    ("variant", "given_as", "written"),
    [
        ("chess", f"{KINGS} w", f"{KINGS} w - - 0 1"),
        ("chess", f"{KINGS} w KQkq e6 3 0", f"{KINGS} w - - 3 1"),
        ("chess", f"{ARRAY} w HAha -", f"{ARRAY} w KQkq - 0 1"),
        ("fair", "4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 5", "4k3/8/8/3pP3/8/8/8/4K3 w - - 0 5"),
        ("graveyard", f"{KINGS} w - e6@5", f"{KINGS}|{EMPTY} w - - 0 1"),
        ("graveyard", f"{KINGS}|8/8/8/3pP3/8/8/8/8 w - d6@1", f"{KINGS}|8/8/8/3pP3/8/8/8/8 w - d6@1 0 1"),
        ("graveyard", f"{KINGS}|8/8/8/3p4/8/8/8/8 w - d6@1", f"{KINGS}|8/8/8/3p4/8/8/8/8 w - - 0 1"),
        ("progressive", f"{ARRAY} w KQkq -", f"{ARRAY} w KQkq - 0 1"),
        ("progressive", "4k3/8/8/p6p/8/8/8/4K3 w - h6,b6,a6 0 3 0", "4k3/8/8/p6p/8/8/8/4K3 w - a6,h6 0 3"),
        ("slide", f"{FIELD} b a1q* e8", f"{FIELD} b a1q* e8 0 1"),
        ("flaggrid", "X7o/9/9/9/9/9/9/9/9 b", "X7o/9/9/9/9/9/9/9/9 b 0 1"),
        ("rambo", "Gm Ga w 3j - Ece,ACc - - - -", "Gm Ga w j3 - ACc,Ece - - - - 1"),
    ],
)
def test_mended(variant, given_as, written):
    assert new_game(variant, given_as).position() == written


def test_unknown_names():
    with pytest.raises(RulesError, match="the games are chess, graveyard"):
        new_game("go")
    with pytest.raises(TypeError, match="graveyard"):
        new_game("graveyard", graveyard=2)
