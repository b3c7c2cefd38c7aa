"""What must hold for any input to the project's parsers. Hypothesis and atheris both drive these checks."""

import contextlib
import functools
import io
import itertools
import re

from heterodox.adapters.drawing.page import write_page
from heterodox.adapters.records.reader import read_records
from heterodox.adapters.records.text.decoding import decode_lines
from heterodox.adapters.records.tree.pgn import write_pgn
from heterodox.adapters.solving.report import describe
from heterodox.adapters.solving.tasks import Task, read_tasks
from heterodox.adapters.xboard.cecp import run_cecp
from heterodox.engine.engine import Engine
from heterodox.engine.search.control import Control
from heterodox.engine.values import Limits
from heterodox.engine.worker import load_kernel
from heterodox.protocol.session import Session
from heterodox.protocol.solutions import Problem
from heterodox.protocol.solve import Solve
from heterodox.protocol.streams import InputLine
from heterodox.protocol.uci import Uci
from heterodox.protocol.ugi import Ugi
from heterodox.variants import MoveError, PositionError, RulesError, new_game
from heterodox.variants.registry import find_variant

from .games import perft_cases, push_all
from .records import tree

POSITIONS = [(variant, position) for variant, position, counts in perft_cases() if counts[0]]
# These would spend the run's time on filling memory and starting threads.
COSTLY = re.compile(r"(hash|threads|memory|cores)\D*\d\d", re.I)


class Transcript(list):
    """Stands in for the daemon's output."""

    def write(self, text):
        self.extend(text.split("\n"))

    def log(self, direction, text):
        pass


@functools.cache
def _compiled(variant):
    name = find_variant(variant)
    return load_kernel(name), Engine(name, 1)


def check_position(variant, text):
    """It is refused; or it is written as it is read, and the kernel agrees with the rules and plays a legal turn."""
    try:
        game = new_game(variant, text)
    except PositionError as error:
        assert "\n" not in str(error)
        return
    position, outcome = game.position(), game.outcome()
    assert new_game(variant, position).position() == position
    kernel, engine = _compiled(variant)
    kernel.load(position)
    assert kernel.result() == (outcome.result if outcome else "*")
    if find_variant(variant).turn.kind in ("move", "series"):  # the others have thousands of turns
        assert sorted(kernel.legal_moves()) == sorted(map(game.move_text, game.legal_moves()))
    if next(game.legal_moves(), None) is not None:
        engine.set_position(position, [])
        push_all(game, engine.search(Limits(nodes=500), Control(), lambda _: None).lines[0].turns[0])


def check_move(variant, position, text):
    """It is refused and changes nothing; or the kernel has it too, and both of its spellings read back."""
    game = new_game(variant, position)
    before = game.position()
    with contextlib.suppress(MoveError):
        game.next_parts(text.split(","))
    try:
        move = game.parse_move(text)
    except MoveError as error:
        assert "\n" not in str(error)
    else:
        assert game.parse_move(game.move_text(move)) == move == game.parse_move(game.notation(move))
        kernel, _ = _compiled(variant)
        kernel.load(before)
        kernel.play(game.move_text(move))
    assert game.position() == before


def check_record(variant, data):
    """Each game is read or has an error, and what was read survives being written as PGN."""
    for reading in read_records(decode_lines(io.BufferedReader(io.BytesIO(data))), variant):
        assert reading.record or reading.failed
        if not reading.failed:
            record = reading.record
            (again,) = read_records(write_pgn(record).splitlines())
            assert not again.failed, again.problems
            assert (again.record.start, again.record.result) == (record.start, record.result)
            assert [ply.text for ply in again.record.plies] == [ply.text for ply in record.plies]


def check_problems(variant, data):
    """A file for `solve` is never passed over in silence, and each position is refused or gets a legal answer."""
    complaints, problem, session = (
        [],
        Problem(2, all=True, tree=True, nodes=2000),
        Session(find_variant(variant), lambda path: None),
    )
    lines = decode_lines(io.BufferedReader(io.BytesIO(data)))
    tasks = list(read_tasks(lines, find_variant(variant), {}, lambda message, is_error: complaints.append(is_error)))
    assert tasks or any(complaints)
    for task in (task for task in tasks if isinstance(task, Task)):
        session.set_game(task.spec)
        try:
            session.set_position(task.start, task.moves)
            results = []
            Solve(session, problem, lambda known: None, results.append, results.append).run()
        except RulesError:
            continue
        (solution,) = results
        assert (solution.verdict == "win") == bool(solution.solutions)
        assert solution.verdict != "unknown" or not solution.complete
        list(itertools.islice(describe(session.game, problem, solution), 20))  # the rules play each turn


def check_tree(variant, text):
    """Whatever is read of a text with variations is written as PGN that reads back the same, and as a clean page."""
    for reading in read_records(text, variant):
        if reading.failed:
            continue
        written = write_pgn(reading.record)
        (again,) = read_records(written)
        assert not again.failed, again.problems
        assert sorted(tree(again.record)) == sorted(tree(reading.record)), written
        assert not re.search(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", written + "".join(write_page([again.record])))


def obey(front_end, output, text):
    """Run one line, with any job that it starts already stopped, and return what is printed."""
    output.clear()
    command = None if COSTLY.search(text) else front_end.read(InputLine(text, False))
    if job := command and command.run(0.0):
        job.stop()
        job.run()
    assert not [line for line in output if " failed: " in line and "failed" not in text], output
    return output


def check_uci(variant, lines, front_end=Uci):
    """No line causes a fault of the daemon's own, each `go` is answered once, and a mistake leaves the game alone."""
    output, session = Transcript(), Session(find_variant(variant), lambda path: None)
    uci = front_end(session, output, version="0", strict=False)
    for text in lines:
        before, words = (session.variant, session.start, list(session.moves)), text.split()
        printed = obey(uci, output, text)
        if words[:1] == ["go"] and "perft" not in words and not COSTLY.search(text):
            assert sum(line.startswith("bestmove ") for line in printed) == 1, printed
        if words[:1] == ["query"] and front_end is Ugi and not COSTLY.search(text):
            assert sum(line.startswith("response ") for line in printed) == 1, printed
        if words[:1] == ["solve"] and not COSTLY.search(text):
            assert sum(line.startswith("solved ") for line in printed) == 1, printed
        if printed and printed[-1].startswith("info string error: ") and " before " not in printed[-1]:
            assert (session.variant, session.start, session.moves) == before
    assert new_game(session.variant, session.start).position() == session.start


def check_ugi(variant, lines):
    """The same, and each `query` is answered once."""
    check_uci(variant, lines, Ugi)


def converse(commands, variant="chess", folder=None):
    output = Transcript()
    lines = [InputLine(command, False) for command in commands]
    run_cecp(Session(find_variant(variant), lambda _: None), output, lines, version="1", strict=False, folder=folder)
    return output


def check_cecp(variant, commands):
    """Only lines of the protocol come back, none tells of a fault of the daemon's own, and it can still play."""
    harmless = (command.replace("quit", "") for command in commands if not COSTLY.search(command))
    script = [line for command in harmless for line in ("sd 1", command)]
    ending = ["exit", "new", "variant normal", "nopost", "sd 1", "go", "ping 5"]
    *lines, move, last = converse([*script, *ending], variant)
    assert (move.split()[0], last) == ("move", "pong 5")
    known = "feature move pong Error Illegal tellusererror setup highlight choice stat01: This Hint: 1-0 0-1 1/2-1/2"
    for line in filter(None, lines):
        assert line.split()[0] in known.split() or line.split()[0].isdigit()
        assert line.isascii()
        assert " failed: " not in line
