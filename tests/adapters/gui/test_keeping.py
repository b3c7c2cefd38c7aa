"""Starting games, and how those before them are kept."""

import json
import re

from playwright.sync_api import expect
from support.daemon import run
from support.games import play
from support.release import RELEASES

PUZZLE = "r5k1/8/8/8/8/8/5PPP/6K1 b - - 0 30"
# What the page of release 0.2.0 left in a browser. The server had yet to put the last game into PGN.
RELEASED = json.loads((RELEASES / "0.2.0" / "browser-storage.json").read_text())


def reload_with(me, *, local, session):
    me.page.evaluate(
        "([local, session]) => void (Object.assign(localStorage, local), Object.assign(sessionStorage, session))",
        [local, session],
    )
    me.reload()


def test_a_game_opens_as_it_was_left_and_a_double_click_removes_one(serve, visit):
    me = visit(serve())
    me.load("fair", "1. e4 {first} c5,Nf6 (1... e5)")
    me.keys("ArrowLeft", "f")
    me.clicks("d7 d5")
    me.choose("chess")
    me.clicks("c2 c4")
    expect(me.page.locator("#saved")).to_have_text("Saved")
    me.reopen("Fair chess")
    me.sees_moves("e4", "c5 Nf6", "e5")
    assert me.find("a8")[1] > me.find("a1")[1]
    me.press("End turn")
    me.sees_moves("e4", "c5 Nf6", "e5", "d5")
    me.press("Reopen")
    me.sees_moves("c4")

    me.press("Library")
    me.page.get_by_role("button", name="Remove Fair chess").dblclick(delay=150)
    expect(me.page.locator("#binned")).to_have_text("Bin (1)")
    expect(me.page.locator(".kept")).to_have_text([re.compile("Black to move.*1. c4")])
    me.press("Undo removal")
    expect(me.page.locator(".kept")).to_have_count(2)
    assert run("replay", "-", "--to", "moves", stdin=me.download("All as PGN")[1]).stdout == "c2c4\ne2e4 c7c5,g8f6\n"


def test_the_library_works_while_a_change_cannot_be_saved_and_a_game_deleted_for_good_leaves(serve, visit, folder):
    (folder / "a.pgn").write_text("1. d4 {kept} d5 *")
    me = visit(serve())
    me.reopen("d5")
    (obstacle := folder / ".heterodox" / "originals").touch()
    me.keys("c")
    me.page.keyboard.type("!")
    expect(me.page.locator("#saved")).to_have_text("Not saved")
    with me.page.expect_download() as download:
        me.page.locator("#pgn").click()
    assert "{kept}" in download.value.path().read_text()
    me.page.locator("#games").click()
    expect(me.page.locator(".kept")).to_have_count(1)
    obstacle.unlink()
    expect(me.page.locator("#saved")).to_have_text("Saved")

    me.page.get_by_role("button", name="Remove").click()
    me.page.get_by_role("radio", name="Bin (1)").check()
    me.press("Empty the bin")
    me.press("Delete 1 game for good")
    me.sees_moves()
    expect(me.notices).to_have_text(re.compile("^The game that was on the board is no longer in the library"))


def test_games_outlive_a_change_of_port_and_tabs_of_two_servers_show_the_same(serve, visit):
    first = serve()
    me = visit(first)
    me.load("chess", "1. e4")
    second = serve()
    other = visit(second)
    assert first.port != second.port
    other.reopen("1. e4")
    other.type_moves("c5")
    me.sees_position(play("chess", "e4 c5").position())
    me.wait()
    me.keys("c")
    first.kill()
    me.page.keyboard.type("typed with no server")
    expect(me.page.locator("#saved")).to_have_text("Not saved")
    other.type_moves("Nf3")
    assert serve(port=first.port).address == first.address
    for person in (me, other):
        expect(person.page.locator(".comment")).to_have_text("typed with no server")
        person.sees_moves("e4", "c5", "Nf3")


def test_what_release_0_2_0_stored_moves_in_whole_and_once(serve, visit, folder):
    me = visit(serve())
    for _ in range(2):  # as if the browser had been closed before it forgot them
        reload_with(me, **RELEASED)
        me.sees_moves("0e4", "0d5", "0exd5")
        assert me.page.evaluate("[localStorage.length, sessionStorage.heterodox]") == [0, None]
        assert len(list(folder.glob("*.pgn"))) == 3
    me.sees_position(play("graveyard", "e4 d5 exd5", graveyards=2).position())
    me.reopen("Fair chess")
    me.sees_moves("e4!", "d4", "d5 Nf6", "c5 Nf6")
    me.sees_position(play("fair", "e4").position())
    me.keys("Control+z")
    pgn = me.pgn()
    assert '[White "Ann"]' in pgn
    assert pgn.endswith("{Friday} 1. e4 $1 {best} (1. d4 {or} 1... d5,Nf6) 1... c5,Nf6 (1... e5) 0-1")
    me.reopen("Rambo Walls")
    me.sees_moves("-N GIc")


def test_a_postal_game_is_opened_named_extended_and_resigned(me, tmp_path):
    (tmp_path / "post.pgn").write_text('[White "Åsa"]\n\n1. b3 g6 *\n\n[White "Cy"]\n\n1. a3 a6 *\n', "cp1252")
    me.page.locator("#chooser").set_input_files(tmp_path / "post.pgn")
    me.press("Add all to the library")
    expect(me.page.locator(".kept")).to_have_count(2)
    me.page.get_by_label("Search").fill("asa")
    expect(me.page.locator(".kept")).to_have_count(1)
    me.page.locator(".kept").click()
    me.sees_moves("b3", "g6")
    me.keys("t")
    me.page.get_by_role("textbox", name="Black", exact=True).fill("Bo")
    me.press("Save")
    me.paste("chess", "1. b3 g6 2. Bb2")
    expect(me.page.locator("#problems")).to_contain_text("Bo up to 1… g6. This has 1 move more.")
    me.press("Extend it")
    me.press("Resign or record a result")
    me.press("Black resigns")
    expect(me.advice).to_have_text("Black resigned.")
    assert re.search(r'"Åsa"\] \[Black "Bo"\].* 1\. b3 g6 2\. Bb2 1-0', me.pgn())


def test_a_new_game_has_a_strength_and_its_random_opening_is_not_taken_back(me):
    me.press("New game")
    dialog = me.page.get_by_role("dialog")
    dialog.get_by_label("Game", exact=True).select_option("graveyard")
    expect(me.page.locator("#starts label").first).to_have_text("A random level opening")
    expect(me.page.locator("#start-meaning")).to_contain_text("White wins the usual start by force")
    dialog.get_by_role("radio", name="White").check()
    dialog.get_by_label("strength").fill("5")
    dialog.get_by_role("radio", name="Both").check()
    me.press("Start")
    expect(me.page.locator(".comment")).to_have_text("The random opening ends here.")
    expect(me.page.locator("#skill-shown")).to_have_text("5")
    opening = me.moves.all_inner_texts()
    me.keys("u")
    me.sees_moves(*opening)
    me.sees_position(play("graveyard", " ".join(opening)).position())


def test_a_puzzle_is_played_again_from_its_own_start(me):
    me.load("chess", PUZZLE)
    me.type_moves("Ra1")
    me.press("Play again")
    me.sees_moves()
    me.sees_position(PUZZLE)
