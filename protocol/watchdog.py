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
    if sys.platform == "win32":
        if not _outlive(parent):
            return
    else:
        while os.getppid() == parent and not _is_closed(output):
            time.sleep(_INTERVAL_SECONDS)
    os._exit(0)


if sys.platform == "win32":

    def _outlive(parent: int) -> bool:
        """Windows goes on naming a dead parent, so this waits on its handle. False if it may not be watched."""
        import ctypes
        from ctypes import wintypes

        synchronize, for_ever, signalled = 0x00100000, 0xFFFFFFFF, 0
        kernel = ctypes.WinDLL("kernel32")
        kernel.OpenProcess.restype = wintypes.HANDLE
        kernel.WaitForSingleObject.argtypes = wintypes.HANDLE, wintypes.DWORD
        handle = kernel.OpenProcess(synchronize, False, parent)
        return bool(handle and kernel.WaitForSingleObject(handle, for_ever) == signalled)


def _is_closed(output: int) -> bool:
    if sys.platform == "win32" or not hasattr(select, "poll"):  # there, the next write finds out
        return False
    poller = select.poll()
    poller.register(output, 0)
    return any(events & (select.POLLERR | select.POLLHUP) for _, events in poller.poll(0))
