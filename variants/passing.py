"""The position if the side to move could pass, in which its opponent's threats show."""

from typing import Any

import chess

from .errors import RulesError
from .fields import side_letter
from .game import Game, start_game


def after_pass(game: Game[Any]) -> Game[Any] | None:
    """A new game, with no past. None if the rules refuse its position, as when the mover is in check."""
    editor = game.spec.editor(game.spec.rules)
    number = game.number + (game.spec.turn.own_numbers or game.turn == chess.BLACK)
    facts = editor.facts_after_pass(editor.read(game.position()))
    facts |= {"side": side_letter(not game.turn), "number": str(number)}
    try:
        passed = start_game(game.spec, editor.write(game.picture(), facts))
        passed.check_limits()
    except RulesError:
        return None
    return passed
