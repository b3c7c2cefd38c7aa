"""Runs Python in a fork of a process that has done the imports already, since they are most of a short run. Linux only.

A fork has the caller's streams, folder, environment, process group and limits on memory and files, and a real exit.
But its parent is not the caller, and it has the server's seed of hashes. On a terminal, or with other variables of
those that Python reads as it starts, Python is started afresh.
"""

import atexit
import contextlib
import functools
import os
import shlex
import shutil
import socket
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from . import fork_server, relay


class ForkServer:
    """It starts when it is first needed, and ends with this process."""

    def __init__(self, *modules, children=None):
        """Where one of its forks starts Python, that is a fork too: of the server `children`, or else of this one."""
        self._modules, self._children = modules, children
        self._start_variables = fork_server.start_variables()

    @functools.cached_property
    def python(self):
        """A program to use in place of `sys.executable`."""
        folder = tempfile.mkdtemp(prefix="heterodox-forks-")
        atexit.register(shutil.rmtree, folder, ignore_errors=True)
        program = Path(folder, "python")
        program.write_text(f'#!/bin/sh\nexec {shlex.join([sys.executable, "-IS", relay.__file__])} "$0.socket" "$@"\n')
        program.chmod(0o755)
        with socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET) as listener:
            listener.bind(f"{program}.socket")
            listener.listen()
            self._start(listener.fileno(), self._children.python if self._children else program)
        return str(program)

    def _start(self, listener, their_python):
        command = [sys.executable, "-P", fork_server.__file__, str(listener), their_python, *self._modules]
        others = {name: value for name, value in os.environ.items() if not fork_server.is_read_at_start(name)}
        # Python fits its streams to what they are at its start, and those of a fork are mostly pipes.
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        server = subprocess.Popen(command, pass_fds=[listener], env=others | self._start_variables, **pipes)
        atexit.register(lambda: (server.kill(), server.wait()))

    def run(self, arguments, data, timeout, cwd="."):
        """Like `subprocess.run` of `python`, with the output captured. It saves the start of the relay."""
        (their_input, stdin), (stdout, their_output), (stderr, their_errors) = os.pipe(), os.pipe(), os.pipe()
        theirs = their_input, their_output, their_errors
        link = relay.request_fork(f"{self.python}.socket", arguments, theirs, os.path.abspath(cwd), dict(os.environb))
        for descriptor in theirs:
            os.close(descriptor)
        with ThreadPoolExecutor() as threads, contextlib.closing(link):
            threads.submit(_write, stdin, data)
            output, errors = threads.submit(_read, stdout), threads.submit(_read, stderr)
            link.settimeout(timeout)
            status = relay.wait_for_status(link)
        return subprocess.CompletedProcess(arguments, status, output.result(), errors.result())


def _write(descriptor, data):
    with contextlib.suppress(BrokenPipeError), open(descriptor, "wb") as stream:
        stream.write(data)


def _read(descriptor):
    with open(descriptor, "rb") as stream:
        return stream.read()
