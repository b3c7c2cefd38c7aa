"""One whole game and one study in Firefox."""

import re

import pytest
from playwright.sync_api import expect, sync_playwright


@pytest.fixture(scope="module")
def browser(program):
    path = program("firefox-esr")
    with sync_playwright() as playwright:
        # This channel drives an unpatched Firefox, through WebDriver BiDi.
        firefox = playwright.firefox.launch(channel="moz-firefox", executable_path=path)
        yield firefox
        firefox.close()


def test_a_whole_game_and_a_study_of_it(me):
    me.choose("fair")
    me.clicks("f2 f3 e7 e5")
    me.press("End turn")
    me.drag("g2", "g4")
    me.drag("a2", "a3")
    me.type_moves("Qh4")
    me.sees_moves("f3", "e5", "g4 a3", "Qh4#")
    expect(me.status).to_have_text("Black wins")

    me.keys("Escape", "ArrowLeft", "ArrowLeft")
    me.type_moves("e4 Nc3")
    me.keys("Escape", "c")
    me.page.keyboard.type("safer")
    me.keys("Escape")
    me.play_as("White")
    expect(me.moves).to_have_count(6)
    me.reload()
    expect(me.page.locator(".variation")).to_contain_text(re.compile("Nc3 e4.*safer"))
    me.press("g4 a3")
    me.open_tool("Solve")
    me.press("Solve")
    expect(me.page.locator("#verdict")).to_contain_text("Black wins in 1 turn")
    me.open_tool("Review")
    me.page.get_by_label("Time for each position").select_option("100")
    me.press("Review")
    expect(me.page.locator("#mistakes")).to_contain_text("g4 a3??")

    me.press("Edit")
    me.drag("d8", "d4")
    me.press("Use this position")
    me.sees_position("rnb1kbnr/pppp1ppp/8/4p3/3q2P1/")
    me.press("Reopen")
    expect(me.page.locator("#moves")).to_contain_text("safer")
