"""The scheduler alone, with jobs that end only when they are told to."""

import contextlib
import queue
import threading

import pytest
from support.daemon import PATIENCE

from heterodox.protocol.jobs import Job
from heterodox.protocol.scheduler import Command, FrontEnd, MoveJob, Scheduler, Timing
from heterodox.protocol.streams import InputLine


class Held(Job):
    def __init__(self, name, events, *, unbounded):
        super().__init__()
        self.name, self.events, self.unbounded = name, events, unbounded
        self.released, self.stopped, self.hit = threading.Event(), False, False

    def run(self):
        self.released.wait(PATIENCE)
        self.events.put(f"{self.name} {'stopped' if self.stopped else 'ended'}{' after a hit' * self.hit}")

    def is_unbounded(self):
        return self.unbounded

    def stop(self):
        self.stopped = True
        self.released.set()

    def ponderhit(self):
        self.hit = True


class Rig(FrontEnd):
    """A line is a timing, and may go on with the kind and the name of a job for the command to start or lead to."""

    def __init__(self):
        self.events, self.jobs, self._owed = queue.SimpleQueue(), {}, {}
        self._input = queue.Queue()
        self._thread = threading.Thread(target=Scheduler(self, self._lines()).run, daemon=True)
        self._thread.start()

    def _lines(self):
        while (text := self._input.get()) is not None:
            try:
                yield InputLine(text, False)
            finally:
                self._input.task_done()

    def read(self, line):
        timing, kind, name = [*line.text.split(), "", ""][:3]
        if name:
            self.jobs[name] = Held(name, self.events, unbounded=kind in ("unbounded", "ponder"))

        def run(_):
            self.events.put(line.text)
            self._owed[kind] = self.jobs.get(name)
            return self.jobs[name] if kind in ("bounded", "unbounded") else None

        return Command(Timing[timing], run)

    def move_job(self):
        job = self._owed.pop("move", None)
        return job and MoveJob(job, lambda: self.events.put(f"{job.name} used"))

    def ponder_job(self):
        return self._owed.pop("ponder", None)

    def send(self, *lines):
        """Returns once they are read, unless the last ends the input."""
        for line in lines:
            self._input.put(line)
        if lines[-1] not in ("QUIT", "LEAVE"):
            self._input.join()

    def start(self, line):
        self.send(line, "QUERY")
        assert [self.events.get(timeout=PATIENCE) for _ in range(2)] == [line, "QUERY"]

    def expect(self, *events):
        assert tuple(self.events.get(timeout=PATIENCE) for _ in events) == events

    def release(self, name):
        self.jobs[name].released.set()

    def end(self, *last_events):
        self._input.put(None)
        self._thread.join(PATIENCE)
        assert not self._thread.is_alive()
        rest = []
        with contextlib.suppress(queue.Empty):
            while True:
                rest.append(self.events.get_nowait())
        assert tuple(rest) == last_events


@pytest.fixture
def rig():
    return Rig()


@pytest.mark.parametrize("timing", ["CHANGE", "SEQUEL", "PING", "PONDER"])
def test_a_change_waits_for_a_move_job_and_nothing_overtakes_it(rig, timing):
    rig.start("CHANGE move a")
    rig.send(timing, "QUERY")
    rig.release("a")
    rig.end("a ended", "a used", timing, "QUERY")


@pytest.mark.parametrize("kind", ["unbounded", "ponder"])
def test_an_unbounded_job_outlives_a_ping_but_not_a_change_or_the_input(rig, kind):
    rig.start(f"CHANGE {kind} a")
    rig.start("PING")
    assert not rig.jobs["a"].stopped
    rig.send(f"CHANGE {kind} b")
    rig.expect("a stopped", f"CHANGE {kind} b")
    rig.start("QUERY")
    rig.end("b stopped")


def test_stop_ends_the_jobs_of_earlier_commands_and_no_later_one(rig):
    rig.start("CHANGE bounded a")
    rig.send("CHANGE move b", "CHANGE bounded c", "STOP", "CHANGE move d")
    rig.release("d")
    assert [event for event in iter(lambda: rig.events.get(timeout=PATIENCE), "d used") if event[0].islower()] == [
        *("a stopped", "b stopped", "b used", "c stopped", "d ended")
    ]
    rig.end()


def test_stop_leaves_a_ponder_job_alone(rig):
    rig.start("CHANGE ponder a")
    rig.start("STOP")
    assert not rig.jobs["a"].stopped
    rig.end("a stopped")


def test_cancel_calls_a_move_job_off(rig):
    rig.start("CHANGE move a")
    rig.send("CHANGE", "CANCEL")
    rig.end("a stopped", "CHANGE", "CANCEL")


@pytest.mark.parametrize("timing", ["SEQUEL", "PING"])
def test_cancel_spares_a_move_job_that_an_earlier_command_counts_on(rig, timing):
    rig.start("CHANGE move a")
    rig.send(timing, "CANCEL")
    rig.release("a")
    rig.end("a ended", "a used", timing, "CANCEL")


def test_a_ponderhit_reaches_a_job_that_has_not_begun(rig):
    rig.start("CHANGE bounded a")
    rig.send("PONDER bounded b", "PONDERHIT")
    rig.release("a")
    rig.expect("a ended", "PONDER bounded b", "PONDERHIT")
    rig.release("b")
    rig.end("b ended after a hit")


def test_leave_runs_the_waiting_commands_but_none_of_their_duties(rig):
    rig.start("CHANGE move a")
    rig.send("SEQUEL move b", "LEAVE")
    rig.end("a stopped", "SEQUEL move b", "LEAVE")
