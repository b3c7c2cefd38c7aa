"""`heterodox book grow`."""

import argparse
import contextlib
import functools
import threading
import time

from heterodox.adapters.book.growing.openings import OpeningGrower
from heterodox.adapters.book.growing.running import Result, Task, grow, run_task
from heterodox.adapters.book.growing.tree import TreeGrower
from heterodox.adapters.book.report import growth_of
from heterodox.adapters.book.root import Root
from heterodox.adapters.pools import ClusterPool, Pool, ThreadPool
from heterodox.adapters.progress import shown_progress
from heterodox.arguments import Parser, minutes, whole_number
from heterodox.engine.threads import processors
from heterodox.protocol.book.file import BookFile, is_vacant
from heterodox.protocol.book.reader import Book
from heterodox.protocol.errors import BookError, CommandError
from heterodox.protocol.files import STANDARD_OUTPUT
from heterodox.protocol.selfplay import EngineSetup
from heterodox.protocol.streams import complain
from heterodox.variants.built_in import DEFAULT

from .flags import add_position_flags, given_root, write

_DEFAULT_NODES, _MOST_NODES = 200_000, 10_000_000
_MOST_WORKERS = 1024
_MOST_OPENINGS = 100_000


def _parser() -> Parser:
    parser = Parser(
        "heterodox book grow",
        "Deepen and widen a book below a position, best first.",
        "Each result is stored as it comes, so the command may be stopped at any time, and run again.",
    )
    add = parser.add_argument
    add("file", metavar="FILE", help="the book, which is begun if it doesn't exist")
    add_position_flags(parser)
    add("--minutes", type=minutes, required=True, metavar="N", help="how long to work")
    nodes = whole_number(1, _MOST_NODES)
    add("--nodes", type=nodes, default=_DEFAULT_NODES, metavar="N", help=f"of a search (default: {_DEFAULT_NODES})")
    add("--openings", type=whole_number(1, _MOST_OPENINGS), metavar="N", help="instead, find N level openings in all")
    add("--from-shipped", action="store_true", help="a new book begins as a copy of the game's shipped one")
    add("--network", metavar="FILE", help="search with this network, as `heterodox train` made it")
    add("--concurrency", type=whole_number(1, _MOST_WORKERS), metavar="N", help="searches at once (default: all cores)")
    add("--scheduler", metavar="ADDRESS", help="search on the workers of this Dask scheduler")
    return parser


def main(arguments: list[str]) -> int:
    parser = _parser()
    options = parser.parse_args(arguments)
    parser.check_files(reads=[("--network", options.network)], writes=[("the book", options.file), STANDARD_OUTPUT])
    root = _root(parser, options)
    setup = EngineSetup.load(root.game.spec, options.network)
    if options.from_shipped and is_vacant(options.file):
        with Book.shipped(root.game.spec) as shipped:
            shipped.file.copy_to(options.file)
    with (
        contextlib.closing(_new_pool(options)) as pool,
        BookFile(options.file, writes=True, new=root.game.spec) as file,
        Book(options.file) as book,
    ):
        file.require_game(root.game.spec)
        began, seconds = time.monotonic(), 60 * options.minutes
        source = (
            OpeningGrower(file, setup, root, options.nodes, options.openings)
            if options.openings
            else TreeGrower(file, setup, root, options.nodes)
        )

        def state() -> str:
            if isinstance(source, OpeningGrower):
                return f"{source.count:,} of {options.openings:,} level openings"
            return growth_of(book, root.game)

        with shown_progress(state, seconds) as show:
            is_done = grow(source, pool, began + seconds, lambda: show(time.monotonic() - began))
        write([f"{state()}\n", "There is nothing more to find out here.\n" * (is_done and not options.openings)])
    return 0


def _root(parser: Parser, options: argparse.Namespace) -> Root:
    """Before a new book is made, so that a mistake leaves no file."""
    own = None
    try:
        with BookFile(options.file) as file:
            own = file.spec
    except BookError:
        if not is_vacant(options.file):  # asked only now, since undoing a killed creation leaves the file empty
            raise
    if own is None and options.variant is None:
        complain(f"{parser.prog}: warning: a new book is for {DEFAULT.title}, unless --variant names another game")
        options.variant = DEFAULT
    root = given_root(parser, options, own)
    root.game.check_limits()
    if outcome := root.game.outcome():
        raise CommandError(f"the game is over in this position ({outcome.reason})")
    return root


def _new_pool(options: argparse.Namespace) -> Pool[Task, Result]:
    if options.scheduler:
        return ClusterPool(run_task, options.scheduler, options.concurrency, "the book has all that was finished")
    stopped = threading.Event()
    return ThreadPool(functools.partial(run_task, stopped=stopped), options.concurrency or processors(), stopped.set)
