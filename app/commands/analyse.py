"""`heterodox analyse`: review every game in a record."""

import contextlib
import functools
from collections.abc import Callable, Iterator

from heterodox.adapters.analysis.forms import ReviewedGame, as_csv, as_jsonl, as_record
from heterodox.adapters.analysis.outlook import Effort
from heterodox.adapters.analysis.progress import Meter
from heterodox.adapters.analysis.report import as_report
from heterodox.adapters.analysis.review import Review
from heterodox.adapters.analysis.reviewer import Reviewer
from heterodox.adapters.records.problems import printable
from heterodox.adapters.records.tree.record import Node, Record
from heterodox.adapters.replay import Complain, Wishes
from heterodox.arguments import Parser, seconds, whole_number
from heterodox.protocol.book.file import have_same_rules
from heterodox.protocol.book.reader import Book
from heterodox.protocol.book.shipped import shipped_path
from heterodox.protocol.errors import BookError, EngineError
from heterodox.record_files import RecordFiles, add_record_flags
from heterodox.variants import RulesError

_DEFAULT_SECONDS = 0.25
_MOST_NODES = 10**15
_MOST_ENGINES = 256

Form = Callable[[Iterator[ReviewedGame]], Iterator[str | bytes]]


def _parser() -> Parser:
    parser = Parser("heterodox analyse", "Review the games in a typed record or a PGN file: find each turn's faults.")
    add_record_flags(parser)
    parser.add_argument("--to", choices=("pgn", "jsonl", "csv", "html"), help="what to print (default: a short report)")
    parser.add_argument("--flip", action="store_true", help="turn the board round, in html")
    parser.add_argument(
        "--nodes",
        type=whole_number(1, _MOST_NODES),
        metavar="N",
        help="nodes for each turn; the result repeats exactly",
    )
    parser.add_argument(
        "--time", type=seconds, metavar="SECONDS", help=f"time for each turn (default: {_DEFAULT_SECONDS})"
    )
    parser.add_argument(
        "--concurrency", type=whole_number(1, _MOST_ENGINES), default=1, metavar="N", help="engines to run (default: 1)"
    )
    books = parser.add_mutually_exclusive_group()
    books.add_argument("--book", metavar="FILE", help="take the opening from this book (default: the shipped one)")
    books.add_argument("--no-book", action="store_true", help="search the opening like the rest")
    return parser


def main(arguments: list[str]) -> int:
    parser = _parser()
    options = parser.parse_args(arguments)
    if options.flip and options.to != "html":
        parser.error("--flip turns a picture, so it needs --to html")
    files, meter = RecordFiles(parser, options, [("--book", options.book)]), Meter()
    forms: dict[str | None, Form] = {None: as_report, "jsonl": as_jsonl, "csv": as_csv}
    form = forms.get(options.to) or as_record(options.to, Wishes(files.complain, options.flip))
    effort = Effort(options.nodes, options.time or (None if options.nodes else _DEFAULT_SECONDS))

    def book_for(number: int, record: Record) -> Book | None:
        path = options.book or (None if options.no_book else shipped_path(record.spec))
        book = open_book(path) if path else None
        if book and not have_same_rules(book.variant, record.spec):
            files.complain(f"warning: game {number} is reviewed without the book, which is for other rules", False)
            return None
        return book

    def convert(records: Iterator[tuple[int, Record]]) -> Iterator[str | bytes]:
        chunks = form(
            ReviewedGame(
                number, record, _reviews(reviewer, number, record, book_for(number, record), meter, files.complain)
            )
            for number, record in records
        )
        while True:
            with meter.shown():
                chunk = next(chunks, None)
            if chunk is None:
                return
            yield chunk

    try:
        with Reviewer(effort, options.concurrency) as reviewer, contextlib.ExitStack() as stack:
            open_book = functools.cache(lambda path: stack.enter_context(Book(path)))
            if options.book is not None:
                open_book(options.book)
            return files.convert(convert, costly=True)
    except EngineError as error:
        parser.exit(1, f"{parser.prog}: the engine {error}\n")
    except BookError as error:
        parser.exit(1, f"{parser.prog}: {printable(str(error))}\n")


def _reviews(
    reviewer: Reviewer, number: int, record: Record, book: Book | None, meter: Meter, complain: Complain
) -> Iterator[tuple[list[Node], Review]]:
    turns = [turn.plies for turn in record.turns()]
    texts = [",".join(node.text for node in plies) for plies in turns]
    meter.update(number, 0, len(turns))
    try:
        for done, review in enumerate(reviewer.review(record.first_position(), texts, book)):
            meter.update(number, done + 1, len(turns))
            yield turns[done], review
    except RulesError as error:  # a position beyond the engine's limits
        complain(f"error: game {number} can't be reviewed to its end: {error}", True)
