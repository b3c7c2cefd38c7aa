"""The session's game as the `state` command gives it."""

from dataclasses import asdict
from typing import Any

from heterodox.variants.fields import side_letter

from .session import Session


def result_and_reason(session: Session) -> tuple[str, str]:
    outcome = session.game.outcome()
    return (outcome.result, outcome.reason) if outcome else ("*", "ongoing")


def describe(session: Session) -> dict[str, Any]:
    game = session.game
    result, reason = result_and_reason(session)
    return {
        "variant": session.variant,
        "start": session.start,
        "position": game.position(),
        "side": side_letter(game.turn),
        "number": game.number,
        "result": result,
        "reason": reason,
        "check": game.is_check(),
        "moves": session.moves,
        "notation": session.notations(),
        "board": asdict(game.picture()),
    }
