"""Everything that the server sends over HTTP, by its path. No path of a request ever names a file."""

import json
from collections.abc import Collection
from importlib.resources import files
from typing import NamedTuple

from heterodox.variants.drawing.art import ALL_PIECES, definitions
from heterodox.variants.registry import REGISTRY
from heterodox.variants.spec import GameSpec

# Windows takes its guesses from the registry, where a script is often plain text.
_TYPES = {"css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}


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
    games = {spec.name: _describe(spec) for spec in REGISTRY if spec.name in variants}
    return assets | {
        "/": Asset("text/html", page),
        "/games.js": Asset(_TYPES["js"], f"export const GAMES = {json.dumps(games)};\n"),
    }


def _describe(spec: GameSpec) -> dict[str, object]:
    """What the page's scripts know of a game."""
    card = spec.card
    actions = {kind: action._asdict() for kind, action in card.actions.items()}
    return {
        "title": spec.title[0].upper() + spec.title[1:],
        "settings": [setting._asdict() | {"keyword": setting.keyword} for setting in spec.settings],
        "turn": spec.turn._asdict(),
        "card": card._asdict() | {"actions": actions, "endings": dict(card.endings)},
    }
