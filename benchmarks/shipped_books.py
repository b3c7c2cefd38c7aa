"""Grow the shipped books further, trim them to size, and rewrite what the rules pages quote from them.

Each run begins from the shipped file alone. It works on a copy in --folder, so one that is cut off goes on from there.
With no --minutes and no --openings, it only rewrites the pages.
"""

import argparse
import re
import shutil
import subprocess
from pathlib import Path
from typing import Any

from heterodox.adapters.book.report import describe, numbered, score_range
from heterodox.client import Book, BookTurn
from heterodox.protocol.book.shipped import place_for
from heterodox.protocol.client import own_command
from heterodox.variants import Game, new_game

ROOT = Path(__file__).parents[1]
MEGABYTES = 1.95
OPENING_MINUTES = 600
BEST_TURNS, LONGEST_LINE = 3, 6

ROOTS = {
    **{name: [(moves, {}) for moves in ("e4", "d4", "")] for name in ("progressive", "scottish", "italian")},
    **{name: [("", {})] for name in ("fair", "slide", "flaggrid", "rambo")},
    "graveyard": [("", {"graveyards": count}) for count in (1, 2, 3)],
}
"""The positions that share each game's time: their moves and their settings."""


def run_book(*arguments: object) -> None:
    subprocess.run([*own_command(), "book", *map(str, arguments)], check=True)


def shipped_file(name: str) -> Path:
    """In the source, and not in the installed package."""
    installed = place_for(new_game(name).spec)
    return ROOT / "variants" / installed.parent.name / installed.name


def grow(name: str, options: argparse.Namespace) -> None:
    shipped, work, small = shipped_file(name), options.folder / f"{name}.book", options.folder / f"{name}.small"
    options.folder.mkdir(parents=True, exist_ok=True)
    if shipped.exists() and not work.exists() and not options.fresh:
        shutil.copy(shipped, work)
    for moves, settings in ROOTS[name]:
        flags = [word for key, value in settings.items() for word in (f"--{key}", value)]
        flags += ["--variant", name, "--moves", moves, "--nodes", options.nodes, "--concurrency", options.concurrency]
        if options.openings and not moves:
            run_book("grow", work, *flags, "--openings", options.openings, "--minutes", OPENING_MINUTES)
        if options.minutes:
            run_book("grow", work, *flags, "--minutes", options.minutes / len(ROOTS[name]))
    small.unlink(missing_ok=True)
    run_book("trim", work, "--megabytes", MEGABYTES, "-o", small)
    shutil.move(small, shipped)


def turn_row(book: Book, game: Game[Any], turn: BookTurn) -> str:
    later = game.copy()
    later.push_turn(turn.turn)
    line = numbered(game, [turn.turn, *book.main_line(later)[: LONGEST_LINE - 1]])
    return f"| `{line}` | {describe(game.turn, turn)} | {score_range(book, game, turn)} | {turn.nodes:,} |"


def section(name: str) -> str:
    """A table of the best lines from each root, and how many turns there are proved to lose."""
    rows, losses = ["| line | score | range | nodes |", "|---|---|---|---|"], []
    with Book(shipped_file(name)) as book:
        for moves, settings in sorted(ROOTS[name], key=lambda root: bool(root[0])):
            if settings and settings != new_game(name).spec.setting_values():
                continue
            game = new_game(name, **settings)
            before = f"{numbered(game, [moves])} " if moves else ""
            if moves:
                game.push_turn(moves)
            turns = [turn for turn in book.turns(game) if turn.score]
            rows += (turn_row(book, game, turn).replace("`", f"`{before}", 1) for turn in turns[:BEST_TURNS])
            if lost := [turn.score.mate for turn in turns if turn.score and (turn.score.mate or 0) < 0]:
                where = f"answers to {before.strip()}" if moves else "first turns"
                at_once = f", {'all' if set(lost) == {-1} else lost.count(-1)} of them at once" if -1 in lost else ""
                losses.append(f"Of the {len(turns)} {where}, {len(lost)} are proved to lose{at_once}.")
    return "\n".join([*rows, *([""] if losses else []), *losses])


def rewrite_page(name: str) -> None:
    page = ROOT / "docs" / "rules" / f"{shipped_file(name).parent.name}.md"
    marked = re.compile(rf"(<!-- {name}\.book -->\n).*?(<!-- end -->)", re.S)
    text, count = marked.subn(lambda found: f"{found[1]}\n{section(name)}\n\n{found[2]}", page.read_text("utf-8"))
    if count != 1:
        raise SystemExit(f"{page} must have one place for the table of {name}")
    page.write_text(text, "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=ROOTS, default=ROOTS, metavar="GAME")
    parser.add_argument("--minutes", type=float, default=0, help="for each game")
    parser.add_argument("--nodes", type=int, default=1_000_000, help="of a search")
    parser.add_argument("--openings", type=int, default=0, help="how many level ones each game is to have")
    parser.add_argument("--fresh", action="store_true", help="begin anew, as a new network calls for")
    parser.add_argument("--concurrency", default="2")
    parser.add_argument("--folder", type=Path, default=Path("build/books"), help="empty it before --fresh")
    options = parser.parse_args()
    if options.fresh and not (options.minutes and options.openings):
        parser.error("a fresh book needs both --minutes and --openings")
    for name in options.only:
        if options.minutes or options.openings:
            grow(name, options)
        rewrite_page(name)


if __name__ == "__main__":
    main()
