"""The short cut by which Rambo Walls' search proves wins, checked against the rules."""

from support.games import play

from heterodox.engine.engine import Engine
from heterodox.engine.search.control import Control
from heterodox.engine.values import Limits
from heterodox.variants import new_game
from heterodox.variants.rambo.state import OFF
from heterodox.variants.registry import find_variant


def best_line(engine, position, **limits):
    engine.set_position(position, [])
    return engine.search(Limits(**limits), Control(), lambda _: None).lines[0]


def can_win_now(state):
    for end in state.movements().values():
        if end == OFF:
            return True
        if "j" in state.powers[state.turn] and not state.is_obstacle(end) and OFF in state.steps(end).values():
            return True
    return False


def every_reply_loses(game):
    return all(can_win_now(move.result._replace(turn=not game.turn)) for move in game.legal_moves())


def test_rambo_overlooks_no_answer_to_a_threat():
    """Only the actions that touch a threat are searched, so the rules must agree that all the others lose."""
    engine, verdicts = Engine(find_variant("rambo"), 1), []
    for seed in range(12):
        game, history = new_game("rambo"), []
        while not game.outcome():
            move = best_line(engine, game.position(), nodes=300, noise=300, seed=seed).turns[0]
            history.append((game.position(), move))
            game.push(game.parse_move(move))
        for position, move in history[-8:-2]:
            engine.forget()
            claimed = best_line(engine, position, depth=1, moves=(move,)).mate == 2
            verdicts.append(claimed)
            if claimed:
                assert every_reply_loses(play("rambo", move, position)), (position, move)
    assert sum(verdicts) >= 10
