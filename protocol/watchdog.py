"""Ends the daemon when the program that started it or reads from it is gone, even if its input stays open."""

import contextlib
import os
import select
import sys
import threading
import time
from collections.abc import Callable

_INTERVAL_SECONDS = 0.1


def _exit_after(wait: Callable[[], None]) -> None:
    def watch() -> None:
        with contextlib.suppress(OSError):  # what can't be watched ends nothing
            wait()
            os._exit(0)

    threading.Thread(target=watch, name="watchdog", daemon=True).start()


def _exit_when(is_abandoned: Callable[[], bool]) -> None:
    def wait() -> None:
        while not is_abandoned():
            time.sleep(_INTERVAL_SECONDS)

    _exit_after(wait)


if sys.platform == "win32":
    from .windows import WatchedProcess, is_closed_pipe

    def exit_when_abandoned(output: int) -> None:
        """Windows goes on naming a dead parent, so this waits for its end. A launcher's parent counts too."""
        _exit_when(lambda: is_closed_pipe(output))
        with contextlib.suppress(OSError):  # one is gone already, or may not be watched
            parent = WatchedProcess(os.getppid())
            _exit_after(parent.wait)
            for launcher in _launchers():
                if os.path.isfile(launcher) and os.path.samefile(launcher, parent.program()):
                    parent = parent.parent()
                    _exit_after(parent.wait)

    def _launchers() -> list[str]:
        """The nearest first: a virtual environment's python.exe, and the heterodox.exe that pip or uv writes."""
        in_environment = sys.prefix != sys.base_prefix
        return [sys.executable] * in_environment + sys.orig_argv[1:2]

else:

    def exit_when_abandoned(output: int) -> None:
        parent = os.getppid()
        _exit_when(lambda: os.getppid() != parent or _is_closed(output))

    def _is_closed(output: int) -> bool:
        if not hasattr(select, "poll"):  # then the next write finds out
            return False
        poller = select.poll()
        poller.register(output, 0)
        return any(events & (select.POLLERR | select.POLLHUP) for _, events in poller.poll(0))
