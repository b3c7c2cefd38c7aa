"""`heterodox book export`."""

from heterodox.adapters.book.export import as_openings, as_repertoire
from heterodox.adapters.records.tree.record import DEEPEST_VARIATION
from heterodox.arguments import Parser, whole_number

from .flags import add_reading_flags, given_root, open_book, write


def main(arguments: list[str]) -> int:
    parser = Parser("heterodox book export", "Print a repertoire for one side, or level openings for matches.")
    add = parser.add_argument
    add_reading_flags(parser)
    add("--to", choices=("pgn", "epd"), required=True, help="a repertoire tree, or a level position on each line")
    add("--side", choices=("white", "black"), help="whose repertoire (default: the side to move)")
    add("--turns", type=whole_number(1, DEEPEST_VARIATION), metavar="N", help="end each line of it after so many")
    options = parser.parse_args(arguments)
    if options.to == "epd" and (options.side or options.turns):
        parser.error("--side and --turns shape a repertoire, so they need --to pgn")
    with open_book(parser, options) as book:
        root = given_root(parser, options, book.variant)
        book.file.require_game(root.game.spec)
        side = options.side == "white" if options.side else root.game.turn
        write(as_openings(book, root) if options.to == "epd" else as_repertoire(book, root, side, options.turns))
    return 0
