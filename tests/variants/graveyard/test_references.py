"""Graveyard chess against two references: python-chess, and the definition of check."""

import random

import chess
import pytest
from support.games import legal, play

from heterodox.engine.worker import load_kernel
from heterodox.variants import GraveyardBoard, PositionError, new_game
from heterodox.variants.registry import find_variant


@pytest.mark.parametrize("seed", range(8))
def test_with_no_graveyard_it_is_chess(seed):
    rng, game, board = random.Random(seed), new_game("graveyard", graveyards=0), chess.Board()
    while True:
        assert game.position() == board.fen()
        assert legal(game) == {move.uci() for move in board.legal_moves}
        over = board.is_game_over() or board.is_repetition(3) or board.halfmove_clock >= 100
        assert (game.outcome() is not None, game.is_check()) == (over, board.is_check())
        if over:
            break
        move = rng.choice(list(board.legal_moves))
        assert game.notation(game.parse_move(move.uci())) == "0" + board.san(move)
        game.push(game.parse_move(move.uci()))
        board.push(move)


def crowded_position(rng):
    """Pieces heaped on a few squares of each level, so that chains are long."""
    squares = rng.sample([square for square in chess.SQUARES if 1 <= square // 8 <= 6 and square % 8 < 4], 14)
    levels = [chess.BaseBoard.empty() for _ in range(rng.randint(2, 5))]
    for level in levels:
        for square in rng.sample(squares, rng.randint(5, 12)):
            level.set_piece_at(square, chess.Piece.from_symbol(rng.choice("PPPpppNnBbRrq")))
    for square, symbol in zip(squares, "Kk", strict=False):
        levels[0].set_piece_at(square, chess.Piece.from_symbol(symbol))
    return "|".join(level.board_fen() for level in levels) + " w"


def captures_king(board, color):
    for move in list(board.generate_pseudo_legal_moves()):
        board.push(move)
        captured = [capture.piece for capture in board._captures]
        board.pop()
        if chess.Piece(chess.KING, color) in captured:
            return True
    return False


def test_check_is_a_move_whose_chain_captures_the_king():
    rng, kernel, checks = random.Random(1), load_kernel(find_variant("graveyard")), 0
    for _ in range(300):
        try:
            board = GraveyardBoard(crowded_position(rng))
        except PositionError:
            continue
        kernel.load(board.fen())
        assert set(kernel.legal_moves()) == {move.uci() for move in board.legal_moves}
        for move in rng.sample(list(board.pseudo_legal_moves), 4):
            board.push(move)
            if board.kings.bit_count() == 2 and not any(c.piece.piece_type == chess.KING for c in board._captures):
                assert board.was_into_check() == captures_king(board, chess.WHITE), board.fen()
                checks += board.was_into_check()
            board.pop()
    assert checks > 20


def test_a_double_step_may_not_allow_en_passant_that_rises_onto_the_king():
    position = "7k/8/8/8/8/4K3/8/8|8/8/8/8/3p4/8/4P3/8 w - - 0 1"
    kernel = load_kernel(find_variant("graveyard"))
    kernel.load(position)
    assert "e2e4@1" not in legal(new_game("graveyard", position)) | set(kernel.legal_moves())
    assert "e2e4@1" in legal(new_game("graveyard", position.replace("4K3", "5K2")))


@pytest.mark.parametrize(
    ("position", "move", "danger"),
    [
        # The knight drops to a level from which a capture on e1 rises onto the king.
        ("7k/8/8/8/8/8/8/4K3|8/8/8/8/8/R4{}2/8/4b3|8/8/8/8/8/8/8/4N3 w", "a3f3@1", "n"),
        ("6{}1/7k/8/3pP3/8/8/K7/8|8/8/8/8/8/8/8/8 w - d6", "e5d6", "b"),
    ],
)
def test_the_victim_of_a_capture_may_bring_check(position, move, danger):
    kernel = load_kernel(find_variant("graveyard"))
    for piece, is_legal in ((danger, False), ("r", True)):
        game = new_game("graveyard", position.format(piece))
        kernel.load(game.position())
        assert (move in legal(game), move in kernel.legal_moves(), game.is_check()) == (is_legal, is_legal, False)


def test_a_rook_that_is_captured_and_put_back_may_not_castle():
    game = play("graveyard", "Bxh1", "4k3/8/8/3b4/8/8/8/R3K2R|8/8/8/8/8/8/8/7n b KQ")
    assert game.position() == "4k3/8/8/8/8/8/8/R3K2R|8/8/8/8/8/8/8/7b w Q - 0 2"
