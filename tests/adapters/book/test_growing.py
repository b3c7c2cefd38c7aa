"""What a grown book says is held to negamax, to the solver and to the rules."""

import itertools
import random

import pytest
from support.books import add, grow, walk
from support.drawn_rules import SCALE, definition
from support.games import play, sample_variant
from support.solving import forces_win, random_positions, solve

from heterodox.adapters.book.editing import add_line
from heterodox.adapters.book.growing.questions import all_turns
from heterodox.adapters.book.report import as_text
from heterodox.adapters.book.trimming import trim
from heterodox.client import Book, BookError, Score
from heterodox.protocol.book.file import BookFile
from heterodox.protocol.book.openings import stored_openings
from heterodox.variants import VARIANTS, new_game

SMALL_GRID = definition("flaggrid", "1x1o1/x3o/2F2/o3x/1o1x1 w", size=5)
MATE_IN_TWO = "2r3k1/5ppp/8/8/8/8/4R3/4R1K1 w - - {} 60"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "test.book"


def check_proofs(book, variant, start, most=60):
    """Returns how many there were."""
    proved = [(game, turn) for game, turns in walk(book, start) for turn in turns if turn.proved]
    for game, turn in proved[:most]:
        mate, (first, moves), later = turn.score.mate, game.history(), game.copy()
        later.push_turn(turn.turn)
        if mate is None:
            assert not any(forces_win(later, side, 1) for side in (True, False))
        elif mate < 0:
            assert _wins(later, variant, -mate), (first, game.history(), turn)
        elif mate == 1:
            assert later.outcome().winner == game.turn
        else:
            for defence in all_turns(later, 2000) or []:
                last = later.copy()
                last.push_turn(defence)
                assert _wins(last, variant, mate - 1), (first, moves, turn, defence)
    return len(proved)


def _wins(game, variant, turns):
    game, played = game.copy(), []
    while game.history()[1]:
        played.insert(0, game.pop_turn())
    return solve(variant, game.position(), turns, " ".join(played)).verdict == "win"


def small_grid(rng):
    cells = [*rng.choice(["xxooF", "xXoo", "xxoO", "xxxooF"]).ljust(25, "1")]
    rng.shuffle(cells)
    rows = "/".join("".join(cells[start : start + 5]) for start in range(0, 25, 5))
    for run in range(5, 1, -1):
        rows = rows.replace("1" * run, str(run))
    return f"{rows} {rng.choice('wb')} {rng.choice([0, 0, 94, 97])} 9"


@pytest.mark.parametrize(
    ("variant", "make"), [(SMALL_GRID, small_grid), ("chess", None), ("marseillais", None)], ids=["grid", "1", "2"]
)
def test_the_solver_agrees_with_every_proof(path, variant, make):
    proofs = 0
    for game in itertools.islice(random_positions(variant, random.Random(3), make), 4 * SCALE):
        grow(path, variant, 12, position=game.position(), nodes=60)
        with Book(path) as book:
            proofs += check_proofs(book, variant, game, 15 * SCALE)
    assert proofs > 3


def test_a_loss_is_proved_by_a_complete_list_and_the_work_then_ends(path):
    position = "k7/8/1K6/8/8/8/8/7R b - - 0 1"
    assert grow(path, "chess", 20, position=position)
    with Book(path) as book:
        game = new_game("chess", position)
        assert [(turn.turn, turn.score, turn.proved) for turn in book.turns(game)] == [("a8b8", Score(mate=-1), True)]
        assert book.main_line(game) == ["a8b8", "h1h8"]


@pytest.mark.parametrize(
    ("variant", "position", "turns"),
    [("chess", "r5k1/5ppp/1n6/8/8/4R3/4R3/4R1K1 w - - 0 1", 2), ("chess", "k7/8/8/2K5/8/8/8/1R6 w - - 0 1", 3)],
)
def test_a_proved_win_has_its_line_to_the_end(path, variant, position, turns):
    grow(path, variant, 1, position=position, nodes=30_000)
    game = new_game(variant, position)
    with Book(path) as book:
        line, best = book.main_line(game), book.turns(game)[0]
        assert (best.score, play(variant, " ".join(line), position).outcome().winner) == (Score(mate=turns), True)
        assert (check_proofs(book, variant, game) >= len(line), best.nodes > 0) == (True, True)
        lost = play(variant, line[0], position)
        assert "Whatever Black plays, White wins" in as_text(book, lost)
        late = new_game(variant, " ".join([*lost.position().split()[:4], "99 80"]))
        assert "Whatever" not in as_text(book, late)


def test_the_other_turns_of_a_proved_position_share_the_work(path):
    game = new_game("chess", "6k1/5ppp/8/8/8/8/1q3PPP/1R2R1K1 w - - 0 1")
    grow(path, "chess", 30, position=game.position(), nodes=200)
    with Book(path) as book:
        best, *others = book.turns(game)
        unproved = [book.position(play("chess", turn.turn, game.position())) for turn in others if not turn.proved]
    assert (best.proved, len(unproved) > 10, all(position.lines for position in unproved)) == (True, True, True)


def test_work_counts_only_for_the_scores_that_can_rest_on_it(path):
    grow(path, "chess", 3)
    with Book(path) as book:
        before = book.turn(new_game(), "a3")
        grow(path, "chess", 3, "a3 a6 h3")
        assert book.turn(new_game(), "a3") == before
        grow(path, "chess", 1, "a3")
        before = book.turn(new_game(), "a3")
        grow(path, "chess", 1, "a3 h6")
        assert book.turn(new_game(), "a3").nodes > before.nodes


def test_a_main_line_leaves_a_circle(path):
    start = new_game("chess", "8/8/3k4/8/3K4/8/4P3/8 w - - 0 1")
    circle, way_out = ["d4e4", "d6e6", "e4d4", "e6d6"], ["d4e4", "d6e6", "e2e3"]
    with BookFile(path, writes=True, new=start.spec) as file, file.writing():
        # Entered here, the circle is closed by White's Kd4.
        add_line(file, play("chess", " ".join(circle[:3]), start.position()), [circle[3], *circle[:3]])
        add_line(file, start, way_out)
        file.execute("UPDATE positions SET lines = 1, nodes = 100 - id")
        for moves in (circle[:3], way_out):
            file.execute("UPDATE positions SET score = -500 WHERE id = ?", add_line(file, start, moves)[-1].position.id)
    with Book(path) as book:
        assert book.main_line(play("chess", "Ke4 Ke6", start.position())) == ["e2e3"]


def test_a_mate_that_only_the_search_has_seen_is_no_proof(path, monkeypatch):
    monkeypatch.setattr("heterodox.adapters.book.growing.questions._problem", lambda *_: None)
    grow(path, "chess", 1, position=MATE_IN_TWO.format(0), nodes=20_000)
    with Book(path) as book:
        best = book.turns(new_game("chess", MATE_IN_TWO.format(0)))[0]
    assert (best.turn, best.proved, best.score.mate, best.score.cp > 19_000) == ("e2e8", False, None, True)


@pytest.mark.parametrize(("clock", "score"), [(0, Score(mate=2)), (97, Score(mate=2)), (98, None), (99, Score(cp=0))])
def test_a_proof_holds_only_while_the_clock_allows(path, clock, score):
    grow(path, "chess", 1, position=MATE_IN_TWO.format(0), nodes=5000)
    with Book(path) as book:
        game = new_game("chess", MATE_IN_TWO.format(clock))
        (turn,) = (turn for turn in book.turns(game) if turn.turn == "e2e8")
        assert turn == book.turn(game, "Re8+")
    assert (turn.score if turn.proved else None) == score
    assert turn.proved or turn.score.mate is None


def test_a_proof_doesnt_hold_where_a_repetition_could_spoil_it(path):
    start = "k7/8/1K6/8/8/8/8/1R6 b - - 0 1"
    grow(path, "chess", 1, position="1k6/8/1K6/8/8/8/8/1R6 w - - 0 1", nodes=5000)
    with Book(path) as book:
        fresh = play("chess", "Kb8", start)
        best = book.turns(fresh)[0]
        assert (best.proved, best.score) == (True, Score(mate=2))
        # Black's only answer leads to a position that has occurred twice.
        there, back = best.turn, best.turn[2:] + best.turn[:2]
        reached = play("chess", f"Kb8 {there} Ka8", start).position()
        spoilt = play("chess", f"Rc2 Kb8 Rc1 Ka8 {back} Kb8".replace("Rc1", f"c2{there[2:]}"), reached)
        assert spoilt.bare_position() == fresh.bare_position()
        assert solve("chess", reached, 2, " ".join(spoilt.history()[1])).solutions != [best.turn]
        assert not book.turn(spoilt, best.turn).proved
        assert not any(turn.proved and turn.score.mate for turn in book.turns(spoilt))


def test_a_game_that_ended_by_repetition_proves_nothing(path):
    add(path, "chess", "1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8 1/2-1/2")
    grow(path, "chess", 8, "Nf3 Nf6 Ng1")
    with Book(path) as book:
        assert not any(turn.proved for _, turns in walk(book, new_game()) for turn in turns)
        assert [(turn.games, turn.draws) for turn in book.turns(new_game()) if turn.games] == [(1, 1)]
        third = book.turn(play("chess", "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1"), "Ng8")
        assert (third.score, third.proved) == (Score(cp=0), True)


@pytest.mark.parametrize("variant", [*VARIANTS, sample_variant("sas")], ids=lambda name: name[:12])
def test_scores_are_backed_up_by_negamax(path, variant):
    grow(path, variant, 12)
    checked = 0
    with Book(path) as book:
        for game, turns in walk(book, new_game(variant), 40):
            assert all(game.turn_text(turn.turn) == turn.turn for turn in turns)
            scores = [turn.score for turn in turns if turn.score]
            assert scores == sorted(scores, reverse=True)
            if (position := book.position(game)).lines and scores and scores[0].cp is not None:
                assert position.score == scores[0].cp
                checked += 1
    assert checked > 1


def test_mirror_images_and_transpositions_are_one_position(path):
    grow(path, "flaggrid", 10, "i7g7")
    with Book(path) as book:
        assert len(book.turns(new_game("flaggrid"))) == 1
        assert book.turn(new_game("flaggrid"), "c1c3").score == book.turn(new_game("flaggrid"), "i7g7").score
        games = [play("flaggrid", move) for move in ("i7g7", "c1c3", "a3c3", "g9g7")]
        assert len({tuple((turn.score, turn.nodes) for turn in book.turns(game)) for game in games}) == 1
        assert len({tuple(book.main_line(game)) for game in games}) == len(games)


def test_the_root_gets_every_series_and_the_lost_ones_their_proofs(path):
    grow(path, "italian", 22, "e4", nodes=2000)
    with Book(path) as book:
        turns = book.turns(play("italian", "e4"))
        lost = [turn for turn in turns if turn.score == Score(mate=-1)]
        assert (len(turns), len(lost), all(turn.proved for turn in lost)) == (269, 138, True)
        (mate,) = book.main_line(play("italian", f"e4 {lost[0].turn}"))
        assert play("italian", f"e4 {lost[0].turn} {mate}").outcome().winner
        rests = {turn.turn for turn in book.turns(play("italian", "e4 d5"))}
        assert {"d5e4", "g8f6", "a7a6"} <= rests


def test_a_trimmed_book_keeps_its_proofs_games_and_best_lines_and_grows_on(path, tmp_path):
    copy, start = tmp_path / "small.book", new_game(SMALL_GRID)
    add(path, SMALL_GRID, "1. b1-b3 d1-d3 1-0")
    grow(path, SMALL_GRID, 120, nodes=100)
    with BookFile(path) as file:
        limit = path.stat().st_size - 8000
        assert trim(file, copy, limit) == copy.stat().st_size <= limit
        with pytest.raises(BookError, match="never cut"):
            trim(file, tmp_path / "tiny.book", 1000)
    assert {each.name for each in tmp_path.iterdir()} == {path.name, copy.name}
    with Book(path) as whole, Book(copy) as small:
        assert small.turns(start) == whole.turns(start)
        assert small.games(play(SMALL_GRID, "b1b3 d1d3")) == whole.games(start)
        assert all(whole.turn(game, turn.turn) == turn for game, turns in walk(small, start) for turn in turns)
        work = small.position(start).nodes
        grow(copy, SMALL_GRID, 30, nodes=100)
        assert small.position(start).nodes > work
        assert check_proofs(small, SMALL_GRID, start, 20)


def test_steadiness_covers_the_last_half_of_the_work(path):
    game, seen = new_game(), []
    for _ in range(30):
        grow(path, "chess", 2)
        with Book(path) as book:
            seen.append((book.position(game), book.steadiness(game)))
    (last, steadiness), scores = seen[-1], [position.score for position, _ in seen]
    assert seen[0][1] is None
    late = [position.score for position, _ in seen if 2 * position.nodes >= last.nodes]
    assert steadiness.lowest <= min(late) <= max(late) <= steadiness.highest, scores


@pytest.mark.parametrize(("variant", "moves"), [("slide", ""), ("scottish", "e4")])
def test_level_openings_are_distinct_and_pass_through_the_root(path, variant, moves):
    assert grow(path, variant, 50, moves, nodes=600, openings=3)
    assert grow(path, variant, 50, moves, nodes=600, openings=5)
    with BookFile(path) as file:
        openings = stored_openings(file, new_game(variant).position())
        assert 0 < file.value("SELECT max(abs(score)) FROM openings") <= 150
    games = [play(variant, " ".join(turns)) for turns in openings]
    assert len({game.bare_position() for game in games if not game.outcome()}) == 5
    assert not moves or {turns[0] for turns in openings} == {"e2e4"}
