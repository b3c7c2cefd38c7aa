"""Try to settle three series for each side after each first move of a progressive game.

For Black, the solver gets the position after the first move. For White, it gets the one after the reply that the engine
would play, so `none` there shows that the first move doesn't win in three series. Each answer is added to a file as one
line of JSON, and a later run goes on where that file ends.
"""

import argparse
import json
import time
from pathlib import Path

from solving import engine_at

from heterodox.engine.proof.values import Answer, Problem
from heterodox.engine.search.control import Control
from heterodox.engine.values import Limits
from heterodox.variants import new_game

SERIES = 3
REPLY_NODES = 2_000_000


def best_reply(variant: str, first_move: str) -> str:
    engine = engine_at(variant, None, first_move)
    return engine.search(Limits(nodes=REPLY_NODES), Control(), lambda _: None).lines[0].turns[0]


def solve_within(variant: str, moves: str, turns: int, seconds: float) -> Answer:
    """The seconds are the processor's, so that other work on the machine doesn't change the answer."""
    control, deadline = Control(), time.process_time() + seconds

    def watch_the_time(_: Answer) -> None:
        if time.process_time() >= deadline:
            control.stop()

    return engine_at(variant, None, moves).solve(Problem(turns), control, watch_the_time)


def attempt(variant: str, first_move: str, side: str, seconds: float) -> dict[str, object]:
    moves, turns = first_move, SERIES
    if side == "White":
        moves, turns = f"{first_move} {best_reply(variant, first_move)}", SERIES - 1
    answer = solve_within(variant, moves, turns, seconds)
    return {"variant": variant, "first_move": first_move, "side": side, "moves": moves, "asked": turns} | vars(answer)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variant", choices=("progressive", "scottish", "italian"))
    parser.add_argument("results", type=Path, help="the file of answers")
    parser.add_argument("--seconds", type=float, default=60, help="for each side after each move (default: 60)")
    options = parser.parse_args()
    options.results.touch()
    known = [json.loads(line) for line in options.results.read_text().splitlines()]
    done = {(row["variant"], row["first_move"], row["side"]) for row in known}
    game = new_game(options.variant)
    for side in ("White", "Black"):
        for first_move in sorted(game.move_text(move) for move in game.legal_moves()):
            if (options.variant, first_move, side) not in done:
                line = json.dumps(attempt(options.variant, first_move, side, options.seconds))
                with options.results.open("a") as file:
                    print(line, file=file)
                print(line, flush=True)


if __name__ == "__main__":
    main()
