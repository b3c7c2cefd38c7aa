"""What must hold for any network file, book of openings, and command line of a match."""

import functools
import tempfile
import zlib
from pathlib import Path

from heterodox.adapters.match.flags.run import read_flags
from heterodox.adapters.match.openings.book import RandomBook
from heterodox.adapters.match.openings.file_book import FileBook
from heterodox.adapters.match.results.fingerprint import Fingerprint
from heterodox.adapters.match.settings import MatchError
from heterodox.engine.engine import Engine
from heterodox.engine.evaluation.chances import win_draw_loss
from heterodox.engine.evaluation.network import NetworkError, blank_network, read_network
from heterodox.engine.search.control import Control
from heterodox.engine.values import Limits
from heterodox.engine.worker import layout_of
from heterodox.variants import new_game
from heterodox.variants.registry import find_variant

from .games import push_all
from .networks import spec_of


@functools.cache
def _blank(variant):
    spec = spec_of(variant)
    return blank_network(spec.game, layout_of(spec)), Engine(find_variant(variant), 1)


def network_head(variant):
    """The two lines of text that a network file begins with."""
    return b"".join(_blank(variant)[0].to_bytes().splitlines(keepends=True)[:2])


def check_network(variant, data):
    """It is refused in one line, or the engine plays a legal turn with it.

    Chance would never pass the checksum. So what follows two lines is repeated to the weights' size, and sealed.
    """
    blank, engine = _blank(variant)
    *head, pattern = data.split(b"\n", 2)
    size = len(blank.weights)
    content = b"\n".join([*head, (pattern * (size // max(1, len(pattern)) + 1))[:size]])
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "net")
        path.write_bytes(content + zlib.crc32(content).to_bytes(4, "little"))
        try:
            engine.set_network(read_network(str(path)))
        except NetworkError as error:
            assert str(error).isprintable()
            return
    game = new_game(variant)
    engine.set_position(game.position(), [])
    line = engine.search(Limits(nodes=300), Control(), lambda _: None).lines[0]
    push_all(game, line.turns[0])
    assert sum(win_draw_loss(line.score, engine.draw_rate)) == 1000


def check_book(variant, data):
    """It is refused, or each of its openings is a game that can go on."""
    match = read_flags(["-variant", variant, "-each", "depth=1"]).match
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "book")
        path.write_bytes(data)
        try:
            book = FileBook(match, str(path), lambda warning: None)
        except MatchError:
            return
    for opening in map(book.opening, range(3)):
        game = new_game(match.spec, opening.start)
        for text in opening.moves:
            game.push(game.parse_move(text))
        assert game.outcome() is None


def check_flags(words):
    """They are refused, or they make a match whose first and last games are between two engines. None is started."""
    try:
        match = read_flags([word for word in words if "\0" not in word]).match
    except MatchError:
        return
    assert Fingerprint(match, RandomBook(match)).planned_length(str(Fingerprint(match, RandomBook(match))))
    for game in map(match.game, (1, match.games)):
        assert 0 <= game.pairing[0] < game.pairing[1] < len(match.entrants)
