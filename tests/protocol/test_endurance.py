"""One real daemon through many commands in no sensible order, and through many games."""

import os
import random
import re
import sys
from pathlib import Path

import pytest
from support.daemon import COMMAND, ERROR, best_moves, starting

from heterodox.variants import VARIANTS

# ENDURANCE=20 is the long run: 10,000 orders of commands, and 1,080 games.
SCALE = int(os.environ.get("ENDURANCE", "1"))
SLACK_MEGABYTES = 8  # malloc keeps about half of this after some games, and gives it back after others
LIMITS = (
    "depth 1",
    "nodes 200",
    "movetime 1",
    "wtime 9 btime 9",
    "infinite",
    "ponder",
    "ponder nodes 9",
    "mate 3",
    "",
)
SETTINGS = (("Threads", (1, 2)), ("Hash", (1, 2)), ("MultiPV", (1, 3)), ("Skill Level", (0, 20)), ("Hash", ("x",)))
POSITIONS = ("startpos", "startpos", "startpos moves e2e4", "fen 7k/8/6K1/8/8/8/8/R7 w", "fen nonsense")


def random_command(rng):
    kind = rng.choice(("go", "go", "stop", "isready", "ponderhit", "setoption", "position"))
    if kind == "setoption":
        name, values = rng.choice((*SETTINGS, ("UCI_Variant", VARIANTS), ("UCI_Variant", VARIANTS)))
        return f"setoption name {name} value {rng.choice(values)}"
    return f"{kind} {rng.choice({'go': LIMITS, 'position': POSITIONS}.get(kind, ['']))}"


@pytest.mark.parametrize("seed", range(2))
def test_any_order_of_commands_gives_one_bestmove_for_each_go(daemon, seed):
    rng = random.Random(seed)
    for _ in range(250 * SCALE):
        commands, lines = [random_command(rng) for _ in range(rng.randint(2, 8))], []
        for command in commands:
            daemon.send(command)
            # Commands that are sent at once seldom meet a search that has really begun.
            if command.startswith("go") and rng.random() < 0.3:
                lines += daemon.until("info")
        daemon.send("stop", "debug on", "position startpos", "fen")
        lines += daemon.until("fen ")
        assert len(best_moves(lines)) == len(starting("go", commands)), commands
        assert lines.count("readyok") == commands.count("isready "), commands
        assert not [line for line in starting(ERROR, lines) if "failed" in line], commands
        if set(starting("position", commands)) <= {"position startpos"}:  # another may be refused
            assert "(none)" not in best_moves(lines), commands


def resident_megabytes(daemon):
    return int(re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{daemon.process.pid}/status").read_text())[1]) / 1024


def play_game(daemon, variant):
    daemon.send(f"setoption name UCI_Variant value {variant}", "ucinewgame", "position startpos")
    for _ in range(150):
        daemon.send("go nodes 100")
        lines = daemon.until("bestmove")
        assert not starting(ERROR, lines)
        if daemon.ask(f"move {best_moves(lines)[0]}", "status") != ["status * ongoing"]:
            return


@pytest.mark.skipif(sys.platform != "linux", reason="the memory of a process is read from /proc")
def test_memory_stays_flat_over_many_games(start):
    daemon = start(command=COMMAND)
    daemon.send("setoption name Hash value 1", "setoption name Variety value 100")
    sizes = []
    for seed in range(1, 6 * SCALE + 1):
        daemon.send(f"setoption name Seed value {seed}")
        for variant in VARIANTS:
            play_game(daemon, variant)
        sizes.append(resident_megabytes(daemon))
    print("megabytes after each round of games:", *(f"{size:.1f}" for size in sizes))
    assert max(sizes[len(sizes) // 2 :]) < max(sizes[: len(sizes) // 2]) + SLACK_MEGABYTES
