"""The background job that finds a random level opening."""

import random

from heterodox.protocol.searches import Score, SearchLimits

from ...match.openings.level import Opening, level_opening
from .. import messages
from ..library.trees import play_moves
from ..messages import Message, Refusal
from .background_job import BackgroundJob


def find_opening(request: messages.Opening, job: BackgroundJob) -> Message:
    start = request.game.checked()._replace(moves=())
    with job.client(start) as client:

        def judge(opening: Opening, limits: SearchLimits) -> Score | None:
            client.set_position(*opening)
            return client.go(limits).score

        opening = level_opening(start.played(), random.Random(), judge)
    if opening is None or not opening.moves:
        raise Refusal("no random opening lasts long enough")
    return {"plies": play_moves(start.played(), opening.moves)}
