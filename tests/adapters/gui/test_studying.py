"""The move list, the engine's help, and games on their way in and out."""

import re
from xml.etree import ElementTree

from playwright.sync_api import expect
from support.daemon import run
from support.games import PUBLISHED, play
from support.gui import wait_until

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


def test_a_hint_is_for_what_is_entered_and_its_rest_stays_while_it_is_followed(me):
    me.load("fair", "3qk3/p7/8/8/8/8/P7/3RK3 b - - 0 9")
    me.clicks("a7 a6")
    me.press("Hint")
    expect(me.advice).to_contain_text(re.compile("Hint: .*a6"))
    me.page.evaluate("""() => {
      window.said = [];
      new MutationObserver(() => said.push(advice.textContent)).observe(advice, { childList: true });
    }""")
    me.press("Take back")
    wait_until(lambda: "Looking for a hint…" in me.page.evaluate("said"))
    expect(me.advice).to_contain_text("Hint: ")
    me.load("scottish", "1. e4 2. a6 a5")
    me.press("Hint")
    expect(me.advice).to_contain_text("Hint: ")
    first, *rest = me.advice.inner_text().split()[1:]
    me.page.evaluate("said.length = 0")
    me.type_moves(first)
    expect(me.advice).to_have_text(f"Hint: {' '.join(rest)}")
    assert "Looking for a hint…" not in me.page.evaluate("said")


def test_the_playing_engines_line_is_named_and_cannot_be_played(me):
    source, lines = me.page.locator("#source"), me.page.locator("#lines button")
    me.choose("chess")
    me.page.get_by_role("switch", name="Live analysis").check()
    me.page.get_by_label("Strength", exact=True).fill("20")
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
    me.page.get_by_label("Strength", exact=True).fill("20")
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


def test_the_dialog_keeps_a_text_until_all_of_it_is_loaded_and_offers_languages(me):
    page = me.page
    me.paste("chess", "1. e4 *\n\n1. d4 Ke3 *")
    page.get_by_label("Which game").select_option(index=1)
    expect(page.locator("#problems")).to_contain_text("Ke3 is illegal")
    for leave in (lambda: me.keys("Escape"), lambda: me.press("Load up to the error")):
        leave()
        me.press("Paste")
        expect(page.locator("#text")).to_have_value("1. e4 *\n\n1. d4 Ke3 *")
    page.locator("#text").fill("A\x07 study\nposition fen 4k3/8/8/8/8/8/8/R3K3 w - - 0 1\n1. Rd1")
    page.get_by_label("Piece letters").select_option("french")
    me.press("Load")
    me.sees_moves("Kd1")
    expect(page.locator(".comment")).to_have_text("A\ufffd study")
    me.press("Paste")
    expect(page.locator("#text")).to_have_value("")
    page.locator("#text").fill("1. e1a8")
    me.press("Read as Slide chess")
    me.press("Load")
    me.sees_moves("e1a8")


def test_a_picture_has_the_arrows_on_the_screen(me):
    me.load("chess", "1. f3 e5 2. g4 {[%csl Re1]}")
    me.press("Hint")
    expect(me.on_board(".advice.hint")).to_have_count(1)
    me.point("b8")
    me.page.mouse.down(button="right")
    me.point("c6")
    me.page.mouse.up(button="right")
    me.wait()
    picture = ElementTree.fromstring(me.download("SVG")[1])
    shafts = [each.attrib for each in picture.iter() if each.get("class") == "shaft"]
    assert [shaft["points"].split()[0] for shaft in shafts] == ["67.5,22.5", "157.5,22.5"]
    assert all(shaft["stroke"].startswith("rgb") for shaft in shafts)
    assert [each.get("stroke") for each in picture.iter() if each.get("class") == "ring"] == ["rgb(176, 32, 32)"]
    assert "{[%csl Re1]} {[%cal Gb8c6]}" in me.pgn()
