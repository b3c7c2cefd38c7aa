"""Decides when each command runs. One thread reads the input, one runs the commands, and one runs the job."""

import enum
import queue
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Protocol

from .jobs import Job
from .streams import InputLine


class Timing(enum.Enum):
    """What a command does when a job is running."""

    QUERY = enum.auto()
    """It runs at once, unless others are waiting ahead of it."""
    CHANGE = enum.auto()
    """It waits for the job, and stops one that is unbounded."""
    PONDER = enum.auto()
    """A change whose job a later `PONDERHIT` is meant for."""
    STOP = enum.auto()
    PONDERHIT = enum.auto()
    QUIT = enum.auto()


@dataclass
class Command:
    timing: Timing
    run: Callable[[float], Job | None]
    """Gets the time from which its job's clock counts, and returns that job if it starts one."""
    serial: int = 0
    received: float = 0.0
    ponder_was_hit: bool = False
    job: Job | None = None


class FrontEnd(Protocol):
    def read(self, line: InputLine) -> Command | None:
        """Called on the reading thread, so it must not touch the session."""


class _Signal(enum.Enum):
    INPUT_ENDED = enum.auto()
    JOB_ENDED = enum.auto()


class Loop:
    def __init__(self, front_end: FrontEnd, lines: Iterable[InputLine]) -> None:
        self._front_end, self._lines = front_end, lines
        self._events: queue.SimpleQueue[Command | _Signal] = queue.SimpleQueue()
        self._waiting: deque[Command] = deque()
        self._job: Job | None = None
        self._last_stop = 0
        self._idle_since = 0.0
        self._input_ended = False

    def run(self) -> None:
        threading.Thread(target=self._read, name="input", daemon=True).start()
        while not self._input_ended or self._job or self._waiting:
            event = self._events.get()
            if event is _Signal.JOB_ENDED:
                self._job, self._idle_since = None, time.monotonic()
            elif event is _Signal.INPUT_ENDED:
                self._input_ended = True
            else:
                self._accept(event)
            self._run_waiting()

    def _read(self) -> None:
        pondering: Command | None = None
        try:
            for serial, line in enumerate(self._lines, 1):
                if (command := self._front_end.read(line)) is None:
                    continue
                command.serial, command.received = serial, time.monotonic()
                # What can't wait is acted on here, because the other thread may be busy with a long answer.
                if command.timing in (Timing.CHANGE, Timing.PONDER):
                    pondering = command if command.timing is Timing.PONDER else None
                elif command.timing is Timing.PONDERHIT and pondering:
                    pondering.ponder_was_hit = True
                    if pondering.job:
                        pondering.job.ponderhit()
                elif command.timing in (Timing.STOP, Timing.QUIT):
                    self._last_stop = serial
                    if job := self._job:
                        job.stop()
                self._events.put(command)
                if command.timing is Timing.QUIT:
                    break
        finally:
            self._events.put(_Signal.INPUT_ENDED)

    def _accept(self, command: Command) -> None:
        if command.timing in (Timing.QUERY, Timing.CHANGE, Timing.PONDER):
            self._waiting.append(command)
            return
        command.run(command.received)
        if command.timing is Timing.QUIT:
            self._waiting.clear()

    def _run_waiting(self) -> None:
        while self._waiting and (self._job is None or self._waiting[0].timing is Timing.QUERY):
            command = self._waiting.popleft()
            if job := command.run(max(command.received, self._idle_since)):
                self._start(job, command)
        if self._job and self._job.is_unbounded() and (self._waiting or self._input_ended):
            self._job.stop()

    def _start(self, job: Job, command: Command) -> None:
        # The reader notes a signal and then looks for a job; this is the other way round, so one of them sees both.
        self._job = command.job = job
        if command.serial < self._last_stop:
            job.stop()
        if command.ponder_was_hit:
            job.ponderhit()
        threading.Thread(target=self._work, args=(job,), name="job", daemon=True).start()

    def _work(self, job: Job) -> None:
        try:
            job.run()
        finally:
            self._events.put(_Signal.JOB_ENDED)
