"""Only a game's own two folders may name it. Shared code asks the spec or the `Game`."""

import re
from pathlib import Path

import pytest

from heterodox import variants
from heterodox.variants.built_in import BUILT_IN, FOLDERS, SETTINGS

ROOT = Path(__file__).parents[1]
SOURCE = ("adapters", "app", "engine", "protocol", "training", "variants")
SUFFIXES = (".py", ".pyi", ".pyx", ".pxd", ".h", ".js", ".css", ".html")
OWN_FOLDERS = [ROOT / parent / folder for parent in ("variants", "engine/games") for folder in FOLDERS]

# "chess" is also the library, the board and the pieces. Each title's first word names its game, as "Aussie" does.
_TITLES = [spec.title.removesuffix(" chess") for spec in BUILT_IN]
_ALL = [*FOLDERS, *(spec.name for spec in BUILT_IN), *_TITLES, *(setting.name for setting in SETTINGS)]
_FIRST_WORDS = [spec.title.split()[0] for spec in BUILT_IN if spec.title.endswith(" chess")]
NAMES = {name.lower() for name in _ALL + _FIRST_WORDS} - {"chess"}

_BOARDS = "|".join(name for name in variants.__all__ if name.endswith("Board"))
EXEMPT = {
    "adapters/records/turns/languages.py": re.compile(r' *Language\("italian", "it", "[A-Z]{5}"\),'),  # the language
    "variants/built_in.py": re.compile(r'    "\w+",'),
    "variants/__init__.py": re.compile(
        rf' *(from \.\w+\.board import ({_BOARDS})(, ({_BOARDS}))*|"({_BOARDS})"(: "\w+\.board")?,)'
    ),
}


def names_in(line):
    """In prose, snake case or camel case, singular or plural. Another word that only begins alike is no name."""
    words = " ".join(re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", line)).lower()
    return {name for name in NAMES if name in words and re.search(rf"\b{name}s?\b", words)}


def shared_files():
    files = (file for folder in SOURCE for file in sorted((ROOT / folder).rglob("*")) if file.suffix in SUFFIXES)
    return [file for file in files if not any(file.is_relative_to(own) for own in OWN_FOLDERS)]


def offences(file):
    path = file.relative_to(ROOT).as_posix()
    if names_in(path):
        yield f"{path}: its own name"
    for number, line in enumerate(file.read_text("utf-8").splitlines(), 1):
        if names_in(line) and not (path in EXEMPT and EXEMPT[path].fullmatch(line)):
            yield f"{path}:{number}: {line.strip()}"


def test_shared_code_names_no_game():
    files = shared_files()
    assert {file.suffix for file in files} >= {".py", ".pyx", ".pxd", ".js", ".css", ".html"}
    found = [offence for file in files for offence in offences(file)]
    assert not found, "\n".join(found)


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ('if variant == "rambo":', {"rambo"}),
        ("# as in Flag Grid", {"flag grid"}),
        ("const flagGridSize = FLAGGRID_SIZE;", {"flag grid", "flaggrid"}),
        ("cdef class FairKernel:", {"fair"}),
        ("def _slide_position():", {"slide"}),
        ("the Aussie game", {"aussie"}),
        ("two graveyards", {"graveyard", "graveyards"}),
        ("import chess  # a slider's flag is fairly unfair", set()),
    ],
)
def test_what_counts_as_a_name(line, names):
    assert names_in(line) == names
