"""What must hold for any network file and variant file, and for a match's openings, games and command line."""

import contextlib
import functools
import itertools
import json
import random
import tempfile
import zlib
from pathlib import Path

from heterodox.adapters.match.flags.run import read_flags
from heterodox.adapters.match.openings.book import RandomBook
from heterodox.adapters.match.openings.file_book import FileBook
from heterodox.adapters.match.results.fingerprint import Fingerprint
from heterodox.adapters.match.results.pgn_file import PgnFile
from heterodox.adapters.match.results.standings import Standings
from heterodox.adapters.match.settings import MatchError
from heterodox.engine.engine import Engine
from heterodox.engine.evaluation.chances import win_draw_loss
from heterodox.engine.evaluation.network import NetworkError, blank_network, read_network
from heterodox.engine.search.control import Control
from heterodox.engine.values import Limits
from heterodox.engine.worker import layout_of, load_kernel
from heterodox.variants import new_game
from heterodox.variants.errors import VariantFileError
from heterodox.variants.registry import find_variant
from heterodox.variants.variant_file import read_variant_file

from .games import push_all
from .networks import spec_of

_RANDOM_MOVES, _MOST_CHOICES = 6, 100
_MATCH_FLAGS = ["-variant", "flaggrid", "-each", "nodes=2000", "-games", "6"]  # those of match-1.pgn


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


def check_variant_file(data):
    """It is refused in one line; or records can carry its game, and the kernel follows a few random moves of it."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "game.toml")
        path.write_bytes(data)
        try:
            spec = read_variant_file(path)
        except VariantFileError as error:
            assert str(error).isprintable()
            return
    assert find_variant(spec.definition) == spec
    game, kernel, rng = new_game(spec), load_kernel(spec), random.Random(data)
    kernel.load(game.position())
    for _ in range(_RANDOM_MOVES):
        move = rng.choice(list(itertools.islice(game.legal_moves(), _MOST_CHOICES)))
        kernel.play(game.move_text(move))
        game.push(move)
        outcome = game.outcome()
        assert kernel.result() == (outcome.result if outcome else "*")
        if outcome or not game.is_within_limits():
            return


def check_match_file(data):
    """It is refused and left as it is, or its games give a summary and their openings."""
    match = read_flags(_MATCH_FLAGS).match
    book = RandomBook(match)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "games.pgn")
        path.write_bytes(data)
        standings, games = Standings(match, book), {}
        try:
            with contextlib.closing(PgnFile(str(path), match, Fingerprint(match, book), resume=True)) as file:
                games = {game.scheduled.number: game for game in file.stored_games()}
        except MatchError:
            assert path.read_bytes() == data
    for game in games.values():
        standings.add(game.scheduled, game.result, game.termination, game.text)
        with contextlib.suppress(MatchError):
            game.opening()
    json.dumps(standings.summary(), allow_nan=False)


def check_openings(variant, data):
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
