"""How the words of a record make up turns, where a turn is one move: of one part, or of several."""

import itertools
import re
from collections.abc import Iterator

from ..problems import Misprint, Problem
from ..text.signs import LETTER_NAGS
from ..text.tokens import NULL_MOVE
from .replayer import Replayer
from .words import Group, Notes, Word, split_at_commas


def _parts(words: list[Word]) -> list[Word]:
    return [piece for word in words if word.text for piece in split_at_commas(word)]


def null_move(word: Word) -> Word:
    """The word as one that the replayer refuses."""
    return Word("--", word.line)


def with_null_moves(group: Group, replayer: Replayer, *, pgn: bool) -> list[Word]:
    """The group's moves, and those of its dashes that are null moves.

    Dashes may fill an empty place in a table. Where they would let one side move twice, they are a null move.
    """
    words = group.words
    moves = [place for place, word in enumerate(words) if word.text]
    first, last = (moves[0], moves[-1]) if moves else (len(words), len(words))
    is_blacks = group.number is not None and ".." in group.number.text
    has_whites_column = not replayer.game.turn and not is_blacks and (pgn or not replayer.spec.turn.own_numbers)
    kept = []
    for place, word in enumerate(words):
        is_null = bool(NULL_MOVE.fullmatch(word.dashes))
        if word.text:
            kept.append(word)
        elif place < first:
            stands_for_white = len(word.dashes) > 1 and len(words) == 2 and replayer.game.turn
            if not (has_whites_column and moves) and (is_null or stands_for_white):
                kept.append(null_move(word))
        elif is_null and place > last and group.following is None and not pgn:
            replayer.warnings.append(Problem(word.line, "-- is read as an empty place, since a null move is no move"))
        elif is_null and not (place > last and group.is_resumed):
            kept.append(null_move(word))
    return kept


def refuse_skipped_turn(group: Group, replayer: Replayer) -> None:
    """Called when the group has been played. Its last dashes may not stand for Black's turn, if the game goes on."""
    last = group.words[-1]
    if last.dashes and not replayer.game.turn and not group.may_stop_short and not replayer.spec.turn.own_numbers:
        replayer.play([null_move(last)])


class TurnParser:
    """Each word is a move. A subclass reads the records of games whose turns are more than that."""

    def __init__(self, replayer: Replayer, *, pgn: bool) -> None:
        self._replayer, self._pgn = replayer, pgn
        self._most_parts = replayer.spec.turn.most_parts

    def scan(self, groups: list[Group]) -> None:
        """Learn the writer's habits from the whole line, before any of it is played."""

    def play(self, group: Group) -> None:
        for piece in _parts(self._moves(group)):
            self._replayer.play([piece])

    def _moves(self, group: Group) -> list[Word]:
        return with_null_moves(group, self._replayer, pgn=self._pgn)


class TogetherParser(TurnParser):
    """A line has some parts of White's and then some of Black's, with nothing to say where White's end."""

    def play(self, group: Group) -> None:
        words, replayer = group.words, self._replayer
        if group.is_between_slashes and self._is_turn(words):
            replayer.play(_parts(words))
            return
        is_one_turn = len(words) == 2 and group.number is not None and ".." in group.number.text
        if group.number is None or (self._pgn and len(words) <= 2 and not (is_one_turn and self._is_turn(words))):
            for word in self._moves(group):
                replayer.play(split_at_commas(word))
            return
        cuts = range(self._most_parts, 0, -1) if replayer.game.turn else ()
        readings = [[words[:cut], words[cut:]] for cut in cuts if cut < len(words)]
        if group.may_stop_short or len(words) == 1 or not replayer.game.turn:
            readings.append([words])
        possible = [self._turns(reading) for reading in readings if all(map(self._fits, reading))]
        if not possible:
            raise replayer.misprint(words[0], "the line has more moves than two turns can hold")
        replayer.play_one_of(possible, [word for word in words if word.text])

    def _is_turn(self, words: list[Word]) -> bool:
        return self._fits(words) and self._replayer.is_move(_parts(words))

    def _turns(self, reading: list[list[Word]]) -> list[list[Word]]:
        """Dashes alone are a null move if they are the first turn, and an empty place if they are the second."""
        first, *others = reading
        return [_parts(first) or [null_move(first[0])], *filter(None, map(_parts, others))]

    def _fits(self, turn: list[Word]) -> bool:
        """Whether these words can be one turn. Dashes take the place of a part, and a comma makes a whole turn."""
        return len(turn) == 1 or (len(turn) <= self._most_parts and not any("," in word.text for word in turn))


class PartsParser(TurnParser):
    """A turn's parts come in their order, with commas or spaces between them."""

    def play(self, group: Group) -> None:
        first_part = self._replayer.spec.notation.first_part
        # Dashes after a first part take the place of a later one.
        for word, dashes in itertools.pairwise(group.words):
            if first_part and re.fullmatch(first_part, word.text, re.I):
                dashes.dashes = ""
        words = self._moves(group)
        if first_part:
            turns = list(self._turns_by_shape(words, first_part))
            for turn in turns:
                if (turn is turns[-1] and group.following is None) or not self._take_as_mark(turn):
                    self._replayer.play(turn)
        elif not (self._pgn and self._play_word_by_word(words)):
            place = 0
            while place < len(words):
                turn = self._longest_turn(words[place : place + self._most_parts])
                self._replayer.play(_parts(turn))
                place += len(turn)

    def _take_as_mark(self, turn: list[Word]) -> bool:
        """A letter such as N may be a whole turn. Where that is illegal, it marks the turn before."""
        plies, word = self._replayer.plies, turn[0]
        if len(turn) > 1 or word.text not in LETTER_NAGS or not plies or self._replayer.is_move(turn):
            return False
        plies[-1] = plies[-1]._replace(
            notes=Notes.merged([plies[-1].notes, Notes([LETTER_NAGS[word.text]]), word.notes])
        )
        return True

    def _turns_by_shape(self, words: list[Word], first_part: str) -> Iterator[list[Word]]:
        turn: list[Word] = []
        for piece in _parts(words):
            if turn and (len(turn) == self._most_parts or re.fullmatch(f"{first_part}|--", piece.text, re.I)):
                yield turn
                turn = []
            turn.append(piece)
        if turn:
            yield turn

    def _play_word_by_word(self, words: list[Word]) -> bool:
        """In the PGN that we write, each word is a whole turn. Plays them so if all are, and says whether it has."""
        trial = self._replayer.trial()
        try:
            for word in words:
                trial.play(split_at_commas(word))
        except Misprint:
            return False
        self._replayer.adopt(trial)
        return True

    def _longest_turn(self, words: list[Word]) -> list[Word]:
        """The most of these words that are a legal turn. If none are, the most that a misprinted one could have."""
        fitting = [words[:end] for end in range(len(words), 1, -1) if len(_parts(words[:end])) <= self._most_parts]
        fitting.append(words[:1])
        if "," in words[0].text:  # then it is likely to be the whole turn
            fitting.reverse()
        return next((turn for turn in fitting if self._replayer.is_move(_parts(turn))), fitting[0])
