"""The threads of one solve. Each has a prover of its own, and they divide the work through the table."""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TypeVar

from ..search.control import Control
from ..threads import Threads
from .prover import Prover

T = TypeVar("T")

_WORTH_THREADS = 100_000
"""Nodes. For a smaller job, waking threads would cost more than it saves."""


class ThreadPool:
    def __init__(self, provers: list[Prover], threads: Threads) -> None:
        self._threads = threads
        self.leader, *self._helpers = provers
        self._path: list[int] = []
        for number, prover in enumerate(provers):
            prover.helper_number = number

    @property
    def nodes(self) -> int:
        return self.leader.nodes + sum(helper.nodes for helper in self._helpers)

    @property
    def is_spent(self) -> bool:
        return self.leader.is_spent

    def set_limits(self, control: Control, nodes: int | None, on_tick: Callable[[], None] | None = None) -> None:
        share = None if nodes is None else -(-nodes // (1 + len(self._helpers)))
        for helper in self._helpers:
            helper.set_limits(control, share)
        self.leader.set_limits(control, share, on_tick)

    @contextlib.contextmanager
    def after(self, parts: Sequence[int]) -> Iterator[bool]:
        """Stand at the position after these parts. Gives False if one is illegal, or the line is too long."""
        height = len(self._path)
        self._path += parts
        try:
            yield all(self.leader.push(part) for part in parts)
        finally:
            del self._path[height:]
            self.leader.pop_to(height)

    def identity_after(self, parts: Sequence[int]) -> tuple[int, int]:
        with self.after(parts):
            return self.leader.identity

    def run(self, job: Callable[[Prover], T], is_final: Callable[[T], bool], budget: int) -> T:
        """The first final result that any thread gets, or else the leader's. A budget of 0 has no end."""
        if not self._helpers or 0 < budget < _WORTH_THREADS or (not budget and self.leader.height):
            return job(self.leader)
        finals: list[T] = []

        def work(helper: Prover) -> None:
            helper.pop_to(0)
            if all(helper.push(part) for part in self._path) and is_final(result := job(helper)):
                finals.append(result)
                self.leader.interrupt()

        wait = self._threads.start(partial(work, helper) for helper in self._helpers)
        try:
            result = job(self.leader)
        finally:
            for helper in self._helpers:
                helper.interrupt()
            wait()
            for prover in (self.leader, *self._helpers):
                prover.interrupt(False)
        return finals[0] if finals and not is_final(result) else result
