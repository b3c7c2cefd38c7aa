"""`heterodox solve`: prove or rule out a win."""

import argparse
import contextlib
import threading
import time

from heterodox.adapters.solving.claims import claimed_solutions, claimed_turns
from heterodox.adapters.solving.progress import ProgressLine
from heterodox.adapters.solving.report import describe, describe_claim
from heterodox.adapters.solving.tasks import BadLine, Task
from heterodox.arguments import Parser, seconds, whole_number
from heterodox.position_files import PositionFile, add_position_flags, print_row
from heterodox.protocol import options as daemon_options
from heterodox.protocol.errors import CommandError
from heterodox.protocol.jobs import Job, Listener, Search
from heterodox.protocol.searches import SearchLimits
from heterodox.protocol.session import Session
from heterodox.protocol.solutions import MAX_TURNS, Problem, Solution
from heterodox.protocol.solve import Solve
from heterodox.variants import MoveError, RulesError
from heterodox.variants.built_in import DEFAULT

_MEGABYTES = 512
_WAKE_SECONDS = 0.1  # on Windows, Ctrl-C doesn't end a wait


def _parser() -> Parser:
    parser = Parser("heterodox solve", "Prove or rule out a win within N of the mover's turns.")
    add, threads, table = parser.add_argument, daemon_options.THREADS, daemon_options.HASH
    add_position_flags(parser, "the start position")
    add("--turns", type=whole_number(1, MAX_TURNS), metavar="N", help="how many the win may take (default: EPD's dm)")
    add("--all", action="store_true", help="list every winning first turn, and in the tree the duals")
    add("--shortest", action="store_true", help="find the fewest turns, and in a series the fewest moves")
    add("--tree", action="store_true", help="print the threat, and the answer to each defence")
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
    if options.turns is None and (options.file is None or options.moves):
        parser.error("give --turns N; only a FILE of EPD with dm, and no --moves, can do without")
    file = PositionFile(parser, options)
    session = Session(options.variant or DEFAULT, lambda path: None)
    try:
        session.set_option(daemon_options.HASH, str(options.hash))
    except CommandError as error:
        parser.error(str(error))
    session.set_option(daemon_options.THREADS, str(options.threads))
    session.set_option(daemon_options.MOVE_OVERHEAD, "0")
    solver = _Solver(session, options, file)
    for task in file.tasks():
        if isinstance(task, BadLine):
            file.refuse(task, with_row=options.json)
            continue
        try:
            solver.answer(task)
        except (CommandError, RulesError) as error:
            file.refuse(BadLine(task.line, str(error)), with_row=options.json)
        if solver.is_interrupted:
            raise KeyboardInterrupt
    return int(file.failed)


class _Solver:
    def __init__(self, session: Session, options: argparse.Namespace, file: PositionFile) -> None:
        self._session, self._options, self._file = session, options, file
        self._separator = ""
        self.is_interrupted = False

    def answer(self, task: Task) -> None:
        """Solve a position, and print the result."""
        session, options = self._session, self._options
        session.set_game(task.spec)
        if misgiving := session.set_position(task.start, task.moves):
            self._file.warn(task.line, misgiving)
        turns = options.turns or claimed_turns(task)
        problem = Problem(turns, options.all, options.shortest, options.tree, options.nodes, options.time)
        solution = self._solve(problem)
        claims = [] if options.moves else claimed_solutions(task)
        verdicts = {turn: self._check(task, turn, problem, solution) for turn in claims}
        if options.json:
            print_row({"line": task.line, "id": task.id} | vars(solution) | {"bm": _all_hold(list(verdicts.values()))})
            return
        for line in describe(session.game, problem, solution, task.id):
            print(self._separator + line, flush=True)
            self._separator = ""
        for turn, wins in verdicts.items():
            print(describe_claim(turn, wins), flush=True)
        self._separator = "\n"

    def _solve(self, problem: Problem) -> Solution:
        results: list[Solution] = []
        progress = ProgressLine()
        try:
            self._run(Solve(self._session, problem, progress.show, results.append, self._fail))
        finally:
            progress.close()
        return results[0]

    def _check(self, task: Task, turn: str, problem: Problem, solution: Solution) -> bool | None:
        """Whether a turn of `bm`, or the beginning of a series, is a solution. None if a limit came first."""
        try:
            wins = self._wins(turn, problem, solution)
        except CommandError:
            self._refute(task, f"bm {turn} is illegal")
            return False
        if wins is False:
            self._refute(task, describe_claim(turn, wins))
        return wins

    def _refute(self, task: Task, message: str) -> None:
        """`--turns` asks another question than the line's own, for which its `bm` may yet be right."""
        if self._options.turns:
            self._file.warn(task.line, message)
        else:
            self._file.refuse(BadLine(task.line, message), with_row=False)

    def _wins(self, turn: str, problem: Problem, solution: Solution) -> bool | None:
        """The solver may have found another solution, so this turn gets a proof of its own, within the same limits."""
        with contextlib.suppress(MoveError):  # it may be only the beginning of a series
            if self._session.game.turn_text(turn) in solution.solutions:
                return True
        turns = solution.turns if problem.shortest and solution.turns else problem.turns
        limits = SearchLimits(mate=turns, nodes=problem.nodes, move_time=problem.move_time or None, moves=(turn,))
        verdicts: list[str] = []
        listener = Listener(lambda *_: None, lambda _: None, self._fail, verdicts.append)
        search = Search(self._session, limits, listener, time.perf_counter())  # which refuses an illegal turn
        if solution.verdict != "win" or self.is_interrupted:
            return False if solution.verdict == "none" else None
        self._run(search)
        return {"win": True, "none": False}.get(verdicts[0])

    def _run(self, job: Job) -> None:
        """It runs on another thread, so that this one hears Ctrl-C."""
        done = threading.Event()

        def work() -> None:
            try:
                job.run()
            finally:
                done.set()

        threading.Thread(target=work, name="solver", daemon=True).start()
        try:
            while not done.wait(_WAKE_SECONDS):
                pass
        except KeyboardInterrupt:
            job.stop()
            self.is_interrupted = done.wait()

    def _fail(self, message: str) -> None:
        self._file.complain(f"error: {message}", True)


def _all_hold(verdicts: list[bool | None]) -> bool | None:
    if False in verdicts:
        return False
    return True if verdicts and None not in verdicts else None
