"""Talks to `heterodox gui` as its page does, with no browser."""

import asyncio
import contextlib

import aiohttp

from .daemon import PATIENCE

SEARCH = {"time": 20, "skill": 20, "lines": 1, "playing": True}
_MEANWHILE = {"lines", "news"}


def game(variant="chess", start="", moves=(), **settings):
    return {"variant": variant, "settings": settings, "start": start, "moves": list(moves)}


class Link:
    def __init__(self, websocket):
        self.websocket, self.restarts, self.news = websocket, [], []

    async def ask(self, kind, **request):
        await self.websocket.send_json({"id": 1, "ask": kind, "game": game(), "parts": [], "flipped": False} | request)
        while "id" not in (answer := await self.websocket.receive_json(timeout=PATIENCE)) or answer.keys() & _MEANWHILE:
            self.news += [answer["news"]] if "news" in answer else []
            self.restarts += [answer["restarted"]] if "restarted" in answer else []
        return answer


def origin_of(server):
    return server.address.partition("/?")[0]


def path_of(server, path):
    """After the secret."""
    return f"/{server.address.partition('token=')[2]}/{path}"


@contextlib.asynccontextmanager
async def tab(server, origin=None):
    address = origin_of(server) + path_of(server, "socket")
    async with (
        aiohttp.ClientSession() as session,
        session.ws_connect(address, origin=origin or origin_of(server)) as websocket,
    ):
        yield Link(websocket)


def ask(server, *requests):
    async def talk():
        async with tab(server) as link:
            return [await link.ask(kind, **request) for kind, request in requests]

    return asyncio.run(talk())
