"""Tabs, and what the page does when its engine or its server goes away."""

import os
import signal

from playwright.sync_api import expect
from support.gui import engines, noted_engine, wait_until


def test_each_tab_has_a_game_and_an_engine_that_ends_with_it(serve, visit, tmp_path):
    log = tmp_path / "engines"
    server = serve("--engine", noted_engine(log))
    first, second = visit(server), visit(server)
    first.load("flaggrid", "1. b2-d4 i3-g5")
    second.load("chess", "1. d4 d5")
    assert len(engines(log)) == 2
    for me, moves in ((first, ["b2-d4", "i3-g5"]), (second, ["d4", "d5"])):
        me.page.reload()
        me.wait()
        me.sees_moves(*moves)
    first.page.close()
    wait_until(lambda: len(engines(log)) == 1)
    second.page.goto("about:blank")
    wait_until(lambda: not engines(log))


def test_the_game_outlives_its_engine_and_its_server(serve, visit, tmp_path):
    log = tmp_path / "engines"
    server = serve("--engine", noted_engine(log))
    me = visit(server)
    me.page.get_by_label("Strength", exact=True).fill("20")
    me.page.get_by_label("Thinking time").select_option("30000")
    me.clicks("g1 f3")
    expect(me.status).to_have_text("Black is thinking…")
    os.kill(*engines(log), signal.SIGKILL)
    expect(me.notices).to_contain_text("The engine exited, and was restarted")
    me.page.get_by_label("Thinking time").select_option("100")
    expect(me.moves).to_have_count(2)

    server.kill()
    wait_until(lambda: not engines(log))
    expect(me.notices).to_contain_text("The server is out of reach")
    serve(port=server.port)
    expect(me.notices).not_to_contain_text("out of reach")
    me.wait()
    me.clicks("h2 h3")
    expect(me.moves).to_have_count(4)
