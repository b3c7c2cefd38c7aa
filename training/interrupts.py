"""Holds Ctrl-C back until the run can stop.

Python raises it in whatever code is running. JAX drops it in its garbage collector's callback, and turns it into an
ImportError while it loads.
"""

import contextlib
import signal
from collections.abc import Callable, Iterator
from types import FrameType


@contextlib.contextmanager
def deferred_interrupts() -> Iterator[Callable[[], None]]:
    """Gives a function that raises `KeyboardInterrupt` if a signal has asked for it. A second signal doesn't wait."""
    asked = False

    def stop_if_asked() -> None:
        if asked:
            raise KeyboardInterrupt

    def on_signal(number: int, frame: FrameType | None) -> None:
        nonlocal asked
        stop_if_asked()
        asked = True

    stops = (signal.SIGINT, signal.SIGTERM)
    deferred = [number for number in stops if signal.getsignal(number) is signal.default_int_handler]
    for number in deferred:
        signal.signal(number, on_signal)
    try:
        yield stop_if_asked
        stop_if_asked()
    finally:
        for number in deferred:
            signal.signal(number, signal.default_int_handler)
