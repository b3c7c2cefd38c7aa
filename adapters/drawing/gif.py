"""A game's main line as an animated GIF. resvg paints the same SVG that `--to svg` writes, and Pillow encodes it."""

import io
import tempfile
from collections.abc import Iterator
from pathlib import Path

import resvg_py
from PIL import GifImagePlugin, Image, ImageChops, ImageFont

from heterodox.variants.drawing.shapes import PAPER
from heterodox.variants.drawing.svg import draw_svg
from heterodox.variants.gesture import places_of

from ..records.tree.commands import arrows_in
from ..records.tree.record import Record

_TURN_MS = 1000
_SERIES_MOVE_MS = 500
_LAST_MS = 4000
_ZOOM = 1.5
_MOST_BOARDS_ZOOMED = 2
_TRAILER = b";"


def write_gif(record: Record, *, flipped: bool = False) -> Iterator[bytes]:
    """A frame at a time, since `Image.save` would hold them all. Each has only what changed, in its own colours."""
    before = None
    for image, duration in _frames(record, flipped=flipped):
        if before is None:
            header, _ = GifImagePlugin.getheader(image.quantize(), info={"loop": 0})
            yield b"".join(header)
        box = (before and ImageChops.difference(before, image).getbbox()) or (0, 0, *image.size)
        patch = image.crop(box).quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=1)
        yield b"".join(GifImagePlugin.getdata(patch, box[:2], duration=duration, include_color_table=True))
        before = image
    yield _TRAILER


def _frames(record: Record, *, flipped: bool) -> Iterator[tuple[Image.Image, int]]:
    """Each position, and for how many milliseconds it shows."""
    # The machine may have no fonts, and Pillow brings one.
    font = ImageFont.load_default(size=1)
    assert isinstance(font, ImageFont.FreeTypeFont)
    with tempfile.TemporaryDirectory() as folder:
        font_file = Path(folder, "font.ttf")
        font_file.write_bytes(font.font_bytes)
        for node, (game, touched) in zip([record, *record.mainline()], record.positions(), strict=True):
            picture = game.picture()
            arrows = arrows_in(node.comments, places_of(picture))
            png = resvg_py.svg_to_bytes(
                draw_svg(picture, record.spec.art, touched, arrows=arrows, flipped=flipped),
                background=PAPER,
                zoom=_ZOOM if len(picture.grids) <= _MOST_BOARDS_ZOOMED else 1,
                skip_system_fonts=True,
                font_files=[str(font_file)],
                sans_serif_family=font.getname()[0],
            )
            duration = _LAST_MS if node.next() is None else _SERIES_MOVE_MS if game.turn == node.side else _TURN_MS
            yield Image.open(io.BytesIO(png)).convert("RGB"), duration
