"""`heterodox eval`: a score and a best line for each of many positions."""

from heterodox.adapters.solving.evaluating import Evaluator, Request
from heterodox.adapters.solving.tasks import BadLine
from heterodox.arguments import Parser, seconds, whole_number
from heterodox.position_files import PositionFile, add_position_flags, print_row
from heterodox.protocol.errors import EngineError
from heterodox.protocol.options import MULTI_PV

_MOST_NODES = 10**15
_MOST_ENGINES = 256


def _parser() -> Parser:
    parser = Parser("heterodox eval", "Search each position, and print one line of JSON for it.")
    add = parser.add_argument
    add_position_flags(parser, "standard input")
    add("--nodes", type=whole_number(1, _MOST_NODES), metavar="N", help="for each position; the result repeats exactly")
    add("--time", type=seconds, metavar="SECONDS", help="for each position")
    add("--lines", type=whole_number(1, MULTI_PV.maximum), metavar="K", help="also list the K best lines")
    add("--concurrency", type=whole_number(1, _MOST_ENGINES), default=1, metavar="N", help="engines (default: 1)")
    return parser


def main(arguments: list[str]) -> int:
    parser = _parser()
    options = parser.parse_args(arguments)
    if options.nodes is None and options.time is None:
        parser.error("give a limit for each position: --nodes N or --time SECONDS")
    if options.file is None and options.position is None:
        options.file = "-"
    file = PositionFile(parser, options)
    try:
        with Evaluator(Request(options.nodes, options.time, options.lines), options.concurrency, file.warn) as engines:
            for row in engines.rows(file.tasks()):
                if isinstance(row, BadLine):
                    file.refuse(row, with_row=True)
                else:
                    print_row(row)
    except EngineError as error:
        parser.exit(1, f"{parser.prog}: the engine {error}\n")
    return int(file.failed)
