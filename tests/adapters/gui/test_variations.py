"""The tree of moves: variations, comments, and undoing what is done to them."""

import re

from playwright.sync_api import expect
from support.games import play


def movetext(me):
    return me.pgn().rpartition('"] ')[2]


def test_a_variation_is_made_commented_promoted_and_deleted_by_keys_alone(me):
    me.load("chess", "1. e4 e5 2. Nf3 Nc6")
    for key, moves in (
        ("ArrowLeft", "e4 e5 Nf3"),
        ("ArrowDown", "e4 e5 Nf3 Nc6"),
        ("ArrowUp", ""),
        ("ArrowRight", "e4"),
    ):
        me.keys(key)
        me.sees_position(play("chess", moves).position())
    me.keys("m", "c", "5", "Enter")
    expect(me.page.locator("#announcer")).to_have_text("Black 1: c5. A variation")
    me.keys("Escape", "c")
    me.page.keyboard.type("sharp}")
    me.keys("Escape", "Shift+ArrowDown")
    expect(me.page.locator("[aria-current]")).to_have_text("e5")
    me.keys("Shift+ArrowUp", "p")
    me.reload()
    assert movetext(me) == "1. e4 c5 {sharp&#125;} (1... e5 2. Nf3 Nc6) *"
    me.keys("Delete")
    me.sees_moves("e4", "e5", "Nf3", "Nc6")
    me.reload()
    me.keys("Control+z", "Control+z", "Control+z")
    assert movetext(me) == "1. e4 e5 (1... c5) 2. Nf3 Nc6 *"
    me.keys("Control+y")
    expect(me.page.locator(".comment")).to_have_text("sharp}")


def test_variations_inside_a_series_go_through_pgn(me):
    text = "1. e4 e5,f6 2. d4,Nf3 $1 {quiet} Bc4 ({Or} 2. d4,Nc3,Be2 (2. d4,Nc3,a3) 2... a6) *"
    me.load("scottish", f'[Event "?"]\n\n{text}')
    first = me.pgn()
    me.press("a3")
    me.press("Make it the main line")
    me.sees_position(play("scottish", "e4 e5 f6 d4 Nc3 a3").position())
    assert re.match(r"1\. e4 e5,f6 .*2\. d4,Nc3,a3 \(", movetext(me))
    me.keys("Control+z")
    me.load("chess", me.download("PGN")[1])
    assert me.pgn() == first
    me.sees_moves("e4", "e5", "f6", "d4", "Nf3!", "Bc4", "Nc3", "Be2", "a3", "a6")


def test_an_arrow_that_is_typed_is_drawn_once_and_a_promoted_lines_button_hands_on_the_focus(me):
    me.load("chess", "1. e4 e5 (1... c5)")
    me.page.get_by_role("button", name="c5").press("Enter")
    me.keys("p")
    expect(me.page.locator("#moves")).to_be_focused()
    me.keys("c")
    me.page.keyboard.type("[%cal Ge2e4] more", delay=5)
    assert movetext(me) == "1. e4 c5 {[%cal Ge2e4] more} (1... e5) *"
    me.press("Comment on the move")


def test_what_comes_back_joins_what_was_played_since(me):
    me.load("chess", "1. e4 e5 {old} 2. Nf3")
    me.keys("ArrowLeft", "u")  # other moves follow, so this only goes back
    me.sees_moves("e4", "e5", "Nf3")
    me.keys("ArrowRight", "Delete")
    me.type_moves("e5", "f4")
    me.press("Undo deleting 1… e5")
    assert movetext(me) == "1. e4 e5 {old} 2. Nf3 (2. f4) *"


def test_a_finished_game_stays_as_it_was(me):
    tags = '[White "Ann"] [Black "Bo"] [PlyCount "3"] [Termination "time forfeit"]'
    me.load("chess", f"{tags}\n\n1. e4 e5 2. Nf3 1-0")
    before = me.pgn()
    assert all(tag in before for tag in [*re.findall(r"\[.*?\]", tags), '[Date "????.??.??"]'])
    for mode in ("White", "Watch", "Both"):
        me.play_as(mode)
        expect(me.page.locator(".player .name")).to_have_text(["Bo", "Ann"])
        expect(me.status).to_have_text("White wins")
    me.type_moves("Nc6")
    assert me.pgn() == before.replace("Nf3 1-0", "Nf3 (2. Nf3 Nc6) 1-0")
    me.press("Make it the main line")
    after = me.pgn()
    assert '[PlyCount "4"]' in after and "Termination" not in after and after.endswith("(2. Nf3 {1-0}) 2... Nc6 *")


def test_the_tags_name_who_played(me):
    me.choose("chess", "White")
    me.type_moves("e4")
    expect(me.moves).to_have_count(2)
    me.play_as("Black")
    expect(me.moves).to_have_count(3)
    pgn = me.pgn()
    assert re.search(r'\[Date "2\d{3}\.\d\d\.\d\d"\].*\[White "\?"\] \[Black "heterodox, strength 2"\]', pgn)
    assert pgn.endswith("{From here on, White is played by heterodox, strength 2.} *")


def test_turns_are_typed_and_the_focus_shows_on_a_green_button(me):
    me.load("rambo", "Gg Ga w jograpL3 jograpL3 FHe - - - - 5")
    me.type_moves("ne", "oCc", "5... SS Ece")
    me.sees_moves("NE oCc", "SS Ece")
    me.keys("ArrowUp")
    me.type_moves("EN oCc")  # another way to the same cell is no variation
    me.sees_moves("NE oCc", "SS Ece")
    me.page.keyboard.type("NN Zz\n")
    expect(me.page.locator("#misprint")).to_contain_text("illegal")
    me.page.locator("#choose").focus()
    me.keys("Tab")
    button = me.page.locator("#new:focus-visible")
    expect(button).to_have_css("background-color", "rgb(77, 122, 26)")
    expect(button).to_have_css("outline", "rgb(51, 48, 43) solid 2px")
