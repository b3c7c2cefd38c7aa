"""One self-contained HTML page that steps through games."""

import re
from collections.abc import Iterator
from html import escape
from importlib.resources import files

from heterodox.variants.drawing.art import ALL_PIECES, definitions
from heterodox.variants.drawing.svg import draw_svg
from heterodox.variants.registry import find_variant

from ..records.record import Record

_GLYPHS = {1: "!", 2: "?", 3: "!!", 4: "??", 5: "!?", 6: "?!"}
_BUTTONS = {"first": "\u00ab", "previous": "\u2039", "next": "\u203a", "last": "\u00bb"}
_COMMAND = re.compile(r"\[%\w+ ([^\]]*)\]")


def _asset(name: str) -> str:
    return files(__package__).joinpath(name).read_text("utf-8")


def _heading(record: Record) -> str:
    white, black = (record.tags.get(name, "?") for name in ("White", "Black"))
    title = find_variant(record.variant).title
    return title[0].upper() + title[1:] if white == black == "?" else f"{white} \u2013 {black}"


def page_start(first: Record) -> str:
    return (
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(_heading(first))}</title>\n<style>\n{_asset('page.css')}</style>\n"
        f'<svg width="0" height="0" class="art" aria-hidden="true">{definitions(ALL_PIECES)}</svg>\n'
    )


def page_end() -> str:
    return f"<script>\n{_asset('page.js')}</script>\n</html>\n"


def page_game(record: Record) -> Iterator[str]:
    details = [record.tags.get("Event", "?"), record.tags.get("Date", "?"), find_variant(record.variant).title]
    known = [text for text in details if not text.startswith("?") and text.lower() != _heading(record).lower()]
    yield f'<section class="game">\n<h1>{escape(_heading(record))}</h1>\n'
    yield f'<p class="details">{escape(" · ".join(known))}</p>\n<figure>\n<div class="board">'
    first_position = draw_svg(record.first_position().picture(), with_art=False)
    yield f"{first_position}</div>\n<figcaption>{escape(record.start)}</figcaption>\n</figure>\n"
    for game, touched in record.positions():
        picture = draw_svg(game.picture(), touched, with_art=False)
        yield f'<template data-position="{escape(game.position())}">{picture}</template>\n'
    buttons = (f'<button data-go="{name}" aria-label="{name}">{sign}</button>' for name, sign in _BUTTONS.items())
    yield f'<aside>\n<nav>{"".join(buttons)}</nav>\n<div class="moves">\n{_comments(record.comments)}'
    yield from _moves(record)
    yield f'<p class="result">{escape(record.result)}</p>\n</div>\n</aside>\n</section>\n'


def _moves(record: Record) -> Iterator[str]:
    played = 0
    for turn in record.turns():
        buttons = []
        for ply in turn.plies:
            played += 1
            glyphs = "".join(_GLYPHS.get(nag, "") for nag in ply.nags)
            buttons.append(f'<button data-ply="{played}">{escape(ply.notation)}{glyphs}</button>')
        comments = _comments([comment for ply in turn.plies for comment in ply.comments])
        side = "white" if turn.side else "black"
        yield f'<span class="number">{turn.number}.</span>' if turn.side or played == len(buttons) else ""
        yield f'<div class="{side}">{"".join(buttons)}{comments}</div>\n'


def _comments(comments: list[str]) -> str:
    plain = (_COMMAND.sub(r"\1", comment) for comment in comments)
    return "".join(f'<p class="comment">{escape(comment)}</p>' for comment in plain)
