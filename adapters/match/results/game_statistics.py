"""What the games were like: who won by colour, how long they took, how they ended, and which were played before."""

import hashlib
from collections import Counter
from typing import Any

from heterodox.adapters.records.reader import read_records
from heterodox.adapters.records.tree.pgn import LONGEST_WORD

from ..refereeing.game_text import FORFEITS, OPENING_TAG, REASON_TAG, move_words, split_game
from ..schedule import ScheduledGame

_LONGEST_MOVE = 10
_LOSERS = {"1-0": "Black", "0-1": "White"}


class GameStatistics:
    """It reads a game's PGN, so that stored games and new ones count alike."""

    def __init__(self) -> None:
        self.white = [0, 0, 0]
        """White's losses, draws and wins."""
        self.endings: Counter[str] = Counter()
        self.duplicates = 0
        """The games with the same start and moves as an earlier one."""
        self.repeats = 0
        """Those of them in which the same engines had the same colours, too."""
        self.has_opening_moves = False
        self._lengths: Counter[int] = Counter()
        self._players: dict[bytes, set[tuple[int, int]]] = {}

    def add(self, scheduled: ScheduledGame, pgn: str) -> None:
        tags, movetext = split_game(pgn)
        *words, result = move_words(movetext)
        self.white[("0-1", "1/2-1/2", "1-0").index(result)] += 1
        self.has_opening_moves |= tags.get(OPENING_TAG) != "0"
        self._lengths[_count_turns(words, pgn)] += 1
        self.endings[_ending(result, tags.get("Termination", ""), tags.get(REASON_TAG, ""))] += 1
        key = hashlib.sha256(" ".join([tags.get("FEN", ""), *words]).encode()).digest()
        earlier, players = self._players.setdefault(key, set()), (scheduled.white, scheduled.black)
        self.duplicates += bool(earlier)
        self.repeats += players in earlier
        earlier.add(players)

    def lengths(self) -> dict[str, Any] | None:
        """In turns of either side, with those that the opening played."""
        lengths = sorted(self._lengths.elements())
        if not lengths:
            return None
        median = (lengths[len(lengths) // 2] + lengths[(len(lengths) - 1) // 2]) / 2
        return {"shortest": lengths[0], "median": median, "mean": sum(lengths) / len(lengths), "longest": lengths[-1]}


def _count_turns(words: list[str], pgn: str) -> int:
    """Each word is a turn, unless a series was too long for a line. Only then are the rules asked, which is slow."""
    if max(map(len, words), default=0) < LONGEST_WORD - _LONGEST_MOVE:
        return len(words)
    record = next(read_records(pgn)).record
    return len(list(record.turns())) if record else len(words)


def _ending(result: str, termination: str, reason: str) -> str:
    """The reason for a forfeit quotes the engine, so those are counted by their kind."""
    if termination not in FORFEITS:
        return reason
    return f"{_LOSERS[result]} loses: {termination}" if result in _LOSERS else f"draw: {termination}"
