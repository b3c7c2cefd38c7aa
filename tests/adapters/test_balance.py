"""`heterodox balance`. How many games a run plays depends on the machine, so the figures are tested on given games."""

import json
import os
import re
import signal
import subprocess
import threading

import chess
import pytest
from support.daemon import PATIENCE, forked, run

from heterodox.adapters.balance.findings import Doubling, Findings, Level
from heterodox.adapters.balance.first_turns import MOST_TURNS, FirstTurnsTask
from heterodox.adapters.balance.forced_wins import ForcedWin, ForcedWinTask, Proofs
from heterodox.adapters.balance.games import GamesTask, PlayedGame
from heterodox.adapters.balance.page import as_html
from heterodox.adapters.balance.progress import state_of
from heterodox.adapters.balance.report import as_json, as_text
from heterodox.adapters.balance.verdict import verdict
from heterodox.adapters.progress import shown_progress
from heterodox.adapters.turn_lists import list_turns
from heterodox.protocol.selfplay import EngineSetup
from heterodox.variants import VARIANTS, new_game
from heterodox.variants.registry import find_variant

MATE_IN_TWO = "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1"


def setup(variant="chess"):
    return EngineSetup.load(find_variant(variant), None)


def level(nodes, losses, draws, wins):
    made = Level(nodes)
    results = [0] * losses + [1] * draws + [2] * wins
    made.add([PlayedGame("", (str(n),), result, "checkmate", (20,), 1) for n, result in enumerate(results)])
    return made


def findings(weak, strong):
    return Findings(setup(), None, [level(100, *weak), level(800, *strong)], Doubling(200))


@pytest.mark.parametrize(
    ("weak", "strong", "said", "unsaid"),
    [
        ((50, 0, 50), (10, 0, 90), ["clearly favours White", "90% (82% to 95%)", "grows with skill"], []),
        ((90, 0, 10), (88, 0, 12), ["clearly favours Black"], ["with skill"]),
        ((10, 0, 90), (35, 0, 65), ["chess favours White", "shrinks with skill"], []),
        ((50, 0, 50), (200, 0, 210), ["about even:"], ["lead", "drawish"]),
        ((50, 0, 50), (200, 1500, 300), ["about even, with a small lead for White", "drawish: 75%"], []),
        ((5, 0, 5), (4, 0, 6), ["too few games"], ["favours", "is about even"]),
        ((0, 0, 1), (0, 0, 2), ["too few games"], ["favours"]),
        ((0, 0, 0), (0, 0, 0), ["nothing is known"], ["%"]),
    ],
)
def test_the_verdict_claims_what_the_figures_support(weak, strong, said, unsaid):
    words = verdict(findings(weak, strong))
    assert ([text for text in said if text not in words], [text for text in unsaid if text in words]) == ([], [])


def test_a_lead_that_changes_sides_is_not_said_to_grow():
    found = findings((50, 0, 50), (70, 0, 30))
    found.levels.insert(1, level(300, 30, 0, 70))
    assert verdict(found).endswith("changes sides with strength: at 300 nodes White scores 70%.")


def test_a_proof_outweighs_the_games():
    found = findings((50, 0, 50), (500, 0, 500))
    found.proofs = Proofs(ForcedWin(chess.BLACK, 3, is_quickest=False), 2)
    assert verdict(found) == "Orthodox chess is not sound: Black wins by force within 3 turns."
    assert json.loads(as_json(found))["forced_win"] == {"side": "b", "turns": 3}


def test_a_game_that_comes_again_counts_once():
    once = level(100, 3, 2, 1)
    once.add([game._replace(legal_moves=()) for game in once.games])
    doubling, (lost, *_, won) = Doubling(200), once.games
    doubling.add([won, lost, won._replace(legal_moves=(1,)), lost, won, won])
    assert (once.results(), doubling.games, round(doubling.gain().elo)) == ((3, 2, 1), 4, 191)


def test_with_nothing_known_every_form_is_still_whole():
    nothing = findings((0, 0, 0), (0, 0, 0))
    summary = json.loads(as_json(nothing))
    assert [summary[key] for key in ("white_score", "low", "high", "games", "forced_win")] == [None] * 3 + [0, None]
    assert "nothing is known" in as_text(nothing)
    assert as_html(nothing).endswith("</html>\n")


@pytest.mark.parametrize("variant", VARIANTS)
def test_games_begin_at_the_start_and_end_by_the_rules(variant, monkeypatch):
    monkeypatch.setattr("heterodox.adapters.balance.games.LONGEST_GAME", 120)
    played = GamesTask(setup(variant), None, 120, 60, 0, PATIENCE, 1).run(threading.Event())
    assert (len(played), played[0].start) == (2, played[1].start)
    assert (played[0].start == new_game(variant).position()) == (variant != "chess960")
    for each in played:
        game = new_game(variant, each.start)
        for turn in each.turns:
            game.push_turn(turn)
        outcome = game.outcome()
        assert each.reason == (outcome.reason if outcome else "cut off")
        assert ["0-1", "1/2-1/2", "1-0"][each.white_half_points] == (outcome.result if outcome else "1/2-1/2")


@pytest.mark.parametrize(
    ("variant", "position", "win"),
    [
        ("graveyard", None, (chess.WHITE, 5, True)),
        ("chess", MATE_IN_TWO, (chess.WHITE, 2, True)),
        ("chess", "7k/8/6K1/8/8/8/8/R7 b - - 0 1", (chess.WHITE, 1, False)),
        ("chess", "7k/8/8/8/8/8/p7/K7 w - - 0 1", None),
    ],
)
def test_the_solver_is_asked_for_either_side(variant, position, win):
    found = ForcedWinTask(setup(variant), position, PATIENCE if win else 1).run(threading.Event()).win
    assert (found and found[:3]) == win


def test_first_turns_are_distinct_and_the_most_even_come_first():
    turns, is_complete = list_turns(new_game("scottish", "4k3/8/8/8/8/8/8/K6N w - - 0 2"), MOST_TURNS)
    assert (is_complete, len(turns)) == (True, len({*map(reached, turns)}))
    assert list_turns(new_game("scottish", f"{chess.STARTING_BOARD_FEN} w KQkq - 0 9"), MOST_TURNS)[1] is False
    even = FirstTurnsTask(setup(), "7k/8/8/8/8/8/1r6/KR6 w - - 0 1", 2).run(threading.Event())
    assert {turn.notation for turn in even.turns}.isdisjoint({"Kxb2", "Rxb2"})


def test_first_turns_of_a_long_series_and_of_a_forced_draw():
    assert len(list_turns(new_game("scottish", "4k3/8/8/8/8/8/8/K6R w - - 0 1000"), MOST_TURNS)[0]) > 1
    (only,) = FirstTurnsTask(setup(), "k7/8/8/8/8/8/1q6/K7 w - - 0 1", PATIENCE).run(threading.Event()).turns
    assert (only.notation, only.white_score, only.nodes) == ("Kxb2", 0.5, 0)


def test_games_that_only_repeat_are_named_as_the_cause():
    found = findings((0, 0, 0), (0, 1, 0))
    found.strongest.add(found.strongest.games * 9)
    assert "the engine repeats them" in verdict(found)


def reached(moves):
    game = new_game("scottish", "4k3/8/8/8/8/8/8/K6N w - - 0 2")
    game.push_turn(",".join(moves))
    return game.position()


def test_a_variant_file_as_a_user_runs_it(tmp_path):
    file = tmp_path / "mine.toml"
    file.write_text(f'name = "mine"\ntitle = "<b>mine"\nbase = "chess"\nstart = "{MATE_IN_TWO}"\n')
    done = run("balance", "--variant", file, "--minutes", 0.05, "--json")
    summary = json.loads(done.stdout)
    assert (done.returncode, summary["variant"], summary["forced_win"]) == (0, "mine", {"side": "w", "turns": 2})
    assert summary["low"] <= summary["white_score"] <= summary["high"]
    page = run("balance", "--variant", file, "--minutes", 0.05, "--to", "html").stdout
    assert ("<b>mine" in page, "&lt;b&gt;mine is not sound" in page, page.count("<figure>")) == (False, True, 3)


@pytest.mark.skipif(os.name != "posix", reason="it sends SIGINT")
def test_ctrl_c_prints_what_is_known():
    """A terminal shows the first games at once."""
    command = forked("balance", "--variant", "flaggrid", "--minutes", 1, "--concurrency", 1, "--json")
    ours, theirs = os.openpty()
    environment = os.environ | {"TERM": "xterm", "COLUMNS": "200"}
    with (
        open(ours) as terminal,
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=theirs, env=environment) as process,
    ):
        os.close(theirs)
        try:
            while not re.search(r", [1-9][0-9]* games", terminal.readline()):
                pass
            process.send_signal(signal.SIGINT)
            output, _ = process.communicate(timeout=PATIENCE)
        finally:
            process.kill()
    assert (process.returncode, json.loads(output)["games"] > 0) == (130, True)


def test_progress_in_a_log(capsys):
    with shown_progress(lambda: state_of(findings((0, 0, 0), (0, 0, 0))), 60) as update:
        for seconds in (1, 30, 31):
            update(seconds)
    assert capsys.readouterr() == ("", "30 of 60 s, 0 games\n")


@pytest.mark.parametrize(
    ("flags", "status", "cause"),
    [
        (["--minutes", "0"], 2, "--minutes"),
        (["--minutes", "1", "--json", "--to", "html"], 2, "not allowed"),
        (["--minutes", "1", "--position", "8/8 w"], 1, "bad position"),
        (["--minutes", "1", "--position", "k7/8/8/8/8/8/8/K7 w"], 1, "over"),
        (["--minutes", "1", "--network", "missing.nnue"], 1, "missing.nnue"),
    ],
)
def test_a_mistake(flags, status, cause):
    done = run("balance", "--variant", "chess", *flags)
    assert (done.returncode, done.stdout, len(done.stderr.splitlines()), cause in done.stderr) == (status, "", 1, True)
