"""Decides when each CECP command runs. Unlike in UCI, the engine starts searches of its own accord."""

import enum
import queue
import threading
from collections import deque
from collections.abc import Callable, Iterable
from typing import NamedTuple, Protocol

from heterodox.protocol.jobs import Job
from heterodox.protocol.streams import InputLine


class Timing(enum.Enum):
    """What a command does while the engine thinks about its move. Pondering and analysis never make one wait."""

    AT_ONCE = enum.auto()
    """It runs at once, unless others are waiting ahead of it."""
    MOVE_NOW = enum.auto()
    SETTING = enum.auto()
    """It waits for the move."""
    SEQUEL = enum.auto()
    """It waits for the move and counts on it, so no later command calls that move off."""
    PING = enum.auto()
    """A sequel that leaves pondering and analysis running."""
    CANCEL = enum.auto()
    """It calls the move off."""
    QUIT = enum.auto()


class Command(NamedTuple):
    timing: Timing
    run: Callable[[], object]


class Task(NamedTuple):
    job: Job
    finish: Callable[[], None] | None = None
    """Runs on the commands' thread, unless the job was called off. A pastime has none."""


class FrontEnd(Protocol):
    def read(self, line: InputLine) -> Command | None:
        """Called on the reading thread, so it must not touch the session."""

    def duty(self) -> Task | None:
        """The search that somebody is waiting for."""

    def pastime(self) -> Task | None:
        """The search to run while there is nothing else to do."""


class _Signal(enum.Enum):
    INPUT_ENDED = enum.auto()
    JOB_ENDED = enum.auto()


class Scheduler:
    def __init__(self, front_end: FrontEnd, lines: Iterable[InputLine]) -> None:
        self._front_end, self._lines = front_end, lines
        self._events: queue.SimpleQueue[Command | _Signal] = queue.SimpleQueue()
        self._waiting: deque[Command] = deque()
        self._task: Task | None = None
        self._called_off = self._input_ended = self._quitting = False

    def run(self) -> None:
        threading.Thread(target=self._read, name="input", daemon=True).start()
        while not self._input_ended or self._task:
            event = self._events.get()
            if event is _Signal.JOB_ENDED:
                task, self._task = self._task, None
                if task and task.finish and not self._called_off:
                    task.finish()
            elif event is _Signal.INPUT_ENDED:
                self._input_ended = True
            else:
                self._quitting |= event.timing is Timing.QUIT
                self._waiting.append(event)
                self._hurry(event)
            self._advance()

    def _read(self) -> None:
        try:
            for command in filter(None, map(self._front_end.read, self._lines)):
                self._events.put(command)
                if command.timing is Timing.QUIT:
                    break
        finally:
            self._events.put(_Signal.INPUT_ENDED)

    def _advance(self) -> None:
        # Commands that came before `quit` still run, because the last move and the result belong in the record.
        while True:
            if self._task is None and not self._move_is_unwanted():
                self._start(self._front_end.duty())
            if not self._waiting or not self._may_run(self._waiting[0]):
                break
            command = self._waiting.popleft()
            self._hurry(command)
            command.run()
        if self._task is None:
            if not self._input_ended and not self._quitting:
                self._start(self._front_end.pastime())
        elif self._move_is_unwanted() if self._task.finish else self._waiting or self._input_ended:
            self._called_off = True
            self._task.job.stop()

    def _may_run(self, command: Command) -> bool:
        if self._task is None or command.timing in (Timing.AT_ONCE, Timing.MOVE_NOW):
            return True
        return command.timing is Timing.PING and self._task.finish is None

    def _move_is_unwanted(self) -> bool:
        deciding = (Timing.SEQUEL, Timing.PING, Timing.CANCEL)
        first = next((command.timing for command in self._waiting if command.timing in deciding), None)
        return self._quitting or first is Timing.CANCEL

    def _hurry(self, command: Command) -> None:
        if command.timing is Timing.MOVE_NOW and self._task and self._task.finish:
            self._task.job.stop()

    def _start(self, task: Task | None) -> None:
        if task:
            self._task, self._called_off = task, False
            threading.Thread(target=self._work, args=(task.job,), name="job", daemon=True).start()

    def _work(self, job: Job) -> None:
        try:
            job.run()
        finally:
            self._events.put(_Signal.JOB_ENDED)
