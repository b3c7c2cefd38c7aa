"""What every game in the registry must do, and that its two implementations agree."""

import random

import pytest
from support.games import EXTREMES, perft_cases

from heterodox.engine.engine import Engine
from heterodox.engine.search.control import Control
from heterodox.engine.worker import load_kernel
from heterodox.variants import VARIANTS, new_game
from heterodox.variants.registry import find_variant

CASES = [pytest.param(*case, id=f"{case[0]}-{n}") for n, case in enumerate(perft_cases())]
PARTS_CHECKED = 4


def perft(game, depth):
    moves = list(game.legal_moves())
    if depth == 1:
        return len(moves)
    total = 0
    for move in moves:
        game.push(move)
        total += perft(game, depth - 1)
        game.pop()
    return total


@pytest.mark.parametrize(("variant", "position", "counts"), CASES)
def test_rules_perft(variant, position, counts):
    game = new_game(variant, position)
    before, quick = game.position(), [count for count in counts if count < 60_000] or counts[:1]
    assert [perft(game, depth + 1) for depth in range(len(quick))] == quick
    assert game.position() == before


@pytest.mark.parametrize(("variant", "position", "counts"), CASES)
def test_kernel_perft(variant, position, counts):
    engine = Engine(find_variant(variant), 1)
    engine.set_position(position, [])
    assert [engine.perft(depth + 1, Control(), lambda *_: None) for depth in range(len(counts))] == counts


def check_stages(kernel, rng):
    """Along one random turn, each part is either noisy or quiet."""
    made = 0
    while made == 0 or (kernel.in_mid_turn and made < PARTS_CHECKED):
        parts = kernel.parts()
        assert sorted(kernel.parts(quiet=False) + kernel.parts(noisy=False)) == sorted(set(parts))
        assert all(0 < part < 1 << 24 for part in parts)
        rng.shuffle(parts)
        if not any(kernel.push(part) for part in parts):
            break
        made += 1
    for _ in range(made):
        kernel.pop()


def walk(variant, position, seed, budget, **settings):
    """Play at random until `budget` moves have been listed, checking the contract at each position."""
    rng = random.Random(seed)
    game, kernel = new_game(variant, position, **settings), load_kernel(find_variant(variant))
    kernel.load(game.position())
    fresh, trail, keys = load_kernel(find_variant(variant)), [], {}
    while budget > 0:
        here, moves, outcome = game.position(), list(game.legal_moves()), game.outcome()
        texts = kernel.legal_moves()
        budget -= len(moves) + 20
        assert len(texts) == len(moves) == len(set(moves)), here
        if set(texts) != {game.move_text(move) for move in moves}:  # a spelling may differ
            assert {game.parse_move(text) for text in texts} == set(moves), here
        assert kernel.result() == (outcome.result if outcome else "*"), here
        fresh.load(here)
        assert kernel.kernel.key == fresh.kernel.key, here
        assert keys.setdefault(kernel.kernel.key, (game.picture(), game.turn)) == (game.picture(), game.turn), here
        if not moves:
            break
        check_stages(kernel.kernel, rng)
        copy = new_game(variant, here, **settings)
        assert (copy.position(), copy.picture(), copy.turn) == (here, game.picture(), game.turn)

        move = rng.choice(moves)
        text = game.move_text(move)
        assert game.parse_move(text) == move == game.parse_move(game.notation(move)), (here, text)
        parts = text.split(",")
        assert all(part in game.next_parts(parts[:n]) for n, part in enumerate([*parts, ""])), (here, text)
        trail.append((here, move))
        game.push(move)
        kernel.play(text)
        copy.push(copy.parse_move(text))
        assert copy.position() == game.position()
    for here, move in reversed(trail):
        assert game.pop() == move
        assert game.position() == here


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("variant", VARIANTS)
def test_random_games_from_the_start(variant, seed):
    walk(variant, None, seed, 60_000 if variant == "rambo" else 25_000)


@pytest.mark.parametrize(("variant", "position", "counts"), CASES)
def test_random_games_from_tricky_positions(variant, position, counts):
    walk(variant, position, counts[0], 8_000)


@pytest.mark.parametrize(("variant", "position"), EXTREMES, ids=lambda value: value[:12])
def test_random_games_from_extreme_positions(variant, position):
    walk(variant, position.replace(" 0 1000", " 0 900").replace("9" * 18, "99"), 1, 5_000)


@pytest.mark.parametrize("graveyards", [0, 2, 9])
def test_random_games_with_other_graveyards(graveyards):
    walk("graveyard", None, graveyards, 20_000, graveyards=graveyards)


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_fork_is_independent(variant):
    game = new_game(variant)
    start, move = game.position(), next(game.legal_moves())
    fork = game.fork()
    fork.push(move)
    assert game.position() == start != fork.position()
    with pytest.raises(IndexError):
        fork.fork().pop()
