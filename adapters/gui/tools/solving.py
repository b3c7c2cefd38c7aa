"""The solver's background jobs: its verdict on a position, and the rest of a win that it has found."""

import time
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from heterodox.protocol import options
from heterodox.protocol.client import Client
from heterodox.protocol.searches import SearchLimits
from heterodox.protocol.solutions import Problem, Solution
from heterodox.variants import Game

from ...solving.report import summary
from ..game.packing import play_moves
from ..messages import Finish, Message, Refusal, Solve
from .background_job import BackgroundJob

MOST_SOLUTIONS = 1000
LONGEST_SOLVING_SECONDS = 600

_HASH_MB = 256
_POLL_SECONDS = 0.05
_TURN_SECONDS = 10.0
_DEFENCE = SearchLimits(nodes=200_000, move_time=0.5)


def solve(request: Solve, job: BackgroundJob) -> Message:
    sent = request.game.checked()
    game = sent.played()
    every, shortest = request.goal == "all", request.goal == "shortest"
    problem = Problem(request.turns, every, shortest, move_time=LONGEST_SOLVING_SECONDS)
    with job.client(sent) as client:
        client.configure([(options.HASH.name, _HASH_MB)])
        solution = _improving(client, problem, job, lambda win: job.tell({"so_far": _shown(game, problem, win)}))
    return _shown(game, problem, solution)


def _shown(game: Game[Any], problem: Problem, solution: Solution) -> Message:
    listed = solution.solutions[:MOST_SOLUTIONS]
    return {
        "verdict": solution.verdict,
        "summary": summary(game, problem, solution),
        "complete": solution.complete,
        "solutions": [play_moves(game.fork(), game.split_moves(turn)) for turn in listed],
        "unlisted": len(solution.solutions) - len(listed),
    }


def _improving(client: Client, problem: Problem, job: BackgroundJob, on_win: Callable[[Solution], None]) -> Solution:
    """The solver names its wins only at the end. So it is asked for any win, and then for a shorter one, or for all."""
    deadline = time.monotonic() + problem.move_time

    def solved(turns: int, *, every: bool = False) -> Solution:
        seconds = max(deadline - time.monotonic(), _POLL_SECONDS)
        return _solution(client, Problem(turns, every, move_time=seconds), job)

    best = solved(problem.turns)
    while best.turns and (problem.all or (problem.shortest and best.ruled_out < best.turns - 1)):
        known = replace(best, complete=False)
        on_win(known)
        other = solved(problem.turns, every=True) if problem.all else solved(best.turns - 1)
        if not other.solutions:
            is_quickest = other.verdict == "none"
            ruled_out = best.turns - 1 if is_quickest else max(best.ruled_out, other.ruled_out)
            return replace(known, ruled_out=ruled_out, complete=is_quickest)
        best = replace(other, ruled_out=max(best.ruled_out, other.ruled_out))
        if problem.all:
            break
    return best


def _solution(client: Client, problem: Problem, job: BackgroundJob) -> Solution:
    """Once the job is halted, it is what is known so far."""
    solving = client.start_solving(problem)
    while not solving.is_over:
        if solving.has_news and solving.known:
            solving.has_news = False
            job.tell({"ruled_out": solving.known.ruled_out, "turns": solving.known.turns})
        job.rest(_POLL_SECONDS)
        client.synchronize("to solve")  # which also shows that it is alive
        if job.is_halted:
            client.stop()
    if solving.known is None:
        raise Refusal("the engine can't solve this position")
    return solving.known


def finish(request: Finish, job: BackgroundJob) -> Message:
    """The moves after a winning turn: the engine's defences, and a quickest win against each."""
    sent = request.game.checked()
    game, plies = sent.played(), list[Message]()
    defender, turns_left = game.turn, request.turns
    with job.client(sent) as client:
        client.configure([(options.HASH.name, _HASH_MB)])
        while turns_left and not game.outcome() and not job.is_halted:
            turns_left -= game.turn != defender
            turn = client.go(_DEFENCE).turn if game.turn == defender else _quickest(client, turns_left + 1, job)
            if turn is None:
                break
            plies += _play_turn(game, turn)
            client.set_position(sent.start, [*sent.moves, *(ply["move"] for ply in plies)])
    return {"plies": plies, "ends": game.outcome() is not None}


def _quickest(client: Client, turns: int, job: BackgroundJob) -> str | None:
    problem = Problem(turns, shortest=True, move_time=_TURN_SECONDS)
    return next(iter(_improving(client, problem, job, lambda _: None).solutions), None)


def _play_turn(game: Game[Any], turn: str) -> list[Message]:
    return play_moves(game, game.split_moves(turn))
