"""Compares a game's rules with its kernel. A `variant` is a name, or the definition of a game from a file."""

import random

from heterodox.engine.engine import Engine
from heterodox.engine.search.control import Control
from heterodox.engine.worker import load_kernel
from heterodox.variants import new_game
from heterodox.variants.registry import find_variant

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


def check_rules_perft(variant, position, counts):
    game = new_game(variant, position)
    before, quick = game.position(), [count for count in counts if count < 60_000] or counts[:1]
    assert [perft(game, depth + 1) for depth in range(len(quick))] == quick
    assert game.position() == before


def check_kernel_perft(variant, position, counts):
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
    here = game.position()
    while budget > 0:
        moves, outcome = list(game.legal_moves()), game.outcome()
        texts = kernel.legal_moves()
        budget -= len(moves) + 20
        assert len(texts) == len(moves) == len(set(moves)), here
        spelled = {game.move_text(move): move for move in moves}  # the kernel may spell a move in another way
        assert {spelled[text] if text in spelled else game.parse_move(text) for text in texts} == set(moves), here
        assert kernel.result() == (outcome.result if outcome else "*"), here
        fresh.load(here)
        assert kernel.kernel.key == fresh.kernel.key, here
        shown = game.picture(), game.turn
        assert keys.setdefault(kernel.kernel.key, shown) == shown, here
        if not moves:
            break
        check_stages(kernel.kernel, rng)
        copy = new_game(variant, here, **settings)
        assert (copy.position(), copy.picture(), copy.turn) == (here, *shown)

        move = rng.choice(moves)
        text = game.move_text(move)
        assert game.parse_move(text) == move == game.parse_move(game.notation(move)), (here, text)
        parts = text.split(",")
        assert all(part in game.next_parts(parts[:n]) for n, part in enumerate([*parts, ""])), (here, text)
        trail.append((here, move))
        game.push(move)
        kernel.play(text)
        copy.push(copy.parse_move(text))
        here = game.position()
        assert copy.position() == here
    for here, move in reversed(trail):
        assert game.pop() == move
        assert game.position() == here
