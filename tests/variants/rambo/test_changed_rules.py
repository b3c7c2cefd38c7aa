"""Rambo Walls under the keys of a variant file."""

import random
from itertools import islice

import pytest
from support.contract import check_kernel_perft, check_rules_perft, walk
from support.drawn_rules import SCALE, check_mate_score, check_solutions, definition
from support.games import play, sample_perft_cases, sample_variant
from support.solving import engine_at, random_positions, solve, solve_plainly

from heterodox.engine.search.control import Control
from heterodox.engine.values import Limits
from heterodox.engine.worker import load_kernel
from heterodox.variants import MoveError, PositionError, RulesError, new_game
from heterodox.variants.rambo.grid import COLUMNS, ROWS
from heterodox.variants.registry import find_variant

SAS = sample_variant("sas")
ALL_POWERS = "jjjooogggrrraaapLLL333"
FEW_NODES = {"all": True, "nodes": 1500}  # the rules take seconds over a position that needs more


def rambo(start=None, **rules):
    return definition("rambo", start, **rules)


def drawn_rules(rng, sizes=(5, 5, 7, 9, 11, 13)):
    share = rng.choice((0, 0.2, 0.5, 0.5, 1))
    return {"size": rng.choice(sizes), "powers": "".join(power for power in ALL_POWERS if rng.random() < share)}


def endgame(rng, size, powers, open_units, reach):
    """White is within `reach` rows of its goal. All but a few units are gaps, which leaves few walls to build."""
    across = [(x, y, COLUMNS[x : x + 2] + ROWS[y]) for x in range(size) for y in range(1, size)]
    down = [(x, y, COLUMNS[x] + ROWS[y : y + 2]) for x in range(1, size) for y in range(size)]
    near = rng.sample([name for x, y, name in across + down if x < 4 and y < 5], open_units + 3)
    gaps = sorted({name for _, _, name in across + down} - set(near))
    white, black = rng.choice("ABC") + rng.choice(ROWS[2:size][: reach - 2]), rng.choice("ABC") + rng.choice("aabcd")
    owned = " ".join("".join(power for power in powers if rng.random() < 0.7) or "-" for _ in range(2))
    obstacle = rng.choice(["-", rng.choice("ABC") + rng.choice("abc")])
    return f"{white} {black} w {owned} {','.join(near[:3])} {','.join(gaps)} {obstacle} - - {rng.choice((1, 9, 9))}"


@pytest.mark.parametrize("case", list(sample_perft_cases("sas")))
def test_perft_of_the_sample(case):
    check_rules_perft(*case)
    check_kernel_perft(*case)


@pytest.mark.parametrize("seed", range(8 * SCALE))
def test_the_kernel_keeps_the_contract(seed):
    walk(rambo(**drawn_rules(random.Random(seed))), None, seed, 5_000)


@pytest.mark.parametrize("size", [5, 13])
def test_the_most_powers(size):
    walk(rambo(size=size, powers=ALL_POWERS), None, size, 10_000)


def test_proofs_and_mate_scores_are_those_of_the_rules():
    rng, wins, mates = random.Random(SCALE), [], []
    for _ in range(6 * SCALE):
        rules = drawn_rules(rng, sizes=(5, 5, 7))
        variant = rambo(**rules)
        games = random_positions(variant, rng, endgame, open_units=3, reach=5, **rules)
        game = next(game for game in games if solve_plainly(variant, game.position(), 2, **FEW_NODES).complete)
        wins.append(check_solutions(variant, game, 2))
        mates.append(check_mate_score(variant, game, 1))
    assert set(wins) == {True, False} and any(mates)


def test_the_shortcuts_change_no_answer():
    rng, verdicts = random.Random(SCALE), set()
    for _ in range(10 * SCALE):
        rules, turns = drawn_rules(rng), rng.choice((2, 2, 3))
        if turns == 3:
            rules["powers"] = "".join(power for power in rules["powers"] if power in "jr")
        variant = rambo(**rules)
        options = {"open_units": 16 if turns == 2 else 4, "reach": 3 * turns + 1}
        for game in islice(random_positions(variant, rng, endgame, **options, **rules), 2):
            answers = [way(variant, game.position(), turns, all=True) for way in (solve, solve_plainly)]
            assert len({(each.verdict, each.count, each.complete) for each in answers}) == 1, (variant, game.position())
            verdicts.add(answers[0].verdict)
    assert verdicts == {"win", "none"}


def test_the_ends_of_played_games_on_small_boards():
    """Unlike `endgame`, these have an open board, crowds of walls, and often no wall left to build."""
    rng, mates = random.Random(SCALE), []
    for _ in range(3 * SCALE):
        variant = rambo(**drawn_rules(rng, sizes=(5, 5, 7)))
        game, positions = new_game(variant), []
        while not game.outcome():
            positions.append(game.position())
            game.push_turn(game.random_turn(rng) if rng.random() < 0.5 else best_turn(variant, positions[-1]))
        for position in positions[-5:]:
            mates.append(check_mate_score(variant, new_game(variant, position), 0))
            plain = solve_plainly(variant, position, 2, all=True, nodes=500_000)
            if plain.complete:
                assert solve(variant, position, 2, all=True).count == plain.count, (variant, position)
    assert any(mates)


def best_turn(variant, position):
    return engine_at(variant, position).search(Limits(nodes=300), Control(), lambda _: None).lines[0].turns[0]


def test_the_start_follows_from_the_rules():
    assert new_game(SAS).position() == "Fk Fa w gaa gaa - - - - - 1"
    assert new_game(rambo(size=5, powers="")).position() == "Ce Ca w - - - - - - - 1"
    assert find_variant(rambo(powers="aga")) == find_variant(rambo(powers="gaa"))


def test_each_copy_of_a_power_works_once():
    game = play(SAS, "N,aABb SS,CEe NN,aBCb SS,CEf")
    assert game.position().split()[3:5] == ["g", "gaa"]
    with pytest.raises(MoveError, match="White has no archway left"):
        game.parse_move("NN,aCDb")


def test_the_key_counts_the_copies():
    kernel, keys = load_kernel(find_variant(rambo(powers="jjjrr"))), set()
    for powers in ("j j", "jj j", "jjj j", "j jj", "jjr j", "jrr j"):
        kernel.load(f"Gm Ga w {powers} - - - - - 1")
        keys.add(kernel.kernel.key)
    assert len(keys) == 6


@pytest.mark.parametrize(
    ("move", "complaint"),
    [("N,EGb", "beyond the board, whose last lines are F and f"), ("N,Fac", "on the edge"), ("N,oFa", "Aa to Ee")],
)
def test_nothing_is_put_beyond_a_smaller_board(move, complaint):
    with pytest.raises(MoveError, match=complaint):
        play(rambo(size=5), move)


@pytest.mark.parametrize(
    ("position", "complaint"),
    [
        ("Gm Fa w - - - - - - - 1", "Gm is not a cell; they run from Aa to Kk"),
        ("Fk Fa w aaa - - - - - - 1", "letters of gaa, each at most as often as there"),
        ("Fk Fa w - j - - - - - 1", "letters of gaa"),
        ("Fk Fa w - - - - - Cc - 1", "this game has no pivots"),
        ("Fk Fa w - - KMc - - - - 1", "KMc lies beyond the board"),
    ],
)
def test_a_position_has_no_more_than_the_rules_give(position, complaint):
    with pytest.raises(PositionError, match=complaint):
        new_game(SAS, position)


@pytest.mark.parametrize(
    "rules",
    [{"size": size} for size in (3, 6, 15, 7.0, "7")] + [{"powers": text} for text in ("pp", "jjjj", "l", "-", ["j"])],
)
def test_a_bad_value_is_refused(rules):
    with pytest.raises(RulesError, match=r"'size': it must be an odd number from 5 to 13|'powers'.* p only once"):
        find_variant(rambo(**rules))


@pytest.mark.parametrize("powers", ["", "gaa", "jj", ALL_POWERS])
def test_the_editor_keeps_a_position(powers):
    game = new_game(rambo(size=7, powers=powers), f"Dg Da b {powers or '-'} {powers[1:] or '-'} ACc - Bb - - 4")
    editor = game.spec.editor(game.spec.rules)
    written = editor.write(game.picture(), editor.read(game.position()))
    assert new_game(game.spec, written).position() == game.position()


def test_the_card_states_the_changes():
    card = find_variant(SAS).card
    text = " ".join(card.rules)
    assert "11 by 11" in text and "edge at line L" in text and "one grenade and two archways" in text
    assert set(card.actions) == {"wall", "grenade", "archway"}
    assert "there are no powers" in " ".join(find_variant(rambo(powers="")).card.rules)


def test_blacks_winning_step_leaves_a_smaller_board():
    game = new_game(rambo(size=5), "Ac Ce b - - - - - - - 4")
    assert game.gestures([], ["S"])[0].path[-1].y == 5
