"""The HTTP server: it sends the page to this machine's browser, and joins each tab's WebSocket to a `Tab`."""

import asyncio
import contextlib
import json
import logging
import os
import secrets
import socket
import threading
from collections.abc import AsyncIterator, Sequence

from aiohttp import WSCloseCode, WSMsgType, web
from aiohttp.typedefs import Handler

from heterodox.variants.spec import GameSpec

from ..engine import PATIENCE_SECONDS
from ..library.folder import LARGEST_FILE
from ..library.library import Library
from ..messages import Message, read_envelope
from .assets import load_assets
from .tab import Tab
from .transfers import Transfers

HOST = "127.0.0.1"
MOST_ENGINES = 8
LONGEST_MESSAGE = 1 << 20

_HEARTBEAT_SECONDS = 60.0
_SHUTDOWN_SECONDS = 1.0
_NO_SECRET = """This board opens only at the whole address that "heterodox gui" has printed, which ends in a secret.
Open that address, and bookmark it. Any games that this browser kept then move into your library.
"""


def listen_on(port: int) -> socket.socket:
    """Port 0 is any free one. Raises `OSError`."""
    listener = socket.socket()
    try:
        # On Windows, reusing an address would mean sharing it with whoever else has it.
        option = socket.SO_REUSEADDR if os.name == "posix" else getattr(socket, "SO_EXCLUSIVEADDRUSE")  # noqa: B009
        listener.setsockopt(socket.SOL_SOCKET, option, 1)
        listener.bind((HOST, port))
        listener.listen()
    except OSError:
        listener.close()
        raise
    return listener


class Server:
    """The page's address has the secret as `token`, and every other path begins with it.

    A cookie would not do: a browser sends it to every port of this machine, and so to other users' servers.
    """

    def __init__(
        self,
        listener: socket.socket,
        command: Sequence[str],
        offered: Sequence[GameSpec],
        chosen: GameSpec,
        library: Library,
        secret: str,
        patience: float = PATIENCE_SECONDS,
    ) -> None:
        self._listener, self._command, self._patience = listener, command, patience
        self._library, self._secret = library, secret
        self._assets = load_assets(offered, chosen, f"/{secret}")
        self._tabs: dict[Tab, web.WebSocketResponse] = {}
        port = listener.getsockname()[1]
        self.address = f"http://{HOST}:{port}/?token={secret}"
        # A browser leaves out the default port.
        self._hosts = [name if port == 80 else f"{name}:{port}" for name in (HOST, "localhost")]

    @contextlib.asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        application = web.Application(middlewares=[self._guard], client_max_size=LARGEST_FILE)
        prefix = f"/{self._secret}"
        application.router.add_get("/", self._send_asset)
        application.router.add_get(f"{prefix}/socket", self._connect)
        application.router.add_routes(Transfers(self._library).routes(prefix))
        application.router.add_routes(web.get(prefix + path, self._send_asset) for path in self._assets if path != "/")
        application.on_shutdown.append(self._close_tabs)
        # aiohttp would print a traceback for each malformed request that reaches the port.
        silent = logging.Logger(__name__, logging.CRITICAL)
        runner = web.AppRunner(application, access_log=None, logger=silent, shutdown_timeout=_SHUTDOWN_SECONDS)
        await runner.setup()
        try:
            await web.SockSite(runner, self._listener).start()
            yield
        finally:
            await runner.cleanup()

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """Another site can make the browser call this port, by its address or by a name that it points here."""
        host = request.headers.get("Host", "").lower()
        if host not in self._hosts or request.headers.get("Origin", f"http://{host}") != f"http://{host}":
            raise web.HTTPForbidden(text="This board answers only its own page.\n")
        given = request.query.get("token", "") if request.path == "/" else request.path[1:].partition("/")[0]
        if not secrets.compare_digest(given.encode("utf-8", "replace"), self._secret.encode()):
            raise web.HTTPForbidden(text=_NO_SECRET)
        return await handler(request)

    async def _send_asset(self, request: web.Request) -> web.Response:
        asset = self._assets[request.path.removeprefix(f"/{self._secret}")]
        policy = (
            "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self';"
            f" connect-src 'self' ws://{request.host}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
        )
        headers = {
            "Content-Security-Policy": policy,
            "Cross-Origin-Resource-Policy": "same-origin",
            "X-Content-Type-Options": "nosniff",
            "Referrer-Policy": "same-origin",
            "Cache-Control": "no-cache",
        }
        return web.Response(text=asset.text, content_type=asset.content_type, headers=headers)

    async def _connect(self, request: web.Request) -> web.WebSocketResponse:
        if "Origin" not in request.headers:
            raise web.HTTPForbidden(text="A WebSocket must name its origin.\n")
        link = web.WebSocketResponse(max_msg_size=LONGEST_MESSAGE, heartbeat=_HEARTBEAT_SECONDS, compress=False)
        await link.prepare(request)
        if len(self._tabs) >= MOST_ENGINES:
            reason = f"{MOST_ENGINES} tabs already have an engine. Close one, and this one will start."
            await link.close(code=WSCloseCode.TRY_AGAIN_LATER, message=reason.encode())
            return link
        tab = self._open_tab(link)
        try:
            await link.send_json({"ready": True})
            async for message in link:
                asked = read_envelope(message.data) if message.type is WSMsgType.TEXT else None
                if asked is None or not tab.accept(asked):
                    await link.close(code=WSCloseCode.POLICY_VIOLATION)
        finally:
            tab.close()
        return link

    def _open_tab(self, link: web.WebSocketResponse) -> Tab:
        loop = asyncio.get_running_loop()

        def send(message: Message) -> None:
            sending = link.send_str(json.dumps(message, separators=(",", ":")))
            try:
                # Waiting keeps a page that doesn't read from filling our memory.
                asyncio.run_coroutine_threadsafe(sending, loop).result(_HEARTBEAT_SECONDS)
            except Exception:  # the tab or the server has gone
                tab.close()
                if loop.is_closed():
                    sending.close()

        def work() -> None:
            try:
                tab.run()
            finally:
                # Only now is its engine gone, and its place free.
                with contextlib.suppress(RuntimeError):
                    loop.call_soon_threadsafe(self._tabs.pop, tab)

        tab = Tab(self._command, self._patience, self._library, send)
        self._tabs[tab] = link
        threading.Thread(target=work, name="tab", daemon=True).start()
        return tab

    async def _close_tabs(self, _: web.Application) -> None:
        for tab in self._tabs:
            tab.close()
        closing = asyncio.gather(*(link.close(code=WSCloseCode.GOING_AWAY) for link in self._tabs.values()))
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(closing, _SHUTDOWN_SECONDS)
