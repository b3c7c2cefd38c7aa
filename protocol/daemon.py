"""Runs the daemon on standard input and output."""

import itertools
import signal
import sys
from collections.abc import Callable

from heterodox.variants.spec import GameSpec

from .scheduler import Scheduler
from .session import Session
from .streams import Output, read_lines
from .uci import Uci
from .ugi import Ugi
from .watchdog import exit_when_abandoned

_STDIN, _STDOUT = 0, 1
_SWITCH_SECONDS = 0.001


def run_daemon(variant: GameSpec, *, version: str, strict: bool, load_cecp: Callable[[], Callable[..., None]]) -> None:
    """A first line of `xboard` hands the session, the output and the lines to what `load_cecp` returns."""
    exit_when_abandoned(_STDOUT)
    if sys.platform == "win32":  # there, Python's own handler would wait for the end of a search
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    # A search needs the GIL to print. It must get it quickly while another thread builds a long answer.
    sys.setswitchinterval(_SWITCH_SECONDS)
    output = Output(_STDOUT)
    session = Session(variant, output.open_log)
    lines = read_lines(_STDIN)
    first = list(itertools.islice((line for line in lines if line.too_long or line.text.strip()), 1))
    greeting = first[0].text.strip() if first else ""
    if greeting == "xboard":
        load_cecp()(session, output, lines, version=version, strict=strict)
    else:
        front_end = Ugi if greeting == "ugi" else Uci
        Scheduler(front_end(session, output, version=version, strict=strict), itertools.chain(first, lines)).run()
