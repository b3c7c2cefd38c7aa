"""`heterodox match`: play and referee engine matches."""

import io
import signal
import sys

from heterodox.adapters.match.flags import read_flags
from heterodox.adapters.match.runner import run_match
from heterodox.adapters.match.settings import MatchError
from heterodox.variants import VARIANTS

_HELP = f"""\
usage: heterodox match [-engine KEY=VALUE...]... [-each KEY=VALUE...] [FLAG]...

Play and referee engine matches. The flags are those of cutechess-cli, with one dash or two. With no -engine,
heterodox plays itself:

  heterodox match -variant rambo -each nodes=3000 -games 20 -pgnout games.pgn

keys of -engine, and of -each for all engines:
  cmd=COMMAND arg=ARGUMENT dir=FOLDER name=NAME proto=uci|xboard option.NAME=VALUE
  tc=[MOVES/]SECONDS[+INCREMENT] st=SECONDS nodes=N depth=N timemargin=MS timeout=SECONDS

flags:
  -variant NAME        {", ".join(VARIANTS)}
  -graveyards N        in graveyard chess
  -games N, -rounds N  every two engines play their product (default: 2 games, 1 round)
  -concurrency N       games at a time
  -openings [file=FILE] [format=epd|pgn] [order=sequential|random] [plies=N] [start=N]
  -srand N             the seed of the openings (default: 0)
  -maxmoves N          draw after N turns of each side
  -resign movecount=N score=CP [twosided=true]
  -draw movenumber=N movecount=N score=CP
  -sprt elo0=ELO elo1=ELO [alpha=0.05] [beta=0.05]
  -pgnout FILE         store each game as it ends
  -resume              play the games that the PGN file lacks
  -json FILE           write the summary
  -event NAME          the PGN's Event tag
  -scheduler ADDRESS   play on a Dask cluster"""


def main(arguments: list[str]) -> int:
    if {"-h", "-help", "--help"} & set(arguments):
        print(_HELP)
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
        print("heterodox match:", *str(error).splitlines(), file=sys.stderr)
        return status
    return 0
