"""`heterodox xboard`: start XBoard with the right settings for a game."""

import argparse
import functools
import os
from collections.abc import Iterator
from pathlib import Path

from heterodox import __version__
from heterodox.adapters.records.tree.record import Record
from heterodox.adapters.xboard import launcher
from heterodox.adapters.xboard.cecp import run_cecp
from heterodox.adapters.xboard.games import objection
from heterodox.adapters.xboard.reopening import Reopened, obstacle
from heterodox.arguments import Parser, whole_number
from heterodox.protocol.daemon import run_daemon
from heterodox.record_files import RecordFiles, add_choosing_flags, add_text_flags
from heterodox.variants.built_in import BUILT_IN, DEFAULT, SETTINGS
from heterodox.variants.registry import find_variant

_FOLDER = "heterodox-games"


def _parser() -> Parser:
    parser = Parser(
        "heterodox xboard",
        "Play a game in XBoard, and keep each one as PGN.",
        "Whatever follows -- goes to XBoard. For a match of two games with a minute each:\n"
        "  heterodox xboard --variant NAME -- -matchGames 2 -timeControl 1",
    )
    parser.add_argument("file", nargs="?", metavar="FILE", help="a record, whose first game or --game is opened")
    parser.add_variant(f"the game: {', '.join(spec.name for spec in BUILT_IN if spec.xboard)}; or a variant file")
    parser.add_argument(
        "--save-dir", type=Path, default=_FOLDER, metavar="DIR", help=f"where games are kept (default: {_FOLDER})"
    )
    add_choosing_flags(parser)
    add_text_flags(parser)
    parser.set_defaults(output=None, to=None)
    # Taken only to tell whoever asks for another number where to go.
    for setting in SETTINGS:
        read = whole_number(setting.minimum, setting.maximum)
        parser.add_argument(f"--{setting.keyword}", type=read, help=argparse.SUPPRESS)
    # Private: how XBoard starts its engines.
    parser.add_argument(launcher.ENGINE_FLAG, dest="engine", choices=("first", "second"), help=argparse.SUPPRESS)
    return parser


def main(arguments: list[str]) -> int:
    parser = _parser()
    split = arguments.index("--") if "--" in arguments else len(arguments)
    options = parser.parse_args(arguments[:split])
    if options.engine:
        return _engine(keeps_games=options.engine == "first")
    record = None if options.file is None else _read_game(parser, options)
    if record is None and (options.game, options.ply, options.encoding, options.language) != (None,) * 4:
        parser.error("--game, --ply, --encoding and --language need a FILE")
    variant = record.spec if record else options.variant or DEFAULT
    variant = variant.with_settings(vars(options))
    if reason := objection(variant):
        parser.error(reason)
    try:
        xboard = launcher.find_xboard()
        folder = launcher.prepare_folder(options.save_dir)
        print(f"Games are saved in {ascii(str(folder))[1:-1] if not str(folder).isprintable() else folder}", flush=True)
        for advice in launcher.advice(variant, reopens=record is not None):
            print(advice, flush=True)
        return launcher.launch(xboard, variant, folder, arguments[split + 1 :], record)
    except launcher.LaunchError as error:
        parser.exit(1, f"{parser.prog}: {' '.join(str(error).splitlines())}\n")


def _read_game(parser: Parser, options: argparse.Namespace) -> Record:
    records: list[Record] = []

    def take(games: Iterator[tuple[int, Record]]) -> list[str]:
        records.extend(record for _, record in games)
        return []

    options.game = options.game or 1
    RecordFiles(parser, options).convert(take)
    if not records:
        parser.exit(1)
    if reason := obstacle(records[0]):
        parser.exit(1, f"{parser.prog}: {reason}\n")
    return records[0]


def _engine(*, keeps_games: bool) -> int:
    """XBoard's first engine sees every game, so it alone keeps them."""
    folder = os.environ.get(launcher.FOLDER_VARIABLE) if keeps_games else None
    game = os.environ.get(launcher.GAME_VARIABLE)
    reopened = Reopened.read(Path(game)) if game else None
    cecp = functools.partial(run_cecp, only_game=True, folder=Path(folder) if folder else None, reopened=reopened)
    variant = find_variant(os.environ.get(launcher.VARIANT_VARIABLE, DEFAULT.name))
    run_daemon(variant, version=__version__, strict=False, load_cecp=lambda: cecp)
    return 0
