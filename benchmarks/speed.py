"""Measure perft and search speed, each against its peer in the same run."""

import argparse
import shutil
import statistics
import time

from heterodox.protocol.client import Client, own_command
from heterodox.protocol.searches import SearchLimits

CHESS = (
    None,
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 9",
    "r1bq1rk1/pp2bppp/2n1pn2/2pp4/3P1B2/2PBPN2/PP1N1PPP/R2QK2R w KQ - 0 8",
    "r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10",
)
POSITIONS = {
    **dict.fromkeys(("chess", "graveyard", "fair"), CHESS),
    "slide": (None, "r4kn/pp2p1p/3p1p1/P2P3/BP2PPP/3K1NR w d8 c8n* 2 14"),
    "flaggrid": (None, "9/1x2o2o1/8o/9/2x1X4/5x3/o4o2x/6x2/3o5 w 7 8"),
    "rambo": (None, "Dj Ec b jograpL3 jograpL3 CEe,CEk,EGc,EGk,Ece,GIc,GIk - - - - 4"),
}
SPEED_ROUNDS = 3
SPEED_SECONDS = 0.5
PATIENCE = 120


def engine(variant: str) -> Client:
    return Client([*own_command(), "--variant", variant], patience=PATIENCE)


def prepare(client: Client, position: str | None, moves: str = "") -> float:
    """Returns the time at which the engine is ready."""
    client.new_game()
    client.set_position(position, moves.split())
    client.synchronize()
    return time.perf_counter()


def perft_speed(client: Client) -> float:
    leaves, seconds = 0, 0.0
    for position, depth in zip(CHESS, (5, 4, 4, 5), strict=True):
        started = prepare(client, position)
        leaves += int(list(client.ask(f"go perft {depth}", "Nodes"))[-1].split()[-1])
        seconds += time.perf_counter() - started
    return leaves / seconds


def search_speed(client: Client, positions: tuple[str | None, ...]) -> float:
    nodes, seconds = 0, 0.0
    for position in positions:
        started = prepare(client, position)
        nodes += client.go(SearchLimits(move_time=SPEED_SECONDS)).nodes
        seconds += time.perf_counter() - started
    return nodes / seconds


def compare_searches(variant: str, peer: Client) -> None:
    """They take turns, since the machine's speed drifts."""
    with engine(variant) as ours:
        rounds = [(search_speed(ours, POSITIONS[variant]), search_speed(peer, CHESS)) for _ in range(SPEED_ROUNDS)]
    speed, peers = map(statistics.fmean, zip(*rounds, strict=True))
    print(f"{variant}: {speed / 1e6:.2f} M nodes a second, {speed / peers:.1f} times the peer in chess", flush=True)


def compare_with_peer(command: str) -> None:
    with Client([command], patience=PATIENCE) as peer, engine("chess") as ours:
        counts = perft_speed(ours), perft_speed(peer)
        print(f"perft: {counts[0] / 1e6:.0f} M leaves a second, {counts[0] / counts[1]:.1f} times {peer.name}")
        for variant in POSITIONS:
            compare_searches(variant, peer)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", default=shutil.which("fairy-stockfish") or "/usr/games/fairy-stockfish")
    options = parser.parse_args()
    compare_with_peer(options.peer)


if __name__ == "__main__":
    main()
