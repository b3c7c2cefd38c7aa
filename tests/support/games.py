"""Reference data, and ways to walk through games."""

import json
from pathlib import Path

from heterodox.variants import new_game
from heterodox.variants.variant_file import read_variant_file

DATA = Path(__file__).parent.parent / "data"
SHARED = Path(__file__).parent.parent.parent.parent / "shared"
PUBLISHED = json.loads((DATA / "published.json").read_text())

QUEENS = "QQQQQQBk/Q6B/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/KQQQQQQQ w"
_CIRCLE = "QQQQQQQQ/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/QQQQQQQQ"
_CROWD = "/".join(["qQqQqQqQ", "QqQqQqQq"] * 4)
_MELEE = "kqqqqqqq/qqqqqqqq/qqqqqqqq/qqqqqqqq/QQQQQQQQ/QQQQQQQQ/QQQQQQQQ/KQQQQQQQ w"
LONG_SERIES = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1000"

# The positions with the most moves, captures and pieces that each game accepts.
EXTREMES = [
    *((variant, position) for variant in ("chess", "fair", "graveyard") for position in (QUEENS, _MELEE)),
    *((variant, f"{position} - - 0 9") for variant in ("progressive", "italian") for position in (QUEENS, _MELEE)),
    *((variant, LONG_SERIES) for variant in ("progressive", "scottish", "italian")),
    ("scottish", _MELEE + " - - 0 1000"),
    ("graveyard", "|".join([QUEENS.split()[0]] + [_CIRCLE] * 9) + " w"),
    ("graveyard", "|".join(["1k6/8/8/8/8/8/8/7K"] + [_CROWD] * 9) + " w"),
    ("slide", "QQQQQQk/Q5Q/Q5Q/Q5Q/Q5Q/KQQQQQQ w a4Q i5Q 0 1"),
    ("slide", "kqqqqqq/qqqqqqq/qqqqqqq/QQQQQQQ/QQQQQQQ/KQQQQQQ w c1P d8p 0 1"),
    ("flaggrid", "/".join(["xxxxxxxx1"] * 4 + ["4F3o"] + ["1xxxxxxxx"] * 4) + " w"),
    ("flaggrid", "xo7/1xo6/2xo5/3xo4/4xo3/5xo2/6xo1/7xo/o3F3x w"),
    ("rambo", "Gg Gf w jograpL3 jograpL3 - - - - - 999999999999999999"),
    ("chess", "4k3/8/8/8/8/8/8/R3K3 w - - 999999999999999999 999999999999999999"),
]


def perft_cases():
    for line in (DATA / "perft.txt").read_text().splitlines():
        if not line.startswith("#"):
            variant, position, counts = (field.strip() for field in line.split(";")[:3])
            yield variant, position, [int(count) for count in counts.split()]


def sample_variant(name):
    """The definition of a stored variant file's game, which serves wherever a game's name does."""
    return read_variant_file(DATA / "cases" / "variants" / f"{name}.toml").definition


def sample_perft_cases(*names):
    for line in (DATA / "cases" / "variants" / "perft.txt").read_text().splitlines():
        file, position, counts = (field.strip() for field in line.split(";")[:3])
        if file.removesuffix(".toml") in names:
            yield sample_variant(file.removesuffix(".toml")), position, [int(count) for count in counts.split()]


def play(variant, moves="", position=None, **settings):
    game = new_game(variant, position, **settings)
    push_all(game, moves)
    return game


def push_all(game, moves):
    for token in moves.split():
        for text in game.split_moves(token):
            game.push(game.parse_move(text))


def legal(game):
    return {game.move_text(move) for move in game.legal_moves()}


def random_move(game, rng):
    """Built a part at a time, which is much quicker than listing every move."""
    parts = []
    while choices := game.next_parts(parts):
        part = rng.choice(choices)
        if not part:
            break
        parts.append(part)
    return game.parse_move(",".join(parts)) if parts else None
