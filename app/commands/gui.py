"""`heterodox gui`: serve the browser board."""

import asyncio
import socket
import sqlite3
from pathlib import Path

from heterodox.adapters.gui.engine import check_engine
from heterodox.adapters.gui.library.library import Library
from heterodox.adapters.gui.library.watching import watching
from heterodox.adapters.gui.messages import Refusal
from heterodox.adapters.gui.server.browser import open_browser
from heterodox.adapters.gui.server.home import data_folder, read_secret
from heterodox.adapters.gui.server.http import Server, listen_on
from heterodox.adapters.records.problems import printable
from heterodox.arguments import Parser, whole_number
from heterodox.protocol.client import own_command
from heterodox.protocol.errors import EngineError
from heterodox.protocol.process import split_command

# With the same port each time, a tab that was left open finds the server again.
_USUAL_PORT = 8364


def _parser() -> Parser:
    parser = Parser("heterodox gui", "Learn, play and analyse every game on a board in the browser. Ctrl-C ends it.")
    parser.add_variant("the game to start with, or a variant file, whose game is then on offer too")
    library_help = "the folder of your games (default: games, in your data folder)"
    parser.add_argument("--library", metavar="DIR", help=library_help)
    port_help = f"the port on 127.0.0.1, or 0 for any (default: {_USUAL_PORT}, or any if that is taken)"
    parser.add_argument("--port", type=whole_number(0, 65535), metavar="N", help=port_help)
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    parser.add_argument("--engine", metavar="CMD", help="the command of a heterodox daemon (default: this one)")
    return parser


def main(arguments: list[str]) -> int:
    parser = _parser()
    options = parser.parse_args(arguments)
    try:
        command = own_command() if options.engine is None else split_command(options.engine)
    except ValueError as error:
        parser.error(f"--engine can't be read: {error}")
    if not command:
        parser.error("--engine is empty")
    if options.library == "":
        parser.error("--library is empty")
    try:
        listener = _listen(options.port)
    except OSError as error:
        parser.exit(1, f"{parser.prog}: port {options.port} can't be used: {error.strerror}\n")
    with listener:
        try:
            offered = check_engine(command, options.variant)
        except EngineError as fault:
            parser.exit(1, f"{parser.prog}: the engine {command[0]!r} {fault}\n")
        home, secret, library = _open_files(parser, options.library)
        with library, watching(library.scanner):
            server = Server(listener, command, offered, options.variant or offered[0], library, secret)
            asyncio.run(_serve(server, None if options.no_browser else home))
    return 0


def _open_files(parser: Parser, folder: str | None) -> tuple[Path, str, Library]:
    try:
        home = data_folder()
        secret = read_secret(home)
    except OSError as error:
        parser.exit(1, f"{parser.prog}: the data folder can't be used: {printable(str(error))}\n")
    path = Path(folder).expanduser() if folder else home / "games"
    try:
        return home, secret, Library(path)
    except (OSError, sqlite3.Error, Refusal) as error:
        cause = getattr(error, "strerror", None) or error
        parser.exit(1, f"{parser.prog}: {printable(str(path))} can't be the library: {cause}\n")


def _listen(port: int | None) -> socket.socket:
    if port is not None:
        return listen_on(port)
    try:
        return listen_on(_USUAL_PORT)
    except OSError:
        return listen_on(0)


async def _serve(server: Server, home: Path | None) -> None:
    """With the data folder `home`, it opens a browser."""
    async with server.running():
        print(server.address, flush=True)
        if home:
            open_browser(server.address, home)
        await asyncio.Event().wait()
