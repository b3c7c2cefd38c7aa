"""How series are written: one on each numbered line, and in some games with one piece's moves chained together."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import chess

from heterodox.variants import Game
from heterodox.variants.errors import bare

from .player import Player
from .problems import Misprint
from .traditions import Tradition, split_at_commas
from .words import Group, Notes, Word

# A further move of the piece that has just moved: to a square, or along its file to a rank.
_HOP = re.compile(r"(?P<sign>[-x:]?)(?P<file>[a-h]?)(?P<rank>[1-8])(?P<rest>(?:=?(?:[QRBNqrn]|b(?![1-8])))?[+#]*)")
_HOPS = re.compile(rf"(?:{re.sub(r'[(][?]P<[a-z]+>', '(?:', _HOP.pattern)})*")
_HEAD_END = re.compile(r"[1-8](?:=?[QRBNqrbn])?[+#]*|[O0]-[O0](?:-[O0])?[+#]*")
_TWO_SQUARES = re.compile(r"[a-h][1-8][-x:]?[a-h][1-8]")
_LONGEST_HEAD = 10


class _Series(NamedTuple):
    number: int
    side: chess.Color


def _current_series(game: Game[Any]) -> _Series:
    return _Series(game.number, game.turn)


class SeriesTradition(Tradition):
    def __init__(self, player: Player, *, pgn: bool) -> None:
        super().__init__(player, pgn=pgn)
        self._paired = pgn or not player.spec.turn.own_numbers
        """Whether White's and Black's series share a number, as in PGN."""

    def play(self, group: Group, *, is_last: bool) -> None:
        player, game = self._player, self._player.game
        words = [word for word in group.words if word.text]
        if not player.steps and game.number == 1 and (len(words) > 1 or group.number is None):
            self._paired = True
        series = _current_series(game)
        for word in words:
            if self._paired:
                series = _current_series(game)
            for place, piece in enumerate(split_at_commas(word)):
                self._play_piece(piece, series, may_continue=place > 0)
        if _current_series(game) == series and not is_last:
            raise player.misprint(words[-1], f"the series stops after {words[-1].text}, but it must go on")

    def _play_piece(self, piece: Word, series: _Series, *, may_continue: bool) -> None:
        """Play the text between two commas."""
        player = self._player
        chains = player.spec.notation.chains
        continues = chains and may_continue and bool(_HOPS.fullmatch(piece.text))
        if continues and self._paired:  # in PGN, a bare square is a pawn's move
            continues = not piece.text[0].isalpha()
        legal: list[Player] = []
        failures: list[tuple[int, Misprint]] = []
        for head, hops in self._readings(piece.text, continues=continues) if chains else [(piece.text, "")]:
            trial = player.trial()
            try:
                self._play_chain(trial, piece, head, hops, series)
                legal.append(trial)
            except Misprint as misprint:
                failures.append((len(trial.steps), misprint))
        if not legal:
            raise max(failures, key=lambda failure: failure[0])[1]
        # A square is either where the piece stands or where it goes, so a second reading needs a slip of case.
        trial = min(legal, key=lambda reading: len(reading.warnings))
        last = trial.steps[-1]
        trial.steps[-1] = last._replace(notes=piece.notes)
        player.adopt(trial)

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
            if ends_move and _HOPS.fullmatch(text, end):
                yield text[:end], text[end:]

    def _play_chain(self, trial: Player, piece: Word, head: str, hops: str, series: _Series) -> None:
        def play(text: str) -> None:
            if _current_series(trial.game) != series:
                last = (trial.steps or self._player.steps)[-1].notation
                raise Misprint(
                    piece.line,
                    f"series {series.number} ends with {last}, so {bare(piece.text)} can't go on with it",
                    piece.text,
                )
            trial.play([Word(text, piece.line, Notes())])

        if head:
            play(head)
        for hop in _HOP.finditer(hops):
            square = (trial.steps or self._player.steps)[-1].text[2:4]
            try:
                play(f"{square}{hop['sign']}{hop['file'] or square[0]}{hop['rank']}{hop['rest']}")
            except Misprint as misprint:
                message = f"{misprint.problem.message} (in {bare(piece.text)}, which continues the piece on {square})"
                raise Misprint(piece.line, message, piece.text) from None
