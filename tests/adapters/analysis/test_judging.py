"""How a turn is judged, with scores that are given and not searched."""

import chess
import pytest
from support.games import play

from heterodox.adapters.analysis.judging import judge
from heterodox.adapters.analysis.review import Effort, Outlook, look, review_turn
from heterodox.client import Line, Score


def score(text):
    return Score(mate=int(text[1:])) if text.startswith("#") else Score(cp=int(text))


@pytest.mark.parametrize(
    ("best", "played", "grade"),
    [
        ("0", "-54", None),
        ("0", "-55", "inaccuracy"),
        ("0", "-110", "inaccuracy"),
        ("0", "-111", "mistake"),
        ("0", "-168", "mistake"),
        ("0", "-169", "blunder"),
        ("0", "300", None),
        ("1500", "1000", None),
        ("-700", "#-9", "blunder"),
        ("-700", "-19500", "blunder"),
        ("#1", "#-1", "blunder"),
        ("#3", "2000", "blunder"),
        ("19500", "2000", "blunder"),
        ("#1", "#12", None),
        ("#2", "19500", None),
        ("#-9", "#-1", None),
        ("-19500", "#-1", None),
        ("-900", "#-1", None),
    ],
)
def test_grades(best, played, grade):
    judgement = judge(score(best), score(played))
    assert (judgement and judgement.grade) == grade


@pytest.mark.parametrize(
    ("own", "of_turn", "for_white"),
    [("30", "-30", "-30"), ("#2", "#-2", "#-2"), ("#-2", "#3", "#2"), ("#0", "#1", "#0")],
)
def test_an_outlook_from_the_other_side(own, of_turn, for_white):
    outlook = Outlook(chess.BLACK, score(own))
    assert (outlook.score_of_turn(chess.WHITE), outlook.for_white) == (score(of_turn), score(for_white))


class Oracle:
    """An engine that says what it is told to, for each sequence of moves."""

    def __init__(self, answers):
        self.answers = answers

    def forget(self):
        pass

    def analyse(self, game, nodes, time, lines):
        value, *turns = self.answers[" ".join(game.history()[1])].split()
        return [Line((turn,), score(value), 1) for turn in turns[:lines]]


def reviewed(variant, earlier, turn, answers):
    engine, game, effort = Oracle(answers), play(variant, earlier), Effort(nodes=1)
    before, after = look(engine, game, effort), look(engine, play(variant, f"{earlier} {turn}"), effort)
    review = review_turn(engine, game, turn, before, after, effort)
    return review.best, review.judgement and review.judgement.grade


@pytest.mark.parametrize(("after_best", "grade"), [("600", None), ("0", "blunder")])
def test_a_swing_between_series_is_nobodys_fault(after_best, grade):
    answers = {"": "600 d2d4", "e2e4": "600 e7e5,e5e4", "d2d4": f"{after_best} d7d5,c7c5"}
    assert reviewed("scottish", "", "e2e4", answers) == ("d2d4", grade)


@pytest.mark.parametrize(("played", "grade"), [("0", "blunder"), ("-1500", None)])
def test_a_win_that_only_the_first_search_finds(played, grade):
    answers = {"": "#9 d2d4", "e2e4": f"{played} e7e5", "d2d4": f"{played} e7e5"}
    assert reviewed("chess", "", "e2e4", answers) == ("d2d4", grade)


def test_a_swing_hides_no_fault_in_a_series():
    answers = {"": "-1200 d2d4", "e2e4": "0 e7e5,e5e4", "d2d4": "-600 d7d5,c7c5"}
    assert reviewed("scottish", "", "e2e4", answers) == ("d2d4", "blunder")


def test_another_order_of_the_same_moves_is_the_best_turn():
    answers = {"e2e4": "0 d7d6,e7e6", "e2e4 e7e6 d7d6": "900 a2a3,b2b3,c2c3"}
    assert reviewed("scottish", "e2e4", "e7e6,d7d6", answers) == ("e7e6,d7d6", None)


@pytest.mark.parametrize(("last", "expected"), [("0", ("c2c4", "blunder")), ("#3", ("e2e4", None))])
def test_a_losing_turn_that_the_engine_would_have_played_too(last, expected):
    answers = {"": "0 e2e4 d2d4 c2c4", "e2e4": "#1 e7e5", "d2d4": "#2 e7e5", "c2c4": f"{last} e7e5"}
    assert reviewed("chess", "", "e2e4", answers) == expected
