"""Plays typed moves on a game, forgiving what has only one reading and noting what is false."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, Self

from heterodox.variants import Game, MoveError
from heterodox.variants.errors import quote
from heterodox.variants.fields import side_name

from .marks import false_capture_marks, false_check_marks
from .nearest import other_cases, suggestion
from .record import Misprint, Notes, Ply, Problem
from .words import Word


class Step(NamedTuple):
    move: Any
    ply: Ply


def shown(text: str) -> str:
    return text if text.isprintable() and len(text) <= 60 else quote(text)


class Player:
    def __init__(self, game: Game[Any], turn_name: str) -> None:
        """`turn_name` is what messages call a turn."""
        self.game, self._turn_name = game, turn_name
        self.steps: list[Step] = []
        self.warnings: list[Problem] = []

    def trial(self) -> Self:
        """A player at the same position, on which to try one reading of some words."""
        return type(self)(self.game.fork(), self._turn_name)

    def adopt(self, trial: "Player") -> None:
        for step in trial.steps:
            self.game.push(step.move)
        self.steps += trial.steps
        self.warnings += trial.warnings

    def where(self) -> str:
        return f"{side_name(self.game.turn)}'s {self._turn_name} {self.game.number}"

    def misprint(self, word: Word, message: str) -> Misprint:
        return Misprint(word.line, f"{self.where()}: {message}", word.text)

    def play(self, parts: Sequence[Word]) -> None:
        """Play one move, whose parts are these words."""
        game, where, side = self.game, self.where(), self.game.turn
        move, texts = self._read(parts)
        notation, text = game.notation(move), game.move_text(move)
        complaints = [
            (part, f"is read as {mended}, in another letter case")
            for part, mended in zip(parts, texts, strict=True)
            if mended != part.text
        ]
        for part, written in zip(parts, notation.split(","), strict=False):
            complaints += ((part, complaint) for complaint in false_capture_marks(part.text, written))
        game.push(move)
        complaints += ((part, complaint) for part in parts for complaint in false_check_marks(part.text, game))
        self.warnings += (
            Problem(part.line, f"{where}: {part.text} {complaint}", word=part.text) for part, complaint in complaints
        )
        self.steps.append(Step(move, Ply(side, text, notation, Notes.merged([part.notes for part in parts]))))

    def _read(self, parts: Sequence[Word]) -> tuple[Any, list[str]]:
        """The move, and its parts with any slip of letter case mended."""
        texts = [part.text for part in parts]
        try:
            return self.game.parse_move(",".join(texts)), texts
        except MoveError as error:
            reason = str(error)
        if not reason.startswith("it is ambiguous"):
            readings = self._readings_in_other_cases(texts)
            if len(readings) == 1:
                return readings.popitem()
            if readings:
                both = " or ".join(sorted(map(self.game.notation, readings)))
                raise self.misprint(parts[-1], f"{' '.join(texts)} is illegal as typed, and could be {both}")
        raise self._illegal(parts, reason)

    def _readings_in_other_cases(self, texts: list[str]) -> dict[Any, list[str]]:
        if len(texts) > 2:
            return {}
        spellings = [[first] for first in other_cases(texts[0])]
        if len(texts) == 2:
            firsts = [spelling[0] for spelling in spellings if self._begins_move(spelling[0])]
            firsts = [texts[0]] if texts[0] in firsts else firsts
            spellings = [[first, second] for first in firsts for second in other_cases(texts[1])]
        readings: dict[Any, list[str]] = {}
        for spelling in spellings:
            try:
                readings.setdefault(self.game.parse_move(",".join(spelling)), spelling)
            except MoveError:
                continue
        return readings

    def _begins_move(self, text: str) -> bool:
        try:
            return bool(self.game.next_parts([text]))
        except MoveError:
            return False

    def _illegal(self, parts: Sequence[Word], reason: str) -> Misprint:
        if reason.startswith("it is ambiguous"):
            return self.misprint(parts[0], shown(parts[0].text) + reason.removeprefix("it"))
        done = [parts[0].text] if len(parts) > 1 and self._begins_move(parts[0].text) else []
        culprit = parts[len(done)]
        if next(self.game.legal_moves(), None) is None:
            reason = "the game is over"
        hint = suggestion(culprit.text, self._spellings(done))
        return self.misprint(culprit, f"{shown(culprit.text)} is illegal here: {reason}{hint}")

    def _spellings(self, done: list[str]) -> Iterable[tuple[str, ...]]:
        for part in filter(None, self.game.next_parts(done)):
            try:
                notation = self.game.notation(self.game.parse_move(part))
            except MoveError:  # it is no move by itself
                yield (part,)
            else:
                yield notation, part, notation.removeprefix("0")

    def play_one_of(self, readings: Sequence[Sequence[Sequence[Word]]], words: Sequence[Word]) -> None:
        """Play the one legal reading of some words. A reading is a list of moves, each a list of its parts."""
        legal: dict[str, Player] = {}
        failures: list[tuple[int, Misprint]] = []
        for reading in readings:
            trial = self.trial()
            try:
                for parts in reading:
                    trial.play(parts)
            except Misprint as misprint:
                failures.append((sum(map(len, reading[: len(trial.steps)])), misprint))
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
        return " then ".join(f"{side_name(step.ply.side)} {step.ply.notation}" for step in self.steps)
