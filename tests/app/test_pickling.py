"""Every public value can be sent to another process, and deep-copied."""

import copy
import multiprocessing
import pickle
import random

import pytest
from support.records import grow_at_random, outline, random_record, read_one, tree

from heterodox import variants
from heterodox.client import Line, Score, Solution
from heterodox.playouts import random_playout
from heterodox.protocol.errors import EngineExited, EngineRefusal
from heterodox.records import Record, write_pgn
from heterodox.variants import VARIANTS, RulesError, new_game

SHUFFLE = ("g1f3", "g8f6", "f3g1", "f6g8")
CLONES = {"deepcopy": copy.deepcopy, "pickle": lambda value: pickle.loads(pickle.dumps(value))}


@pytest.fixture(params=CLONES)
def clone(request):
    return CLONES[request.param]


def long_record(length):
    node = record = Record("chess")
    for ply in range(length):
        node = node.append(ply % 2 == 0, SHUFFLE[ply % 4], "N" + SHUFFLE[ply % 4][2:])
    return record


def test_the_longest_record(clone):
    record = long_record(20_000)
    assert outline(clone(record)) == outline(record)


def test_nodes_keep_their_places_in_one_tree(clone):
    record = long_record(2000)
    last, *nodes, twin = clone([record.end(), *record.plies, record])
    assert nodes == list(twin.mainline()) and last is nodes[-1] is not record.end()
    assert [node.parent for node in nodes] == [twin, *nodes[:-1]]
    assert last.add_move("e4").game().number == 1001
    assert len(clone(last).parent.variations) == 1


def test_the_deepest_variations(clone):
    record = long_record(3)
    node = record.next()
    for _ in range(100):
        move = node.next().text
        node.variations[0].comments.append("played")
        node = node.add_move(move)
        node.add_move(SHUFFLE[(SHUFFLE.index(move) + 1) % 4])
    assert write_pgn(clone(record)) == write_pgn(record)


def test_a_line_that_was_cut_off(clone):
    record = long_record(2000)
    first = record.plies[10]
    record.cut(10)
    assert tree(clone(first)) == tree(first)
    assert len(clone(record).plies) == 10


def test_a_shallow_copy_shares_the_moves():
    record = long_record(4)
    assert copy.copy(record).plies == record.plies
    assert copy.copy(record.next()).end() is record.end()


def test_another_process_takes_a_record():
    record = long_record(400)
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.apply(write_pgn, [record]) == write_pgn(record)


@pytest.mark.parametrize("variant", VARIANTS)
def test_records_and_games_of_every_kind(variant):
    record = random_record(variant, 1, length=30 if variant == "rambo" else 600)
    grow_at_random(record, random.Random(1), 3)
    game = record.end().game()
    for clone in CLONES.values():
        assert outline(clone(record)) == outline(record)
        twin = clone(game)
        assert (twin.variant, twin.history(), twin.outcome()) == (variant, game.history(), game.outcome())
        move = twin.pop()
        assert clone(move) == move and twin.position() != game.position()


def test_a_game_with_a_long_history(clone):
    game = long_record(4000).end().game()
    assert clone(game).history() == game.history()


@pytest.mark.parametrize("name", [name for name in variants.__all__ if name.endswith("Board")])
def test_boards(clone, name):
    board, rng = getattr(variants, name)(), random.Random(1)
    while len(board.move_stack) < 40 and not board.is_game_over():
        board.push(rng.choice(list(board.legal_moves)))
    twin = clone(board)
    while board.move_stack:
        assert (twin.fen(), twin.pop().uci()) == (board.fen(), board.pop().uci())


def test_plain_values(clone):
    proof = {}
    for _ in range(2 * 64):
        proof = {"e2e4": proof}
    values = [
        Line(("e2e4",), Score(mate=-3), 5),
        Solution("8/8 w", "win", 64, 0, 1, True, 9, ["e2e4"], proof),
        random_playout(new_game(), random.Random(1)),
        read_one("1. f3 e5 2. g4 Qh4").record.end().game().outcome(),
        read_one("1. e5").problems,
    ]
    assert clone(values) == values


def test_errors(clone):
    errors = [EngineRefusal("go", "no position"), EngineExited("has exited")]
    for variant, position, turn in [
        ("atomic", None, ""),
        ("chess", "8/8 w", ""),
        ("chess", None, "e5"),
        ("scottish", "4k3/8/8/8/8/8/P7/4K3 w - - 0 3", "a3"),
    ]:
        with pytest.raises(RulesError) as raised:
            new_game(variant, position).push_turn(turn)
        errors.append(raised.value)
    with pytest.raises(RulesError, match="ambiguous") as raised:
        new_game("chess", "4k3/8/8/8/8/8/8/N1N1K3 w").parse_move("Nb3")
    for error in [*errors, raised.value]:
        twin = clone(error)
        assert (type(twin), str(twin), vars(twin)) == (type(error), str(error), vars(error))
