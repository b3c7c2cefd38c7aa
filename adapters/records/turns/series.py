"""How series are written: one on each numbered line, and in some games with one piece's moves chained together."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import chess

from heterodox.variants import Game
from heterodox.variants.errors import bare

from ..problems import Misprint
from ..text.tokens import number_of
from .parsers import TurnParser
from .replayer import Replayer
from .words import Group, Notes, Word, split_at_commas

_PROMOTION = r"(?:=?[A-Z]|=[a-z](?![1-8])|[qrn]|b(?![1-8]))?"
# A further move of the piece that has just moved: to a square, along its file to a rank, or by a capture to a file.
_HOP = re.compile(
    r"(?P<sign>[-x:]?)(?:(?P<file>[a-h]?)(?P<rank>[1-8])|(?<=[x:])(?P<only_file>[a-h])(?![1-8]))"
    rf"(?P<rest>{_PROMOTION}[+#]*(?:TN|[NDX]|x$)?)"
)
_HOPS = re.compile(rf"(?:{re.sub(r'[(][?]P<[a-z_]+>', '(?:', _HOP.pattern)})*+")
_HEAD_END = re.compile(r"(?:[1-8]|[x:][a-h])(?:=?[A-Zqrbn])?[+#]*|[O0]-[O0](?:-[O0])?[+#]*")
_TWO_SQUARES = re.compile(r"[a-h][1-8][-x:]?[a-h][1-8]")
_COMMA_BEFORE_PIECE = re.compile(r",[A-Z]")
_LONGEST_HEAD = 10


class _Series(NamedTuple):
    number: int
    side: chess.Color


def _current_series(game: Game[Any]) -> _Series:
    return _Series(game.number, game.turn)


def _outlasts_series(words: list[Word], game: Game[Any]) -> bool:
    made, length = game.series() or (0, 1)
    return len(words) > 1 and sum(word.text.count(",") + 1 for word in words) > length - made


class SeriesParser(TurnParser):
    def __init__(self, replayer: Replayer, *, pgn: bool) -> None:
        super().__init__(replayer, pgn=pgn)
        self._paired = pgn or not replayer.spec.turn.own_numbers
        """Whether White's and Black's series share a number, as in PGN."""
        self._has_begun = False
        self._commas_part_pieces = False

    def scan(self, groups: list[Group]) -> None:
        self._commas_part_pieces = any(
            _COMMA_BEFORE_PIECE.search(word.text) for group in groups for word in group.words
        )

    def play(self, group: Group) -> None:
        replayer, game = self._replayer, self._replayer.game
        words = self._moves(group)
        if not self._has_begun:
            has_own_number = group.number is not None and max(1, number_of(group.number)) == game.number
            self._paired |= not has_own_number or (game.number == 1 and _outlasts_series(words, game))
            self._has_begun = True
        series = _current_series(game)
        for word in words:
            if self._paired:
                series = _current_series(game)
            for place, piece in enumerate(split_at_commas(word)):
                self._play_piece(piece, series, may_continue=place > 0)
        if _current_series(game) == series and not group.may_stop_short:
            raise replayer.misprint(words[-1], f"the series stops after {words[-1].text}, but it must go on")

    def _play_piece(self, piece: Word, series: _Series, *, may_continue: bool) -> None:
        """Play the text between two commas."""
        replayer = self._replayer
        chains = replayer.spec.notation.chains
        continues = chains and may_continue and bool(_HOPS.fullmatch(piece.text))
        if continues and (self._paired or self._commas_part_pieces):  # then a bare square is a pawn's move
            continues = not piece.text[0].isalpha() or not (self._pgn or replayer.is_move([piece]))
        legal: list[Replayer] = []
        failures: list[tuple[int, Misprint]] = []
        for head, hops in self._readings(piece.text, continues=continues) if chains else [(piece.text, "")]:
            trial = replayer.trial()
            try:
                self._play_chain(trial, piece, head, hops, series)
                legal.append(trial)
            except Misprint as misprint:
                failures.append((len(trial.plies), misprint))
        if not legal:
            raise max(failures, key=lambda failure: failure[0])[1]
        # A square is either where the piece stands or where it goes, so a second reading needs a slip of case.
        trial = min(legal, key=lambda reading: len(reading.warnings))
        last = trial.plies[-1]
        trial.plies[-1] = last._replace(notes=Notes.merged([piece.notes_after(trial.game), last.notes]))
        replayer.adopt(trial)

    @staticmethod
    def _readings(text: str, *, continues: bool) -> Iterator[tuple[str, str]]:
        """Each way to cut the text into a first move and further hops. With no first move, the last piece goes on."""
        if continues:
            yield "", text
            if not _TWO_SQUARES.match(text):
                return
        yield text, ""
        for end in range(min(len(text) - 1, _LONGEST_HEAD), 1, -1):
            ends_move = any(_HEAD_END.fullmatch(text, start, end) for start in range(end))
            splits_square = text[end - 1].islower() and text[end].isdigit() and not text[end - 2].isdigit()
            if ends_move and not splits_square and _HOPS.fullmatch(text, end):
                yield text[:end], text[end:]

    def _play_chain(self, trial: Replayer, piece: Word, head: str, hops: str, series: _Series) -> None:
        def play(text: str) -> None:
            if _current_series(trial.game) != series:
                last = (trial.plies or self._replayer.plies)[-1].notation
                raise Misprint(
                    piece.line,
                    f"series {series.number} ends with {last}, so {bare(piece.text)} can't go on with it",
                    piece.text,
                )
            trial.play([Word(text, piece.line, Notes())])

        if head:
            play(head)
        for hop in _HOP.finditer(hops):
            square = (trial.plies or self._replayer.plies)[-1].text[2:4]
            try:
                target = hop["only_file"] or (hop["file"] or square[0]) + hop["rank"]
                play(f"{square}{hop['sign']}{target}{hop['rest']}")
            except Misprint as misprint:
                message = f"{misprint.problem.message} (in {bare(piece.text)}, which continues the piece on {square})"
                raise Misprint(piece.line, message, piece.text) from None
