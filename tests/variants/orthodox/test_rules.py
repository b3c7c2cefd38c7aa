"""Orthodox chess: positions and single moves, and the reasons for refusing them."""

import pytest

from heterodox.variants import MoveError, PositionError, new_game

KINGS = "4k3/8/8/8/8/8/8/4K3"
EMPTY = "8/8/8/8/8/8/8/8"
ARRAY = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR"
TWO_KNIGHTS = "4k3/P7/8/8/8/8/8/1N2KN2 w - - 0 9"


@pytest.mark.parametrize(
    ("position", "reason"),
    [
        ("", "'board' is missing"),
        (KINGS, "'side' is missing"),
        (f"{KINGS} x", "w or b"),
        (f"{KINGS}/8 w", "8 rows"),
        ("4k3/8/8/8/8/8/9/4K3 w", "8 squares"),
        ("4k3/8/8/8/8/8/44/4K3 w", "two digits"),
        ("4k3/8/8/8/8/8/Q~7/4K3 w", "'~'"),
        (f"{EMPTY} w", "no kings"),
        ("4k2k/8/8/8/8/8/8/4K3 w", "Black has 2 kings"),
        ("4k3/8/8/8/8/8/8/P3K3 w", "no pawn can stand on a1"),
        ("4k3/4R3/8/8/8/8/8/4K3 w", "Black is in check"),
        (f"{KINGS} w X", "castling"),
        (f"{KINGS} w - e9", "en passant"),
        (f"{KINGS} w - - -1", "clock"),
        (f"{KINGS} w - - 0 {'9' * 5000}", "number"),
        (f"{KINGS} w - - 0 1 more", "'more' follows"),
    ],
)
def test_a_refused_position(position, reason):
    with pytest.raises(PositionError, match=reason):
        new_game("chess", position)


@pytest.mark.parametrize(
    ("position", "written"),
    [
        (f"{KINGS} w", f"{KINGS} w - - 0 1"),
        (f"{KINGS} w KQkq e6 3 0", f"{KINGS} w - - 3 1"),
        (f"{ARRAY} w HAha -", f"{ARRAY} w KQkq - 0 1"),
    ],
)
def test_a_mended_position(position, written):
    assert new_game("chess", position).position() == written


@pytest.mark.parametrize(
    ("position", "text", "reason"),
    [
        (None, "e2e5", "pawn on e2 can't move to e5"),
        (None, "e7e5", "is Black's"),
        (None, "e4e5", "no piece on e4"),
        (None, "0000", "neither"),
        (None, "Qd3", "no queen can move to d3"),
        (None, "O-O", "castling needs"),
        (TWO_KNIGHTS, "Nd2", "ambiguous: Nbd2 or Nfd2"),
        (TWO_KNIGHTS, "a7a8", "must name its promotion"),
        ("4k3/4r3/8/8/8/8/4N3/4K3 w - - 0 9", "Nc3", "leaves the king in check"),
    ],
)
def test_a_refused_move(position, text, reason):
    with pytest.raises(MoveError, match=reason):
        new_game("chess", position).parse_move(text)


@pytest.mark.parametrize(
    ("position", "typed", "text", "notation"),
    [
        (TWO_KNIGHTS, "a8Q", "a7a8q", "a8=Q+"),
        ("4k3/8/8/8/8/8/8/4K2R w K", "e1h1", "e1g1", "O-O"),
    ],
)
def test_notation(position, typed, text, notation):
    game = new_game("chess", position)
    move = game.parse_move(typed)
    assert (game.move_text(move), game.notation(move)) == (text, notation)
