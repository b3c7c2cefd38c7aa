"""The editor, the solver and the review, on the page."""

import re

from playwright.sync_api import expect

MATE_IN_TWO = "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1"


def place(me, tool, places):
    me.press(tool)
    me.page.get_by_label("Places").fill(places)
    me.keys("Enter")


def solve(me, goal, turns):
    me.page.get_by_label("What to find").select_option(label=goal)
    me.page.get_by_label("Turns", exact=True).fill(str(turns))
    me.press("Solve")


def test_the_editor_says_what_is_illegal_and_loses_nothing(me):
    legality = me.page.locator("#legality")
    me.load("graveyard", "1. e4")
    me.press("Edit")
    me.press("Clear")
    expect(legality).to_contain_text("no kings")
    me.page.get_by_label("Graveyards").last.select_option("2")
    me.wait()
    place(me, "White king", "e1")
    me.press("Black king")
    me.click("c3@2")
    expect(legality).to_have_text("Not legal: a king can't be in a graveyard.")
    expect(me.page.locator("#take")).to_be_disabled()
    me.drag("c3@2", "e8")
    place(me, "White rook", "a1@1")
    place(me, "White rook", "b2@2 c2@2")
    me.press("Undo")
    me.press("Cancel")
    me.sees_moves("0e4")
    me.press("Edit it again")
    me.reload()
    me.press("Use this position")
    me.sees_position("4k3/8/8/8/8/8/8/4K3|8/8/8/8/8/8/8/R7|8/8/8/8/8/8/8/8 b - - 0 1")
    me.press("Reopen")
    me.sees_moves("0e4")


def test_the_editor_has_walls_powers_cages_and_series(me):
    me.choose("rambo")
    me.press("Edit")
    me.press("Wall of three units")
    me.click("Ck", 0.5, 0.1)
    me.press("Obstacle")
    me.clicks("Cc Dd")
    me.press("Erase")
    me.click("Dd")
    me.page.get_by_label("jeep").last.uncheck()
    me.press("Use this position")
    me.sees_position("Gm Ga w jograpL3 ograpL3 BEk - Cc - - 1")

    me.choose("slide")
    me.press("Edit")
    me.clicks("e1 a4 c7 a4")
    me.press("Use this position")
    me.sees_position("rnbkbnr/ppppppp/7/7/PPPPPPP/R1BKBNR w a4N e8")

    me.choose("italian")
    me.press("Edit")
    me.page.get_by_label("Position string").fill("8/8/8/8/8/8/8/R3K3 w - - 0 3")
    me.press("Use this position")
    expect(me.page.locator("#legality.wrong")).to_contain_text("king")
    me.page.get_by_label("Position string").fill("4k3/8/8/8/8/8/8/R3K3 w - - 0 3")
    me.keys("Enter")
    me.page.get_by_label("Series, and so its length").fill("7")
    me.press("Use this position")
    expect(me.status).to_have_text("White: move 1 of 7")
    me.sees_position("4k3/8/")


def test_the_solver_says_no_yes_and_that_it_does_not_know(me):
    verdict, solutions = me.page.locator("#verdict"), me.page.locator("#solutions button")
    me.load("chess", MATE_IN_TWO)
    me.keys("s", "2")
    expect(me.page.locator("#turns")).to_have_value("2")
    solve(me, "Any win", 1)
    expect(verdict).to_have_text("No win: White has no win within 1 turn.")
    solve(me, "Shortest", 4)
    expect(verdict).to_contain_text("White wins in 2 turns")
    solutions.click()
    expect(me.moves).to_have_text(["Ra6", re.compile("."), re.compile("#$")])

    me.load("scottish", "1. e4 2. a6 a5")
    solve(me, "All wins", 1)
    expect(solutions).to_have_count(3)
    for solution in solutions.all():
        solution.click()
        me.wait()
        expect(me.status).to_have_text("White wins")
    assert me.pgn().count("#") == 3

    me.choose("chess")
    solve(me, "Any win", 40)
    expect(verdict).to_contain_text("There is no win within")
    me.press("Stop")
    expect(verdict).to_contain_text("Not known: no win for White within 40 turns is proved or ruled out")


def test_a_review_draws_a_graph_and_leads_to_the_better_line(me):
    me.load("chess", "1. f3 e5 2. g4? {mine} a6")
    me.open_tool("Review")
    me.page.get_by_label("Time for each position").select_option("100")
    me.press("Review")
    expect(me.page.locator("#progress")).to_contain_text("to look at again")
    expect(me.page.locator("#ratings")).to_contain_text("% accuracy")
    me.load("chess", me.download("PGN")[1])  # it is all in the record
    expect(me.page.locator("#graph .dot.blunder")).to_have_count(2)
    expect(me.page.locator(".comment", has_text="mine")).to_have_count(1)
    me.page.locator("#graph rect").nth(1).click()
    expect(me.page.locator("[aria-current]")).to_contain_text("e5")
    expect(me.moves.filter(has_text="g4?")).to_have_text(["g4? ??"])  # the engine's lines may have a g4 too
    me.page.get_by_role("button", name="Better: Qh4#").press("Enter")
    expect(me.status).to_have_text("Black wins")
    me.keys("Delete")
    expect(me.page.locator("#moves")).to_be_focused()


def test_a_click_in_the_explorer_plays_a_turn(me):
    me.choose("progressive")
    me.open_tool("Explorer")
    for count in (1, 3):
        expect(me.page.locator("#book:not(.stale) button").first).to_contain_text(re.compile(r"\d\.\d|#"))
        me.page.locator("#book button").first.click()
        expect(me.moves).to_have_count(count)
        me.wait()


def test_a_mate_is_analysed_to_its_end(me):
    me.load("chess", "8/8/8/3k4/R7/1R6/8/7K w - - 0 1")
    me.keys("l")
    line = me.page.locator("#lines button").first
    expect(line).to_have_text(re.compile(r"#\d.*#$"))
    assert line.evaluate("line => line.scrollWidth <= line.clientWidth")
