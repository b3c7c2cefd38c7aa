"""Nothing is searched or solved in a position that the client didn't mean."""

import pytest
from support.daemon import best_moves, script, starting

LONG = " " * (1 << 20) + "x"
BAD_GAME = "setoption name UCI_Variant value atomic"
BAD_SETTING = "setoption name Graveyards value 10"


def choose(game):
    return f"setoption name UCI_Variant value {game}"


def answers(daemon, commands):
    """Whether `go`, `go perft` and `solve` do, which must agree."""
    lines = daemon.ask(*commands, "go depth 1", "go perft 1", "solve turns 1", "ucinewgame")
    (move,), (solved,) = best_moves(lines), starting("solved", lines)
    (answered,) = {move != "(none)", solved != "solved null", bool(starting("Nodes searched", lines))}
    assert answered or "was refused, so there is no" in lines[-2]
    return answered


@pytest.mark.parametrize(
    ("mistake", "no_cures", "cure"),
    [
        (["move e4 e4"], ["ucinewgame", "undo 0", "setoption name Hash value 2"], "move e4 e5"),
        (["move e4", "move e4"], ["undo", choose("chess")], "position startpos"),
        (["move"], [], choose("fair")),
        ([f"move e4{LONG}"], [], "move e4"),
        (["move e4", "undo 2"], ["ucinewgame"], "undo 1"),
        (["undo"], [], "move e4"),
        ([f"undo{LONG}"], [], "position startpos"),
        (["position startpos moves e5"], ["move e4", "undo"], "position startpos"),
        ([f"now position startpos{LONG}"], ["move e4"], choose("fair")),
        ([BAD_GAME], ["position startpos", "move e4"], choose("chess")),
        ([f"{choose('fair')}{LONG}"], ["position startpos"], choose("fair")),
        ([choose("graveyard"), BAD_SETTING], ["position startpos"], "setoption name Graveyards value 1"),
        ([BAD_SETTING, choose("graveyard")], [], choose("chess")),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_refusal_holds_until_it_is_made_up_for(daemon, mistake, no_cures, cure):
    assert not answers(daemon, mistake)
    assert not answers(daemon, no_cures)
    assert answers(daemon, [cure])


def test_other_mistakes_leave_the_position_good(daemon):
    assert answers(daemon, ["preview e5", "next e5", "setoption name Hash value 0", BAD_SETTING, "nonsense"])


def test_a_long_solve_is_still_answered():
    assert script(f"solve turns 1{LONG}\n")[-1] == "solved null"


@pytest.mark.parametrize("command", ["setboard 4k3/8/8/8/8/8/8/R3K3 w", "variant fair"])
def test_in_cecp_no_move_follows_a_long_line_that_sets_the_game(command):
    lines = script(f"xboard\nnew\nsd 1\n{command}{LONG}\ngo\nping 1\nnew\nsd 1\ngo\nping 2\n")
    assert [line.split()[0] for line in lines] == ["Error", "Error", "pong", "move", "pong"]
