"""Small random positions of every game, a brute force over the Python rules, and ways to call the solver."""

import functools

import chess

from heterodox.engine.engine import Engine
from heterodox.engine.proof.solver import new_pool
from heterodox.engine.proof.solver import solve as solve_with
from heterodox.engine.proof.values import Problem
from heterodox.engine.search.control import Control
from heterodox.engine.spec import load_spec
from heterodox.variants import PositionError, new_game
from heterodox.variants.registry import find_variant

_COLUMNS, _ROWS = "ABCDEFGHIJKLMN", "abcdefghijklmn"


def _set_position(engine, variant, position, moves):
    game = new_game(variant, position)
    start = game.position()
    engine.set_position(start, [move for turn in moves.split() for move in game.push_moves_of_turn(turn)])
    return engine


def engine_at(variant, position=None, moves="", megabytes=4, threads=1):
    engine = Engine(find_variant(variant), megabytes)
    engine.set_threads(threads)
    return _set_position(engine, variant, position, moves)


@functools.lru_cache(maxsize=4)
def _solving_engine(spec):
    """A new one costs more than most proofs, and it keeps nothing from one to the next."""
    return Engine(spec, 4)


def solve(variant, position, turns, moves="", **question):
    engine = _set_position(_solving_engine(find_variant(variant)), variant, position, moves)
    return engine.solve(Problem(turns, **question), Control(), lambda _: None)


def solve_plainly(variant, position, turns, **question):
    """Without the game's own shortcuts."""
    pool = new_pool(load_spec(find_variant(variant))._replace(prover=""), position, [], 4, 1)
    return solve_with(pool, Problem(turns, **question), Control(), lambda _: None)


# The brute force


def turns_of(game, seen=None):
    """Stands the game at the end of each turn, in turn. Where two series meet on their way, only one goes on."""
    mover, seen = game.turn, set() if seen is None else seen
    for move in game.legal_moves():
        game.push(move)
        try:
            if game.turn != mover or game.outcome():
                yield
            elif (position := game.position()) not in seen:
                seen.add(position)
                yield from turns_of(game, seen)
        finally:
            game.pop()


def forces_win(game, attacker, turns):
    if outcome := game.outcome():
        return outcome.winner == attacker
    if turns == 0:
        return False
    attacking = game.turn == attacker
    walk = turns_of(game)
    try:
        return (any if attacking else all)(forces_win(game, attacker, turns - attacking) for _ in walk)
    finally:
        walk.close()


def winning_turns(game, turns, known=None):
    """Each winning turn, with the position that it reaches. `known` has them for positions in mid-series."""
    attacker, wins, known = game.turn, {}, {} if known is None else known
    for move in game.legal_moves():
        text = game.move_text(move)
        game.push(move)
        if game.turn == attacker and not game.outcome():
            if (position := game.position()) not in known:
                known[position] = winning_turns(game, turns, known)
            wins |= {f"{text},{rest}": end for rest, end in known[position].items()}
        elif forces_win(game, attacker, turns - 1):
            wins[text] = game.position()
        game.pop()
    return wins


# Random positions


def random_positions(variant, rng, make=None, **options):
    """`make` gives position strings, for rules that the usual ones don't suit."""
    make = make or _MAKERS.get(variant, _series)
    while True:
        try:
            game = new_game(variant, make(rng, **options))
        except PositionError:
            continue
        if not game.outcome():
            yield game


def _rows(width, height, pieces):
    rows = ["".join(pieces.get((x, y), "1") for x in range(width)) for y in range(height)]
    for run in range(width, 1, -1):
        rows = [row.replace("1" * run, str(run)) for row in rows]
    return "/".join(rows)


def _scatter(rng, symbols, width, height):
    return {(rng.randrange(width), rng.randrange(height)): symbol for symbol in symbols}


def _corner(rng, white, black):
    """Both kings and a few pieces, near a corner where mates are common. The colours are swapped half the time."""
    others = rng.choices("QRRBNPP", k=white) + rng.choices("rbnppp", k=black)
    pieces = _scatter(rng, [*others, "K"], 5, 5) | _scatter(rng, "k", 2, 1)
    board = chess.Board(_rows(8, 8, pieces) + " w")
    return board.mirror() if rng.random() < 0.5 else board


def _chess(rng, white=2, black=1):
    return f"{_corner(rng, white, black).epd()} {rng.choice((0, 0, 96, 97, 98, 99))} 9"


def _graveyard(rng, white=2, black=1):
    board, rest = _chess(rng, white, black).split(" ", 1)
    return f"{board}|{_rows(8, 8, _scatter(rng, rng.choices('NBPnp', k=2), 3, 3))} {rest}"


def _series(rng, white=2, black=2, lengths=(1, 2, 3)):
    return f"{_corner(rng, white, black).epd()} {rng.choice((0, 0, 8, 9))} {rng.choice(lengths)}"


def _slide(rng):
    pieces = _scatter(rng, [*rng.choices("QRRNp", k=2), "K"], 4, 4) | _scatter(rng, "k", 2, 1)
    return f"{_rows(7, 6, pieces)} w {rng.choice(('a3', 'c1*', 'b8R'))} {rng.choice(('i4*', 'a2*', 'h8'))} 0 9"


def _flaggrid(rng):
    pieces = _scatter(rng, "xoo", 4, 4) | _scatter(rng, rng.choice("XXF"), 3, 3)
    return f"{_rows(9, 9, {(8 - x, y): piece for (x, y), piece in pieces.items()})} w {rng.choice((0, 0, 97, 98))} 9"


def _rambo(rng, open_units=6, powers=1):
    """White is near its goal. All but a few units around it are gaps, which leaves few walls to build."""
    across = [(x, y, _COLUMNS[x : x + 2] + _ROWS[y]) for x in range(13) for y in range(1, 13)]
    down = [(x, y, _COLUMNS[x] + _ROWS[y : y + 2]) for x in range(1, 13) for y in range(13)]
    near = rng.sample([name for x, y, name in across + down if x < 4 and y < 5], open_units + 3)
    gaps = sorted({name for _, _, name in across + down} - set(near))
    white, black = (rng.choice("ABC") + rng.choice(rows) for rows in ("cdde", "abcdk"))
    choices = "jograpL3" if powers > 1 else "jgrapL3"  # an obstacle can go anywhere, which is too much for Python
    owned = " ".join("".join(sorted(rng.sample(choices, powers), key=choices.index)) for _ in range(2))
    obstacle = rng.choice(["-", rng.choice("ABC") + rng.choice("abc")])
    return f"{white} {black} w {owned} {','.join(sorted(near[:3]))} {','.join(gaps)} {obstacle} - - 9"


_MAKERS = {
    "chess": _chess,
    "chess960": _chess,
    "fair": _chess,
    "graveyard": _graveyard,
    "slide": _slide,
    "flaggrid": _flaggrid,
    "rambo": _rambo,
}
