"""How quick the browser board's library is with many games: python benchmarks/library.py [--games N]

It fills a temporary folder with random games of chess, once as a file for each and once as one file. Each request is
timed as the server answers it, without the browser.
"""

import argparse
import random
import statistics
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import chess
import chess.pgn

from heterodox.adapters.gui import messages
from heterodox.adapters.gui.library.library import Library
from heterodox.adapters.gui.server.desk import Desk
from heterodox.adapters.gui.tools.exploring import explore

PLIES = 80
PLAYERS = 200
REPEATS = 9


def random_game(number: int, rng: random.Random) -> str:
    board = chess.Board()
    while board.ply() < PLIES and (moves := list(board.legal_moves)):
        board.push(rng.choice(moves))
    game = chess.pgn.Game.from_board(board)
    game.headers.update(White=f"Player{rng.randrange(PLAYERS)}", Black=f"Player{rng.randrange(PLAYERS)}")
    game.headers.update(Event=f"Event{number}")
    return f"{game}\n\n"


def report(name: str, work: Callable[[], object], repeats: int = REPEATS) -> None:
    """The median, by the clock and in this process's own time."""
    clock, own = [], []
    for _ in range(repeats):
        began, used = time.perf_counter(), time.process_time()
        work()
        clock.append(time.perf_counter() - began)
        own.append(time.process_time() - used)
    print(f"  {name:<36}{1000 * statistics.median(clock):10,.0f} ms{1000 * statistics.median(own):10,.0f} ms of CPU")


def drain(step: Callable[[], bool]) -> None:
    while step():
        pass


def measure(folder: Path, count: int) -> None:
    start = messages.SentGame("chess", {}, "", ())
    with Library(folder) as library:
        desk, scanner = Desk(library), library.scanner
        report("first: every game is listed", lambda: (scanner.scan(), drain(scanner.take_in_some)), 1)
        report("first: every position is known", lambda: drain(scanner.read_some), 1)
        listing = desk.answer(messages.List())
        assert (listing["total"], listing["unread"]) == (count, 0)
        report("open the list, with a scan", lambda: desk.answer(messages.List(rescan=True)))
        report("search for a name", lambda: desk.answer(messages.List(words="player17")))
        report("search for the start position", lambda: desk.answer(messages.List(position=start)))
        rare = messages.SentGame("chess", {}, "", ("e2e4", "e7e5"))
        report("search for 1. e4 e5", lambda: desk.answer(messages.List(position=rare)))
        report("explore the start position", lambda: explore(library, messages.Explore(start)))
        name, numbers = listing["games"][0]["name"], iter(range(REPEATS))

        def comment() -> None:
            edit = messages.Comment(f"note {next(numbers)}", [], "", "typing")
            assert desk.answer(messages.Change(name, start, edit))["game"]

        report("save a change", comment)
    report("start again", lambda: Library(folder).index.close(), 3)
    print(f"  the index has {sum(path.stat().st_size for path in folder.glob('.*/*.sqlite')) >> 20} MiB", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000)
    count, rng = parser.parse_args().games, random.Random(1)
    games = [random_game(number, rng) for number in range(count)]
    for title, texts in (("a file for each game", games), ("one file", ["".join(games)])):
        with tempfile.TemporaryDirectory() as folder:
            for number, text in enumerate(texts):
                (Path(folder) / f"{number}.pgn").write_text(text, "utf-8")
            print(title)
            measure(Path(folder), count)


if __name__ == "__main__":
    main()
