"""What `heterodox book export` prints: a repertoire as PGN, or level openings as EPD."""

from collections import deque
from collections.abc import Iterator
from typing import Any

import chess

from heterodox.protocol.book.graph import identity_of
from heterodox.protocol.book.reader import Book, BookTurn
from heterodox.variants import Game
from heterodox.variants.fields import side_name

from ..analysis.annotation import evaluation_command
from ..analysis.judging import is_forced_loss
from ..analysis.outlook import outlook_after
from ..match.openings.level import LEVEL
from ..match.refereeing.game_text import write_epd
from ..records.tree.pgn import write_pgn
from ..records.tree.record import DEEPEST_VARIATION, Node, Record
from .root import Root, openings_below


def as_repertoire(book: Book, root: Root, side: chess.Color, most_turns: int | None) -> Iterator[str]:
    """The side's best turn, and every answer of the other's. A position that comes again is continued only once."""
    record = Record.starting(root.start)
    record.tags["Event"] = f"Repertoire for {side_name(side)}"
    node: Node = record
    game, seen = root.start.fork(), set[str]()
    for text in root.game.history()[1]:
        node = node.add_move(text, game)
    waiting = deque([(node, game, 0)])
    while waiting:
        node, game, depth = waiting.popleft()
        if depth == (most_turns or DEEPEST_VARIATION):
            continue
        with book.reading(game):
            turns, identity = _repertoire_turns(book, game, side), identity_of(game)
            if turns and identity in seen:
                node.comments.append("It transposes to another line.")
            elif turns:
                seen.add(identity)
                waiting += ((*_add_turn(node, game, turn), depth + 1) for turn in turns)
    if not seen:
        raise book.file.error("the book has no turn to recommend in this position; heterodox book grow finds some")
    yield write_pgn(record)


def as_openings(book: Book, root: Root) -> Iterator[str]:
    """Those that were stored as openings. Without any, the searched positions that are level, nearest first."""
    games = [game for _, game in openings_below(book.file, root)] or list(_level_positions(book, root.game))
    yield from (f"{write_epd(game)}\n" for game in games)
    if not games:
        raise book.file.error("the book has no level opening from here; heterodox book grow --openings finds some")


def _repertoire_turns(book: Book, game: Game[Any], side: chess.Color) -> list[BookTurn]:
    """Where the book hasn't looked for the side's best turn, the one that was played most stands in."""
    if game.turn != side:
        return book.turns(game)
    if best := book.best_turn(game):
        return [best]
    playable = [turn for turn in book.turns(game) if not (turn.score and is_forced_loss(turn.score))]
    return [max(playable, key=lambda turn: (turn.games, turn.nodes))] if playable else []


def _add_turn(node: Node, game: Game[Any], turn: BookTurn) -> tuple[Node, Game[Any]]:
    """Series that begin alike share their first moves."""
    later = game.copy()
    for text in game.fork().push_moves_of_turn(turn.turn):
        if known := next((child for child in node.variations if child.text == text), None):
            node = known
            later.push(later.parse_move(text))
        else:
            node = node.add_move(text, later)
    words = [evaluation_command(outlook_after(game.turn, turn.score))] if turn.score else []
    words += [f"Games: {turn.games}, +{turn.wins} ={turn.draws} -{turn.losses} for White."] * bool(turn.games)
    if words:
        node.comments.append(" ".join(words))
    return node, later


def _level_positions(book: Book, root: Game[Any]) -> Iterator[Game[Any]]:
    waiting, seen = deque([root]), {identity_of(root)}
    while waiting:
        game = waiting.popleft()
        for turn in book.turns(game):
            later = game.copy()
            with book.reading(game):
                later.push_turn(turn.turn)
                position = book.position(later)
            if position and position.lines and not turn.proved and (identity := identity_of(later)) not in seen:
                seen.add(identity)
                waiting.append(later)
                if position.score and abs(position.score) <= LEVEL:  # exactly 0 is nearly always a forced draw
                    yield later
