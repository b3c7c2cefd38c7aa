"""The explorer: what a book and the user's own games say of a position, and the job that grows the user's book."""

import contextlib
import functools
import threading
import time
from typing import Any

from heterodox.protocol.book.reader import BookTurn
from heterodox.protocol.errors import BookError
from heterodox.protocol.selfplay import EngineSetup
from heterodox.variants import Game

from ...book.growing.running import grow, run_task
from ...book.growing.tree import TreeGrower
from ...book.root import read_root
from ...pools import ThreadPool
from ..game.packing import play_moves
from ..library.books import open_book, open_own_book, own_path
from ..library.library import Library
from ..library.queries import Tally, played_in
from ..messages import Explore, Grow, Message, Refusal
from .background_job import BackgroundJob

MOST_TURNS = 30
"""Of the book's, and as many of the user's."""
LONGEST_THOUGHT_SECONDS = 60

_NODES = 200_000
_NEWS_SECONDS = 1.0


class _Halted(Exception):
    """Abandons the search in progress, which would otherwise be stored as if it were whole."""


def explore(library: Library, request: Explore) -> Message:
    """The book's turns come first, best first. Turns that reach one position share a row."""
    game, trouble = request.game.checked().played(), ""
    try:
        turns = _book_turns(library, game)
    except BookError as error:
        turns, trouble = [], str(error)
    rows: dict[str, Message] = {}
    for turn in turns[:MOST_TURNS]:
        _row(rows, game, turn.turn).update(_verdict(game, turn))
    tallies = played_in(library, game)
    for tally in [tally for tally in tallies if tally.turn][:MOST_TURNS]:
        row = _row(rows, game, tally.turn)
        row["results"] = [old + new for old, new in zip(row["results"], _results([tally]), strict=True)]
    known = {turn.turn: turn for turn in turns[MOST_TURNS:]}
    for row in rows.values():
        if lesser := known.get(",".join(ply["move"] for ply in row["plies"])):
            row.update(_verdict(game, lesser))
    sources = {"isOwn": own_path(library, game.spec) is not None, "unread": library.scanner.backlog, "trouble": trouble}
    return {"turns": list(rows.values()), "results": _results(tallies)} | sources


def _book_turns(library: Library, game: Game[Any]) -> list[BookTurn]:
    if (book := open_book(library, game.spec)) is None:
        return []
    with book:
        return book.turns(game)


def _row(rows: dict[str, Message], game: Game[Any], turn: str) -> Message:
    later = game.fork()
    plies = play_moves(later, game.split_moves(turn))
    return rows.setdefault(later.position(), {"plies": plies, "results": _results([])})


def _results(tallies: list[Tally]) -> list[int]:
    """The games, and White's wins, draws and losses."""
    return [sum(getattr(tally, name) for tally in tallies) for name in Tally._fields[1:]]


def _verdict(game: Game[Any], turn: BookTurn) -> Message:
    """From White's side."""
    if turn.score is None:
        return {}
    sign, values = 1 if game.turn else -1, {"cp": turn.score.cp, "mate": turn.score.mate}
    return {"score": {kind: sign * value for kind, value in values.items() if value is not None}, "proved": turn.proved}


def think_deeper(library: Library, request: Grow, job: BackgroundJob) -> Message:
    """Each result is stored as it comes, and the page is told to look again."""
    sent = request.game.checked()
    root = read_root(sent.spec, sent.start or None, " ".join(sent.moves))
    root.game.check_limits()
    if root.game.outcome():
        raise Refusal("the game is over")
    began, stopped = time.monotonic(), threading.Event()
    told = began

    def tick() -> None:
        nonlocal told
        if job.is_halted:
            raise _Halted
        if time.monotonic() > told + _NEWS_SECONDS:
            told = time.monotonic()
            job.tell({"seconds": round(told - began)})

    pool = ThreadPool(functools.partial(run_task, stopped=stopped), 1, stopped.set)
    with open_own_book(library, root.game.spec) as file, contextlib.closing(pool), contextlib.suppress(_Halted):
        grower = TreeGrower(file, EngineSetup.load(root.game.spec, None), root, _NODES)
        return {"isSettled": grow(grower, pool, began + LONGEST_THOUGHT_SECONDS, tick)}
    return {"isSettled": False}
