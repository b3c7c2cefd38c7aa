"""Measure look-ups in books of 100,000 and of a million positions, and adding 1,000 and 10,000 games.

The games are random ones of chess. A large book is a small real one, filled up with positions and turns that lead
nowhere, since only the size of the tables matters to a look-up. Times are the processor's.
"""

import argparse
import os
import random
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from heterodox.client import Book
from heterodox.playouts import random_playout
from heterodox.protocol.book.file import BookFile
from heterodox.protocol.client import own_command
from heterodox.variants import new_game

TURNS = 20
LOOK_UPS = 300
KEY_BYTES = 16


def random_games(count: int) -> list[tuple[str, ...]]:
    rng = random.Random(1)
    return [tuple(random_playout(new_game(), rng, turns=TURNS).turns) for _ in range(count)]


def seconds_of(*arguments: object) -> float:
    before = os.times()
    subprocess.run([*own_command(), "book", *map(str, arguments)], check=True, capture_output=True)
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def add_games(book: Path, games: list[tuple[str, ...]]) -> None:
    record = book.with_suffix(".pgn")
    record.write_text("".join(f'[Round "{number}"]\n\n{" ".join(turns)} *\n\n' for number, turns in enumerate(games)))
    seconds = seconds_of("add", book, record)
    print(f"{len(games):>9,} games: {seconds:.1f} s, {1000 * seconds / len(games):.1f} ms each", flush=True)


def fill(book: Path, positions: int) -> None:
    rng = random.Random(positions)
    with BookFile(book, writes=True) as file, file.writing():
        first = file.value("SELECT max(id) FROM positions") + 1
        for number in range(first, positions + 1):
            file.execute("INSERT INTO positions (id, key, score) VALUES (?, ?, 0)", number, rng.randbytes(KEY_BYTES))
            file.execute(
                "INSERT INTO turns (parent, child, turn) VALUES (?, ?, 'a1a1')", rng.randint(first, number), number
            )


def look_up(path: Path, games: list[tuple[str, ...]], positions: int) -> None:
    """The book is opened anew, so nothing is in SQLite's cache."""
    rng, times = random.Random(2), []
    with Book(path) as book:
        for _ in range(LOOK_UPS):
            game = new_game()
            for turn in rng.choice(games)[: rng.randrange(TURNS // 2)]:
                game.push_turn(turn)
            began = time.process_time()
            turns = book.turns(game)
            times.append(1000 * (time.process_time() - began))
            assert turns or game.outcome()
    megabytes = path.stat().st_size / 1e6
    print(
        f"{positions:>9,} positions, {megabytes:.0f} MB: a look-up takes {statistics.median(times):.2f} ms,"
        f" and at most {max(times):.2f}; book show {seconds_of('show', path):.2f} s",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000, help="and ten times as many")
    parser.add_argument("--positions", type=int, default=100_000, help="and ten times as many")
    options = parser.parse_args()
    games = random_games(10 * options.games)
    with tempfile.TemporaryDirectory() as folder:
        small, large = Path(folder, "small.book"), Path(folder, "large.book")
        add_games(small, games[: options.games])
        add_games(large, games)
        for positions in (options.positions, 10 * options.positions):
            fill(small, positions)
            look_up(small, games[: options.games], positions)


if __name__ == "__main__":
    main()
