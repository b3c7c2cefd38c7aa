"""The processes that the match runner drives."""

import sys
import time

import pytest
from support.daemon import PATIENCE

from heterodox.protocol.process import EngineFault, Process


def test_nobody_is_left_waiting_for_a_closed_process():
    for _ in range(30):
        process = Process([sys.executable, "-S", "-c", "input()"])
        process.close(gently=True)
        with pytest.raises(EngineFault, match="exited"):
            process.receive(time.monotonic() + PATIENCE)
