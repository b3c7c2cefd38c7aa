"""Tiny books, grown in this process a task at a time, and the command run in it too."""

import json
import signal
import threading

from heterodox.adapters.book.games import add_record
from heterodox.adapters.book.growing.openings import OpeningGrower
from heterodox.adapters.book.growing.tree import TreeGrower
from heterodox.adapters.book.root import read_root
from heterodox.adapters.records.reader import read_records
from heterodox.cli import main
from heterodox.protocol.book.file import BookFile
from heterodox.protocol.selfplay import EngineSetup
from heterodox.variants.registry import load_variant


def _open(path, spec):
    file = BookFile(path, writes=True, new=spec)
    file.execute("PRAGMA synchronous = OFF")
    return file


def grow(path, variant, tasks, moves="", position=None, nodes=300, openings=0):
    """Returns whether the work ran out."""
    root = read_root(load_variant(variant), position, moves)
    setup = EngineSetup.load(root.game.spec, None)
    with _open(path, root.game.spec) as file:
        source = OpeningGrower(file, setup, root, nodes, openings) if openings else TreeGrower(file, setup, root, nodes)
        for _ in range(tasks):
            found = source.next_work()
            if found is None:
                return True
            work, take = found
            take(work.run(threading.Event()))
    return False


def add(path, variant, text):
    with _open(path, load_variant(variant)) as file, file.writing():
        readings = list(read_records(text, variant))
        assert not any(reading.failed for reading in readings), readings
        return [add_record(file, reading.record) for reading in readings]


def command(capfd, *arguments):
    """The exit status, the output and the complaints."""
    handler = signal.getsignal(signal.SIGTERM)
    try:
        status = main(list(map(str, arguments)))
    except SystemExit as exit:
        status = exit.code
    finally:
        signal.signal(signal.SIGTERM, handler)
    return status, *capfd.readouterr()


def shown(capfd, *arguments):
    status, output, complaints = command(capfd, "book", "show", *arguments, "--json")
    assert (status, complaints) == (0, "")
    return json.loads(output)["turns"]


def walk(book, game, most=10_000):
    """Each position of the book that can be reached from the game's, once, with its turns."""
    waiting, seen = [game], set()
    while waiting and len(seen) < most:
        game = waiting.pop(0)
        position = book.position(game)
        if position.id not in seen:
            seen.add(position.id)
            turns = book.turns(game)
            yield game, turns
            for turn in turns:
                waiting.append(game.copy())
                waiting[-1].push_turn(turn.turn)
