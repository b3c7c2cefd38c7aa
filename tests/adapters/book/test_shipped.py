"""The shipped books, and who starts from their openings. Their scores change as they grow, so none is pinned."""

import contextlib
import json
import random

import pytest
from support.books import command, shown
from support.games import DATA, play

from heterodox.adapters.gui.tools.opening import _shipped_opening
from heterodox.adapters.match.flags.run import read_flags
from heterodox.adapters.match.openings.book import RandomBook, ShippedBook
from heterodox.adapters.match.results.fingerprint import Fingerprint
from heterodox.adapters.match.results.logs import Logs
from heterodox.adapters.match.runner import _open_book
from heterodox.client import Book, Score
from heterodox.protocol.book.graph import identity_of
from heterodox.protocol.book.openings import shipped_openings
from heterodox.protocol.book.shipped import shipped_path
from heterodox.variants import new_game

SERIES = ["progressive", "scottish", "italian"]
NAMES = [*SERIES, "fair", "slide", "flaggrid", "rambo", "graveyard"]


@pytest.mark.parametrize(("name", "graveyards"), [*((name, 1) for name in NAMES), ("graveyard", 2), ("graveyard", 3)])
def test_a_game_has_a_small_book_with_enough_openings(name, graveyards):
    game = new_game(name, graveyards=graveyards)
    openings = shipped_openings(game.spec)
    assert shipped_path(game.spec).stat().st_size < 2_000_000
    assert len(openings) >= 500
    games = [play(name, " ".join(turns), graveyards=graveyards) for turns in random.Random(1).sample(openings, 25)]
    assert len({identity_of(each) for each in games if not each.outcome()}) == len(games)
    with Book.shipped(name) as book:
        assert book.main_line(game)


@pytest.mark.parametrize("name", SERIES)
@pytest.mark.parametrize("first", ["e4", "d4"])
def test_every_answer_is_listed_and_each_mate_is_there(name, first):
    game = play(name, first)
    with Book.shipped(name) as book:
        turns = book.turns(game)
        assert book.position(game).complete
        assert all(turn.score for turn in turns)
        for turn in [turn for turn in turns if turn.score == Score(mate=-1)][::10]:
            (mate,) = book.main_line(play(name, f"{first} {turn.turn}"))
            assert play(name, f"{first} {turn.turn} {mate}").outcome().winner


def test_a_changed_game_has_none():
    changed = new_game("{name = 'x', base = 'slide'}")
    assert (shipped_path(changed.spec), shipped_openings(new_game("graveyard", graveyards=4).spec)) == (None, ())
    assert _shipped_opening(changed) == []


def test_the_browser_board_starts_from_one():
    moves = _shipped_opening(new_game("italian"))
    assert ",".join(moves) in {",".join(turns) for turns in shipped_openings(new_game("italian").spec)}


def test_a_match_plays_each_once_in_the_order_of_its_seed_and_then_random_ones():
    def match(seed):
        return read_flags(["-variant", "italian", "-each", "nodes=1", "-srand", seed]).match

    stored = {",".join(turns) for turns in shipped_openings(new_game("italian").spec)}
    book, again, other = (ShippedBook(match(seed)) for seed in "112")
    with contextlib.closing(book):
        openings = [book.opening(index) for index in range(len(stored) + 1)]
    assert {",".join(opening.moves) for opening in openings[:-1]} == stored
    assert (again.opening(0) == openings[0] != other.opening(0), len(openings[-1].moves) > 0) == (True, True)


def test_a_resumed_match_keeps_its_kind_of_openings(tmp_path):
    def book_of(*flags):
        run = read_flags([*flags, "-resume"])
        with contextlib.closing(Logs(run)) as logs:
            return _open_book(run, logs)

    release = DATA / "releases" / "0.2.0"
    flags = json.loads((release / "samples.json").read_text())["matches"]["italian"].split()
    assert type(book_of(*flags, "-pgnout", str(release / "italian.match.pgn"))) is RandomBook
    new = tmp_path / "new.pgn"
    fingerprint = Fingerprint(read_flags(flags).match, book_of(*flags, "-pgnout", str(new)))
    new.write_text(f'[MatchSettings "{fingerprint}"]\n\n*\n')
    assert type(book_of(*flags, "-pgnout", str(new))) is ShippedBook


def test_a_book_of_ones_own_can_begin_as_the_shipped_one(capfd, tmp_path):
    path, shipped = tmp_path / "mine.book", shipped_path(new_game("italian").spec)
    before, flags = shipped.read_bytes(), ("--minutes", 0.003, "--nodes", 300, "--concurrency", 1, "--moves", "a3")
    path.touch()
    assert command(capfd, "book", "grow", path, "--variant", "italian", "--from-shipped", *flags)[0] == 0
    assert shown(capfd, path, "--moves", "e4") == shown(capfd, "--variant", "italian", "--moves", "e4")
    assert (shipped.read_bytes(), len(shown(capfd, path, "--moves", "a3")) > 200) == (before, True)
