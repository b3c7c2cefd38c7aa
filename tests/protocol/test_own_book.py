"""The options OwnBook and BookFile."""

import pytest
from support.books import add, grow
from support.daemon import ERROR, best_moves, script, starting
from support.games import play

from heterodox.client import Book
from heterodox.variants import new_game

GO = "go nodes 50\n"


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    path = tmp_path_factory.mktemp("books") / "my games.book"
    grow(path, "slide", 12)
    add(path, "slide", "1. b5 b4 2. h5 h4 3. g5 g4 4. c5 *")
    return path


def answers(path, text, *arguments):
    """Whether each `go` was answered from the book; and all lines."""
    lines = script(f"setoption name BookFile value {path}\n{text}", *arguments)
    return [" nodes 0 " in lines[place - 1] for place, line in enumerate(lines) if line.startswith("bestmove")], lines


def test_the_book_serves_only_play_and_only_where_it_knows(path):
    start = new_game("slide").position()
    steps = [
        ("", False),
        ("setoption name OwnBook value true", True),
        ("setoption name UCI_AnalyseMode value true", False),
        ("setoption name UCI_AnalyseMode value false\nsetoption name MultiPV value 2", False),
        ("setoption name MultiPV value 1\nposition startpos moves b5 b4 h5 h4 g5 g4", False),
        (f"position fen {start.replace(' 0 1', ' 80 50')}", False),
        ("position startpos", True),
        ("setoption name OwnBook value false", False),
    ]
    used, lines = answers(path, "".join(f"{step}\n{GO}" for step, _ in steps), "--variant", "slide")
    assert (used, starting(ERROR, lines)) == ([expected for _, expected in steps], [])
    with Book(path) as book:
        best, line = book.turns(new_game("slide"))[0], book.main_line(new_game("slide"))
    first = next(line for line in lines if " nodes 0 " in line)
    assert (best_moves(lines)[1], f"score cp {best.score.cp} " in first) == (best.turn, True)
    assert first.split(" pv ")[1].split() == line


def test_variety_and_searchmoves(path):
    seeds = "".join(f"setoption name Seed value {seed}\n{GO}" for seed in (1, 1, 2, 3, 4, 5))
    text = f"setoption name OwnBook value true\nsetoption name Variety value 1000\n{seeds}go nodes 50 searchmoves b5\n"
    used, lines = answers(path, text, "--variant", "slide")
    turns = best_moves(lines)
    assert (used, turns[0], turns[-1]) == ([True] * 6 + [False], turns[1], "b6b5")
    assert len(set(turns[:6])) > 1


def test_a_book_that_cant_be_used_is_named_and_the_engine_plays_on(path, tmp_path):
    (tmp_path / "notes.txt").write_text("no book")
    text = f"setoption name OwnBook value true\n{GO}{GO}setoption name BookFile value {tmp_path / 'notes.txt'}\n"
    used, lines = answers(path, f"{text}setoption name UCI_Variant value slide\n{GO}")
    other, foreign = starting(ERROR, lines)
    assert (used, "a book for slide" in other, "no book of heterodox" in foreign) == ([False, False, True], True, True)


def test_each_game_has_its_shipped_book():
    games = ("italian", "chess", "rambo", "italian")
    text = "".join(f"setoption name UCI_Variant value {name}\n{GO}" for name in games)
    used, lines = answers("", f"setoption name OwnBook value true\n{text}")
    assert (used, starting(ERROR, lines)) == ([True, False, True, True], [])
    assert all(play(name, turn) for name, turn in zip(games, best_moves(lines), strict=True))
