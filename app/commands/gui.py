"""`heterodox gui`: serve the browser board."""

import asyncio
import socket

from heterodox.adapters.gui.engine import check_engine
from heterodox.adapters.gui.server.browser import open_browser
from heterodox.adapters.gui.server.http import Server, listen_on
from heterodox.arguments import Parser, whole_number
from heterodox.protocol.client import own_command
from heterodox.protocol.errors import EngineError
from heterodox.protocol.process import split_command

# With the same port each time, a tab that was left open finds the server again.
_USUAL_PORT = 8364


def _parser() -> Parser:
    parser = Parser("heterodox gui", "Learn, play and analyse every game on a board in the browser. Ctrl-C ends it.")
    parser.add_variant("the game to start with, or a variant file, whose game is then on offer too")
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
    try:
        listener = _listen(options.port)
    except OSError as error:
        parser.exit(1, f"{parser.prog}: port {options.port} can't be used: {error.strerror}\n")
    with listener:
        try:
            offered = check_engine(command, options.variant)
        except EngineError as fault:
            parser.exit(1, f"{parser.prog}: the engine {command[0]!r} {fault}\n")
        server = Server(listener, command, offered, options.variant or offered[0])
        asyncio.run(_serve(server, with_browser=not options.no_browser))
    return 0


def _listen(port: int | None) -> socket.socket:
    if port is not None:
        return listen_on(port)
    try:
        return listen_on(_USUAL_PORT)
    except OSError:
        return listen_on(0)


async def _serve(server: Server, *, with_browser: bool) -> None:
    async with server.running():
        print(server.address, flush=True)
        if with_browser:
            open_browser(server.address)
        await asyncio.Event().wait()
