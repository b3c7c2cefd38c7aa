"""`heterodox book`: grow an opening book, add games to it, and read it."""

import importlib
import signal

from heterodox.adapters.pools import PoolError
from heterodox.adapters.records.problems import printable
from heterodox.arguments import Parser
from heterodox.protocol.errors import BookError, CommandError
from heterodox.protocol.streams import complain
from heterodox.variants import RulesError

# Each is a module of this package.
ACTIONS = {
    "grow": "deepen and widen a book below a position, or begin one",
    "add": "add games and their variations",
    "show": "print a position's turns, best first",
    "export": "print a repertoire, or level openings",
    "trim": "write a smaller copy",
}


def main(arguments: list[str]) -> int:
    if not arguments or arguments[0] not in ACTIONS:
        listing = "\n".join(f"  {name:<7} {summary}" for name, summary in ACTIONS.items())
        parser = Parser("heterodox book", "Keep opening theory in a file.", f"each with its own --help:\n{listing}")
        parser.add_argument("action", choices=ACTIONS, metavar="|".join(ACTIONS))
        parser.parse_args(arguments[:1])
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        status: int = importlib.import_module(f"{__name__}.{arguments[0]}").main(arguments[1:])
    except (BookError, CommandError, PoolError, RulesError) as error:
        complain(printable(f"heterodox book {arguments[0]}: {error}"))
        return 1
    return status
