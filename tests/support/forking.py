"""Runs `heterodox` in a fork of a process that has imported it already, since imports are most of a short run.

The fork is a process of its own, with real pipes and a real exit. Run as a script, this file is the process that forks.
"""

import atexit
import contextlib
import gc
import importlib
import os
import runpy
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from multiprocessing.connection import Connection, Pipe
from multiprocessing.reduction import recv_handle, send_handle

STANDARD_STREAMS = (0, 1, 2)
READ_AT_START = ("PYTHON", "LANG", "LC_", "LD_")
SLOW_AND_SELDOM_USED = ("gui", "train")


class ForkServer:
    """It starts when it is first needed, and ends with this process."""

    def __init__(self):
        self._start_variables = _start_variables()
        self._link = None

    def can_run(self):
        """Python reads some variables only as it starts, and the server runs one command at a time."""
        is_main_thread = threading.current_thread() is threading.main_thread()
        return sys.platform == "linux" and is_main_thread and _start_variables() == self._start_variables

    def run(self, arguments, data, timeout, cwd="."):
        """Like `subprocess.run`, with the output captured."""
        self._link = self._link or _start_server()
        self._link.send((arguments, os.path.abspath(cwd), dict(os.environ)))
        (their_input, stdin), (stdout, their_output), (stderr, their_errors) = os.pipe(), os.pipe(), os.pipe()
        for descriptor in (their_input, their_output, their_errors):
            send_handle(self._link, descriptor, None)
            os.close(descriptor)
        pid = self._link.recv()
        with ThreadPoolExecutor() as threads:
            threads.submit(_write, stdin, data)
            output, errors = threads.submit(_read, stdout), threads.submit(_read, stderr)
            try:
                if not self._link.poll(timeout):
                    raise subprocess.TimeoutExpired(arguments, timeout)
            except BaseException:
                os.kill(pid, signal.SIGKILL)
                raise
            finally:
                status = self._link.recv()
        return subprocess.CompletedProcess(arguments, status, output.result(), errors.result())


def _start_variables():
    return {name: value for name, value in os.environ.items() if name.startswith(READ_AT_START)}


def _write(descriptor, data):
    with contextlib.suppress(BrokenPipeError), open(descriptor, "wb") as stream:
        stream.write(data)


def _read(descriptor):
    with open(descriptor, "rb") as stream:
        return stream.read()


def _start_server():
    link, their_link = Pipe()
    with their_link:
        command = [sys.executable, "-P", __file__, str(their_link.fileno())]
        # Python fits its streams to what they are at its start, and those of a fork are pipes.
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        server = subprocess.Popen(command, pass_fds=[their_link.fileno()], **pipes)
    atexit.register(lambda: (server.kill(), server.communicate()))
    return link


def _import_commands():
    importlib.import_module("heterodox.protocol.daemon")
    for command in importlib.import_module("heterodox.cli").COMMANDS:
        if command not in SLOW_AND_SELDOM_USED:
            importlib.import_module(f"heterodox.commands.{command}")
    for action in importlib.import_module("heterodox.commands.book").ACTIONS:
        importlib.import_module(f"heterodox.commands.book.{action}")
    gc.freeze()  # or each fork would copy every page that the collector visits


def _serve(link):
    """Returns only in a fork, with its arguments."""
    while True:
        arguments, folder, environment = link.recv()
        descriptors = [recv_handle(link) for _ in STANDARD_STREAMS]
        pid = os.fork()
        for descriptor, stream in zip(descriptors, STANDARD_STREAMS, strict=True):
            if pid == 0:
                os.dup2(descriptor, stream)
            os.close(descriptor)
        if pid == 0:
            link.close()
            os.chdir(folder)
            os.environ.clear()
            os.environ.update(environment)
            return arguments
        link.send(pid)
        link.send(os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))


if __name__ == "__main__":
    _import_commands()
    sys.argv[1:] = _serve(Connection(int(sys.argv[1])))
    runpy.run_module("heterodox", run_name="__main__", alter_sys=True)
