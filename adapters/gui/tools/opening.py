"""Random starts: a first position where the game has many, and the background job that finds a level opening."""

import random
from typing import Any

from heterodox.protocol.book.openings import shipped_openings
from heterodox.protocol.errors import BookError
from heterodox.protocol.searches import Score, SearchLimits
from heterodox.variants import Game

from ...match.openings.level import Opening, level_opening
from .. import messages
from ..game.packing import play_moves
from ..messages import GameSoFar, Message, Refusal
from .background_job import BackgroundJob


def shuffle(request: messages.Shuffle) -> Message:
    return {"start": request.game.checked().spec.random_start(random.Random()) or ""}


def find_opening(request: messages.Opening, job: BackgroundJob) -> Message:
    spec = request.game.checked().spec
    start = GameSoFar(spec, spec.random_start(random.Random()) or "", ())
    if moves := _shipped_opening(start.played()):
        return {"start": start.start, "plies": play_moves(start.played(), moves)}
    with job.client(start) as client:

        def judge(opening: Opening, limits: SearchLimits) -> Score | None:
            client.set_position(*opening)
            return client.go(limits).score

        opening = level_opening(start.played(), random.Random(), judge)
    if opening is None or not opening.moves:
        raise Refusal("no random opening lasts long enough")
    return {"start": start.start, "plies": play_moves(start.played(), opening.moves)}


def _shipped_opening(start: Game[Any]) -> list[str]:
    """Its moves, or none. A person wants to play the game, so it is one of the shorter half."""
    try:
        openings = sorted(shipped_openings(start.spec), key=len)
    except BookError as error:
        raise Refusal(str(error)) from None
    turns = random.choice(openings[: len(openings) // 2 + 1]) if openings else ()
    return [move for turn in turns for move in start.split_moves(turn)]
