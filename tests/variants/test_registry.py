"""The registry, and what every spec must get right."""

import random
import re
import subprocess
import sys

import pytest

from heterodox.variants import RulesError, new_game
from heterodox.variants.built_in import BUILT_IN, FOLDERS


def test_unknown_names():
    with pytest.raises(RulesError, match="the games are chess, chess960, graveyard"):
        new_game("go")
    with pytest.raises(TypeError, match="graveyard"):
        new_game("graveyard", graveyard=2)


@pytest.mark.parametrize("spec", BUILT_IN, ids=lambda spec: spec.name)
def test_a_spec_agrees_with_its_rules(spec):
    game, rng = new_game(spec.name), random.Random(1)
    assert (game.series() is not None) == (spec.turn.kind == "series")
    for _ in range(6):
        if game.outcome():
            break
        turn, number, mover = game.random_turn(rng), game.number, game.turn
        for spelling in (turn, game.turn_notation(turn)):
            assert re.fullmatch(spec.notation.word, spelling, re.I)
        assert all(move.count(",") < spec.turn.most_parts for move in game.split_moves(turn))
        game.push_turn(turn)
        assert game.outcome() or game.number == number + (spec.turn.own_numbers or not mover)


def test_a_name_stands_for_one_thing():
    names = [name for spec in BUILT_IN for name in {spec.name, spec.title.lower(), *spec.aliases}]
    drawings = {pair for spec in BUILT_IN for art in spec.art for pair in art.items()}
    assert (len(set(names)), len(dict(drawings))) == (len(names), len(drawings))


def test_only_the_chosen_games_rules_are_imported():
    code = "import sys, heterodox.variants as v; v.new_game('flaggrid'); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout.split()
    inner = [module.split(".")[2:] for module in modules if re.match(r"heterodox\.variants\.\w+\.", module)]
    boards = {folder for folder, module in inner if module not in ("spec", "rules", "card")}
    assert (boards, {folder for folder, _ in inner}) == ({"flaggrid"}, set(FOLDERS))
