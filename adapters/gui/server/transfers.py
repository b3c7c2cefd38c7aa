"""What may be too large for a WebSocket's message: files on their way in and out, and what a browser had kept."""

import asyncio
import json
import sqlite3
from collections.abc import Awaitable, Callable, Mapping

import msgspec
from aiohttp import web

from heterodox.variants import RulesError

from ...records.text.decoding import decode_whole
from ...records.turns.languages import LANGUAGES
from ..library import released
from ..library.importing import add_all
from ..library.library import Library
from ..messages import Message, Refusal, SentGame

LONGEST_PREVIEW = 256 << 10
"""A larger file goes into the library at once, and isn't shown for pasting."""

_Work = Callable[[bytes, Mapping[str, str]], Message]


class _Collection(msgspec.Struct):
    text: str
    file: str
    game: SentGame
    language: str


class Transfers:
    def __init__(self, library: Library) -> None:
        self._library = library

    def routes(self, prefix: str) -> list[web.RouteDef]:
        posts: dict[str, _Work] = {"file": self._open_file, "collection": self._add_all, "released": self._take_in}
        routes = [web.post(f"{prefix}/{path}", _handler(work)) for path, work in posts.items()]
        return [*routes, web.get(f"{prefix}/library.pgn", self._send_all)]

    def _open_file(self, data: bytes, query: Mapping[str, str]) -> Message:
        text = decode_whole(data)
        return {"text": text} if len(data) <= LONGEST_PREVIEW else add_all(self._library, text, query.get("name", ""))

    def _add_all(self, data: bytes, _: Mapping[str, str]) -> Message:
        sent = msgspec.convert(json.loads(data), _Collection)
        language = sent.language if sent.language in LANGUAGES else None
        return add_all(self._library, sent.text, sent.file, sent.game.checked().spec, language)

    def _take_in(self, data: bytes, _: Mapping[str, str]) -> Message:
        return released.take_in(self._library, json.loads(data))

    async def _send_all(self, _: web.Request) -> web.Response:
        text = await asyncio.to_thread(self._library.text)
        headers = {"Content-Disposition": "attachment; filename=heterodox.pgn", "Cache-Control": "no-store"}
        return web.Response(
            body=text.encode("utf-8", "replace"), content_type="application/x-chess-pgn", headers=headers
        )


def _handler(work: _Work) -> Callable[[web.Request], Awaitable[web.Response]]:
    async def handle(request: web.Request) -> web.Response:
        try:
            answer = await asyncio.to_thread(work, await request.read(), request.query)
        except (Refusal, RulesError) as refusal:
            answer = {"error": str(refusal)}
        except (OSError, sqlite3.Error) as error:
            answer = {"error": f"the library can't be used: {getattr(error, 'strerror', None) or error}"}
        except (ValueError, LookupError, RecursionError, msgspec.ValidationError) as error:
            answer = {"error": f"it is malformed: {error}"}
        return web.json_response(answer)

    return handle
