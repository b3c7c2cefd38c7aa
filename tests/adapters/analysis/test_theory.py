"""Reviews that take their opening from a book, and accuracy."""

import itertools
import json

import chess
import pytest
from support.books import command, grow
from support.games import play

from heterodox.adapters.analysis.accuracy import game_accuracy, turn_accuracy
from heterodox.adapters.analysis.outlook import Effort, Outlook, outlook_after
from heterodox.adapters.analysis.review import Review
from heterodox.adapters.analysis.reviewer import Reviewer
from heterodox.client import Book, Score
from heterodox.protocol.scores import one_number
from heterodox.variants import new_game

MATED = "1. e4 2. a6,a5 3. Qf3,Bc4,Qxf7#"


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    path = tmp_path_factory.mktemp("books") / "italian.book"
    grow(path, "italian", 20, "e4", nodes=1000)
    return path


def row_score(outlook):
    return one_number(outlook.score, outlook.side)


def analyse(capfd, tmp_path, text, *arguments):
    (tmp_path / "game.txt").write_text(text)
    arguments = ("analyse", tmp_path / "game.txt", "--variant", "italian", "--nodes", 300, *arguments)
    status, output, complaints = command(capfd, *arguments)
    assert (status, complaints) == (0, "")
    return output


def test_what_the_book_settles_needs_no_engine(path):
    game = play("italian", "e4")
    with Book(path) as book, Reviewer(Effort(nodes=1), command=["no such engine"]) as reviewer:
        best = book.turns(game)[0]
        (mate,) = book.main_line(play("italian", "e4 a6,a5"))
        blunder, win = reviewer.review(game, ["a7a6,a6a5", mate], book)
        (sound,) = reviewer.review(game, [best.turn], book)
    assert (blunder.judgement.reason, blunder.best, blunder.after.turns) == (
        "it allows a forced win",
        best.turn,
        (mate,),
    )
    assert (row_score(blunder.after), row_score(win.after), win.judgement) == (99_999, 100_000, None)
    assert (sound.in_book, sound.judgement, row_score(sound.after)) == (True, None, -best.score.cp)


def test_rows_and_the_report_mark_book_turns(capfd, tmp_path, path):
    def rows(*arguments):
        return [json.loads(line) for line in analyse(capfd, tmp_path, MATED, "--to", "jsonl", *arguments).splitlines()]

    with Book(path) as book:
        score = row_score(outlook_after(chess.WHITE, book.turn(new_game("italian"), "e4").score))
    first, second, _ = rows("--book", path)
    assert first["judgement"] or (first["book"], first["score"]) == (True, score)
    assert (second["book"], second["judgement"], second["accuracy"] < 50) == (True, "blunder", True)
    assert [row["book"] for row in rows("--no-book")] == [False] * 3
    assert "Last book turn: " in analyse(capfd, tmp_path, "1. e4")


def test_a_book_turns_comment_is_renewed_and_the_users_own_stay(capfd, tmp_path, path):
    with Book(path) as book:
        best = book.turns(play("italian", "e4"))[0].turn
    once = analyse(capfd, tmp_path, f"1. e4 2. {best} {{Book turn.}}", "--to", "pgn", "--book", path)
    assert ("] Book turn.}" in " ".join(once.split()), '[BlackAccuracy "100"]' in once) == (True, True)
    assert analyse(capfd, tmp_path, once, "--to", "pgn", "--book", path) == once
    without = " ".join(analyse(capfd, tmp_path, once, "--to", "pgn", "--no-book").split())
    assert (without.count("Book turn."), "{Book turn.}" in without) == (1, True)


def test_a_book_that_doesnt_fit(capfd, tmp_path, path):
    (tmp_path / "game.txt").write_text("1. e4")
    arguments = ("analyse", tmp_path / "game.txt", "--nodes", 100, "--book")
    status, _, complaint = command(capfd, *arguments, path)
    assert (status, "without the book" in complaint) == (0, True)
    status, _, complaint = command(capfd, *arguments, tmp_path / "game.txt")
    assert (status, "no book of heterodox" in complaint) == (1, True)
    assert command(capfd, *arguments, path, "-o", path)[0] == 2


def reviews(*scores):
    """From White's scores at the start and after each turn."""
    made = []
    for place, (before, after) in enumerate(itertools.pairwise(scores)):
        game, sign = play("chess", "e4" * (place % 2)), -1 if place % 2 else 1
        made.append(
            Review(game, "", Outlook(not game.turn, Score(cp=-sign * after)), "", offered=Score(cp=sign * before))
        )
    return made


@pytest.mark.parametrize(
    ("before", "after", "accuracy"), [(0, 0, 100), (0, 50, 100), (0, -110, 64.6), (0, -299, 32.6), (3000, 1000, 100)]
)
def test_a_turns_accuracy(before, after, accuracy):
    assert turn_accuracy(*reviews(before, after)) == pytest.approx(accuracy, abs=0.15)


def test_one_blunder_weighs_more_than_its_share():
    game = reviews(*[0] * 10, *[900] * 11)
    white, black = (game_accuracy(game, side) for side in chess.COLORS)
    assert (white, game_accuracy(game[:1], chess.BLACK)) == (100, None)
    blunder = turn_accuracy(game[9])
    weighted, harmonic = (9 * 0.5 * 100 + 12 * blunder) / (9 * 0.5 + 12), 10 / (9 / 100 + 1 / blunder)
    assert black == pytest.approx((weighted + harmonic) / 2)
