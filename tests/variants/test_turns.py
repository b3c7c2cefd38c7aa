"""Whole turns, whatever their number of parts."""

import random

import pytest
from support.games import play

from heterodox.adapters.records.tree.record import Record
from heterodox.variants import VARIANTS, MoveError, new_game
from heterodox.variants.errors import TurnError, UnfinishedTurnError

LAST_PAWN = "7k/8/8/8/8/8/1p6/K7 w - - 0 3"


@pytest.mark.parametrize("variant", VARIANTS)
def test_random_turns_are_played_and_taken_back_whole(variant):
    game, rng, played = new_game(variant), random.Random(1), []
    while len(played) < 8 and game.outcome() is None:
        mover, before, turn = game.turn, game.position(), game.random_turn(rng)
        notation = game.turn_notation(turn)
        assert game.turn_text(notation) == turn
        assert game.turn_text(game.any_turn()) == game.any_turn()
        assert game.position() == before
        assert game.push_turn(notation) == turn
        assert game.turn != mover or game.outcome()
        played.append((turn, before))
    for turn, before in reversed(played):
        assert (game.pop_turn(), game.position()) == (turn, before)
    with pytest.raises(IndexError):
        game.pop_turn()


@pytest.mark.parametrize(
    ("variant", "moves", "typed", "text", "notation"),
    [
        ("chess", "", "Nf3", "g1f3", "Nf3"),
        ("fair", "e4", "e5 Nc6", "b8c6,e7e5", "e5,Nc6"),
        ("scottish", "e4", " e5, Nc6 ", "e7e5,b8c6", "e5,Nc6"),
        ("scottish", "e4 e5", "Nc6", "b8c6", "Nc6"),
        ("rambo", "", "-N GIc", "N,GIc", "-N,GIc"),
    ],
)
def test_the_text_and_notation_of_a_turn(variant, moves, typed, text, notation):
    game = play(variant, moves)
    assert game.turn_text(typed) == text
    assert sorted(game.turn_notation(typed).split(",")) == sorted(notation.split(","))


@pytest.mark.parametrize(
    ("variant", "moves", "turn", "error", "culprit"),
    [
        ("scottish", "e4", "e5", UnfinishedTurnError, None),
        ("scottish", "e4", "e5,Ke6", TurnError, "Ke6"),
        ("scottish", "e4", "e5,d5,d4", TurnError, "d4"),
        ("scottish", "e4", "", TurnError, ""),
        ("chess", "", "e4,e5", TurnError, "e4,e5"),
        ("rambo", "", "N", TurnError, "N"),
    ],
)
def test_a_bad_turn_changes_nothing(variant, moves, turn, error, culprit):
    game = play(variant, moves)
    before = game.position()
    with pytest.raises(MoveError) as raised:
        game.push_turn(turn)
    assert (type(raised.value), getattr(raised.value, "move", None), game.position()) == (error, culprit, before)


def test_a_series_may_stop_where_the_game_ends():
    assert new_game("scottish", LAST_PAWN).push_turn("Kxb2") == "a1b2"
    game = new_game("scottish", LAST_PAWN)
    assert game.turn_text("Kxb2,Kb3,Kb4") == "a1b2,b2b3,b3b4"
    record = Record.starting(game)
    record.play_turn(game, "Kxb2,Kb3,Kb4")
    assert [ply.notation for ply in record.plies] == ["Kxb2"]


def test_half_a_series_is_taken_back_alone():
    game = play("scottish", "e4 e5,d5 Nf3,Nc3")
    assert (game.pop_turn(), game.pop_turn()) == ("g1f3,b1c3", "e7e5,d7d5")


def test_a_finished_game_has_no_turn():
    game = play("chess", "f3 e5 g4 Qh4")
    assert game.any_turn() is game.random_turn(random.Random(1)) is None
