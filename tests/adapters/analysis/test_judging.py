"""How a turn is judged, with scores that are given and not searched."""

from types import SimpleNamespace

import chess
import pytest
from support.games import play

from heterodox.adapters.analysis.judging import judge
from heterodox.adapters.analysis.outlook import Effort, Outlook, look
from heterodox.adapters.analysis.review import review_turn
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
        ("-701", "#-9", "mistake"),
        ("-999", "#-1", "mistake"),
        ("-1000", "#-1", "inaccuracy"),
        ("-700", "-19500", "blunder"),
        ("#1", "#-1", "blunder"),
        ("#3", "700", "blunder"),
        ("#3", "701", "mistake"),
        ("#3", "999", "mistake"),
        ("19500", "1000", "inaccuracy"),
        ("#1", "4000", None),
        ("#1", "#12", None),
        ("#2", "19500", None),
        ("#-9", "#-1", None),
        ("-19500", "#-1", None),
        ("-4000", "#-1", None),
    ],
)
def test_grades(best, played, grade):
    judgement = judge(score(best), score(played))
    assert (judgement and judgement.grade) == grade


@pytest.mark.parametrize(("played", "is_gone"), [("#-2", True), ("-300", True), ("0", True), ("500", False)])
def test_a_win_is_said_to_be_missed_only_when_it_is_gone(played, is_gone):
    assert ("misses a forced win" in judge(score("#2"), score(played)).reason) == is_gone


@pytest.mark.parametrize(
    ("own", "of_turn", "for_white"),
    [("30", "-30", "-30"), ("#2", "#-2", "#-2"), ("#-2", "#3", "#2"), ("#0", "#1", "#0")],
)
def test_an_outlook_from_the_other_side(own, of_turn, for_white):
    outlook = Outlook(chess.BLACK, score(own))
    assert (outlook.score_of_turn(chess.WHITE), outlook.for_white) == (score(of_turn), score(for_white))


EFFORT = Effort(nodes=100_000)


class Oracle:
    """An engine that says what it is told to, for each sequence of moves.

    An answer is a score, or those of ever deeper searches with `>` between them, and then the best turns. One
    that ends with `!` is a win in one that only the solver finds.
    """

    def __init__(self, answers):
        self.answers = answers

    def forget(self):
        pass

    def analyse(self, game, nodes, time, lines):
        values, *turns = self.answers[" ".join(game.history()[1])].removesuffix("!").split()
        value = values.split(">")[: {1: 1, 4: 2, 10: 3}[nodes // EFFORT.nodes]][-1]
        return [Line((turn,), score(value), 1) for turn in turns[:lines]]

    def solve(self, game, turns, nodes, time):
        answer = self.answers.get(" ".join(game.history()[1]), "")
        wins = answer.endswith("!") or answer.startswith("#1 ")
        return SimpleNamespace(solutions=answer.removesuffix("!").split()[1:] if wins else [])


def reviewed(variant, earlier, turn, answers):
    engine, game = Oracle(answers), play(variant, earlier)
    before, after = look(engine, game, EFFORT), look(engine, play(variant, f"{earlier} {turn}"), EFFORT)
    review = review_turn(engine, game, turn, before, after, EFFORT)
    return review.best, review.judgement and review.judgement.grade


@pytest.mark.parametrize(
    ("played", "best", "grade"),
    [
        ("300", "0", "blunder"),
        ("300>130", "0", "mistake"),
        ("300>0", "0", None),
        ("300", "0>300", None),
        ("0>300", "0", None),
        ("56", "0", None),
        ("70>70>105", "0", "inaccuracy"),
        ("70>70>40", "0", None),
        ("300>0>300", "0", "blunder"),
        ("70>0>300", "0", None),
        ("-500", "-800", None),
        ("#4", "0>#6", None),
    ],
)
def test_a_turn_is_blamed_only_if_a_deeper_look_agrees_beyond_its_margin(played, best, grade):
    answers = {"": "0 d2d4", "e2e4": f"{played} e7e5", "d2d4": f"{best} e7e5"}
    assert reviewed("chess", "", "e2e4", answers) == ("d2d4", grade)


@pytest.mark.parametrize(
    ("played", "expected"), [("0 e7e5,d8h4!", ("c2c4", "blunder")), ("0 e7e5,d8h4", ("c2c4", None))]
)
def test_the_solver_checks_the_played_and_the_recommended_turn(played, expected):
    answers = {"": "0 d2d4 c2c4", "e2e4": played, "d2d4": "-900 e7e5,f8b4!", "c2c4": "0 e7e5,d8h4"}
    assert reviewed("scottish", "", "e2e4", answers) == expected


def test_other_turns_are_tried_when_the_engines_choice_proves_as_bad_as_the_played_one():
    answers = {"": "0 d2d4 c2c4", "e2e4": "900 e7e5", "d2d4": "900 e7e5", "c2c4": "0 e7e5"}
    assert reviewed("chess", "", "e2e4", answers) == ("c2c4", "blunder")


def test_a_choice_that_loses_in_two_is_not_recommended():
    answers = {"": "0 d2d4 c2c4", "e2e4": "0 e7e5,d8h4", "d2d4": "#2 e7e5,f8b4", "c2c4": "0 e7e5,d8h4"}
    assert reviewed("scottish", "", "e2e4", answers) == ("c2c4", None)


def test_nothing_is_recommended_if_all_that_is_tried_loses_at_once():
    answers = {"": "0 d2d4 c2c4", **dict.fromkeys(("e2e4", "d2d4", "c2c4"), "0 e7e5,d8h4!")}
    assert reviewed("scottish", "", "e2e4", answers) == ("e2e4", None)


@pytest.mark.parametrize(("after_best", "grade"), [("900", None), ("0", "blunder")])
def test_a_swing_between_series_is_nobodys_fault(after_best, grade):
    answers = {"": "900 d2d4", "e2e4": "900 e7e5,e5e4", "d2d4": f"{after_best} d7d5,c7c5"}
    assert reviewed("scottish", "", "e2e4", answers) == ("d2d4", grade)


@pytest.mark.parametrize(("played", "grade"), [("0", "blunder"), ("-1200", "inaccuracy"), ("-1200>#-12", None)])
def test_a_win_that_only_the_first_search_finds(played, grade):
    answers = {"": "#9 d2d4", "e2e4": f"{played} e7e5", "d2d4": f"{played} e7e5"}
    assert reviewed("chess", "", "e2e4", answers) == ("d2d4", grade)


def test_a_few_pawns_between_two_series_near_a_level_score_are_no_fault():
    answers = {"": "0 d2d4", "e2e4": "150 e7e5,e5e4", "d2d4": "-150 d7d5,c7c5"}
    assert reviewed("scottish", "", "e2e4", answers) == ("d2d4", None)


def test_a_swing_hides_no_fault_in_a_series():
    answers = {"": "-1200 d2d4", "e2e4": "0 e7e5,e5e4", "d2d4": "-900 d7d5,c7c5"}
    assert reviewed("scottish", "", "e2e4", answers) == ("d2d4", "blunder")


def test_another_order_of_the_same_moves_is_the_best_turn():
    answers = {"e2e4": "0 d7d6,e7e6", "e2e4 e7e6 d7d6": "900 a2a3,b2b3,c2c3"}
    assert reviewed("scottish", "e2e4", "e7e6,d7d6", answers) == ("e7e6,d7d6", None)


@pytest.mark.parametrize(("last", "expected"), [("0", ("c2c4", "blunder")), ("#3", ("e2e4", None))])
def test_a_losing_turn_that_the_engine_would_have_played_too(last, expected):
    answers = {"": "0 e2e4 d2d4 c2c4", "e2e4": "#1 e7e5", "d2d4": "#2 e7e5", "c2c4": f"{last} e7e5"}
    assert reviewed("chess", "", "e2e4", answers) == expected
