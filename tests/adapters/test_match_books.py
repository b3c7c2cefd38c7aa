"""Files of openings, small and large, and Polyglot books."""

import itertools
import random
import shutil

import chess
import pytest
from support.daemon import run
from support.games import DATA
from support.matches import fake, games_in, play_match, write_polyglot

from heterodox.adapters.match.flags.run import read_flags
from heterodox.adapters.match.openings import file_book
from heterodox.adapters.match.openings.file_book import FileBook
from heterodox.adapters.match.players.polyglot import check_book
from heterodox.adapters.match.refereeing.game_text import write_epd
from heterodox.adapters.match.settings import MatchError
from heterodox.adapters.records.text.positions import position_in
from heterodox.variants import VARIANTS, FairBoard, GraveyardBoard, ProgressiveBoard, new_game

ROOK = "4k3/8/8/8/8/8/8/R3K3 w - -"
BOARDS = {"chess": chess.Board, "fair": FairBoard, "graveyard": GraveyardBoard, "progressive": ProgressiveBoard}
FIRST_MOVES = [f"{file}{rank}" for file in "abcdefgh" for rank in (3, 4)]


@pytest.fixture
def read(tmp_path):
    def read(text, *keys, warn=pytest.fail, encoding="utf-8"):
        (tmp_path / "book").write_bytes(text.encode(encoding))
        match = read_flags(["-each", "depth=1", "-openings", f"file={tmp_path / 'book'}", *keys]).match
        return FileBook(match, match.openings.file, warn)

    return read


@pytest.fixture
def all_are_large(monkeypatch):
    monkeypatch.setattr(file_book, "CHECKED_CHARACTERS", 10)


@pytest.mark.parametrize(
    ("line", "counters"),
    [
        ("hmvc 7; fmvn 31;", "7 31"),
        ('bm Ra8+; c0 "x; hmvc 9;"; fmvn 31', "0 31"),
        ("hmvc 7;", "7 1"),
        ("3 9 ; a remark", "3 9"),
        ('3 9 id "x";', "3 9"),
        ("; a remark", "0 1"),
        ("3 9 # a remark", "3 9"),
        ("3 9\u200b\n\x1a", "3 9"),
        (f"; a remark\u2028{ROOK} 3 9", "3 9"),
    ],
)
def test_epd_counters_and_comments(line, counters, read):
    assert read(f"; first\n  # second\n\n{ROOK} {line}\n;last").opening(1).start == f"{ROOK} {counters}"


@pytest.mark.parametrize(
    "entry",
    [
        ROOK + " 0 {number}\r\n\r\n",
        '[Event "x"]\n[Round "{number}"]\n\n1. {move} {{a remark\n[%clk 0:01]\n1. e4}} e5 *\n\n',
        '[Event "x"]\n\n[FEN "' + ROOK + ' 0 {number}"]\n*\n',
        '[Event "x"] 1. {move} e5 *\n',
        "1. {move} e5\n2. Na3\n",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_large_book_gives_the_openings_of_a_small_one(entry, encoding, read, monkeypatch):
    moves = [move for move in FIRST_MOVES if move != "a3"]
    text = "; my book\n" + "".join(entry.format(number=n, move=move) for n, move in enumerate(moves, 1))
    small = read(text, "order=random", "start=3")
    monkeypatch.setattr(file_book, "CHECKED_CHARACTERS", 10)
    large = read(text, "order=random", "start=3", encoding=encoding)
    openings = [[book.opening(index) for index in range(20)] for book in (small, large)]
    assert (small.is_large, large.is_large, len(set(openings[0]))) == (False, True, len(moves))
    assert openings[0] == openings[1]


def test_a_title_may_stand_before_games(read):
    assert read("Rossi - Bianchi, 1990\n\n1. e4 e5\n").opening(0).moves == ("e2e4", "e7e5")


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_comment_takes_no_field_from_any_games_position(variant):
    start = new_game(variant).position()
    assert [position_in(start + end, variant) for end in (" ; a b;", "#a", ' id "a";')] == [start] * 3


def test_epd_from_the_middle_of_a_series():
    board = ProgressiveBoard()
    board.push_san("e4")
    board.push_san("e5")
    assert position_in(board.epd(), "progressive") == board.fen()


def test_a_large_book_is_not_checked_whole(read, monkeypatch):
    checked, new_game = itertools.count(), file_book.new_game
    monkeypatch.setattr(file_book, "new_game", lambda *given: (next(checked), new_game(*given))[1])
    assert read(f"{ROOK}\n" * 100_000, "start=99999").opening(0).start == f"{ROOK} 0 1"
    assert next(checked) < 4000


@pytest.mark.parametrize(
    ("text", "keys", "message"),
    [
        (f"{ROOK}\n" * 50 + "no position\n", [], "line 51"),
        (f"{ROOK}\n" * 50 + f"{ROOK} x\n", ["start=51"], "line 51"),
        *((f"{ROOK}\n" * 50 + ROOK.replace("4k3", row), [], "line 51") for row in ("8", "4k2", "3kk3", "z3k3", "k/7")),
        ('[Event "x"]\n\n1. e4 *\n\n' * 50 + '[Event "x"]\n\n1. e5 *\n', ["start=51"], "line 203"),
        ("1. e4 * 1. d4 *\n" * 50, [], "line 1: in a large book"),
    ],
    ids=["prose", "position", "no king", "short row", "two kings", "no piece", "nine rows", "game", "layout"],
)
def test_a_large_book_names_a_bad_line(text, keys, message, read, all_are_large):
    with pytest.raises(MatchError, match=message):
        read(text, *keys)


def test_a_bad_opening_that_is_met_late_is_named_and_replaced(read, all_are_large):
    warnings = []
    book = read(f"{ROOK}\n" * 50 + f"{ROOK} x\n", warn=warnings.append)
    assert (book.opening(50), ["line 51" in warning for warning in warnings]) == (book.opening(0), [True])


def test_a_match_that_the_release_began_with_a_large_book_of_counters_resumes(tmp_path, monkeypatch):
    """The file is what release 0.1.0 wrote with this book and these flags, and must never be written again."""
    monkeypatch.chdir(tmp_path)
    lines = [f"4k3/8/8/8/8/8/{rank}/4K3 w - - hmvc 2; fmvn 3;\n" for rank in ("R7", "1R6", "2R5")]
    (tmp_path / "book").write_text("".join(lines) + f"#{'x' * file_book.CHECKED_CHARACTERS}\n")
    shutil.copy(DATA / "match-1-book.pgn", "games.pgn")
    flags = ["-each", "depth=1", "-maxmoves", 3, "-openings", "file=book", "order=random", "-resume"]
    for length in (3, 4):
        games, _ = play_match(tmp_path, *flags, "-games", length)
    assert [game.start.partition(" w - - ")[2] for game in games] == ["0 1", "0 1", "2 3", "2 3"]


@pytest.mark.parametrize("variant", VARIANTS)
def test_epd_is_read_back_in_every_game(variant):
    game, rng = new_game(variant), random.Random(1)
    for _ in range(12):
        game.push(game.random_move(rng))
        assert position_in(write_epd(game), variant) == game.position()
        assert write_epd(game).endswith(";")
        if variant in BOARDS:
            assert BOARDS[variant].from_epd(write_epd(game))[0].fen() == game.position()


def test_the_last_positions_of_one_match_are_the_openings_of_another(tmp_path):
    flags, ends = ["-each", "depth=1", "-maxmoves", 5, "-games", 1], tmp_path / "ends.epd"
    assert run("match", *flags, "-openings", "plies=0", "-epdout", ends).returncode == 0
    (game,), _ = play_match(tmp_path, *flags, "-openings", f"file={ends}")
    board, _ = chess.Board.from_epd(ends.read_text())
    assert (game.start, board.fullmove_number, len(game.plies)) == (board.fen(), 6, 10)


@pytest.mark.parametrize(
    ("variant", "position"), [("chess", f"{ROOK} 0 30"), ("flaggrid", None), ("scottish", None), ("rambo", None)]
)
def test_random_turns_follow_each_position(variant, position, tmp_path):
    position = position or new_game(variant).position()
    (tmp_path / "book").write_text(position)
    flags = ["-variant", variant, "-each", "nodes=50", "-maxmoves", 2, "-games", 4]
    games, output = play_match(tmp_path, *flags, "-openings", f"file={tmp_path / 'book'}", "plies=2")
    openings = [[ply.text for turn in list(game.turns())[:2] for ply in turn.plies] for game in games]
    assert [(game.start, int(game.tags["OpeningMoves"])) for game in games] == [(position, len(o)) for o in openings]
    assert openings[0] == openings[1] != openings[2] == openings[3]
    assert "White, from random turns after the openings in" in output


def test_a_position_that_ends_within_the_random_turns_is_named_and_passed_over(tmp_path):
    (tmp_path / "book").write_text(f"{ROOK} 99 80\n{ROOK} 0 1\n")
    flags = ["-each", "depth=1", "-maxmoves", 2, "-openings", "file=book", "plies=2", "-pgnout", "games.pgn"]
    done = run("match", *flags, cwd=tmp_path)
    assert (done.returncode, f"after {ROOK} 99 80" in done.stderr) == (0, True)
    assert [game.start for game in games_in(tmp_path / "games.pgn")] == [f"{ROOK} 0 1"] * 2


def test_a_match_that_was_begun_without_the_random_turns_goes_on_so(tmp_path):
    """The file is what release 0.2.0 wrote with this book and these flags, and must never be written again."""
    (tmp_path / "book").write_text(f"{ROOK}\n")
    shutil.copy(DATA / "match-1-plies.pgn", tmp_path / "games.pgn")
    flags = ["-each", "depth=1", "-maxmoves", 2, "-openings", "file=book", "plies=2", "-pgnout", "games.pgn"]
    done = run("match", *flags, "-games", 4, "-resume", cwd=tmp_path)
    assert (done.returncode, "goes on without them" in done.stderr) == (0, True)
    assert [game.tags["OpeningMoves"] for game in games_in(tmp_path / "games.pgn")] == ["0"] * 4


def test_a_polyglot_book_moves_for_its_engine(tmp_path):
    write_polyglot(tmp_path / "book.bin", *(f"{file}2{file}4 g8f6 g1f3 b8c6 b1c3 h7h6" for file in "cdegh"))
    flags = [*fake("a"), *fake("b", "bookdepth=2"), "-each", "depth=1", f"book={tmp_path / 'book.bin'}"]
    games, _ = play_match(tmp_path, *flags, "-maxmoves", 4, "-games", 10)
    from_book = [[ply.text for ply in game.plies if ply.comments == ["book"]] for game in games]
    assert [len(moves) for moves in from_book] == [5, 4] * 5
    assert [moves[0] for moves in from_book[::2]] == [moves[0] for moves in from_book[1::2]]
    assert len({moves[0] for moves in from_book}) > 1


def test_what_is_no_polyglot_book(tmp_path):
    for size in (0, 17):
        (tmp_path / "book.bin").write_bytes(random.Random(0).randbytes(size))
        with pytest.raises(MatchError, match="no Polyglot book"):
            check_book(str(tmp_path / "book.bin"))
