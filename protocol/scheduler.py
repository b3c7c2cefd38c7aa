"""Decides when each command runs, under UCI and CECP alike. It alone starts and stops jobs, one at a time.

One thread reads the input, one runs the commands, and one runs the job.
"""

import enum
import queue
import threading
import time
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from .jobs import Job
from .streams import InputLine


class Timing(enum.Enum):
    """What a command does about a running job. No command overtakes another, but some act as soon as they are read.

    Whenever a command has to wait for a job that is unbounded, that job is told to make way.
    """

    QUERY = enum.auto()
    """It doesn't wait."""
    CHANGE = enum.auto()
    """It waits for the job."""
    SEQUEL = enum.auto()
    """A change that counts on the job's result, so no later `CANCEL` calls the job off."""
    PING = enum.auto()
    """A sequel that doesn't wait for an unbounded job."""
    CANCEL = enum.auto()
    """A change that calls the job off."""
    PONDER = enum.auto()
    """A change whose job a later `PONDERHIT` is meant for."""
    PONDERHIT = enum.auto()
    """A query that, once read, starts the clock of that job."""
    STOP = enum.auto()
    """A query that, once read, stops every job that the commands before it lead to. Ponder jobs go on."""
    QUIT = enum.auto()
    """A stop that drops the waiting commands, and ends the input."""
    LEAVE = enum.auto()
    """A change that calls off this job and all to come, and ends the input. The waiting commands still run."""


_NEVER_WAIT = (Timing.QUERY, Timing.PONDERHIT, Timing.STOP, Timing.QUIT)
_DECIDE_ON_RESULT = (Timing.SEQUEL, Timing.PING, Timing.CANCEL)


@dataclass
class Command:
    timing: Timing
    run: Callable[[float], Job | None]
    """Gets the time from which its job's clock counts, and returns that job if it starts one."""
    serial: int = 0
    received: float = 0.0
    ponder_was_hit: bool = False
    job: Job | None = None


class MoveJob(NamedTuple):
    """A search for the engine's move, or for a hint."""

    job: Job
    finish: Callable[[], None]
    """Uses the job's result on the commands' thread, unless the job was called off."""


class FrontEnd(ABC):
    """A protocol. Its commands may start jobs, and whenever none is running it may start one of its own accord."""

    @abstractmethod
    def read(self, line: InputLine) -> Command | None:
        """Called on the reading thread, so it must not touch the session."""

    def move_job(self) -> MoveJob | None:
        """A job that somebody is waiting for. It starts ahead of the waiting commands."""
        return None

    def ponder_job(self) -> Job | None:
        """An unbounded job, which ponders or analyses while no command is waiting."""
        return None


@dataclass
class _Running:
    job: Job
    finish: Callable[[], None] | None = None
    is_ponder_job: bool = False


class _Signal(enum.Enum):
    INPUT_ENDED = enum.auto()
    JOB_ENDED = enum.auto()


class Scheduler:
    def __init__(self, front_end: FrontEnd, lines: Iterable[InputLine]) -> None:
        self._front_end, self._lines = front_end, lines
        self._events: queue.SimpleQueue[Command | _Signal] = queue.SimpleQueue()
        self._waiting: deque[Command] = deque()
        self._deciding: deque[Timing] = deque()
        """Those of the waiting commands that have a say in whether a job's result is wanted."""
        self._running: _Running | None = None
        self._last_run = self._last_stop = 0
        """The serials of the last command that has run, and of the last stop that has been read."""
        self._idle_since = 0.0
        self._input_ended = self._leaving = False

    def run(self) -> None:
        """Returns once the input has ended, and every command and job is dealt with."""
        threading.Thread(target=self._read, name="input", daemon=True).start()
        while not self._input_ended or self._running:
            event = self._events.get()
            if event is _Signal.JOB_ENDED:
                self._end_job()
            elif event is _Signal.INPUT_ENDED:
                self._input_ended = True
            else:
                self._enqueue(event)
            self._run_waiting()
            self._review_job()

    # The reading thread. It acts on what can't wait, because the commands' thread may be busy with a long answer.

    def _read(self) -> None:
        pondering: Command | None = None
        try:
            for serial, line in enumerate(self._lines, 1):
                if (command := self._front_end.read(line)) is None:
                    continue
                command.serial, command.received = serial, time.perf_counter()
                if command.timing in (Timing.STOP, Timing.QUIT):
                    self._stop_before(serial)
                elif command.timing is Timing.PONDERHIT and pondering:
                    self._hit(pondering)
                elif command.timing not in _NEVER_WAIT:
                    pondering = command if command.timing is Timing.PONDER else None
                self._events.put(command)
                if command.timing in (Timing.QUIT, Timing.LEAVE):
                    break
        finally:
            self._events.put(_Signal.INPUT_ENDED)

    # These two note a signal and then look for its job. A start goes the other way round, so one side sees both.

    def _stop_before(self, serial: int) -> None:
        self._last_stop = serial
        if (running := self._running) and not running.is_ponder_job:
            running.job.stop()

    def _hit(self, pondering: Command) -> None:
        pondering.ponder_was_hit = True
        if pondering.job:
            pondering.job.ponderhit()

    # The commands' thread

    def _enqueue(self, command: Command) -> None:
        if command.timing is Timing.QUIT:
            self._waiting.clear()
            self._deciding.clear()
        self._leaving |= command.timing is Timing.LEAVE
        self._waiting.append(command)
        if command.timing in _DECIDE_ON_RESULT:
            self._deciding.append(command.timing)

    def _run_waiting(self) -> None:
        while True:
            if self._running is None and self._result_is_wanted() and (move_job := self._front_end.move_job()):
                self._start(_Running(move_job.job, move_job.finish))
            if not self._waiting or self._must_wait(self._waiting[0]):
                return
            self._run_next()

    def _must_wait(self, command: Command) -> bool:
        if self._running is None or command.timing in _NEVER_WAIT:
            return False
        return not (command.timing is Timing.PING and self._running.job.is_unbounded())

    def _result_is_wanted(self) -> bool:
        return not self._leaving and not (self._deciding and self._deciding[0] is Timing.CANCEL)

    def _run_next(self) -> None:
        command = self._waiting.popleft()
        if command.timing in _DECIDE_ON_RESULT:
            self._deciding.popleft()
        self._last_run = command.serial
        if job := command.run(max(command.received, self._idle_since)):
            command.job = job
            if command.ponder_was_hit:
                job.ponderhit()
            self._start(_Running(job))

    def _review_job(self) -> None:
        """Start a ponder job if there is nothing else to do, or stop the job if it is in the way."""
        running = self._running
        if running is None:
            if not (self._input_ended or self._leaving) and (ponder_job := self._front_end.ponder_job()):
                self._start(_Running(ponder_job, is_ponder_job=True))
        elif not self._result_is_wanted():
            running.finish = None
            running.job.stop()
        elif running.job.is_unbounded() and (self._waiting or self._input_ended):
            running.job.make_way()

    def _start(self, running: _Running) -> None:
        self._running = running
        if self._last_run < self._last_stop and not running.is_ponder_job:
            running.job.stop()
        threading.Thread(target=self._work, args=(running.job,), name="job", daemon=True).start()

    def _end_job(self) -> None:
        ended, self._running, self._idle_since = self._running, None, time.perf_counter()
        if ended and ended.finish:
            ended.finish()

    # The job's thread

    def _work(self, job: Job) -> None:
        try:
            job.run()
        finally:
            self._events.put(_Signal.JOB_ENDED)
