"""Rewrites what the rules pages quote from the shipped books."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from heterodox.adapters.book.report import describe, numbered, score_range
from heterodox.client import Book, BookTurn
from heterodox.variants import Game, new_game

PAGES = Path(__file__).parents[1] / "docs" / "rules"
BEST_TURNS, LONGEST_LINE = 3, 6
PAGE_WIDTH = 150

PUBLISHED_ANSWERS = {
    "scottish": {
        "e4": ("e5,f6", "e5,Nh6", "d5,dxe4", "d5,e5", "d5,d4"),
        "d4": ("d5,c6", "d5,Nc6", "d5,Nf6", "c5,cxd4", "e5,exd4"),
    }
}
"""The rules page names their source."""


def rewrite_page(name: str, path: Path, first_moves: Sequence[str]) -> None:
    """Its tables are of the start, and of the answers to each of `first_moves`."""
    page = PAGES / f"{path.parent.name}.md"
    with Book(path) as book:
        parts = [_best_lines(book, new_game(name), "line")]
        for move in first_moves:
            game = _after(name, move)
            parts += [_best_lines(book, game, f"answer to 1. {move}"), _lost_answers(book, game, move)]
        _replace(page, f"{name}.book", "\n\n".join(parts))
        if name in PUBLISHED_ANSWERS:
            _replace(page, f"{name}.theory", "\n".join(_published_rows(book, name)))


def _replace(page: Path, label: str, section: str) -> None:
    marked = re.compile(rf"(<!-- {re.escape(label)} -->\n).*?(<!-- end -->)", re.S)
    text, count = marked.subn(lambda found: f"{found[1]}\n{section}\n\n{found[2]}", page.read_text("utf-8"))
    if count != 1:
        raise SystemExit(f"{page} must have one place for {label}")
    page.write_text(text, "utf-8")


def _after(name: str, move: str) -> Game[Any]:
    game = new_game(name)
    game.push_turn(move)
    return game


def _best_lines(book: Book, game: Game[Any], heading: str) -> str:
    rows = [f"| {heading} | score | range | nodes |", "|---|---|---|---|"]
    for turn in _favourites([turn for turn in book.turns(game) if turn.score]):
        later = game.copy()
        later.push_turn(turn.turn)
        line = numbered(game, [turn.turn, *book.main_line(later)[: LONGEST_LINE - 1]])
        rows.append(f"| `{line}` | {describe(game.turn, turn)} | {score_range(book, game, turn)} | {turn.nodes:,} |")
    return "\n".join(rows)


def _favourites(turns: list[BookTurn]) -> list[BookTurn]:
    """Those that are best now, and those that were so often enough to have had the most work."""
    chosen = [*turns[:BEST_TURNS], *_by_work(turns)[:BEST_TURNS]]
    return [turn for turn in turns if turn in chosen]


def _by_work(turns: list[BookTurn]) -> list[BookTurn]:
    return sorted(turns, key=lambda turn: -turn.nodes)


def _mate(turn: BookTurn) -> int:
    return turn.score.mate or 0 if turn.score else 0


def _lost_answers(book: Book, game: Game[Any], move: str) -> str:
    turns = book.turns(game)
    at_once = [turn for turn in turns if _mate(turn) == -1]
    later = [turn for turn in turns if _mate(turn) < -1]
    summary = f"Of the {len(turns)} answers to 1. {move}, {len(at_once) + len(later)} are proved to lose"
    paragraphs = [f"<details><summary>{summary}, {len(at_once) if later else 'all'} of them at once.</summary>"]
    for heading, lost in (("Mated at once", at_once), ("Mated later", later)):
        if lost:
            names = " ".join(sorted(f"`{game.turn_notation(turn.turn)}`" for turn in lost))
            paragraphs.append(textwrap.fill(f"{heading}: {names}", PAGE_WIDTH))
    return "\n\n".join([*paragraphs, "</details>"])


def _published_rows(book: Book, name: str) -> Iterator[str]:
    yield from ("| line | place by score | place by work | score | range |", "|---|---|---|---|---|")
    for move, answers in PUBLISHED_ANSWERS[name].items():
        game = _after(name, move)
        turns = book.turns(game)
        scores, work = [turn.score for turn in turns], [turn.nodes for turn in _by_work(turns)]
        for answer in answers:
            turn = book.turn(game, answer)
            assert turn
            places = scores.index(turn.score) + 1, work.index(turn.nodes) + 1
            cells = *places, describe(game.turn, turn), score_range(book, game, turn)
            yield f"| `1. {move} 2. {answer}` | {' | '.join(map(str, cells))} |"
