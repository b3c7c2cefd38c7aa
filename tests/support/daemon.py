"""The real process. HETERODOX names another command to test, such as the frozen binary."""

import contextlib
import os
import queue
import subprocess
import sys
import threading

from heterodox.cli import COMMANDS

_OTHER = os.environ.get("HETERODOX")
COMMAND = [os.path.abspath(_OTHER)] if _OTHER else [sys.executable, "-m", "heterodox"]
PATIENCE = 30  # seconds; it catches a hang and measures nothing
ERROR = "info string error: "
_LONGEST_RUN = 4 * PATIENCE
_MODULE = ["-m", "heterodox"]
_CAN_FORK = sys.platform == "linux"

# Output must be buffered, as it is for a user.
os.environ.pop("PYTHONUNBUFFERED", None)

if _CAN_FORK:
    from .forking import ForkServer

    # A fork's exit takes longer the more is imported, so what is large has a server of its own.
    _BASE = [f"heterodox.{name}" for name in ("cli", "protocol.*", "engine.*", "variants.*")]
    _DAEMONS = ForkServer(*_BASE, "heterodox.adapters.xboard.cecp")
    _LARGE = {
        "gui": ForkServer(*_BASE, "heterodox.commands.gui", children=_DAEMONS),
        "train": ForkServer(*_BASE, "heterodox.commands.train", "heterodox.training.*", children=_DAEMONS),
    }
    _SMALL = [f"heterodox.commands.{name}" for name in (*COMMANDS, "book.*") if name not in _LARGE]
    _OTHERS = ForkServer(*_BASE, *_SMALL, children=_DAEMONS)
    _DASK = ForkServer(*_BASE, *_SMALL, "distributed", children=_DAEMONS)


def _server_for(words):
    if not words or words[0] not in COMMANDS:
        return _DAEMONS
    if words[0] in _LARGE and "--help" not in words:
        return _LARGE[words[0]]
    return _DASK if {"-scheduler", "--scheduler"} & set(words) else _OTHERS


def forked_python(*, with_dask=False):
    """Like `sys.executable`, for a script that imports the games. Dask has read its settings already."""
    return (_DASK if with_dask else _DAEMONS).python if _CAN_FORK else sys.executable


def forked(*arguments):
    """Like `[*COMMAND, *arguments]`, but it starts at once. Not for a test of a process's id, parent or imports."""
    words = list(map(str, arguments))
    return [*COMMAND, *words] if _OTHER or not _CAN_FORK else [_server_for(words).python, *_MODULE, *words]


def run(*arguments, stdin=b"", **options):
    data = stdin.encode() if isinstance(stdin, str) else stdin
    words = list(map(str, arguments))
    if _CAN_FORK and not _OTHER and set(options) <= {"cwd"}:
        done = _server_for(words).run([*_MODULE, *words], data, _LONGEST_RUN, **options)
    else:
        done = subprocess.run(forked(*words), input=data, capture_output=True, timeout=_LONGEST_RUN, **options)
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    assert "Traceback" not in done.stderr, done.stderr
    return done


def script(text, *arguments):
    """The lines that the daemon prints for a whole input."""
    done = run(*arguments, stdin=text)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.splitlines()


def starting(prefix, lines):
    return [line for line in lines if line.startswith(prefix)]


def best_moves(lines):
    return [line.split()[1] for line in starting("bestmove", lines)]


class Daemon:
    def __init__(self, *arguments, command=None):
        self.process = subprocess.Popen(command or forked(*arguments), stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.lines = queue.SimpleQueue()
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self):
        with self.process.stdout as stream:
            for line in stream:
                self.lines.put(line.decode().rstrip("\n"))
        self.lines.put(None)

    def send(self, *commands):
        self.process.stdin.write("".join(f"{command}\n" for command in commands).encode())
        self.process.stdin.flush()

    def until(self, prefix):
        """All lines up to and including the next that starts with the prefix."""
        lines = []
        while not lines or not lines[-1].startswith(prefix):
            lines.append(self.lines.get(timeout=PATIENCE))
            assert lines[-1] is not None, f"the daemon ended after {lines[-5:]}"
        return lines

    def ask(self, *commands):
        """What the commands print before a following `isready` is answered."""
        self.send(*commands, "isready")
        return self.until("readyok")[:-1]

    def kill(self):
        self.process.kill()
        self.process.wait()
        with contextlib.suppress(OSError):
            self.process.stdin.close()
