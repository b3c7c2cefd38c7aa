"""Starting games, and how those before them are kept."""

import json
import re

from playwright.sync_api import expect
from support.daemon import run
from support.games import play
from support.gui import wait_until
from support.release import RELEASES

PUZZLE = "r5k1/8/8/8/8/8/5PPP/6K1 b - - 0 30"
# What the page of release 0.2.0 left in a browser. The server had yet to put the last game into PGN.
RELEASED = json.loads((RELEASES / "0.2.0" / "browser-storage.json").read_text())


def stored_games(me):
    return [json.loads(text) for text in me.page.evaluate("Object.values(localStorage)")]


def reload_with(me, *, local, session):
    # The page must not save its own state on its way out.
    script = """([local, session]) => {
      Object.assign(localStorage, local);
      Object.assign(sessionStorage, session);
      Storage.prototype.setItem = () => {};
    }"""
    me.page.evaluate(script, [local, session])
    me.reload()


def reopen(me, title):
    me.press("Recent")
    me.page.locator(".kept", has_text=title).first.click()


def test_each_game_is_kept_as_pgn_and_opens_where_it_was_left(visit, gui):
    me = visit(gui)
    me.load("slide", "1. e5 {first} g4 (1... b4)")
    me.keys("ArrowLeft")
    me.press("New game")
    me.page.keyboard.press("ArrowDown")
    me.keys("Escape")
    me.sees_moves("e5", "g4", "b4")
    me.choose("chess")
    me.clicks("c2 c4")
    wait_until(lambda: [("pgn" in each, "pending" in each["own"]) for each in stored_games(me)] == [(True, False)] * 2)
    reopen(me, "Slide chess")
    me.sees_position(play("slide", "e5").position())
    me.sees_moves("e5", "g4", "b4")
    me.press("Reopen")
    me.sees_moves("c4")

    me.press("Recent")
    me.page.get_by_role("button", name="Remove Slide chess").click()
    expect(me.page.locator(".kept")).to_have_count(1)
    me.press("Undo removal")
    assert run("replay", "-", "--to", "moves", stdin=me.download("All as PGN")[1]).stdout == "c2c4\ne6e5 g3g4\n"


def test_two_tabs_that_change_one_game_keep_both(visit, gui):
    first, second = visit(gui), visit(gui)
    first.load("chess", "1. e4")
    reopen(second, "1. e4")
    second.sees_moves("e4")
    second.wait()
    second.type_moves("c5")
    first.type_moves("e5")
    first.press("Recent")
    expect(first.page.locator(".kept span")).to_have_text([re.compile("e4 e5"), re.compile("e4 c5")])


def test_a_full_storage_is_told_and_the_tab_still_keeps_its_games(visit, gui):
    me = visit(gui)
    me.page.evaluate("() => { Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') } }")
    me.load("chess", "1. d4")
    expect(me.notices).to_contain_text("storage is full")
    me.choose("fair")
    me.press("Reopen")
    me.sees_moves("d4")


def test_what_release_0_2_0_stored_opens_whole(visit, gui):
    me = visit(gui)
    reload_with(me, **RELEASED)
    me.sees_moves("0e4", "0d5", "0exd5")
    reopen(me, "Fair chess")
    me.sees_moves("e4!", "d4", "d5 Nf6", "c5 Nf6")
    me.sees_position(play("fair", "e4").position())
    me.keys("Control+z")
    pgn = me.pgn()
    assert '[White "Ann"]' in pgn
    assert pgn.endswith("{Friday} 1. e4 $1 {best} (1. d4 {or} 1... d5,Nf6) 1... c5,Nf6 (1... e5) 0-1")
    reopen(me, "Rambo Walls")
    me.sees_moves("-N GIc")
    reopen(me, "Graveyard chess")
    me.sees_position(play("graveyard", "e4 d5 exd5", graveyards=2).position())


def test_what_a_later_release_stored_opens(visit, gui):
    me = visit(gui)
    later = {"time": 2e12, "title": "Later", "pgn": '[Variant "flaggrid"]\n\n1. b2-d4 *', "own": {"version": 3}}
    tab = json.loads(RELEASED["session"]["heterodox"]) | {"version": 3}
    reload_with(me, local={"heterodox.game.later": json.dumps(later)}, session={"heterodox": json.dumps(tab)})
    me.sees_position(play("chess").position())
    reopen(me, "Later")
    me.sees_moves("b2-d4")


def test_a_puzzle_is_played_again_from_its_own_start(me):
    me.load("chess", PUZZLE)
    me.type_moves("Ra1")
    me.press("Play again")
    me.sees_moves()
    me.sees_position(PUZZLE)


def test_a_level_opening_is_offered_first_where_the_start_is_won(me):
    me.choose("chess")
    me.press("New game")
    me.page.get_by_label("Game", exact=True).select_option("graveyard")
    expect(me.page.locator("#starts label").first).to_have_text("A random level opening")
    expect(me.page.locator("#start-meaning")).to_contain_text("White wins the usual start by force")
    me.press("Start")
    expect(me.page.locator(".comment")).to_have_text("The random opening ends here.")
    me.sees_position(play("graveyard", " ".join(me.moves.all_inner_texts())).position())
