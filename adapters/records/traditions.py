"""How the words of a record make up turns, where a turn is one move, a pair of moves, or two parts."""

import re
from typing import ClassVar

from .player import Player
from .words import Group, Word

_MOVEMENT = r"-?(?:[nesw](?:/[nesw])?){1,2}"


def split_at_commas(word: Word) -> list[Word]:
    """The word's notes stay with its last piece."""
    *others, last = [text for text in word.text.split(",") if text] or [word.text]
    return [*(Word(text, word.line) for text in others), Word(last, word.line, word.notes)]


class Tradition:
    """Each word is a move. A subclass reads the records of games whose turns are more than that."""

    shape: ClassVar[re.Pattern[str]] = re.compile(
        r"[0-9]?(?:[o0]-[o0](?:-[o0])?|[kqrbnp]?[a-i]?[0-9]?[-x:*>]?[a-z][0-9])[-a-ikno-rx0-9:*>=@,/+#!?]*", re.I
    )
    """What a move looks like, generously enough to take in misprints."""
    turn_name: ClassVar[str] = "turn"

    def __init__(self, player: Player, *, pgn: bool) -> None:
        self._player, self._pgn = player, pgn

    def play(self, group: Group, *, is_last: bool) -> None:
        for word in group.words:
            if word.text:
                for piece in split_at_commas(word):
                    self._player.play([piece])


class PairTradition(Tradition):
    """A line has one or two moves of White's and then of Black's, with nothing to say where White's end."""

    def play(self, group: Group, *, is_last: bool) -> None:
        words, player = group.words, self._player
        if group.number is None or (self._pgn and len(words) <= 2):
            for word in words:
                if word.text:
                    player.play(split_at_commas(word))
            return
        cuts = [2, 1] if player.game.turn else []
        readings = [[words[:cut], words[cut:]] for cut in cuts if cut < len(words)]
        if is_last or len(words) == 1 or not player.game.turn:
            readings.append([words])
        possible = [
            [_parts(turn) for turn in reading if _parts(turn)] for reading in readings if all(map(_fits, reading))
        ]
        if not possible:
            raise player.misprint(words[0], "the line has more moves than two turns can hold")
        player.play_one_of(possible, [word for word in words if word.text])


def _parts(turn: list[Word]) -> list[Word]:
    return [piece for word in turn if word.text for piece in split_at_commas(word)]


def _fits(turn: list[Word]) -> bool:
    """Whether these words can be one turn. Dashes take the place of a move, and a comma makes a whole turn."""
    return len(turn) == 1 or (len(turn) == 2 and not any("," in word.text for word in turn))


class PartsTradition(Tradition):
    """A turn is a movement, and then an action unless the next word is a movement too."""

    shape = re.compile(
        rf"(?:{_MOVEMENT})(?:,\S+)?|[jr]{_MOVEMENT}|(?-i:[3garopL]?[A-Z][A-Za-z]{{1,2}}[0-9]?(?<![A-Z][a-z][o-z]))[+#!?]*",
        re.I,
    )

    def play(self, group: Group, *, is_last: bool) -> None:
        turns: list[list[Word]] = []
        for piece in _parts(group.words):
            if turns and len(turns[-1]) == 1 and not re.fullmatch(_MOVEMENT, piece.text, re.I):
                turns[-1].append(piece)
            else:
                turns.append([piece])
        for turn in turns:
            self._player.play(turn)
