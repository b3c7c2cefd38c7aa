"""Why the rules refuse what a person has pointed at."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import msgspec

from heterodox.variants import Game, MoveError
from heterodox.variants.chessboard.notation import CASTLING_TERMS
from heterodox.variants.fields import side_letter
from heterodox.variants.gesture import places_of

from ..messages import Message, Why

_PROMOTION, _NEEDS_PROMOTION = "q", "must name"


def barred(game: Game[Any], done: Sequence[str], choices: list[Message]) -> list[Message]:
    """The gestures of what has room on the board but is illegal, so that a click there picks no neighbour."""
    legal = {choice["part"] for choice in choices}
    reasons = {part: _reason(game, ",".join([*done, part])) for part in game.placements(done) if part not in legal}
    gestures = game.gestures(done, list(reasons)) if reasons else []
    return [msgspec.to_builtins(gesture) | {"reason": reasons[gesture.part]} for gesture in gestures]


def why(request: Why) -> Message:
    """Of a move, or with no target of all moves from a place. The reason is empty where nothing of the mover's is."""
    game = request.game.checked().played()
    picture, mover = game.picture(), side_letter(game.turn)
    square = next((each for grid in picture.grids for each in grid.squares if each.name == request.origin), None)
    owners = [thing.side for thing in (square.piece, square.mark) if thing] if square else []
    if mover not in owners or game.spec.turn.kind == "parts":
        return {"reason": ""}
    if request.target:
        return {"reason": _reason_between(game, request.parts, request.origin, request.target)}
    places = places_of(picture)
    targets = [name for name, place in places.items() if place.level == places[request.origin].level]
    reasons = {target: _reason_between(game, request.parts, request.origin, target) for target in targets}
    # One that names a square only says that the piece doesn't move that way.
    telling = Counter(
        reason
        for target, reason in reasons.items()
        if reason not in ("", CASTLING_TERMS) and not any(_bare(name) in reason for name in (request.origin, target))
    )
    return {"reason": next((reason for reason, _ in telling.most_common()), "")}


def _reason_between(game: Game[Any], done: Sequence[str], origin: str, target: str) -> str:
    """A move string has its level once, at the end."""
    level = target.removeprefix(_bare(target))
    if origin.removeprefix(_bare(origin)) != level:
        return ""
    text = ",".join([*done, _bare(origin) + _bare(target)])
    reason = _reason(game, text + level)
    return _reason(game, text + _PROMOTION + level) if _NEEDS_PROMOTION in reason else reason


def _bare(place: str) -> str:
    return place.partition("@")[0]


def _reason(game: Game[Any], text: str) -> str:
    try:
        game.parse_move(text)
    except MoveError as error:
        return str(error)
    return ""
