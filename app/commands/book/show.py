"""`heterodox book show`."""

from heterodox.adapters.book.report import as_json, as_text
from heterodox.arguments import Parser

from .flags import add_reading_flags, given_root, open_book, write


def main(arguments: list[str]) -> int:
    parser = Parser("heterodox book show", "Print a position's turns, best first, with its main line and its games.")
    add_reading_flags(parser)
    parser.add_argument("--json", action="store_true", help="print one object")
    options = parser.parse_args(arguments)
    with open_book(parser, options) as book:
        game = given_root(parser, options, book.variant).game
        with book.reading(game):
            text = as_json(book, game) if options.json else as_text(book, game)
    write([text])
    return 0
