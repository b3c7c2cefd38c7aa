"""`heterodox replay`: check game records, and convert them."""

import sys

from heterodox.adapters.replay import FORMS, PICTURES, Wishes, turn_rows
from heterodox.arguments import Parser
from heterodox.record_files import RecordFiles, add_record_flags


def _parser() -> Parser:
    parser = Parser("heterodox replay", "Check the games in a typed record or a PGN file, and convert them.")
    add_record_flags(parser)
    parser.add_argument("--to", choices=[*FORMS, "jsonl"], default="board", help="what to print (default: board)")
    parser.add_argument("--flip", action="store_true", help=f"turn the board round, in {', '.join(PICTURES)}")
    return parser


def main(arguments: list[str]) -> int:
    parser = _parser()
    options = parser.parse_args(arguments)
    if options.flip and options.to not in PICTURES:
        parser.error(f"--flip turns a picture, so it needs --to {' or '.join(PICTURES)}")
    if options.to == "gif" and options.output in (None, "-") and sys.stdout.isatty():
        parser.error("a GIF is no text for a terminal; name a file with -o")
    files = RecordFiles(parser, options)
    if options.to == "jsonl":
        return files.convert(turn_rows)
    wishes = Wishes(files.complain, options.flip)
    return files.convert(lambda games: FORMS[options.to]((record for _, record in games), wishes))
