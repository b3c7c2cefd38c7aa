"""One self-contained HTML page that steps through games and their variations."""

from collections.abc import Iterable, Iterator
from importlib.resources import files

from heterodox.variants.built_in import BUILT_IN
from heterodox.variants.drawing.art import all_definitions

from ..records.tree.record import Node, Record
from .frames import Frames
from .graph import draw_graph
from .moves import MoveList, as_html

_BUTTONS = {"first": "\u00ab", "previous": "\u2039", "next": "\u203a", "last": "\u00bb", "flip": "\u21c5"}


def write_page(records: Iterable[Record], *, flipped: bool = False) -> Iterator[str]:
    """A game at a time. No games make no page. A game whose comments have `[%eval]` gets a graph."""
    frames, started = Frames(), False
    for record in records:
        yield "".join(["" if started else page_start(_heading(record)), *game_section(record, frames, flipped=flipped)])
        started = True
    if started:
        yield "</html>\n"


def _asset(name: str) -> str:
    return files(__package__).joinpath(name).read_text("utf-8")


def _heading(record: Record) -> str:
    white, black = (record.tags.get(name, "?") for name in ("White", "Black"))
    title = record.spec.title
    return title[0].upper() + title[1:] if white == black == "?" else f"{white} \u2013 {black}"


def page_start(title: str) -> str:
    pieces = all_definitions(spec.art for spec in BUILT_IN)  # a file's game has the art of its base
    return (
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{as_html(title)}</title>\n<style>\n{_asset('page.css')}</style>\n"
        # A module runs once all has been read. Here at the start, it also serves a page that was cut short.
        f'<script type="module">\n{_asset("page.js")}</script>\n'
        f'<svg width="0" height="0" class="art" aria-hidden="true">{pieces}</svg>\n'
        "<noscript>The boards of this page are drawn by its script.</noscript>\n"
    )


def game_section(record: Record, frames: Frames, *, flipped: bool = False) -> Iterator[str]:
    details = [record.tags.get("Event", "?"), record.tags.get("Date", "?"), record.spec.title]
    known = [text for text in details if not text.startswith("?") and text.lower() != _heading(record).lower()]
    numbers: dict[Node, int] = {}
    yield f'<section class="game"{" data-flipped" * flipped}>\n<h1>{as_html(_heading(record))}</h1>\n'
    yield f'<p class="details">{as_html(" · ".join(known))}</p>\n'
    yield f'<script type="application/json">{frames.data(record, numbers)}</script>\n'
    yield f'<figure>\n<div class="board"></div>\n{draw_graph(record, numbers)}<figcaption></figcaption>\n</figure>\n'
    buttons = (f'<button data-go="{name}" aria-label="{name}">{sign}</button>' for name, sign in _BUTTONS.items())
    yield f'<aside>\n<nav>{"".join(buttons)}</nav>\n<div class="moves">\n'
    yield from MoveList(record, numbers)
    yield f'<p class="result">{as_html(record.result)}</p>\n</div>\n</aside>\n</section>\n'
