"""`heterodox replay`: check game records, and convert them."""

import argparse
import contextlib
import io
import sys
from collections.abc import Iterable
from typing import BinaryIO

from heterodox.adapters.records.reader import read_records
from heterodox.adapters.records.text import decode_lines
from heterodox.adapters.replay import FORMS, usable_records
from heterodox.arguments import VARIANT_HELP, Parser, variant_name, whole_number
from heterodox.protocol.files import STANDARD_INPUT, STANDARD_OUTPUT
from heterodox.variants.errors import quote
from heterodox.variants.registry import SETTINGS


def _encoding(name: str) -> str:
    try:
        io.TextIOWrapper(io.BytesIO(), name)  # which also refuses codecs that are not for text
    except (LookupError, ValueError):
        raise argparse.ArgumentTypeError(f"{quote(name)} is no encoding; try one such as utf-8 or cp1251") from None
    return name


def _parser() -> Parser:
    parser = Parser("heterodox replay", "Check the games in a typed record or a PGN file, and convert them.")
    parser.add_argument("file", metavar="FILE", help="the record, or - for standard input")
    parser.add_argument("--variant", type=variant_name, metavar="NAME", help=f"where no tag names {VARIANT_HELP}")
    for setting in SETTINGS:
        read = whole_number(setting.minimum, setting.maximum)
        parser.add_argument(
            f"--{setting.keyword}", type=read, default=setting.default, metavar="N", help="where no tag says"
        )
    parser.add_argument("--encoding", type=_encoding, metavar="NAME", help="the encoding of FILE (default: detected)")
    parser.add_argument("--to", choices=FORMS, default="board", help="what to print (default: board)")
    parser.add_argument("--ply", type=whole_number(0), metavar="N", help="stop each game after N moves")
    parser.add_argument("--game", type=whole_number(1), metavar="N", help="take only the Nth game of the file")
    parser.add_argument("-o", "--output", metavar="FILE", help="write here instead of to standard output")
    return parser


def main(arguments: list[str]) -> int:
    parser = _parser()
    options = parser.parse_args(arguments)
    parser.check_files(
        reads=[STANDARD_INPUT if options.file == "-" else ("the record", options.file)],
        writes=[STANDARD_OUTPUT if options.output in (None, "-") else ("--output", options.output)],
    )
    name = "standard input" if options.file == "-" else options.file
    failed = False

    def complain(message: str, is_error: bool) -> None:
        nonlocal failed
        failed |= is_error
        print(f"{name}: {message}", file=sys.stderr)

    try:
        with io.BufferedReader(io.FileIO(0 if options.file == "-" else options.file)) as source:
            settings = {setting.keyword: getattr(options, setting.keyword) for setting in SETTINGS}
            readings = read_records(decode_lines(source, options.encoding), options.variant, settings)
            _write(
                FORMS[options.to](usable_records(readings, options.game, options.ply, complain), complain),
                options.output,
            )
    except BrokenPipeError:
        raise
    except UnicodeError as error:  # some codecs can't go on after a bad byte, or without a byte order mark
        parser.exit(1, f"{parser.prog}: {name}: it can't be read as {options.encoding}: {error}\n")
    except OSError as error:
        parser.exit(1, f"{parser.prog}: {error.filename or options.output or name}: {error.strerror}\n")
    return int(failed)


def _write(chunks: Iterable[str], path: str | None) -> None:
    """The file is opened only when there is something to write, so a failed run leaves an older one as it was."""
    with contextlib.ExitStack() as stack:
        target: BinaryIO | None = None
        for chunk in chunks:
            if target is None:
                target = sys.stdout.buffer if path in (None, "-") else stack.enter_context(open(str(path), "wb"))
            try:
                target.write(chunk.encode("utf-8", "replace"))
                target.flush()
            except OSError as error:
                error.filename = "standard output" if path in (None, "-") else path
                raise
