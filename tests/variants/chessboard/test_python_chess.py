"""python-chess's engine client with the exported boards, and a series as one move."""

import chess.engine
import pytest
from support.daemon import COMMAND, PATIENCE
from support.games import play

from heterodox import variants

BOARDS = {
    "graveyard": variants.GraveyardBoard,
    "fair": variants.FairBoard,
    "progressive": variants.ProgressiveBoard,
    "scottish": variants.ScottishBoard,
    "italian": variants.ItalianBoard,
}


@pytest.fixture
def engine(caplog):
    with chess.engine.SimpleEngine.popen_uci(COMMAND, timeout=PATIENCE) as engine:
        yield engine
    assert not [record.getMessage() for record in caplog.get_records("call") if record.levelname != "DEBUG"]


@pytest.mark.parametrize("variant", BOARDS)
def test_simple_engine_plays_and_analyses_a_whole_game(engine, variant):
    board, limit = BOARDS[variant](), chess.engine.Limit(nodes=1500)
    while not board.is_game_over():
        mover = board.turn
        for line in engine.analyse(board, limit, multipv=2):
            assert board.variation_san(line["pv"])  # it refuses an illegal line
        board.push(engine.play(board, limit, options={"Skill Level": 20 if mover else 0, "Seed": 1}).move)
        assert board.turn != mover or board.is_game_over()
    moves = " ".join(move.uci() for move in board.move_stack)
    game = play(variant, moves)
    assert (board.fen(), board.result()) == (game.position(), game.outcome().result)
    assert ("," in moves) == (variant != "graveyard")
    while board.move_stack:
        board.pop()
    assert board == BOARDS[variant]()


def test_a_line_keeps_its_moves_in_deeper_graveyards(engine):
    board = variants.GraveyardBoard("7k/6pp/8/8/8/8/8/K7|8/8/8/8/8/8/8/8|8/8/8/8/8/8/8/R7 w - - 0 1")
    info = engine.analyse(board, chess.engine.Limit(depth=3), root_moves=[board.parse_uci("a1a8@2")])
    assert info["pv"][0].uci() == "a1a8@2"
    assert len(info["pv"]) > 1


def test_a_board_without_graveyards_needs_no_option(engine):
    board = variants.GraveyardBoard(graveyards=0)
    for text in ("e4", "d5", "exd5"):
        board.push_san(text)
    lines = engine.analyse(board.copy(), chess.engine.Limit(depth=1), multipv=200)
    assert {line["pv"][0].uci() for line in lines} == {move.uci() for move in board.legal_moves}


def test_pondering_on_a_series(engine):
    board = variants.ProgressiveBoard()
    first = engine.play(board, chess.engine.Limit(depth=2), ponder=True)
    board.push(first.move)
    board.push(first.ponder)
    assert engine.play(board, chess.engine.Limit(depth=2), ponder=True).move in board.legal_moves


def test_a_series_is_one_move():
    board = variants.ScottishBoard()
    board.push_san("e4")
    board.push_uci("e7e5,a7a6")
    before = board.fen()
    series = board.parse_san("Bc4,Qh5,Qxf7#")
    assert (series.uci(), board.san(series)) == ("f1c4,d1h5,h5f7", "Bc4,Qh5,Qxf7#")
    assert series in board.legal_moves
    board.push(series)
    assert (board.is_checkmate(), len(board.move_stack)) == (True, 3)
    assert series not in board.legal_moves
    assert (board.pop(), board.fen()) == (series, before)


@pytest.mark.parametrize(
    ("series", "reason"),
    [
        ("e7e5,e5e4", "can't be move 2"),
        ("e7e5,a7a6,d2d4", "is over before 'd2d4'"),
        ("e7e5,", "can't be move 2"),
    ],
)
def test_a_bad_series_changes_nothing(series, reason):
    board = variants.ProgressiveBoard()
    board.push_san("e4")
    before = board.fen()
    with pytest.raises(chess.IllegalMoveError, match=reason):
        board.push_uci(series)
    assert board.fen() == before


def test_a_game_still_takes_single_moves():
    with pytest.raises(variants.MoveError):
        play("progressive", "e4").parse_move("e7e5,a7a6")
