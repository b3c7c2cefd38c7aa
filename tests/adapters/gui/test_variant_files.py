"""Games from variant files, and Chess960, on the browser board."""

import re

import chess
from playwright.sync_api import expect
from support.daemon import run
from support.games import play, sample_variant

TITLE = '<img src=x> "Åke\'s" value \\ game'
CASTLING = "4k3/8/8/8/8/8/8/1RK3R1 w GB - 0 1"


def write_file(path, graveyards):
    title = TITLE.replace("\\", "\\\\").replace('"', '\\"')
    text = f'name = "deep"\ntitle = "{title}"\nbase = "graveyard"\n[rules]\ngraveyards = {graveyards}\n'
    path.write_text(text, "utf-8")
    return path


def sees_levels(me, count):
    expect(me.on_board("> svg")).to_have_count(count)
    expect(me.page.locator("#rules .base li")).to_have_text([f"graveyards = {count - 1}, not 1"])


def test_a_files_game_is_chosen_described_played_and_downloaded(serve, visit, tmp_path):
    me = visit(serve("--variant", write_file(tmp_path / "deep.toml", 2)))
    expect(me.page.locator("#title")).to_have_text(TITLE)
    expect(me.page.locator("#rules .base")).to_contain_text("Based on graveyard chess")
    sees_levels(me, 3)
    me.clicks("e2 e4")
    expect(me.moves).to_have_count(2)
    name, pgn = me.download("PGN")
    assert (name, me.download("SVG")[0]) == ("deep.pgn", "deep.svg")
    assert run("replay", "-", "--to", "fen", stdin=pgn).stdout.splitlines()[-1].count("|") == 2

    me.press("New game")
    me.page.get_by_role("dialog").get_by_label("Graveyards").select_option("3")
    me.press("Start")
    sees_levels(me, 4)


def test_a_game_keeps_its_rules_when_its_file_changes_or_goes(serve, visit, tmp_path):
    path = write_file(tmp_path / "deep.toml", 2)
    first = serve("--variant", path)
    me = visit(first)
    me.play_as("Both")
    first_moves = ("0e4", "0d5", "0exd5")
    me.type_moves(*first_moves)
    first.kill()

    second = serve("--variant", write_file(path, 3), port=first.port)
    me.reload()
    me.sees_moves(*first_moves)
    sees_levels(me, 3)
    other = visit(second)
    sees_levels(other, 4)
    second.kill()

    path.unlink()
    me = visit(serve(port=first.port))
    me.reopen(TITLE)
    me.sees_moves(*first_moves)
    sees_levels(me, 3)
    me.wait()
    me.type_moves("Qxd5")
    me.sees_position(play("graveyard", "e4 d5 exd5 Qxd5", graveyards=2).position())


def test_a_pasted_record_brings_its_rules_and_they_stay_on_offer(me):
    start = "4k3/8/8/8/8/8/4P3/R3K3 b - - 0 1"
    me.load("slide", f"[VariantRules \"{{name = 'rook', base = 'chess', start = '{start}'}}\"]\n\n1... Kd7 *")
    me.sees_moves("Kd7")
    expect(me.page.locator("#rules .base")).to_contain_text(start)
    me.press("New game")
    me.press("Start")
    me.sees_position(start)


def test_a_start_with_its_own_levels_fixes_them_for_a_new_game_but_not_in_the_editor(me):
    start = "4k3/8/8/8/8/8/8/R3K3|8/8/8/3n4/8/8/8/8"
    me.load("chess", f"[VariantRules \"{{name = 'ghost', base = 'graveyard', start = '{start} w'}}\"]\n\n*")
    me.press("New game")
    expect(me.page.get_by_role("dialog").get_by_label("Graveyards")).to_have_count(0)
    me.press("Start")
    me.press("Edit")
    me.page.get_by_label("Graveyards").select_option("2")
    me.wait()
    me.press("Use this position")
    me.sees_position(f"{start}|8/8/8/8/8/8/8/8 w")
    expect(me.page.locator("#rules .base li").first).to_have_text("graveyards = 2, not 1")


def test_a_series_is_counted_by_its_length_and_not_by_its_number(me):
    me.choose("marseillais")
    me.clicks("e2 e4 e7 e5 d7 d5 d2 d4")
    expect(me.status).to_have_text("White: move 2 of 2")
    me.load("chess", f'[VariantRules "{sample_variant("slowly")}"]\n\n1. e4 2. d5 dxe4 3. Nc3 Nxe4 4. Bg4 *')
    expect(me.status).to_have_text("Black: move 2 of 3")
    expect(me.page.locator("#rules .base li")).to_have_text(["lengths = [1, 2, 2], not [1]", "growth = 2, not 1"])


def test_powers_of_one_kind_are_counted_as_they_are_used(me):
    me.load("chess", f'[VariantRules "{sample_variant("sas")}"]\n[FEN "Fg Fa w gaa gaa - - - - - 5"]\n\n*')
    me.click("Fe")
    expect(me.page.locator("#palette button")).to_have_text(["wall", "grenade", "archway \u00d72"])
    expect(me.page.locator("#near .powers sub")).to_have_text("2")
    me.press("archway \u00d72")
    me.click("Ci", 0, 0.5)
    me.sees_moves("NN aCij")
    expect(me.page.locator("#near .powers sub")).to_have_count(0)
    counts = re.findall(r'font-size="11"[^>]*>(.)<', me.download("SVG")[1])
    assert counts == ["2"]


def test_chess960_starts_at_random(serve, visit):
    me = visit(serve("--variant", "chess960"))
    starts = set()
    for _ in range(4):
        me.press("New game")
        expect(me.page.get_by_role("radio", name="A random first position")).to_be_checked()
        me.press("Start")
        starts.add(chess.Board(re.search('FEN "(.*?)"', me.pgn())[1], chess960=True).chess960_pos())
    assert len(starts) > 1 and None not in starts


def test_chess960_is_pasted_edited_and_castled_in(me):
    me.load("chess960", CASTLING)
    me.press("Edit")
    me.page.get_by_role("checkbox", name="g1").uncheck()
    me.wait()
    me.press("Use this position")
    me.sees_position("4k3/8/8/8/8/8/8/1RK3R1 w B -")
    me.clicks("c1 b1")
    me.sees_position("4k3/8/8/8/8/8/8/2KR2R1 b - -")
    me.load("chess960", CASTLING)
    me.drag("c1", "g1")
    me.sees_moves("O-O")


def test_a_game_whose_rules_are_refused_says_why_and_the_others_still_open(serve, visit):
    me = visit(serve())
    me.play_as("Both")
    me.type_moves("e4")
    me.load("chess", "[VariantRules \"{name = 'flat', base = 'graveyard', rules = {bounce = false}}\"]\n\n*")
    me.press("New game")
    me.press("Start")
    # As if a later release had stored it.
    tab = "sessionStorage['heterodox.tab']"
    me.page.add_init_script(f"{tab} = {tab}.replaceAll('bounce =', 'float =')")
    me.reload()
    expect(me.status).to_have_text("This position can\u2019t be shown")
    expect(me.page.locator("#advice")).to_contain_text("the key 'float': it is unknown")
    me.press("Choose a game")
    me.page.keyboard.press("Escape")
    me.reopen("e4")
    me.sees_moves("e4")
    me.wait()
    me.clicks("e7 e5")
    me.sees_moves("e4", "e5")


def test_a_series_beyond_the_limit_says_so_and_can_be_left(me):
    me.load("chess", "[VariantRules \"{name = 'leap', base = 'scottish', rules = {growth = 1000}}\"]\n\n*")
    me.clicks("e2 e4")
    expect(me.page.locator("#advice")).to_contain_text("at most 1000 moves")
    expect(me.page.locator("#boards")).to_be_hidden()
    me.press("Go back")
    expect(me.status).to_have_text("White: move 1 of 1")
    expect(me.page.locator("#boards")).to_be_visible()
