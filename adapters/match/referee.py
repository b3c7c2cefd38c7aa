"""Plays one game between two engines, by the rules."""

import datetime
import re
import time
from typing import NamedTuple

import chess

from heterodox.protocol.errors import EngineError, EngineExited, EngineRefusal, EngineSilent
from heterodox.protocol.searches import NO_MOVE
from heterodox.variants import Outcome, RulesError, new_game
from heterodox.variants.errors import TurnError, UnfinishedTurnError, quote
from heterodox.variants.fields import side_name

from ..records.tree.pgn import write_pgn
from ..records.tree.record import Record
from .adjudication import Adjudicator, Verdict
from .clock import PlayerClock
from .comments import describe_turn
from .engine_files import Digests, write_digests
from .epd import write_epd
from .openings import Opening
from .player import Infraction, Player, Question, Reply, Resigned
from .polyglot import book_move
from .schedule import Fixture
from .seats import Seats
from .settings import Match

SETTINGS_TAG = "MatchSettings"
FILES_TAG = "EngineFiles"
OPENING_TAG = "OpeningMoves"
REASON_TAG = "TerminationDetails"
FORFEITS = ("time forfeit", "rules infraction", "abandoned")

_TAG = re.compile(r'^\[(\w+) "(.*)"\]\s*$', re.M)
_NO_MOVES = re.compile(r"\{[^}]*\}|\b[0-9]+\.+(?=\s)")


class Assignment(NamedTuple):
    fixture: Fixture
    opening: Opening
    fingerprint: str
    pause: float = 0
    """The seconds to wait before it."""


class Played(NamedTuple):
    fixture: Fixture
    result: str
    termination: str
    reason: str
    pgn: str
    epd: str
    """Of its last position."""
    files: Digests
    last_errors: tuple[str, ...] = ()
    """The end of the standard error of an engine that has abandoned the game."""

    @property
    def is_forfeit(self) -> bool:
        return self.termination in FORFEITS


def split_game(pgn: str) -> tuple[dict[str, str], str]:
    """The tags and the movetext of a game as the referee writes it. It is much quicker than reading it by the rules."""
    head, _, movetext = pgn.replace("\r\n", "\n").partition("\n\n")
    return dict(_TAG.findall(head)), movetext


def move_words(movetext: str) -> list[str]:
    """The turns, and then the result."""
    return _NO_MOVES.sub(" ", movetext).split()


class _Forfeit(Exception):
    def __init__(self, side: chess.Color, termination: str, reason: str, *, is_draw: bool = False) -> None:
        self.side = side
        self.verdict = Verdict(None if is_draw else not side, termination, f"{side_name(side)} {reason}")


def play_game(match: Match, seats: Seats, assignment: Assignment) -> Played:
    """Raises `Abandoned` if the seats are closed meanwhile."""
    seats.rest(assignment.pause)
    return _Referee(match, seats, assignment).play()


class _Referee:
    def __init__(self, match: Match, seats: Seats, assignment: Assignment) -> None:
        self._match, self._seats, self._assignment = match, seats, assignment
        self._sides = (assignment.fixture.black, assignment.fixture.white)
        self._clocks = [PlayerClock(match.entrants[index].limits) for index in self._sides]
        self._game = new_game(match.variant, assignment.opening.start, **match.settings)
        self._record = Record.starting(self._game)
        for text in assignment.opening.moves:
            self._record.play_move(self._game, text)

    def play(self) -> Played:
        errors: tuple[str, ...] = ()
        try:
            verdict = self._play_out([self._seat(side) for side in (chess.BLACK, chess.WHITE)])
        except _Forfeit as forfeit:
            verdict, culprit = forfeit.verdict, self._sides[forfeit.side]
            self._seats.dismiss(culprit)
            if verdict.termination == "abandoned":
                errors = self._seats.last_errors(culprit)
        self._seats.require_open()
        for index in self._sides:
            self._seats.end_game(index)
        record, fixture = self._record, self._assignment.fixture
        record.result = Outcome(verdict.winner, "").result
        files = self._seats.file_digests(self._sides)
        record.tags = self._tags(verdict) | ({FILES_TAG: write_digests(files)} if files else {})
        self._comment(verdict.reason)
        pgn, epd = write_pgn(record), write_epd(self._game)
        return Played(fixture, record.result, verdict.termination, verdict.reason, pgn, epd, files, errors)

    def _comment(self, text: str) -> None:
        if text and self._match.annotation.has_comments:
            self._record.end().comments.append(text)

    def _seat(self, side: chess.Color) -> Player:
        try:
            return self._seats.ready_player(self._sides[side])
        except EngineError as fault:
            raise _Forfeit(side, "abandoned", f"{fault} before the game") from None

    def _play_out(self, players: list[Player]) -> Verdict:
        game = self._game
        adjudicator = Adjudicator(self._match, game, len(list(self._record.turns())))
        verdict = None
        while (outcome := game.outcome()) is None and verdict is None:
            mover = game.turn
            try:
                game.check_limits()
                reply, comment = self._from_book() or self._ask(players[mover])
            except RulesError as error:
                return Verdict(None, "adjudication", f"draw, as {error}")
            except Resigned:
                return Verdict(not mover, "normal", f"{side_name(mover)} resigns")
            self._play_turn(reply.turn or NO_MOVE)
            self._comment(comment)
            verdict = adjudicator.after_turn(mover, reply.score, len(self._record.plies))
            if reply.guess and verdict is None and (expected := self._expected_question(reply.guess)):
                players[mover].ponder(expected)
        if outcome is None:
            assert verdict
            return verdict
        ending = "draw" if outcome.winner is None else f"{side_name(outcome.winner)} wins"
        return Verdict(outcome.winner, "normal", f"{ending}: {outcome.reason}")

    def _from_book(self) -> tuple[Reply, str] | None:
        mover = self._game.turn
        habits = self._match.entrants[self._sides[mover]].habits
        seed = f"{self._match.seed} {self._assignment.fixture.opening}"
        if habits.book and (move := book_move(habits, self._game.position(), seed)):
            self._clocks[mover].punch(0)
            return Reply(move), "book"
        return None

    def _ask(self, player: Player) -> tuple[Reply, str]:
        """The reply, and the comment on it."""
        mover = self._game.turn
        clock, question = self._clocks[mover], self._question(mover)
        allowance, started = clock.allowance(), time.perf_counter()
        try:
            reply = player.think(question, allowance)
        except EngineSilent:
            if not clock.is_timed:
                raise _Forfeit(mover, "abandoned", f"hangs: no move within the timeout of {allowance:g} s") from None
            raise self._fallen_flag(player) from None
        except (Infraction, EngineRefusal) as error:
            raise _Forfeit(mover, "rules infraction", str(error)) from None
        except EngineExited:
            raise _Forfeit(mover, "abandoned", "crashed") from None
        except EngineError as error:
            raise _Forfeit(mover, "abandoned", str(error)) from None
        seconds = time.perf_counter() - started
        clock.punch(seconds)
        if reply.score and mover == chess.BLACK and self._match.entrants[self._sides[mover]].habits.scores_for_white:
            reply = reply._replace(score=reply.score._replace(value=-reply.score.value))
        return reply, describe_turn(reply, mover, clock, seconds, self._match.annotation.figures)

    def _fallen_flag(self, player: Player) -> _Forfeit:
        mover = self._game.turn
        hangs = "" if player.is_alive() else "hangs, and "
        if self._game.can_win_on_time(not mover):
            return _Forfeit(mover, "time forfeit", f"{hangs}loses on time")
        reason = f"{hangs}runs out of time, but {side_name(not mover)} has too little to win with"
        return _Forfeit(mover, "time forfeit", reason, is_draw=True)

    def _question(self, mover: chess.Color) -> Question:
        black, white = (clock.face() for clock in self._clocks)
        own, moves = white if mover else black, [ply.text for ply in self._record.plies]
        # Engines expect two clocks, so an opponent who has none is shown with the mover's.
        return Question(self._record.start, moves, mover, (black or own, white or own) if own else None)

    def _expected_question(self, guess: str) -> Question | None:
        """What the side that has just moved is asked if its guess is right. None if that can't be."""
        game = self._game.fork()
        try:
            moves = game.push_moves_of_turn(guess)
        except RulesError:
            return None
        if game.outcome() or self._game.outcome():
            return None
        question = self._question(game.turn)
        return question._replace(moves=question.moves + moves)

    def _play_turn(self, turn: str) -> None:
        """A turn that breaks the rules leaves no trace in the record."""
        mover = self._game.turn
        try:
            self._record.play_turn(self._game, turn)
        except TurnError as error:
            reason = f"makes the illegal move {quote(error.move)}: {error.reason}"
            raise _Forfeit(mover, "rules infraction", reason) from None
        except UnfinishedTurnError:
            raise _Forfeit(mover, "rules infraction", f"leaves the series {quote(turn)} unfinished") from None

    def _tags(self, verdict: Verdict) -> dict[str, str]:
        black, white = (self._match.entrants[index] for index in self._sides)
        tags = {
            "Event": self._match.event,
            "Site": self._match.annotation.site,
            "Date": datetime.date.today().strftime("%Y.%m.%d"),
            "Round": str(self._assignment.fixture.number),
            "White": white.name,
            "Black": black.name,
        }
        if white.limits.clock != black.limits.clock:
            tags |= {
                "WhiteTimeControl": str(white.limits.clock or "-"),
                "BlackTimeControl": str(black.limits.clock or "-"),
            }
        elif white.limits.clock:
            tags["TimeControl"] = str(white.limits.clock)
        return tags | {
            "Termination": verdict.termination,
            REASON_TAG: verdict.reason,
            OPENING_TAG: str(len(self._assignment.opening.moves)),
            SETTINGS_TAG: self._assignment.fingerprint,
        }
