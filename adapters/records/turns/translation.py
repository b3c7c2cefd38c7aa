"""Finds out which language a game's piece letters are in, by playing it in each that might fit."""

import itertools
from collections.abc import Mapping
from typing import Any, NamedTuple

from heterodox.variants import Game
from heterodox.variants.spec import GameSpec

from ..problems import Misprint, Problem
from ..tree.pgn import ROSTER
from .languages import ENGLISH, LANGUAGES, NO_PIECE, Language
from .lines import play_line
from .marks import without_letter_mark
from .replayer import Replayer
from .words import Group, Word, split_at_commas


class Attempt(NamedTuple):
    replayer: Replayer
    error: Problem | None

    def faults(self) -> tuple[bool, int, int]:
        """The fewer the better. Of two that fail, the one that gets further is the better."""
        return bool(self.error), -len(self.replayer.plies) if self.error else 0, len(self.replayer.warnings)

    def moves(self) -> list[str]:
        return [ply.text for ply in self.replayer.plies]


def play_in_its_language(
    groups: list[Group], game: Game[Any], spec: GameSpec, tags: Mapping[str, str], given: Language | None
) -> Attempt:
    """The standard has PGN in English. So a game with any of its seven tags is in English, if that fits."""

    def attempt(language: Language) -> Attempt:
        replayer = Replayer(game.fork(), spec, language)
        try:
            play_line(groups, replayer, pgn=bool(tags))
        except Misprint as misprint:
            return Attempt(replayer, misprint.problem)
        return Attempt(replayer, None)

    if not spec.notation.piece_letters:
        return attempt(ENGLISH)
    first = attempt(given or ENGLISH)
    is_standard, is_clean = not ROSTER.keys().isdisjoint(tags), not (first.error or first.replayer.warnings)
    if is_standard and is_clean:
        return first
    if given:  # which may be meant for the other games of a file that has exported ones too
        return min([first, attempt(ENGLISH)], key=Attempt.faults) if is_standard else first
    words = [piece for group in groups for word in group.words for piece in split_at_commas(word)]
    attempts = [first, *map(attempt, _rivals(words, is_clean=is_clean))]
    best = min(attempts, key=Attempt.faults)
    rival = next((each for each in attempts if each.faults() == best.faults() and each.moves() != best.moves()), None)
    if rival is None or best.error or is_standard:
        return best
    return _undecided(best, rival, words, has_tags=bool(tags))


def _rivals(words: list[Word], *, is_clean: bool) -> list[Language]:
    """One language for each set of letters that would change a word. Against a clean reading, it must fit them all."""
    typed = {word.text for word in words}
    if not is_clean:  # a last letter may be a mark, and a piece's letter may be in the wrong case
        typed |= {bare.text for word in words for bare in without_letter_mark(word)}
        typed |= {text[:1].upper() + text[1:] for text in typed if not text.startswith(tuple("abcdefghi"))}
    rivals: dict[str, Language] = {}
    for language in LANGUAGES.values():
        changed = [english for text in typed if (english := language.to_english(text)) != text]
        fitting = [NO_PIECE not in text for text in changed]
        if any(fitting) and (all(fitting) or not is_clean):
            rivals.setdefault(language.letters, language)
    return list(rivals.values())


def _undecided(best: Attempt, rival: Attempt, words: list[Word], *, has_tags: bool) -> Attempt:
    """An error. But a game with tags is nearly PGN, so it is taken as English, with a warning."""
    one, other = best.replayer, rival.replayer
    place = next(place for place, (a, b) in enumerate(itertools.zip_longest(best.moves(), rival.moves())) if a != b)
    place = min(place, len(one.plies) - 1, len(other.plies) - 1)
    differing = (each for each in words if one.language.to_english(each.text) != other.language.to_english(each.text))
    word = next(differing, words[0])
    readings = " but ".join(
        f"{replayer.plies[place].text} in {replayer.language.name.title()}" for replayer in (one, other)
    )
    message = f"two languages fit the piece letters: {word.text} is {readings}; choose with --language"
    if has_tags and one.language is ENGLISH:
        one.warnings.append(Problem(word.line, f"{message} (it is read as English)", word=word.text))
        return best
    del one.plies[place:]
    return Attempt(one, Problem(word.line, message, fatal=True, word=word.text))
