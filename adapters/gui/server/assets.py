"""Everything that the server sends over HTTP, by its path. No path of a request ever names a file."""

import json
from collections.abc import Iterator, Sequence
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import NamedTuple

from heterodox.variants.built_in import BUILT_IN, DEFAULT
from heterodox.variants.drawing.art import all_definitions
from heterodox.variants.spec import GameSpec

from ...records.turns.languages import LANGUAGES
from .. import page
from ..game.description import describe
from ..library.folder import LARGEST_FILE

# Windows takes its guesses from the registry, where a script is often plain text.
_TYPES = {"css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}


class Asset(NamedTuple):
    content_type: str
    text: str


def load_assets(offered: Sequence[GameSpec], chosen: GameSpec, prefix: str) -> dict[str, Asset]:
    """A new tab starts with the game that is `chosen`. The page asks for each path after `prefix`."""
    folder = files(page)
    assets = dict(_files_in(folder, "/"))
    pieces = all_definitions(spec.art for spec in BUILT_IN)  # a file's game has the art of its base
    html = folder.joinpath("index.html").read_text("utf-8").replace("<!-- pieces -->", pieces)
    html = html.replace('href="/', f'href="{prefix}/').replace('src="/', f'src="{prefix}/')
    games = {spec.definition: describe(spec) for spec in offered}
    constants: dict[str, object] = {
        "GAMES": games,
        "OFFERED": list(games),
        "CHOSEN": chosen.definition,
        "LANGUAGES": list(LANGUAGES),
    }
    constants |= {"DEFAULT": DEFAULT.name, "LARGEST_FILE": LARGEST_FILE}
    script = "".join(f"export const {name} = {json.dumps(value)};\n" for name, value in constants.items())
    return assets | {"/": Asset("text/html", html), "/games.js": Asset(_TYPES["js"], script)}


def _files_in(folder: Traversable, path: str) -> Iterator[tuple[str, Asset]]:
    for entry in folder.iterdir():
        if entry.is_dir():
            yield from _files_in(entry, f"{path}{entry.name}/")
        elif (suffix := entry.name.rpartition(".")[2]) in _TYPES:
            yield path + entry.name, Asset(_TYPES[suffix], entry.read_text("utf-8"))
