"""Ends the daemon when the program that started it is gone, even if its input stays open."""

import os
import select
import sys
import threading
import time

_INTERVAL_SECONDS = 0.1


def exit_when_abandoned(output: int) -> None:
    threading.Thread(target=_watch, args=(os.getppid(), output), name="watchdog", daemon=True).start()


def _watch(parent: int, output: int) -> None:
    while os.getppid() == parent and not _is_closed(output):
        time.sleep(_INTERVAL_SECONDS)
    os._exit(0)


def _is_closed(output: int) -> bool:
    if sys.platform == "win32" or not hasattr(select, "poll"):  # there, the next write finds out
        return False
    poller = select.poll()
    poller.register(output, 0)
    return any(events & (select.POLLERR | select.POLLHUP) for _, events in poller.poll(0))
