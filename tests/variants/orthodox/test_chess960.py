"""Chess960 in the rules, the kernel and the daemon."""

import io
import os
import random
import shutil

import chess
import chess.pgn
import pytest
from support.contract import perft
from support.daemon import best_moves, script, starting

from heterodox.client import Engine as Client
from heterodox.engine.engine import Engine
from heterodox.engine.search.control import Control
from heterodox.engine.worker import load_kernel
from heterodox.records import Record, read_records, write_pgn
from heterodox.variants import MoveError, PositionError, new_game
from heterodox.variants.orthodox.chess960 import Chess960Game
from heterodox.variants.registry import find_variant

KERNEL = find_variant("chess")
ON = "setoption name UCI_Chess960 value true\n"
SHUFFLED = "bqnbnrkr/pppppppp/8/8/8/8/PPPPPPPP/BQNBNRKR w {} - 0 1"

# As python-chess's perft examples give them, from the Chess Programming Wiki and, the last five, from TalkChess.
PUBLISHED = {
    "bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf - 2 9": [21, 528, 12189, 326672, 8146062],
    "2nnrbkr/p1qppppp/8/1ppb4/6PP/3PP3/PPP2P2/BQNNRBKR w HEhe - 1 9": [21, 807, 18002, 667366],
    "b1q1rrkb/pppppppp/3nn3/8/P7/1PPP4/4PPPP/BQNNRKRB w GE - 1 9": [20, 479, 10471, 273318, 6417013],
    "qnr1bkrb/pppp2pp/3np3/5p2/8/P2P2P1/NPP1PP1P/QN1RBKRB w GDg - 3 9": [33, 823, 26895, 713420],
    "nq1rkb1r/pp1pp1pp/1n2bp1B/2p5/8/5P1P/PPPPP1P1/NQNRKB1R w HDhd - 2 9": [24, 809, 20090, 673811],
    "nnrkrbbq/pppp2pp/8/4pp2/4P3/P7/1PPPBPPP/NNKRR1BQ w c - 0 9": [25, 792, 19883, 636041],
    "r1k1r2q/p1ppp1pp/8/8/8/8/P1PPP1PP/R1K1R2Q w KQkq -": [23, 522, 12333, 285754],
    "r1k2r1q/p1ppp1pp/8/8/8/8/P1PPP1PP/R1K2R1Q w KQkq -": [28, 738, 20218, 541480],
    "8/8/8/4B2b/6nN/8/5P2/2R1K2k w Q -": [34, 318, 9002, 118388],
    "2r5/8/8/8/8/8/6PP/k2KR3 w K -": [17, 242, 3931, 57700],
    "4r3/3k4/8/8/8/8/6PP/qR1K1R2 w KQ -": [19, 628, 12858, 405636],
}


@pytest.mark.parametrize(("position", "counts"), PUBLISHED.items())
def test_published_counts(position, counts):
    game, engine = Chess960Game(position), Engine(KERNEL, 1)
    assert perft(game, 3) == counts[2]
    engine.set_position(game.position(), [])
    assert [engine.perft(depth + 1, Control(), lambda *_: None) for depth in range(len(counts))] == counts


def test_every_placing_of_the_king_and_rooks_agrees_with_python_chess():
    rng, kernel, fresh, castlings = random.Random(960), load_kernel(KERNEL), load_kernel(KERNEL), 0
    arrays = {}
    for number in range(960):
        board = chess.Board.from_chess960_pos(number)
        arrays[board.kings, board.rooks] = board
    assert len(arrays) == 56
    for board in arrays.values():
        for square in chess.SquareSet(board.occupied & ~board.kings & ~board.rooks):
            if rng.random() < 0.7:
                board.remove_piece_at(square)
        if not board.is_valid():
            continue
        game = Chess960Game(board.fen())
        kernel.load(game.position())
        while board.castling_rights and board.ply() < 12 and (moves := list(board.legal_moves)):
            assert sorted(kernel.legal_moves()) == sorted(map(game.move_text, game.legal_moves()))
            assert sorted(kernel.legal_moves()) == sorted(move.uci() for move in moves), board.fen()
            move = rng.choice(list(board.generate_castling_moves()) * 9 + moves)
            castlings += board.is_castling(move)
            assert game.notation(move) == board.san(move)
            assert game.push_turn(board.san(move)) == move.uci()
            kernel.play(move.uci())
            board.push(move)
            assert game.position() == board.shredder_fen()
            fresh.load(game.position())
            assert kernel.kernel.key == fresh.kernel.key
    assert castlings > 40


@pytest.mark.parametrize(
    ("rank", "typed", "text"),
    [
        ("R3K2R", "e1h1", "e1h1"),
        ("R3K2R", "e1g1", "e1h1"),
        ("RK5R", "b1g1", "b1h1"),
        ("RK5R", "b1c1", "b1c1"),
        ("RK5R", "0-0-0", "b1a1"),
        ("R3K1R1", "e1g1", "e1g1"),
    ],
)
def test_spellings_of_castling(rank, typed, text):
    assert Chess960Game(f"4k3/8/8/8/8/8/8/{rank} w KQ").push_turn(typed) == text


@pytest.mark.parametrize("typed", ["O-O", "g1h1", "O-O-O"])
def test_a_refused_castling_says_why(typed):
    with pytest.raises(MoveError, match="castling needs"):
        Chess960Game(SHUFFLED.format("Hh")).parse_move(typed)


def test_the_daemon_castles_onto_the_rook():
    lines = script(f"{ON}position fen 2rkr3/2p1p3/8/8/8/8/8/RK6 w Q - 0 1\ngo depth 3 searchmoves b1a1 b1b2\nfen\n")
    assert best_moves(lines) == ["b1a1"]
    assert " score mate 1 " in starting("info depth", lines)[-1]
    assert "fen 2rkr3/2p1p3/8/8/8/8/8/RK6 w A - 0 1" in lines


def test_the_option_respells_the_usual_castling_and_resets_the_game():
    ready = "position startpos moves e4 e5 Nf3 Nf6 Bc4 Bc5\ngo perft 1\n"
    lines = script(f"{ready}{ON}fen\n{ready}setoption name UCI_Chess960 value false\n{ready}")
    assert [line for line in lines if line[:4] in ("e1g1", "e1h1")] == ["e1g1: 1", "e1h1: 1", "e1g1: 1"]
    assert starting("fen", lines) == [f"fen {chess.Board().shredder_fen()}"]


@pytest.mark.parametrize("position", [SHUFFLED.format("HFhf"), SHUFFLED.format("KQkq"), "4k3/8/8/8/8/8/8/RK6 w A"])
def test_without_the_option_a_plain_case_is_refused(position):
    with pytest.raises(PositionError, match="UCI_Chess960"):
        new_game("chess", position)


def test_without_the_option_a_doubtful_case_gets_a_warning():
    doubtful, stale = "4k3/8/8/8/8/8/8/RK6 w Q - 0 1", "r4rk1/8/8/8/8/8/8/R4RK1 w KQkq - 0 1"
    warning, *answers = script(f"position fen {doubtful}\nfen\nposition fen {stale}\nfen\n")
    assert warning.startswith("info string warning: castling rights are dropped")
    assert answers == [f"fen {doubtful.replace('Q', '-')}", f"fen {stale.replace('KQkq', '-')}"]
    (reading,) = read_records(f'[FEN "{doubtful}"]\n\n1. Kb2 *')
    assert (reading.failed, "UCI_Chess960" in reading.problems[0].message) == (False, True)


def test_it_is_a_game_of_its_own_in_records_and_python():
    spec = find_variant("fischerandom")
    starts = {spec.random_start(random.Random(seed)) for seed in range(20)}
    assert (len(starts) > 15, find_variant("chess").random_start(random.Random(1))) == (True, None)
    record = Record("chess960", SHUFFLED.format("Hh"))
    with Client() as client:
        record.add_turn(client.play(record.game(), nodes=100).turn)
    for text in (write_pgn(record), write_pgn(Record("chess960"))):
        (reading,) = read_records(text)
        theirs = chess.pgn.read_game(io.StringIO(text))
        assert (reading.problems, reading.record.variant, "FEN" in theirs.headers) == ([], "chess960", True)
        assert theirs.end().board().shredder_fen() == reading.record.end().game().position()


def test_an_engine_that_does_not_list_it_gets_the_option():
    stockfish = shutil.which("stockfish", path="/usr/games")
    if not (stockfish or os.environ.get("CI")):
        pytest.skip("it needs Stockfish")
    with Client(stockfish) as engine:
        game = new_game("chess960", "3k4/8/8/8/8/8/8/RK6 w A - 0 1")
        game.push_turn("O-O-O+")  # without the option, Stockfish would drop this move and answer for White
        assert engine.play(game, depth=3).turn.startswith("d8")
        assert engine.play(new_game("chess"), depth=1).turn
