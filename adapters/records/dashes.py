"""Dashes may fill an empty place in a table. Where they would let one side move twice, they are a null move."""

from .player import Player
from .problems import Problem
from .tokens import NULL_MOVE
from .words import Group, Word


def null_move(word: Word) -> Word:
    """The word as one that the player refuses."""
    return Word("--", word.line)


def with_null_moves(group: Group, player: Player, *, pgn: bool) -> list[Word]:
    """The group's moves, and those of its dashes that are null moves."""
    words = group.words
    moves = [place for place, word in enumerate(words) if word.text]
    first, last = (moves[0], moves[-1]) if moves else (len(words), len(words))
    is_blacks = group.number is not None and ".." in group.number.text
    has_whites_column = not player.game.turn and not is_blacks and (pgn or not player.spec.turn.own_numbers)
    kept = []
    for place, word in enumerate(words):
        is_null = bool(NULL_MOVE.fullmatch(word.dashes))
        if word.text:
            kept.append(word)
        elif place < first:
            stands_for_white = len(word.dashes) > 1 and len(words) == 2 and player.game.turn
            if not (has_whites_column and moves) and (is_null or stands_for_white):
                kept.append(null_move(word))
        elif is_null and place > last and group.following is None and not pgn:
            player.warnings.append(Problem(word.line, "-- is read as an empty place, since a null move is no move"))
        elif is_null and not (place > last and group.is_resumed):
            kept.append(null_move(word))
    return kept


def refuse_skipped_turn(group: Group, player: Player) -> None:
    """Called when the group has been played. Its last dashes may not stand for Black's turn, if the game goes on."""
    last = group.words[-1]
    if last.dashes and not player.game.turn and not group.may_stop_short and not player.spec.turn.own_numbers:
        player.play([null_move(last)])
