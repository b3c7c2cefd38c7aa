"""The move list, the engine's help, and games on their way in and out."""

import re
from xml.etree import ElementTree

from playwright.sync_api import expect
from support.daemon import run
from support.games import PUBLISHED, play

MATE_IN_ONE = "r5k1/8/8/8/8/8/5PPP/6K1 b - - 0 30"


def test_black_sits_below_and_undo_takes_back_the_reply_too(me):
    me.choose("chess", "Black")
    expect(me.status).to_have_text("Black to move")
    me.wait()
    assert me.find("a8")[1] > me.find("a1")[1]
    me.clicks("g8 f6")
    expect(me.moves).to_have_count(3)
    me.press("Take back a move")
    expect(me.moves).to_have_count(1)
    me.press("Flip the board")
    assert me.find("a8")[1] < me.find("a1")[1]


def test_hint_and_analysis(me):
    me.load("chess", MATE_IN_ONE)
    me.press("Hint")
    expect(me.advice).to_have_text("Hint: Ra1#")
    expect(me.on_board(".advice.hint")).to_have_count(1)
    me.press("Play it")
    expect(me.status).to_have_text("Black wins")
    me.press("Take back a move")
    me.page.get_by_role("switch", name="Live analysis").check()
    expect(me.page.locator("#lines button")).to_have_count(3)
    expect(me.page.locator("#score")).to_have_text("#\u22121")
    expect(me.page.get_by_role("meter")).to_have_attribute("aria-valuenow", "0")
    me.page.locator("#lines button").first.click()
    me.sees_moves("Ra1#")


def test_the_playing_engines_line_is_named_and_cannot_be_played(me):
    source, lines = me.page.locator("#source"), me.page.locator("#lines button")
    me.page.get_by_role("switch", name="Live analysis").check()
    me.page.get_by_label("Strength").fill("20")
    me.page.get_by_label("Thinking time").select_option("30000")
    me.play_as("Watch")
    expect(source).to_have_text("Engine\u2019s thinking")
    expect(lines).to_be_disabled()
    me.press("Pause")
    expect(source).to_have_text("Live analysis")
    expect(lines.first).to_be_enabled()


def test_analysis_follows_the_game(me):
    me.page.get_by_role("switch", name="Live analysis").check()
    for variant, position, line in (
        ("rambo", "Gg Ga b jograpL3 jograpL3 - - - - - 5", r"5… [NESW]{2},\w+"),
        ("scottish", "4k3/pppp4/8/8/8/8/4PPPP/4K3 w - - 0 3", r"3\. \w+ \w+ \w+"),
    ):
        me.load(variant, position)
        expect(me.page.locator("#lines span").first).to_have_text(re.compile(line))
        expect(me.on_board(".advice.analysis")).to_have_count(1)


def test_the_engine_plays_itself_to_the_end(me):
    me.choose("chess", "Watch")
    expect(me.moves.nth(2)).to_be_visible()
    me.press("Pause")
    expect(me.advice).to_have_text("The engine is paused.")
    me.page.get_by_label("Strength").fill("20")
    me.load("scottish", "4k3/8/8/8/8/8/8/RR2K3 b - - 0 2")
    me.play_as("Watch")
    expect(me.page.locator("#moves .result")).to_be_visible()
    outcome = play("scottish", " ".join(me.moves.all_inner_texts()), "4k3/8/8/8/8/8/8/RR2K3 b - - 0 2").outcome()
    assert f'[Result "{outcome.result}"]' in me.download("PGN")[1]


def test_published_games_go_in_and_out_of_the_board(me):
    files = []
    for variant, game in PUBLISHED.items():
        me.load(variant, game["moves"])
        me.sees_position(game["position"])
        name, pgn = me.download("PGN")
        assert name == f"{variant}.pgn"
        files.append(pgn)
        picture = ElementTree.fromstring(me.download("SVG")[1])
        assert picture.findtext("{http://www.w3.org/2000/svg}title") == game["position"]
    positions = [game["position"] for game in PUBLISHED.values()]
    assert run("replay", "-", "--to", "fen", stdin="".join(files)).stdout.splitlines() == positions
    me.load("chess", files[0])  # its tag names the game
    me.press("Previous move")
    earlier = me.page.locator("#position").input_value()
    me.page.reload()
    me.sees_position(earlier)
    me.press("Last move")
    me.sees_position(positions[0])


def test_errors_are_shown_where_they_are(me):
    page, load = me.page, me.page.locator("#load")
    me.paste("progressive", "A title\n1. e4+\n2. d5,4\n3. h45 Qh6\n4. a5")
    expect(page.locator("#backdrop .warning mark")).to_have_text("e4+")
    expect(page.locator("#backdrop .error")).to_have_attribute("data-line", "4")
    expect(page.locator("#backdrop .error mark")).to_have_text("Qh6")
    page.get_by_role("button", name="Line 4: White's series 3: Qh6 is illegal").click()
    assert page.locator("#text").evaluate("box => box.value.slice(box.selectionStart, box.selectionEnd)") == "Qh6"
    me.press("Load up to the error")
    me.sees_moves("e4", "d5", "d4", "h4", "h5")
    me.paste("chess", "\n4k3/8/8/8/8/8/8/4K3 x")
    expect(page.locator("#backdrop .error")).to_have_attribute("data-line", "2")
    expect(page.locator("#backdrop mark")).to_have_text("x")
    expect(load).to_be_disabled()
    page.locator("#text").fill("1. e4 *\n\n1. d4 d5 *")
    page.get_by_label("Which game").select_option(index=1)
    me.press("Load")
    me.sees_moves("d4", "d5")


def test_the_clipboard_can_be_pasted_on_the_page(me):
    me.load("chess", MATE_IN_ONE)
    me.page.locator("#position").click()
    me.page.keyboard.press("ControlOrMeta+C")
    me.choose("chess")
    me.sees_position(play("chess").position())
    me.page.keyboard.press("ControlOrMeta+V")
    me.press("Load")
    me.sees_position(MATE_IN_ONE)


def test_a_position_can_be_pasted_as_the_daemon_prints_it(me):
    for variant, label, moves in (("chess", "Fen: ", "e4"), ("slide", "fen ", "e5"), ("rambo", "\nFEN: ", "")):
        position = play(variant, moves).position()
        me.load(variant, f"{label}{position}\n")
        me.sees_position(position)


def test_pasted_text_stays_text(me):
    markup = "</p><img src=x><script>document.title='x'</script>"
    me.load("chess", f'[White "{markup}&#10;quit"]\n\n1. e4! {{{markup}}} e5 (1... c5) 1-0')
    expect(me.page.locator("#near .name")).to_have_text(f"{markup} quit")
    expect(me.page.locator(".comment")).to_have_text(markup)
    pgn = me.download("PGN")[1]
    assert f'[White "{markup}&#10;quit"]' in pgn and f"1. e4 $1 {{{markup}}} 1... e5 (1... c5) 1-0" in " ".join(
        pgn.split()
    )
    me.paste("chess", f"1. e4 e5\n2. {markup}")
    expect(me.page.locator("#backdrop .error")).to_have_text(f"2. {markup}")
    assert me.page.locator("img, script").count() == 2  # the page's own


def test_what_another_release_stored_is_set_aside(me):
    me.load("slide", "1. e5 g4")
    me.page.evaluate("sessionStorage.heterodox = JSON.stringify({...JSON.parse(sessionStorage.heterodox), version: 3})")
    me.page.add_init_script(f"sessionStorage.heterodox = {me.page.evaluate('sessionStorage.heterodox')!r}")
    me.page.reload()
    me.sees_position(play("chess").position())
