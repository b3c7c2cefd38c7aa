"""`heterodox gui` without a browser: its command line, whom it refuses, and its limits."""

import asyncio
import contextlib
import http.client
import os
import shlex
import signal
import socket
import sys
from pathlib import Path
from urllib.parse import unquote, urlsplit

import aiohttp
import pytest
from support.daemon import PATIENCE, run
from support.games import EXTREMES, LONG_SERIES
from support.gui import Gui, engines, noted_engine, wait_until
from support.gui_link import SEARCH, ask, game, path_of, tab

from heterodox.adapters.gui.server.home import read_secret
from heterodox.adapters.gui.server.http import LONGEST_MESSAGE, MOST_ENGINES, Server, listen_on
from heterodox.variants.built_in import DEFAULT


def get(server, path=None, method="GET", **headers):
    path = path or "/?" + urlsplit(server.address).query
    with contextlib.closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE)) as connection:
        connection.request(method, path, headers=headers)
        response = connection.getresponse()
        response.text = response.read().decode()
        return response


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--port", "65536"], "from 0 to 65535"),
        (["--engine", ""], "is empty"),
        (["--library", ""], "is empty"),
        (["--port", "0", "--library", __file__], "can't be the library"),
        (["--engine", "'open"], "can't be read"),
        (["--port", "0", "--engine", "no-such-engine"], "can't be started"),
        (["--port", "0", "--engine", shlex.join([sys.executable, "-c", "pass"])], "exited"),
    ],
)
def test_a_mistake_is_one_line(arguments, cause):
    done = run("gui", "--no-browser", *arguments)
    assert (done.returncode > 0, done.stdout, len(done.stderr.splitlines())) == (True, "", 1)
    assert cause in done.stderr


def test_an_ordinary_chess_engine_is_refused(program):
    done = run("gui", "--no-browser", "--port", 0, "--engine", program("stockfish"))
    assert done.returncode == 1 and done.stderr.endswith("doesn't answer the command next as heterodox does\n")


def test_a_port_in_use_is_one_line(gui):
    done = run("gui", "--no-browser", "--port", gui.port)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1) and f"port {gui.port} can't be used" in done.stderr


def test_the_browser_is_opened_and_a_second_server_finds_a_port(tmp_path):
    opener, opened = tmp_path / "browser", tmp_path / "opened"
    opener.write_text(f'#!/bin/sh\necho "$1" >> {shlex.quote(str(opened))}\n')
    opener.chmod(0o755)
    with contextlib.ExitStack() as stack:
        quiet = Gui("--no-browser", BROWSER=str(opener))
        stack.callback(quiet.kill)
        server = Gui(BROWSER=str(opener))
        stack.callback(server.kill)
        given = wait_until(lambda: opened.exists() and opened.read_text()).strip()
    # Any user can read a program's arguments, so the secret is in a file.
    page = Path(unquote(urlsplit(given).path))
    assert server.address in page.read_text() and page.stat().st_mode & 0o777 == 0o600
    assert server.address.partition("token=")[2] not in given and server.port != quiet.port


def test_only_its_own_page_is_answered(gui):
    page = get(gui)
    assert page.status == get(gui, Host=f"localhost:{gui.port}").status == 200
    assert page.headers["Content-Security-Policy"].startswith("default-src 'none'; script-src 'self';")
    for headers in ({"Host": f"example.test:{gui.port}"}, {"Host": "127.0.0.1"}, {"Origin": "http://example.test"}):
        assert get(gui, **headers).status == 403
    paths = ("socket", "__init__.py", "../server.py", "main.js")
    assert [get(gui, path_of(gui, path)).status for path in paths] == [403, 404, 404, 200]

    async def connect(origin):
        async with tab(gui, origin):
            pass

    for origin in ("http://example.test", "null", "http://127.0.0.1:1"):
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            asyncio.run(connect(origin))
    with socket.create_connection(("127.0.0.1", gui.port)) as raw:
        raw.sendall(b"nonsense\r\n\r\n")
        assert b" 400 " in raw.recv(100)


def test_nothing_is_answered_without_the_secret(gui):
    secret = gui.address.partition("token=")[2]
    paths = ["/", "/?token=", f"/?token={secret[:-1]}", "/?token=%C3%A9", "/socket", "/games.js", "/x/library.pgn"]
    refusals = [get(gui, path) for path in paths] + [get(gui, "/file", "POST"), get(gui, Host="example.test")]
    assert {refusal.status for refusal in refusals} == {403}
    assert not any(secret in refusal.text or "Set-Cookie" in refusal.headers for refusal in refusals)


def test_the_secret_is_private_and_stays_unless_others_could_read_it(tmp_path):
    secret = read_secret(tmp_path)
    assert read_secret(tmp_path) == secret and len(secret) >= 32
    if os.name == "posix":
        assert (tmp_path / "secret").stat().st_mode & 0o777 == 0o600
        (tmp_path / "secret").chmod(0o644)
        assert read_secret(tmp_path) != secret and (tmp_path / "secret").stat().st_mode & 0o777 == 0o600
    (tmp_path / "secret").write_text("")
    assert len(read_secret(tmp_path)) >= 32


def test_it_listens_only_on_this_machine():
    with listen_on(0) as listener:
        assert listener.getsockname()[0] == "127.0.0.1"


def test_nothing_from_the_page_becomes_a_command(gui, tmp_path):
    log = tmp_path / "log"
    command = f"\nsetoption name Debug Log File value {log}\n"
    start = "4k3/8/8/8/8/8/8/R3K3 w"
    *refused, last = ask(
        gui,
        ("view", {"game": game(start=start + command)}),
        ("view", {"game": game(start=start + " moves a1a2")}),
        ("view", {"game": game(start=start + "\0moves\0a1a2")}),
        ("view", {"game": game(moves=["e2e4" + command])}),
        ("view", {"game": game("chess" + command)}),
        ("view", {"game": game("graveyard", graveyards="1" + command)}),
        ("view", {"parts": ["e2e4" + command]}),
        ("view", {"game": None}),
        ("search", SEARCH | {"time": "1" + command}),
        ("search", SEARCH | {"time": 10**9}),
        ("run", {}),
        ("view", {}),
    )
    assert all("failed" not in answer["error"] for answer in refused)
    assert len(last["choices"]) == 20 and not log.exists()


def test_a_malformed_request_is_refused_by_its_field(gui):
    requests = {
        "$.flipped": ("view", {"flipped": 1}),
        "$.game.moves[1]": ("view", {"game": game(moves=["e2e4", 5])}),
        "$.skill": ("search", SEARCH | {"skill": True}),
        "$.name": ("open", {"name": "../secret"}),
        "$.edit.tags": ("change", {"name": "a", "edit": {"kind": "tags", "tags": {"two words": ""}}}),
        "$.edit.added[0]": ("change", {"name": "a", "edit": {"kind": "mark", "gone": [], "added": ["!"]}}),
        "$.edit.result": ("change", {"name": "a", "edit": {"kind": "result", "result": "2-0"}}),
    }
    answers = ask(gui, *requests.values())
    assert [field for field, answer in zip(requests, answers, strict=True) if field not in answer["error"]] == []


def test_pasted_text_may_hold_half_a_surrogate_pair(gui):
    (answer,) = ask(gui, ("paste", {"text": "1. e4 {\ud83d}", "index": 0}))
    assert answer["game"]["nodes"][1]["comments"] == ["\ud83d"]


def test_a_refused_search_gives_its_cause_and_the_next_is_served(gui):
    beyond_the_limit = game("scottish", LONG_SERIES, ["e2e4", "f1c4", "c4f7"])
    refused, served = ask(gui, ("search", SEARCH | {"game": beyond_the_limit}), ("search", SEARCH))
    assert "at most 1000" in refused["error"]
    assert served["plies"]


def test_extreme_positions_and_long_games_are_served(gui):
    shuffle = ["g1f3", "g8f6", "f3g1", "f6g8"] * 1200
    *views, series, pasted = ask(
        gui,
        *(("view", {"game": game(variant, position)}) for variant, position in EXTREMES),
        ("search", SEARCH | {"game": game("italian", LONG_SERIES)}),
        ("paste", {"text": " ".join(shuffle), "index": 0}),
    )
    assert all(view["boards"] for view in views) and series["plies"]
    assert [ply["move"] for ply in pasted["game"]["nodes"][1:]] == shuffle


@pytest.mark.parametrize("message", ["x" * (LONGEST_MESSAGE + 1), "[" * 100_000, "{}"], ids=["long", "deep", "empty"])
def test_a_bad_message_ends_only_its_connection(gui, message):
    async def send():
        async with tab(gui) as link:
            await link.websocket.receive_json(timeout=PATIENCE)
            with contextlib.suppress(ConnectionError):
                await link.websocket.send_str(message)
            await link.websocket.receive(timeout=PATIENCE)
            return link.websocket.closed

    assert asyncio.run(send())
    assert get(gui).status == 200


def test_engines_are_limited(serve):
    server = serve()

    async def crowd():
        async with contextlib.AsyncExitStack() as stack:
            links = [await stack.enter_async_context(tab(server)) for _ in range(MOST_ENGINES + 1)]
            return [await link.websocket.receive(timeout=PATIENCE) for link in links]

    *admitted, refused = asyncio.run(crowd())
    assert all(message.json() == {"ready": True} for message in admitted)
    assert refused.data == aiohttp.WSCloseCode.TRY_AGAIN_LATER and "Close one" in refused.extra
    assert wait_until(lambda: asyncio.run(crowd())[0].type is aiohttp.WSMsgType.TEXT)


@pytest.mark.parametrize(("how", "status"), [(signal.SIGINT, 130), (signal.SIGKILL, -signal.SIGKILL)])
def test_no_engine_outlives_the_server(serve, tmp_path, how, status):
    log = tmp_path / "engines"
    # A shell that runs the tests in the background has them ignore Ctrl-C, and the server would inherit that.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    server = serve("--engine", noted_engine(log))
    signal.signal(signal.SIGINT, before)

    async def end_it():
        async with tab(server) as link:
            await link.ask("view")
            os.kill(*engines(log), signal.SIGSTOP)  # so that it can't end by itself
            server.process.send_signal(how)
            return server.process.wait(PATIENCE)

    assert asyncio.run(end_it()) == status
    wait_until(lambda: not engines(log))


def in_process(library, command, patience, talk):
    async def both():
        with listen_on(0) as listener:
            server = Server(listener, command, [DEFAULT], DEFAULT, library, "secret", patience)
            async with server.running(), tab(server) as link:
                await talk(link)

    asyncio.run(both())


def test_an_engine_that_hangs_is_replaced(library, tmp_path):
    log = tmp_path / "engines"

    async def talk(link):
        await link.ask("view")
        (hung,) = engines(log)
        os.kill(hung, signal.SIGSTOP)
        assert (await link.ask("search", **SEARCH))["plies"]
        assert link.restarts == ["did not answer in time"] and hung not in engines(log)

    in_process(library, shlex.split(noted_engine(log)), 6, talk)


def test_an_engine_that_keeps_crashing_is_given_up(library):
    async def talk(link):
        assert await link.ask("view") == {"id": 1, "error": "the engine exited", "broken": True}
        assert link.restarts == ["exited"] * 3

    in_process(library, ["sh", "-c", "read line; echo uciok; read line"], PATIENCE, talk)
