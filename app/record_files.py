"""What the commands that read a record share: the flags for reading, the complaints, and the output file."""

import argparse
import io
import sys
from collections.abc import Callable, Iterable, Iterator

from heterodox.adapters.records.problems import printable
from heterodox.adapters.records.reader import read_records
from heterodox.adapters.records.text.decoding import decode_lines, open_record
from heterodox.adapters.records.tree.record import Record
from heterodox.adapters.records.turns.languages import LANGUAGES, find_language
from heterodox.adapters.replay import usable_records
from heterodox.arguments import VARIANT_HELP, Parser, whole_number
from heterodox.protocol.files import STANDARD_INPUT, STANDARD_OUTPUT, NamedFile
from heterodox.record_output import Output, open_output
from heterodox.variants.built_in import SETTINGS
from heterodox.variants.errors import quote

Games = Iterator[tuple[int, Record]]
"""Each with its number in the file."""


def add_record_flags(parser: Parser) -> None:
    parser.add_argument("file", metavar="FILE", help="the record, or - for standard input")
    add_reading_flags(parser)
    add_choosing_flags(parser)
    parser.add_argument("-o", "--output", metavar="FILE", help="write here instead of to standard output")


def add_choosing_flags(parser: Parser) -> None:
    parser.add_argument("--ply", type=whole_number(0), metavar="N", help="stop each game after N moves")
    parser.add_argument("--game", type=whole_number(1), metavar="N", help="take only the Nth game of the file")


def add_reading_flags(parser: Parser) -> None:
    parser.add_variant(f"where no tag names {VARIANT_HELP}")
    add_setting_flags(parser, "where no tag says")
    add_text_flags(parser)


def add_setting_flags(parser: Parser, help: str) -> None:
    for setting in SETTINGS:
        read = whole_number(setting.minimum, setting.maximum)
        parser.add_argument(f"--{setting.keyword}", type=read, metavar="N", help=help)


def given_settings(options: argparse.Namespace) -> dict[str, int]:
    values = {setting.keyword: getattr(options, setting.keyword) for setting in SETTINGS}
    return {keyword: value for keyword, value in values.items() if value is not None}


def add_text_flags(parser: Parser) -> None:
    parser.add_argument("--encoding", type=_encoding, metavar="NAME", help="the encoding of FILE (default: detected)")
    languages = f"that of the piece letters: {', '.join(LANGUAGES)} (default: detected in each game)"
    parser.add_argument("--language", type=_language, metavar="NAME", help=languages)


def _encoding(name: str) -> str:
    try:
        io.TextIOWrapper(io.BytesIO(), name)  # which also refuses codecs that are not for text
    except (LookupError, ValueError):
        raise argparse.ArgumentTypeError(f"{quote(name)} is no encoding; try one such as utf-8 or cp1251") from None
    return name


def _language(name: str) -> str:
    try:
        return find_language(name).name
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


class RecordFiles:
    """The record and the output that the flags of `add_record_flags` name."""

    def __init__(self, parser: Parser, options: argparse.Namespace, other_reads: Iterable[NamedFile] = ()) -> None:
        self._parser, self._options = parser, options
        self._name = "standard input" if options.file == "-" else printable(options.file)
        self._output: str | None = None if options.output == "-" else options.output
        self._failed = False
        parser.check_files(
            reads=[STANDARD_INPUT if options.file == "-" else ("the record", options.file), *other_reads],
            writes=[STANDARD_OUTPUT if self._output is None else ("--output", self._output)],
        )

    def complain(self, message: str, is_error: bool) -> None:
        self._failed |= is_error
        print(f"{self._name}: {printable(message)}", file=sys.stderr)

    def convert(self, convert: Callable[[Games], Iterable[str | bytes]], *, costly: bool = False) -> int:
        """Stream the games asked for to the output, and return the exit status. `costly` is as for `open_output`.

        `convert` must give all of one game's output before it takes the next game.
        """
        parser, options = self._parser, self._options
        settings = given_settings(options)
        try:
            with (
                open_record(0 if options.file == "-" else options.file) as source,
                open_output(self._output, options.to, self._tell, costly=costly) as output,
            ):
                lines = decode_lines(source, options.encoding)
                readings = read_records(lines, options.variant, settings, options.language)
                games = usable_records(readings, options.game, options.ply, self.complain)
                for chunk in convert(_marking_ends(games, output)):
                    output.write(chunk.encode("utf-8", "replace") if isinstance(chunk, str) else chunk)
                output.finish(failed=self._failed)
        except BrokenPipeError:
            raise
        except UnicodeError as error:  # some codecs can't go on after a bad byte, or without a byte order mark
            parser.exit(1, f"{parser.prog}: {self._name}: it can't be read as {options.encoding}: {error}\n")
        except OSError as error:
            parser.exit(1, f"{parser.prog}: {printable(str(error.filename or self._name))}: {error.strerror}\n")
        return int(self._failed)

    def _tell(self, message: str) -> None:
        print(f"{self._parser.prog}: {printable(message)}", file=sys.stderr)


def _marking_ends(games: Games, output: Output) -> Games:
    for game in games:
        yield game
        output.end_game()
