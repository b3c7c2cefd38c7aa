"""Plays typed moves on a game, forgiving what has only one reading and noting what is false."""

import contextlib
import itertools
import re
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, Self

import chess

from heterodox.variants import Game, MoveError
from heterodox.variants.errors import AmbiguousMoveError, quote
from heterodox.variants.fields import side_name
from heterodox.variants.spec import GameSpec

from ..problems import Misprint, Problem
from ..text.tokens import NULL_MOVE
from .languages import NO_PIECE, Language
from .marks import LETTER_MARK, false_check_marks, false_claims, without_letter_mark
from .suggestions import other_cases, suggestion
from .words import Notes, Word

# Captures as people shorten them: d:e, exf, ed and Q:d name the file, but not the rank.
_NO_RANK = re.compile(
    r"([0-9]?(?:[A-Z][a-i]?[1-8]?[x:]|[a-i][1-8]?[x:]|[a-i]))([a-i])((?:=?[A-Z]|=[a-z]|[qrn])?(?:\*[0-9]+)?[+#]*)"
)
_SIGN_LAST = re.compile(r"([0-9]?[A-Za-z]{1,3}[1-8]):(.*)")


def _in_full(text: str) -> list[str]:
    """Each move that the text may be short for, if that move is a capture."""
    if found := _NO_RANK.fullmatch(text):
        return [f"{found[1]}{found[2]}{rank}{found[3]}" for rank in range(1, 9)]
    if (found := _SIGN_LAST.fullmatch(text)) and not found[2].strip("+#"):
        return [found[1] + found[2]]
    return []


class Ply(NamedTuple):
    move: Any
    side: chess.Color
    text: str
    notation: str
    notes: Notes


def shown(text: str) -> str:
    return text if text.isprintable() and len(text) <= 60 else quote(text)


class Replayer:
    def __init__(self, game: Game[Any], spec: GameSpec, language: Language) -> None:
        self.game, self.spec, self.language = game, spec, language
        self.plies: list[Ply] = []
        self.warnings: list[Problem] = []
        self.misnumbered_line = 0
        """The first line whose number is wrong, if any is."""
        self.counts_from_zero = False

    def trial(self) -> Self:
        """A replayer at the same position, on which to try one reading of some words."""
        return self.at(self.game.fork())

    def at(self, game: Game[Any]) -> Self:
        return type(self)(game, self.spec, self.language)

    def adopt(self, trial: "Replayer") -> None:
        for ply in trial.plies:
            self.game.push(ply.move)
        self.plies += trial.plies
        self.warnings += trial.warnings

    def where(self) -> str:
        name = "series" if self.spec.turn.kind == "series" else "turn"
        return f"{side_name(self.game.turn)}'s {name} {self.game.number}"

    def misprint(self, word: Word, message: str) -> Misprint:
        return Misprint(word.line, f"{self.where()}: {message}", word.text)

    def play(self, parts: Sequence[Word]) -> None:
        """Play one move, whose parts are these words."""
        game, where, side = self.game, self.where(), self.game.turn
        parts = self._without_letter_marks(parts)
        move, texts = self._read(parts)
        notation, text = game.notation(move), game.move_text(move)
        complaints = [
            (part, f"is read as {mended}, in another letter case")
            for part, mended in zip(parts, texts, strict=True)
            if mended != part.text
        ]
        for part, written in zip(parts, notation.split(","), strict=False):
            complaints += ((part, each) for each in false_claims(self.spec.notation.claims, part.text, written))
        game.push(move)
        complaints += ((part, complaint) for part in parts for complaint in false_check_marks(part.text, game))
        if "x" not in notation and ":" not in notation:
            crossed = (part for part in parts if part.is_crossed)
            complaints += ((part, complaint) for part in crossed for complaint in false_check_marks("#", game))
        self.warnings += (
            Problem(part.line, f"{where}: {part.text} {complaint}", word=part.text) for part, complaint in complaints
        )
        notes = Notes.merged([*(part.notes for part in parts[:-1]), parts[-1].notes_after(game)])
        self.plies.append(Ply(move, side, text, notation, notes))

    def _without_letter_marks(self, parts: Sequence[Word]) -> Sequence[Word]:
        """The N of g3N is a novelty and that of e8N a knight, which only the rules can tell apart."""
        if len(parts) > self.spec.turn.most_parts or not any(LETTER_MARK.search(part.text) for part in parts):
            return parts
        for spelling in itertools.product(*((part, *without_letter_mark(part)) for part in parts)):
            try:
                self._parse([part.text for part in spelling])
            except AmbiguousMoveError:
                return spelling
            except MoveError:
                continue
            return spelling
        return parts

    def _read(self, parts: Sequence[Word]) -> tuple[Any, list[str]]:
        """The move, and its parts with any slip of letter case mended."""
        texts = [part.text for part in parts]
        if null := next((part for part in parts if NULL_MOVE.fullmatch(part.text)), None):
            raise self.misprint(null, f"{shown(null.text)} is a null move, which the rules don't allow")
        try:
            return self._parse(texts), texts
        except AmbiguousMoveError as error:
            message = f"{shown(','.join(texts))} is ambiguous: {' or '.join(error.readings)}"
            raise self.misprint(parts[0], message) from None
        except MoveError as error:
            reason = str(error)
        readings = self._readings_in_other_cases(texts)
        if len(readings) == 1:
            return readings.popitem()
        if readings:
            both = " or ".join(sorted(map(self.game.notation, readings)))
            raise self.misprint(parts[-1], f"{' '.join(texts)} is illegal as typed, and could be {both}")
        raise self._illegal(parts, reason)

    def _parse(self, texts: Sequence[str]) -> Any:
        """The one move that these parts are, in the record's language and perhaps in short."""
        texts = self._in_english(texts)
        if not self.spec.notation.piece_letters or len(texts) > self.spec.turn.most_parts:
            return self.game.parse_move(",".join(texts))
        try:
            return self.game.parse_move(",".join(texts))
        except MoveError:
            if not any(map(_in_full, texts)):
                raise
        moves = {}
        for spelling in itertools.product(*(self._captures(text) if _in_full(text) else [text] for text in texts)):
            with contextlib.suppress(MoveError):
                move = self.game.parse_move(",".join(spelling))
                moves[self.game.notation(move)] = move
        if len(moves) > 1:
            raise AmbiguousMoveError(list(moves))
        if not moves:
            raise MoveError("there is no such capture")
        return moves.popitem()[1]

    def _in_english(self, texts: Sequence[str]) -> list[str]:
        return [self.language.to_english(text) for text in texts]

    def _captures(self, short: str) -> list[str]:
        captures = []
        for text in _in_full(short):
            with contextlib.suppress(MoveError):
                captures += [text] if "x" in self.game.notation(self.game.parse_move(text)) else []
        return captures

    def is_move(self, parts: Sequence[Word]) -> bool:
        """Whether these words are one legal move, in this letter case or another."""
        texts = [part.text for part in self._without_letter_marks(parts)]
        try:
            self._parse(texts)
        except MoveError:
            return bool(self._readings_in_other_cases(texts))
        return True

    def _readings_in_other_cases(self, texts: list[str]) -> dict[Any, list[str]]:
        if len(texts) > self.spec.turn.most_parts:
            return {}
        beginnings: list[list[str]] = [[]]
        for text in texts[:-1]:
            beginnings = [[*done, part] for done in beginnings for part in self._cases_after(done, text)]
        readings: dict[Any, list[str]] = {}
        for spelling in ([*done, last] for done in beginnings for last in other_cases(texts[-1])):
            try:
                readings.setdefault(self._parse(spelling), spelling)
            except MoveError:
                continue
        return readings

    def _cases_after(self, done: list[str], text: str) -> list[str]:
        """The text, if it can follow these parts; or else each other letter case of it that can."""
        if self._begins_move([*done, text]):
            return [text]
        return [case for case in other_cases(text) if self._begins_move([*done, case])]

    def _begins_move(self, texts: list[str]) -> bool:
        try:
            return bool(self.game.next_parts(self._in_english(texts)))
        except MoveError:
            return False

    def _illegal(self, parts: Sequence[Word], reason: str) -> Misprint:
        done: list[str] = []
        for part in parts[: min(len(parts), self.spec.turn.most_parts) - 1]:
            if not self._begins_move([*done, part.text]):
                break
            done.append(part.text)
        culprit = parts[len(done)]
        if next(self.game.legal_moves(), None) is None:
            reason = "the game is over"
        elif NO_PIECE in self.language.to_english(culprit.text):
            reason = f"the pieces are {', '.join(self.language.letters)} in {self.language.name.title()}"
        spellings = (tuple(map(self.language.from_english, move)) for move in self._spellings(done))
        hint = suggestion(culprit.text, spellings)
        return self.misprint(culprit, f"{shown(culprit.text)} is illegal here: {reason}{hint}")

    def _spellings(self, done: list[str]) -> Iterable[tuple[str, ...]]:
        for part in filter(None, self.game.next_parts(self._in_english(done))):
            try:
                notation = self.game.notation(self.game.parse_move(part))
            except MoveError:  # it is no move by itself
                yield (part,)
            else:
                yield notation, part, notation.removeprefix(self.spec.notation.optional_prefix)

    def play_one_of(self, readings: Sequence[Sequence[Sequence[Word]]], words: Sequence[Word]) -> None:
        """Play the one legal reading of some words. A reading is a list of moves, each a list of its parts."""
        legal: dict[str, Replayer] = {}
        failures: list[tuple[int, Misprint]] = []
        for reading in readings:
            trial = self.trial()
            try:
                for parts in reading:
                    trial.play(parts)
            except Misprint as misprint:
                failures.append((sum(map(len, reading[: len(trial.plies)])), misprint))
            else:
                legal.setdefault(trial.describe(), trial)
        if not legal:
            raise max(failures, key=lambda failure: failure[0])[1]
        chosen = min(legal.values(), key=lambda trial: len(trial.warnings))
        if len(legal) > 1:
            typed = " ".join(word.text for word in words)
            both = f"{typed} can be read in {'two' if len(legal) == 2 else 'several'} ways: {', or '.join(legal)}"
            if sum(not trial.warnings for trial in legal.values()) != 1:
                raise self.misprint(words[0], f"{both}; join the moves of a turn with a comma")
            note = f"{self.where()}: {both}; only '{chosen.describe()}' fits the marks"
            self.warnings.append(Problem(words[0].line, note))
        self.adopt(chosen)

    def describe(self) -> str:
        return " then ".join(f"{side_name(ply.side)} {ply.notation}" for ply in self.plies)
