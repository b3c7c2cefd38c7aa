"""The thread that notices what other programs do to the folder, and plays through the games that are new."""

import contextlib
import sqlite3
import threading
import time
from collections.abc import Iterator

from .scanning import Scanner

_SHORTEST_REST_SECONDS = 1.0
_RESTS_PER_SCAN = 50
"""A large folder is scanned less often, so that watching it takes a small share of one core."""
_YIELD_SECONDS = 0.01
"""Long enough for a tab or another server to get the lock."""


@contextlib.contextmanager
def watching(scanner: Scanner) -> Iterator[None]:
    ended = threading.Event()
    thread = threading.Thread(target=_watch, args=(scanner, ended), name="library", daemon=True)
    thread.start()
    try:
        yield
    finally:
        ended.set()
        thread.join()


def _watch(scanner: Scanner, ended: threading.Event) -> None:
    next_scan = 0.0
    while not ended.is_set():
        is_busy = False
        with contextlib.suppress(OSError, sqlite3.Error):  # a tab's own request meets the same trouble, and tells of it
            if time.monotonic() >= next_scan:
                began = time.thread_time()
                scanner.look()
                rest = max(_SHORTEST_REST_SECONDS, _RESTS_PER_SCAN * (time.thread_time() - began))
                next_scan = time.monotonic() + rest
            is_busy = scanner.take_in_some() or scanner.read_some()
        ended.wait(_YIELD_SECONDS if is_busy else _SHORTEST_REST_SECONDS)
