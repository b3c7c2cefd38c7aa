"""The `heterodox` command: the daemon, unless the first argument names another command."""

import errno
import importlib
import os
import sys
from collections.abc import Callable, Sequence

from heterodox import __version__
from heterodox.arguments import Parser
from heterodox.protocol.files import STANDARD_INPUT, STANDARD_OUTPUT
from heterodox.protocol.streams import complain
from heterodox.variants.built_in import DEFAULT
from heterodox.windows_streams import standardise_streams

# Each is a module of `heterodox.commands`, imported only when it runs so that the daemon starts quickly.
COMMANDS = {
    "gui": "learn, play and analyse every game on a board in the browser",
    "replay": "check game records, and convert them",
    "solve": "prove or rule out a win, and list the solutions",
    "eval": "search many positions, and print a line of JSON for each",
    "analyse": "review game records: find the mistakes, and what was better",
    "book": "grow an opening book, add games to it, and look positions up",
    "match": "play and referee engine matches",
    "xboard": "play a game in XBoard",
    "train": "teach a network by self-play",
    "balance": "find out whether a game is even",
    "bench": "search fixed positions of every game, and print nodes and speed",
}

_FAILED = 1
_INTERRUPTED = 130
_BROKEN_PIPE = 141
_WRITE_ERRORS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO)


def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    command = words[0] if words and words[0] in COMMANDS else None
    if sys.platform == "win32":
        standardise_streams()
    try:
        status = _run(command, words[1:]) if command else _daemon(words)
        _flush_output()
        return status
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        return _BROKEN_PIPE
    except OSError as error:
        complain(f"heterodox{f' {command}' if command else ''}: {_describe(error)}")
        return _FAILED
    finally:
        _drop_unwritable_output()


def _run(command: str, arguments: list[str]) -> int:
    status: int = importlib.import_module(f"heterodox.commands.{command}").main(arguments)
    return status


def _describe(error: OSError) -> str:
    """Each command reports on its own files, so a failed write that comes this far was to standard output."""
    is_output = error.filename is None and error.errno in _WRITE_ERRORS
    return f"standard output: {error.strerror}" if is_output else str(error)


def _flush_output() -> None:
    if sys.stdout is not None:  # as it is if the program was started without one
        sys.stdout.flush()


def _drop_unwritable_output() -> None:
    """Python would try again as it exits, complain, and change the exit status."""
    try:
        _flush_output()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _daemon(words: list[str]) -> int:
    listing = "\n".join(f"  {name:<8} {summary}" for name, summary in COMMANDS.items())
    parser = Parser(
        "heterodox",
        "With no command, run the engine on standard input and output. Type help for what it accepts.",
        f"commands, each with its own --help:\n{listing}",
    )
    parser.add_variant(default=DEFAULT)
    parser.add_argument("--strict", action="store_true", help="exit with status 1 at the first error")
    parser.add_argument("--version", action="version", version=f"heterodox {__version__}")
    if words and not words[0].startswith("-"):
        parser.error(f"unknown command {words[0]!r}; the commands are {', '.join(COMMANDS)}")
    options = parser.parse_args(words)
    parser.check_files(reads=[STANDARD_INPUT], writes=[STANDARD_OUTPUT])

    from heterodox.protocol.daemon import run_daemon

    run_daemon(options.variant, version=__version__, strict=options.strict, load_cecp=_load_cecp)
    return 0


def _load_cecp() -> Callable[..., None]:
    from heterodox.adapters.xboard.cecp import run_cecp

    return run_cecp
