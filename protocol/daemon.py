"""Runs the daemon on standard input and output."""

import sys

from .loop import Loop
from .session import Session
from .streams import Output, read_lines
from .uci import Uci
from .watchdog import exit_when_abandoned

_STDIN, _STDOUT = 0, 1
_SWITCH_SECONDS = 0.001


def run_daemon(variant: str, *, version: str, strict: bool) -> None:
    exit_when_abandoned(_STDOUT)
    # A search needs the GIL to print. It must get it quickly while another thread builds a long answer.
    sys.setswitchinterval(_SWITCH_SECONDS)
    output = Output(_STDOUT)
    session = Session(variant, output.open_log)
    Loop(Uci(session, output, version=version, strict=strict), read_lines(_STDIN)).run()
