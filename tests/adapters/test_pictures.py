"""Variations, arrows, the graph and flipping, on the page and in SVG and GIF."""

import io
import re
from xml.etree import ElementTree

import pytest
import resvg_py
from PIL import Image, ImageChops, ImageStat
from playwright.sync_api import sync_playwright
from support.daemon import run
from support.games import play
from support.records import random_record

from heterodox.adapters.drawing.gif import write_gif
from heterodox.adapters.drawing.page import write_page
from heterodox.adapters.records.tree.commands import arrows_in
from heterodox.variants.drawing.arrows import Arrow
from heterodox.variants.drawing.shapes import PAPER
from heterodox.variants.drawing.svg import draw_svg
from heterodox.variants.gesture import places_of
from heterodox.variants.spec import Art

STUDY = """[Event "x"]

1. d4 {The centre. [%eval 0.3] [%cal Gc2c4] [%csl Re5]} f5 $4 {[%eval 2.5,9]} (1... d5 2. c4 (2. Nf3) e6) (1... --)
2. g3 {[%eval #3]} *
"""


@pytest.mark.parametrize(
    ("variant", "command", "arrow"),
    [
        ("graveyard", "[%cal Ge4e5@1]", Arrow("e4@1", "e5@1")),
        ("graveyard", "[%cal Be4@1e5]", Arrow("e4@1", "e5", "blue")),
        ("slide", "[%cal Rh7i1, Gz9z8]", Arrow("h7", "i1", "red")),
        ("rambo", "[%cal GGmGk]", Arrow("Gm", "Gk")),
        ("flaggrid", "[%csl Yi9]", Arrow("i9", "i9", "yellow")),
    ],
)
def test_arrows_name_each_games_places(variant, command, arrow):
    assert arrows_in([command], places_of(play(variant, "").picture())) == [arrow]


@pytest.mark.parametrize(("flags", "centre"), [([], ("228.5", "183.5")), (["--flip"], ("183.5", "228.5"))])
def test_svg_has_the_arrows(flags, centre):
    svg = ElementTree.fromstring(run("replay", "-", "--to", "svg", "--ply", 1, *flags, stdin=STUDY).stdout)
    (circle,) = svg.findall(".//*[@class='circle']")
    assert ((circle.get("cx"), circle.get("cy")), len(svg.findall(".//*[@class='arrow']"))) == (centre, 1)


@pytest.mark.parametrize(("variant", "flipped"), [("scottish", True), ("rambo", False)])
def test_a_gif_has_each_position_as_the_svg_has_it(variant, flipped):
    record = random_record(variant, 1, length=2)
    gif = Image.open(io.BytesIO(b"".join(write_gif(record, flipped=flipped))))
    assert (gif.n_frames, gif.info["loop"]) == (3, 0)
    for frame, (game, touched) in enumerate(record.positions()):
        svg = draw_svg(game.picture(), game.spec.art, touched, flipped=flipped)
        png = resvg_py.svg_to_bytes(svg, background=PAPER, zoom=1.5, skip_system_fonts=True)
        gif.seek(frame)
        difference = ImageChops.difference(Image.open(io.BytesIO(png)).convert("RGB"), gif.convert("RGB"))
        assert ImageStat.Stat(difference.crop((45, 80, gif.width, gif.height - 100))).mean[0] < 0.05
        assert difference.crop((0, 0, 35, gif.height)).convert("L").getextrema()[1] > 50  # only the GIF has a font


def test_a_move_adds_little_to_the_page():
    short, long = (len("".join(write_page([random_record("rambo", 1, length=length)]))) for length in (10, 40))
    assert (long - short) / 30 < len(draw_svg(play("rambo", "").picture(), Art(), with_art=False)) / 5


def test_the_page(program, tmp_path):
    path = tmp_path / "study.html"
    assert run("replay", "-", "--to", "html", "-o", path, stdin=STUDY).returncode == 0
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=program("chromium")).new_page()
        page.goto(path.as_uri())

        def assert_at(moves):
            assert page.locator("figcaption").inner_text() == play("chess", moves).position()

        page.keyboard.press("ArrowRight")
        assert (page.locator(".board .arrow").count(), page.locator(".comment").inner_text()) == (1, "The centre.")
        page.get_by_label("flip").click()
        assert page.locator(".board .circle").get_attribute("cx") == "183.5"
        page.locator(".variation").get_by_text("Nf3").click()
        assert_at("d4 d5 Nf3")
        assert page.locator(".board .arrow").count() == 0
        page.keyboard.press("ArrowLeft")
        page.keyboard.press("End")
        assert_at("d4 d5 c4 e6")
        assert page.locator(".unread").inner_text() == "(1... --)"
        page.locator(".graph rect").nth(1).click()
        assert_at("d4 f5")
        assert page.locator(".graph circle.blunder").count() == 1
        heights = [float(y) for y in re.findall(r",([0-9.]+)", page.locator(".graph polygon").get_attribute("points"))]
        assert heights[2] > heights[3] > heights[4] > heights[5]
