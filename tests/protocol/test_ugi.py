"""The daemon after a first line of `ugi`, and UGI engines in a match."""

import chess
import pytest
from support.daemon import ERROR, best_moves, script, starting
from support.games import DATA, PUBLISHED, play
from support.matches import fake, play_match

from heterodox.protocol.dialects import UGI
from heterodox.protocol.go import read_go
from heterodox.protocol.searches import Clock, SearchLimits
from heterodox.variants import VARIANTS, new_game

QUERIES = "query p1turn\nquery gameover\nquery result\n"


def responses(lines):
    return [line.removeprefix("response ") for line in starting("response ", lines)]


@pytest.mark.parametrize("path", sorted((DATA / "transcripts").iterdir()), ids=lambda path: path.stem)
def test_a_dialogue_with_another_runner(daemon, path):
    """The search may have changed since, so its turn need only be legal."""
    variant, position, heard = "chess", None, []
    transcript = [line.split(" ", 1) for line in path.read_text().splitlines()]
    for direction, line in transcript:
        words = line.split()
        if direction == ">>":
            daemon.send(line)
            variant = words[-1] if "UCI_Variant" in words else variant
            position = line.removeprefix("position fen ") if words[0] == "position" else position
        elif words[0] == "bestmove":
            heard += daemon.until("bestmove")
            start, _, turns = position.partition(" moves ")
            game = new_game(variant, start)
            for turn in turns.split():
                game.push_turn(turn)
            _, turn, *ponder = heard[-1].split()
            assert game.turn_text(turn) == turn and not (ponder and "ugiok" in heard)
        elif words[0] != "info":
            heard += daemon.until(words[0])
            assert heard[-1] == line
    assert len(starting(ERROR, heard)) == len(starting(ERROR, [line for _, line in transcript]))


def test_the_queries_in_every_game():
    commands, expected = ["ugi\n"], []
    for variant in VARIANTS:
        commands.append(f"setoption name UCI_Variant value {variant}\nuginewgame\nposition startpos\n{QUERIES}")
        expected += ["true", "false", "none"]
    for variant, published in PUBLISHED.items():
        commands.append(f"setoption name UCI_Variant value {variant}\n")
        commands.append(f"position startpos moves {published['moves']}\n{QUERIES}")
        game = play(variant, published["moves"])
        result = {"1-0": "p1win", "0-1": "p2win"}[game.outcome().result] if game.outcome() else "none"
        expected += [str(game.turn).lower(), str(result != "none").lower(), result]
    assert responses(script("".join(commands), "--strict")) == expected
    assert "p2win" in expected


def test_a_game_is_over_wherever_no_move_would_come():
    steps = [
        ("position startpos moves e2e4 (none)", "true none"),
        ("position startpos moves e2e4 e7e5", "false none"),  # in mid-series
        ("setoption name UCI_Variant value ataxx\nposition startpos", "true none"),
        ("setoption name UCI_Variant value scottish", "false none"),
        ("position fen 7k/8/8/8/8/8/8/R3K3 w - - 0 1000 999 moves a1a2", "true draw"),  # the next series is too long
    ]
    text = "".join(f"{commands}\nquery gameover\nquery result\n" for commands, _ in steps)
    lines = script(f"ugi\n{text}", "--variant", "scottish")
    assert responses(lines) == " ".join(expected for _, expected in steps).split()


def test_greeting_options_and_mistakes():
    lines = script(
        "\ufeff\r\nugi\r\nsetoption name debug value true\nsetoption name ownbook value false\ngo depth 4\n"
        "setoption name debug value maybe\ngo p1time soon\nquery weather\n"
    )
    assert lines[0].startswith("id name heterodox") and "uciok" not in lines
    assert lines[lines.index("ugiok") + 1].startswith("info string searching chess")
    assert [len(line.split()) for line in starting("bestmove", lines)] == [2, 2]
    assert (best_moves(lines)[1], responses(lines)) == ("(none)", ["none"])
    assert [line.removeprefix(ERROR) for line in starting(ERROR, lines)] == [
        "Debug is true or false, not 'maybe'",
        "p1time needs a whole number, not 'soon'",
        "a query is one of p1turn, gameover, result, not 'weather'",
    ]


def test_ownbook_is_the_daemons_own_option():
    lines = script("ugi\nsetoption name ownbook value true\nugi\n", "--strict")
    assert [line.split()[-1] for line in starting("option name OwnBook", lines)] == ["false", "true"]


def test_a_query_is_answered_during_a_search():
    lines = script("ugi\ngo infinite\nquery p1turn\n")
    assert lines.index("response true") < lines.index(starting("bestmove", lines)[0])


def test_uci_stays_as_it_is():
    assert script("isready\nugi\n")[1] == f"{ERROR}unknown command 'ugi'; UGI needs ugi as the first line"


def test_p1_is_white_at_both_ends():
    limits = SearchLimits(clocks=(Clock(2, 0.5), Clock(1)), mover=chess.BLACK)
    assert limits.command(UGI) == "go p1time 1000 p2time 2000 p1inc 0 p2inc 500"
    assert read_go(limits.command(UGI).split()[1:], chess.BLACK, UGI) == (limits, None, [])


def test_a_match_with_an_engine_that_names_no_game(tmp_path):
    engines = [*fake("ugi-scottish", "proto=ugi", log=tmp_path / "log"), "-engine", "proto=ugi", "nodes=200"]
    flags = ["-variant", "scottish", "-each", "tc=600", "-openings", "plies=0", "-maxmoves", 3, "-debug"]
    games, output = play_match(tmp_path, *engines, *flags)
    assert "Forfeits" not in output and all(len(list(game.turns())) >= 3 for game in games)
    first, second = (",".join(ply.text for ply in turn.plies) for turn in list(games[0].turns())[:2])
    assert f"position startpos moves {first} {second}\n" in output
    assert "go p1time 600000 p2time 600000 p1inc 0 p2inc 0\n" in (tmp_path / "log").read_text()
    assert "uginewgame" in output and "ucinewgame" not in output
