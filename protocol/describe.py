"""The session's game as JSON: the answers to `state`, `next` and `preview`."""

import json
from collections.abc import Sequence
from typing import Any

from heterodox.variants import Game, MoveError
from heterodox.variants.errors import quote
from heterodox.variants.fields import side_letter

from .errors import CommandError
from .session import Session, push_all


def to_json(description: dict[str, Any]) -> str:
    return json.dumps(description, separators=(",", ":"), default=vars)


def result_and_reason(session: Session) -> tuple[str, str]:
    outcome = session.game.outcome()
    return (outcome.result, outcome.reason) if outcome else ("*", "ongoing")


def describe(session: Session) -> dict[str, Any]:
    history = {"variant": session.variant, "start": session.start, "moves": session.moves}
    return history | {"notation": session.notations()} | _describe_position(session, bool(session.moves))


def describe_next(session: Session, parts: Sequence[str]) -> dict[str, Any]:
    game = session.game
    game.check_limits()
    try:
        following = game.next_parts(parts)
    except MoveError as error:
        raise CommandError(f"no move begins with {quote(','.join(parts))}: {error}") from None
    return {
        "complete": "" in following,
        "parts": game.gestures(parts, [part for part in following if part]),
        "board": game.picture_after(parts) if parts else game.picture(),
    }


def describe_preview(session: Session, tokens: Sequence[str]) -> dict[str, Any]:
    """The moves are played and taken back. A running search has its own copy of the game."""
    game = session.game
    line = push_all(game, session.split(tokens), len(session.moves), _describe_move)
    try:
        return {"line": line} | _describe_position(session, bool(session.moves or line))
    finally:
        for _ in line:
            game.pop()


def _describe_move(game: Game[Any], move: Any) -> dict[str, Any]:
    text = game.move_text(move)
    parts = text.split(",")
    return {
        "move": text,
        "notation": game.notation(move),
        "side": side_letter(game.turn),
        "number": game.number,
        "parts": [game.gestures(parts[:place], [part])[0] for place, part in enumerate(parts)],
        "chain": game.chain(move),
    }


def _describe_position(session: Session, has_moved: bool) -> dict[str, Any]:
    game = session.game
    result, reason = result_and_reason(session)
    series = game.series()
    return {
        "position": game.position(),
        "side": side_letter(game.turn),
        "number": game.number,
        "series": series and {"made": series[0], "length": series[1]},
        "result": result,
        "reason": reason,
        "check": game.is_check(),
        "touched": _last_touched(game) if has_moved else (),
        "board": game.picture(),
    }


def _last_touched(game: Game[Any]) -> tuple[str, ...]:
    move = game.pop()
    try:
        return game.touched(move)
    finally:
        game.push(move)
