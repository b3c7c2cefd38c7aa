"""`heterodox solve`: prove or rule out a win."""

import argparse
import sys
import threading
from collections.abc import Iterator

from heterodox.adapters.records.problems import printable
from heterodox.adapters.records.text.decoding import decode_lines, open_record
from heterodox.adapters.solving.progress import ProgressLine
from heterodox.adapters.solving.report import describe
from heterodox.adapters.solving.tasks import Complain, Task, read_tasks
from heterodox.arguments import Parser, seconds, whole_number
from heterodox.engine.proof.values import MAX_TURNS
from heterodox.protocol import options as daemon_options
from heterodox.protocol.errors import CommandError
from heterodox.protocol.files import STANDARD_INPUT, STANDARD_OUTPUT
from heterodox.protocol.session import Session
from heterodox.protocol.solutions import Problem, Solution
from heterodox.protocol.solve import Solve
from heterodox.record_files import add_reading_flags, given_settings
from heterodox.variants import RulesError
from heterodox.variants.built_in import DEFAULT

_MEGABYTES = 512
_WAKE_SECONDS = 0.1  # on Windows, Ctrl-C doesn't end a wait


def _parser() -> Parser:
    parser = Parser("heterodox solve", "Prove or rule out a win within N of the mover's turns.")
    add, threads, table = parser.add_argument, daemon_options.THREADS, daemon_options.HASH
    add("file", nargs="?", metavar="FILE", help="a position on each line, or a record; - is standard input")
    add_reading_flags(parser)
    add("--position", metavar="P", help="the position to solve, in place of FILE (default: the start)")
    add("--moves", default="", metavar='"M ..."', help="play these moves first")
    add("--turns", type=whole_number(1, MAX_TURNS), required=True, metavar="N", help="how many the win may take")
    add("--all", action="store_true", help="list every winning first turn")
    add("--shortest", action="store_true", help="find the fewest turns, and in a series the fewest moves")
    add("--tree", action="store_true", help="print the answer to each defence")
    add("--json", action="store_true", help="print one line of JSON for each position")
    add("--time", type=seconds, default=0.0, metavar="SECONDS", help="give each position at most this long")
    add("--nodes", type=whole_number(1), default=0, metavar="N", help="and at most this many nodes")
    add("--threads", type=whole_number(threads.minimum, threads.maximum), default=1, metavar="N", help="default: 1")
    megabytes = whole_number(table.minimum, table.maximum)
    add("--hash", type=megabytes, default=_MEGABYTES, metavar="MB", help=f"the largest table (default: {_MEGABYTES})")
    return parser


def main(arguments: list[str]) -> int:
    parser = _parser()
    options = parser.parse_args(arguments)
    if options.file is not None and options.position is not None:
        parser.error("give FILE or --position, not both")
    reads = [] if options.file is None else [STANDARD_INPUT if options.file == "-" else ("FILE", options.file)]
    parser.check_files(reads=reads, writes=[STANDARD_OUTPUT])
    source = {None: parser.prog, "-": "standard input"}.get(options.file, options.file)
    failed = False

    def complain(message: str, is_error: bool = True) -> None:
        nonlocal failed
        failed |= is_error
        print(printable(f"{source}: {message}"), file=sys.stderr)

    session = Session(options.variant or DEFAULT, lambda path: None)
    try:
        session.set_option(daemon_options.HASH, str(options.hash))
    except CommandError as error:
        parser.error(str(error))
    session.set_option(daemon_options.THREADS, str(options.threads))
    problem = Problem(options.turns, options.all, options.shortest, options.tree, options.nodes, options.time)
    separator = ""
    for task in _tasks(options, complain):
        place = task.place and f"{task.place}: "
        try:
            if misgiving := _set_up(session, task, options.moves.split()):
                complain(f"{place}warning: {misgiving}", False)
            solution, interrupted = _solve(session, problem, complain)
        except (CommandError, RulesError) as error:
            complain(f"{place}error: {error}")
            continue
        for line in [solution.to_json()] if options.json else describe(session.game, problem, solution):
            print(separator + line, flush=True)
            separator = ""
        separator = "" if options.json else "\n"
        if interrupted:
            raise KeyboardInterrupt
    return int(failed)


def _tasks(options: argparse.Namespace, complain: Complain) -> Iterator[Task]:
    settings = given_settings(options)
    if options.file is None:
        yield Task("", (options.variant or DEFAULT).with_settings(settings), options.position)
        return
    try:
        with open_record(0 if options.file == "-" else options.file) as stream:
            lines = list(decode_lines(stream, options.encoding))
    except UnicodeError as error:
        complain(f"error: it can't be read as {options.encoding}: {error}", True)
    except OSError as error:
        complain(f"error: {error.strerror}", True)
    else:
        yield from read_tasks(lines, options.variant, settings, complain, options.language)


def _set_up(session: Session, task: Task, moves: list[str]) -> str:
    """Returns the rules' misgiving about the position, if they have one."""
    session.set_game(task.spec)
    return session.set_position(task.start, [*task.moves, *moves])


def _solve(session: Session, problem: Problem, complain: Complain) -> tuple[Solution, bool]:
    """The solver runs on another thread, so that this one hears Ctrl-C. Also returns whether it has."""
    results: list[Solution] = []
    progress, done, interrupted = ProgressLine(), threading.Event(), False

    def finish(solution: Solution) -> None:
        results.append(solution)
        done.set()

    job = Solve(session, problem, progress.show, finish, lambda message: complain(f"error: {message}", True))
    threading.Thread(target=job.run, name="solver", daemon=True).start()
    try:
        while not done.wait(_WAKE_SECONDS):
            pass
    except KeyboardInterrupt:
        job.stop()
        interrupted = done.wait()
    finally:
        progress.close()
    return results[0], interrupted
