"""Moves that a person types, read as a record's are."""

import re
from typing import Any

from heterodox.variants import Game, MoveError
from heterodox.variants.spec import GameSpec

from ...records.problems import Misprint, printable
from ...records.turns.languages import ENGLISH
from ...records.turns.lines import play_line
from ...records.turns.replayer import Replayer
from ...records.turns.suggestions import other_cases
from ...records.turns.words import Group, Word
from ..game.packing import play_moves
from ..messages import Message, Refusal, Typed

_NUMBER = re.compile(r"\A\s*[0-9]+(?:\.+|\u2026)")


def read_typed(request: Typed) -> Message:
    """Whole moves as `plies`; or else, as `entered`, the first parts of a move that must go on."""
    sent = request.game.checked()
    spec, game = sent.spec, sent.played()
    texts = _NUMBER.sub("", request.text).split()
    if game.outcome():
        raise Refusal("the game is over")
    if not any(text.strip(",") for text in texts):
        raise Refusal("there is no move in that")
    if spec.turn.most_parts > 1:  # then all that is typed is one move
        texts = [",".join([*request.parts, *(part for text in texts for part in text.split(",") if part)])]
    replayer = Replayer(game.fork(), spec, ENGLISH)
    try:
        play_line([Group(None, [Word(text, 1) for text in texts])], replayer, pgn=False)
    except Misprint as misprint:
        if entered := _beginning(game, spec, texts[0].split(",")):
            return {"entered": entered}
        raise Refusal(printable(misprint.problem.message)) from None
    if request.one_turn and (more := [ply for ply in replayer.plies if ply.side != game.turn]):
        raise Refusal(f"the turn is over before {more[0].notation}, and the engine plays the next")
    return {"plies": play_moves(game, [ply.text for ply in replayer.plies])}


def _beginning(game: Game[Any], spec: GameSpec, typed: list[str]) -> list[str]:
    """The parts as the rules spell them, if they begin a move."""
    if len(typed) >= spec.turn.most_parts:
        return []
    parts: list[str] = []
    for text in typed:
        try:
            legal = game.next_parts(parts)
        except MoveError:
            return []
        text = text.removeprefix("-")
        part = next((case for case in (text, *other_cases(text)) if case and case in legal), None)
        if part is None:
            return []
        parts.append(part)
    return parts
