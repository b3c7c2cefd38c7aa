"""The exported python-chess boards, and diagrams."""

import chess
import pytest
from support.games import PUBLISHED, play

from heterodox import variants


@pytest.mark.parametrize(
    ("name", "game"), [("GraveyardBoard", "graveyard"), ("FairBoard", "fair"), ("ProgressiveBoard", "progressive")]
)
def test_copy_root_and_pop_keep_the_whole_position(name, game):
    board = getattr(variants, name)()
    start = board.fen()
    for token in PUBLISHED[game]["moves"].split():
        for text in play(game).split_moves(token):
            board.push_uci(text)
    copy = board.copy()
    assert isinstance(board, chess.Board)
    assert (copy.fen(), board.root().fen()) == (PUBLISHED[game]["position"], start)
    while copy.move_stack:
        copy.pop()
    assert (copy.fen(), board.fen()) == (start, PUBLISHED[game]["position"])


def test_a_refused_fen_changes_nothing():
    board = variants.FairBoard()
    board.push_san("e4")
    before = board.fen()
    with pytest.raises(variants.PositionError):
        board.set_fen("4k3/4R3/8/8/8/8/8/4K3 w")
    assert (board.fen(), len(board.move_stack)) == (before, 1)


def test_every_exported_name_exists():
    assert all(getattr(variants, name) for name in variants.__all__)


@pytest.mark.parametrize(
    ("game", "line"),
    [
        ("graveyard", "4  . . . . p . . .    4  . . . . P . . ."),
        ("slide", "8       (n)[ ]"),
        ("flaggrid", "1  ; . . . . . . . :"),
        ("rambo", "k  .-------.   b   .-------.-------.   .   .   .   .   ."),
        ("rambo", "Black's powers: obstacle, grenade, L-wall"),
    ],
)
def test_diagram(game, line):
    assert line in play(game, PUBLISHED[game]["moves"]).diagram().splitlines()
