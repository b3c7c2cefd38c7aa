"""A server, Chromium, and people who open the page."""

import pytest
from playwright.sync_api import sync_playwright
from support.gui import LAPTOP, Gui, Person


@pytest.fixture(scope="module")
def gui():
    server = Gui("--port", 0, "--no-browser")
    yield server
    assert server.kill() == ""


@pytest.fixture
def serve():
    """Starts servers of the test's own."""
    servers = []

    def serve(*arguments, port=0):
        servers.append(Gui("--port", port, "--no-browser", *arguments))
        return servers[-1]

    yield serve
    assert not any(server.kill() for server in servers)


# Not for the whole session, since a thread can run only one Playwright or event loop at a time.
@pytest.fixture(scope="module")
def browser(program):
    path = program("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def visit(browser):
    """Opens a tab. The test fails if a script throws, breaks the security policy or calls another address."""
    contexts, faults = {}, []

    def visit(server, device=LAPTOP, motion="reduce"):
        key = repr((device, motion))
        contexts[key] = contexts.get(key) or browser.new_context(**device, reduced_motion=motion)
        page = contexts[key].new_page()
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", lambda line: "WebSocket connection" in line.text or faults.append(line.text))
        page.on("request", lambda request: request.url.startswith(server.address) or faults.append(request.url))
        return Person(page, server.address, touch="has_touch" in device)

    yield visit
    for context in contexts.values():
        context.close()
    assert faults == []


@pytest.fixture
def me(visit, gui):
    return visit(gui)
