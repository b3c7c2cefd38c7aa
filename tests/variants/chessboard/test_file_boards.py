"""Boards that play a variant file, and files that change only the start."""

import copy
import pickle

import chess
import pytest
from support.contract import walk
from support.drawn_rules import check_mate_score, check_solutions, definition
from support.games import DATA

from heterodox.variants import FairBoard, GraveyardBoard, RulesError, new_game

CALM = DATA / "cases" / "variants" / "calm-graveyard.toml"
LANDING = "4k3/8/8/3p4/8/8/8/3RK3|8/8/8/3N4/8/8/8/8 w - - 0 9"
ROOKS = "7k/8/8/8/8/8/8/RR2K3 w - - 0 1"


@pytest.mark.parametrize(
    "twin",
    [
        copy.copy,
        copy.deepcopy,
        lambda board: board.copy(),
        lambda board: board.root(),
        lambda board: pickle.loads(pickle.dumps(board)),
    ],
)
def test_a_twin_keeps_the_rules(twin):
    board = twin(GraveyardBoard(LANDING, variant=CALM))
    assert isinstance(board, GraveyardBoard) and type(board).uci_variant == "calm"
    board.push_uci("d1d5")
    assert board.fen().startswith("4k3/8/8/3R4/8/8/8/4K3|8/8/8/3p4/")
    assert board.root().fen() == LANDING != GraveyardBoard(variant=CALM).fen()


def test_the_keyword_overrides_the_files_graveyards():
    assert GraveyardBoard(variant=CALM).fen().count("|") == 2
    assert GraveyardBoard(variant=str(CALM), graveyards=1).fen().count("|") == 1
    assert type(GraveyardBoard(variant=CALM, graveyards=0)).uci_variant == "chess"
    assert type(GraveyardBoard()).uci_variant == "graveyard"


@pytest.mark.parametrize(("kind", "base"), [(FairBoard, "fair"), (GraveyardBoard, "graveyard")])
def test_a_board_begins_and_resets_at_the_files_start(kind, base):
    variant = definition(base, ROOKS)
    board = kind(variant=variant)
    assert board.fen() == new_game(variant).position()
    board.push_uci("a1a2")
    board = pickle.loads(pickle.dumps(board))
    assert board.pop() == chess.Move.from_uci("a1a2")
    board.clear()
    board.reset()
    assert board.fen() == new_game(variant).position()
    assert kind(chess.STARTING_FEN, variant=variant).fen() == kind().fen()


def test_a_board_refuses_another_familys_file():
    with pytest.raises(RulesError, match="FairBoard can't play calm, whose base is not fair"):
        FairBoard(variant=CALM)


@pytest.mark.parametrize(
    ("base", "start", "turns"),
    [("fair", "7k/8/8/8/8/8/R7/1R2K3 w", 1), ("slide", "k6/7/2K4/7/7/1Q4R w a4* i4* 0 1", 2)],
)
def test_a_file_with_only_a_start(base, start, turns):
    variant = definition(base, start)
    assert new_game(variant).position() == new_game(base, start).position()
    walk(variant, None, 1, 3000)
    assert check_solutions(variant, new_game(variant), turns)
    assert check_mate_score(variant, new_game(variant), turns)
