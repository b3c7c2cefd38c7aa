"""The daemon's limits on numbers, from both sides, with its memory capped."""

import pytest
from support.daemon import ERROR, best_moves, run, starting

resource = pytest.importorskip("resource", reason="only POSIX can cap a process's memory")

KINGS = "4k3/8/8/8/8/8/8/R3K3 w - - 0"
STALEMATE = "7k/5Q2/8/8/8/8/8/K7 b"


def cap():
    resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))


@pytest.mark.parametrize(
    ("variant", "commands", "most"),
    [
        ("graveyard", "setoption name Graveyards value {}", 9),
        ("scottish", "setoption name Threads value {}", 64),
        ("rambo", "setoption name MultiPV value {}", 256),
        ("chess", "setoption name Skill Level value {}", 20),
        ("fair", "setoption name Variety value {}", 1000),
        ("chess", f"position fen {KINGS} {{}}", 10**18 - 1),
        ("italian", f"position fen {KINGS} {{}}", 1000),
        ("chess", f"position fen {STALEMATE}\ngo perft {{}}", 64),
    ],
)
def test_the_largest_value_is_taken_and_the_next_is_not(variant, commands, most):
    for value in (most, most + 1):
        mended = "setoption name Graveyards value 1\nposition startpos"
        text = f"{commands.format(value)}\ngo nodes 5000\n{mended}\ngo nodes 5000\n"
        done = run("--variant", variant, stdin=text, preexec_fn=cap)
        lines = done.stdout.splitlines()
        assert (done.returncode, bool(starting(ERROR, lines))) == (0, value > most)
        assert best_moves(lines)[1] != "(none)"


@pytest.mark.parametrize(("variant", "deepest"), [("chess", 64), ("scottish", 40)])
def test_a_depth_beyond_the_deepest_counts_as_that(variant, deepest):
    lines = run("--variant", variant, stdin="position fen k7/8/8/8/8/8/8/K7 w - - 0 1\ngo depth 999\n").stdout
    assert starting("info depth", lines.splitlines())[-1].split()[2] == str(deepest)
