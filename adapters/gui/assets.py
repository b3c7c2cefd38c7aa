"""Everything that the server sends over HTTP, by its path. No path of a request ever names a file."""

import json
from collections.abc import Collection
from importlib.resources import files
from typing import NamedTuple

from heterodox.variants.picture import Piece
from heterodox.variants.registry import REGISTRY

from ..drawing.art import ALL_PIECES, definitions, place
from ..drawing.shapes import CELL, element

# Windows takes its guesses from the registry, where a script is often plain text.
_TYPES = {"css": "text/css", "js": "text/javascript"}


class Asset(NamedTuple):
    content_type: str
    text: str


def load_assets(variants: Collection[str]) -> dict[str, Asset]:
    """`variants` are the games that the engine offers."""
    folder = files(f"{__package__}.page")
    assets = {
        f"/{file.name}": Asset(_TYPES[suffix], file.read_text("utf-8"))
        for file in folder.iterdir()
        if (suffix := file.name.rpartition(".")[2]) in _TYPES
    }
    page = folder.joinpath("index.html").read_text("utf-8").replace("<!-- pieces -->", definitions(ALL_PIECES))
    cards = json.loads(folder.joinpath("cards.json").read_text("utf-8"))
    games = {
        variant.name: {
            "title": variant.title[0].upper() + variant.title[1:],
            "settings": [vars(setting) | {"keyword": setting.keyword} for setting in variant.settings],
            "card": cards.get(variant.name, {"goal": "", "rules": []}),
        }
        for variant in REGISTRY
        if variant.name in variants
    }
    carrier = Piece("carrier", "w", "")
    icon = element(
        "svg",
        definitions([carrier]) + place(carrier, 0, 0),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"3 3 {CELL - 6} {CELL - 6}",
        **{"xmlns:xlink": "http://www.w3.org/1999/xlink"},
    )
    return assets | {
        "/": Asset("text/html", page),
        "/games.js": Asset(_TYPES["js"], f"export const GAMES = {json.dumps(games)};\n"),
        "/icon.svg": Asset("image/svg+xml", icon),
    }
