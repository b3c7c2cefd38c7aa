"""`heterodox replay` and its pictures."""

import json
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from playwright.sync_api import sync_playwright
from support.daemon import run
from support.games import DATA, EXTREMES, PUBLISHED, play

from heterodox.variants import new_game
from heterodox.variants.drawing.flip import flip
from heterodox.variants.drawing.shapes import DARK
from heterodox.variants.drawing.svg import draw_svg
from heterodox.variants.spec import Art

SVG = "{http://www.w3.org/2000/svg}"
GAMES = DATA / "format-1.pgn"
THREE = "1. e4 e5\n\n1. e5\n\n1. d4 d5 2. c4\n"


def test_one_line_a_game_and_others_go_on():
    done = run("replay", "-", "--to", "moves", stdin=THREE)
    assert (done.returncode, done.stdout) == (1, "e2e4 e7e5\nd2d4 d7d5 c2c4\n")
    assert done.stderr.startswith("standard input: line 3: error: White's turn 1: e5 is illegal here")
    assert "did you mean e4" in done.stderr


def test_a_row_has_its_games_place_in_the_file():
    done = run("replay", "-", "--to", "jsonl", stdin=THREE + "1-0\n")
    rows = [json.loads(line) for line in done.stdout.splitlines()]
    assert (done.returncode, [row["game"] for row in rows]) == (1, [1, 1, 3, 3, 3])
    assert rows[3] == {
        "game": 3,
        "number": 1,
        "side": "b",
        "move": "d7d5",
        "notation": "d5",
        "position": play("chess", "d4").position(),
        "variant": "chess",
        "result": "1-0",
    }


def test_rows_lead_from_position_to_position_in_every_game():
    text = "".join(f'[Variant "{name}"]\n\n{game["moves"]} *\n\n' for name, game in PUBLISHED.items())
    rows = [json.loads(line) for line in run("replay", "-", "--to", "jsonl", stdin=text).stdout.splitlines()]
    for name, published in PUBLISHED.items():
        game = new_game(name)
        for row in (row for row in rows if row["variant"] == name):
            assert (row["position"], row["number"], row["side"]) == (game.position(), game.number, "bw"[game.turn])
            assert game.turn_text(row["notation"]) == game.push_turn(row["move"]) == row["move"]
        assert game.position() == published["position"]


def test_board_ply_and_game():
    assert run("replay", "-", "--game", 3, "--ply", 2, stdin=THREE).stdout.splitlines()[-2:] == [
        f"Fen: {play('chess', 'd4 d5').position()}",
        "Result: *",
    ]
    before_misprint = run("replay", "-", "--ply", 1, "--to", "fen", stdin="1. e4 e4")
    assert (before_misprint.returncode, before_misprint.stdout) == (1, play("chess", "e4").position() + "\n")


def test_graveyards_flag_and_tag():
    text = '1. e4 *\n[Graveyards "3"]\n1. e4 *'
    lines = run(
        "replay", "-", "--variant", "graveyard", "--graveyards", 0, "--to", "fen", stdin=text
    ).stdout.splitlines()
    assert [line.count("|") for line in lines] == [0, 3]


@pytest.mark.parametrize(
    ("arguments", "stdin", "cause"),
    [
        (["missing.txt"], "", "No such file"),
        (["."], "", "Is a directory"),
        (["-"], "Just prose.", "no game was found"),
        (["-"], bytes(range(256)) * 9, "error"),
        (["-"], "1. e4 " + "x" * (2 << 20), "at most 1 MiB"),
        (["-", "--ply", "3"], "1. e4", "has no ply 3"),
        (["-", "--game", "2"], "1. e4", "there is no game 2"),
        (["-", "--to", "pdf"], "1. e4", "invalid choice"),
        (["-", "--graveyards", "10"], "1. e4", "from 0 to 9"),
        (["-", "-o", "missing/out"], "1. e4", "No such file"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_mistakes(arguments, stdin, cause, tmp_path):
    done = run("replay", *arguments, stdin=stdin, cwd=tmp_path)
    assert (done.returncode > 0, done.stdout, len(done.stderr.splitlines())) == (True, "", 1)
    assert cause in done.stderr


def test_no_file_is_lost(tmp_path):
    record, older = tmp_path / "game.txt", tmp_path / "older.pgn"
    record.write_text("1. e4")
    older.write_text("older")
    assert run("replay", record, "-o", record).returncode == 2
    assert run("replay", "-", "-o", older, stdin="1. e5").returncode == 1
    assert (record.read_text(), older.read_text()) == ("1. e4", "older")
    assert run("replay", record, "--to", "moves", "-o", older).stdout == ""
    assert older.read_text() == "e2e4\n"


@pytest.mark.parametrize(("variant", "position"), EXTREMES, ids=lambda value: value[:12])
def test_every_piece_is_drawn_and_defined(variant, position):
    game = new_game(variant, position)
    picture = game.picture()
    root = ElementTree.fromstring(draw_svg(picture, game.spec.art, title="<&>"))
    links = [use.get("href") for use in root.iter(f"{SVG}use")]
    assert len(links) == sum(bool(square.piece) for grid in picture.grids for square in grid.squares)
    assert set(links) == {f"#{group.get('id')}" for group in root.find(f"{SVG}defs")}


@pytest.mark.parametrize(
    ("variant", "counts"),
    [
        ("fair", {"last": 4}),
        ("slide", {"cage": 2, "last": 2}),
        ("flaggrid", {"base": 4}),
        ("rambo", {"wall": 15, "gap": 1, "pivot": 1, "powers": 2, "last": 2}),
    ],
)
def test_pictures_show_each_games_own_things(variant, counts):
    svg = run("replay", "-", "--variant", variant, "--to", "svg", stdin=PUBLISHED[variant]["moves"]).stdout
    classes = [node.get("class") for node in ElementTree.fromstring(svg).iter()]
    assert {name: classes.count(name) for name in counts} == counts


@pytest.mark.parametrize("variant", ["graveyard", "fair", "progressive", "slide", "rambo"])
def test_the_manuals_pictures_are_current(variant):
    svg = run("replay", "-", "--variant", variant, "--to", "svg", stdin=PUBLISHED[variant]["moves"]).stdout
    assert svg == (Path(__file__).parents[2] / "docs" / "images" / f"{variant}.svg").read_text()


@pytest.mark.parametrize("variant", PUBLISHED)
def test_a_flipped_picture_has_the_same_things_in_the_opposite_places(variant):
    picture = play(variant, PUBLISHED[variant]["moves"]).picture()
    assert flip(picture) != picture == flip(flip(picture))
    if picture.style != "lines":
        grid = flip(picture).grids[0]
        assert all(square.name == grid.columns[square.x] + grid.rows[square.y] for square in grid.squares)
    plain, flipped = (ElementTree.fromstring(draw_svg(picture, Art(), flipped=side)) for side in (False, True))
    assert [node.tag for node in plain.iter()].count(f"{SVG}use") == len(flipped.findall(f".//{SVG}use")) > 0


def test_a_square_keeps_its_colour_on_a_flipped_board():
    picture = new_game("slide").picture()  # the one board whose corners differ
    dark = [
        re.search(f'd="([^"]*)" fill="{DARK}"', draw_svg(picture, Art(), flipped=side))[1] for side in (False, True)
    ]
    assert "M90 45h" in dark[0] and "M270 270h" in dark[1]  # c2


def test_the_page_steps_through_games_and_keeps_text_as_text(program, tmp_path):
    attack = "</title><img src=x><script>document.title='x'</script>"
    first = f'[White "{attack}"]\n\n1. e4 {{{attack}}} e5 2. Nf3 *\n\n'
    page_file = tmp_path / "games.html"
    assert run("replay", "-", "--to", "html", "-o", page_file, stdin=first + GAMES.read_text()).returncode == 0
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=program("chromium")).new_page()
        requests, errors = [], []
        page.on("request", lambda request: requests.append(request.url))
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(page_file.as_uri())
        games = page.locator(".game")
        assert attack in games.first.locator("h1").inner_text()
        assert games.first.locator(".comment").inner_text() == attack
        page.keyboard.press("ArrowRight")
        assert games.first.locator("figcaption").inner_text() == play("chess", "e4").position()
        games.first.get_by_text("Nf3").click()
        games.first.get_by_label("previous").click()
        assert games.first.locator("figcaption").inner_text() == play("chess", "e4 e5").position()
        assert games.first.locator(".board .last").count() == 2
        for place, game in enumerate(PUBLISHED.values(), 1):
            games.nth(place).get_by_label("last").click()
            assert games.nth(place).locator("figcaption").inner_text() == game["position"]
        assert (requests, errors) == ([page_file.as_uri()], [])
