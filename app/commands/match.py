"""`heterodox match`: play and referee engine matches."""

import io
import signal
import sys

from heterodox import __version__
from heterodox.adapters.match.flags.run import read_flags
from heterodox.adapters.match.flags.table import describe_flags
from heterodox.adapters.match.results.display import printable
from heterodox.adapters.match.runner import run_match
from heterodox.adapters.match.settings import MatchError

_HELP = f"""\
usage: heterodox match [-engine KEY=VALUE...]... [-each KEY=VALUE...] [FLAG]...

Play and referee engine matches. The flags are those of cutechess-cli and fastchess, with one dash or two.
With no -engine, heterodox plays itself:

  heterodox match -each nodes=3000 -games 20 -pgnout games.pgn

{describe_flags()}"""


def main(arguments: list[str]) -> int:
    if {"-h", "-help", "--help"} & set(arguments):
        print(_HELP)
        return 0
    if {"-v", "-version", "--version"} & set(arguments):
        print(f"heterodox {__version__}")
        return 0
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    status = 2
    try:
        run = read_flags(arguments)
        status = 1
        run_match(run)
    except MatchError as error:
        print("heterodox match:", *map(printable, str(error).splitlines()), file=sys.stderr)
        return status
    return 0
