"""Plays one game between two engines, by the rules."""

import datetime
import time
from typing import NamedTuple

import chess

from heterodox.protocol.errors import EngineError, EngineExited, EngineRefusal, EngineSilent
from heterodox.protocol.searches import NO_MOVE, Answer
from heterodox.variants import Outcome, RulesError, new_game
from heterodox.variants.errors import TurnError, UnfinishedTurnError, quote
from heterodox.variants.fields import side_name

from ..records.pgn import write_pgn
from ..records.record import Record
from .adjudication import Adjudicator, Verdict
from .clock import Clock
from .openings import Opening
from .player import IllegalMove, Player, Question, Resigned
from .seats import Seats
from .settings import Fixture, Match

SETTINGS_TAG = "MatchSettings"
OPENING_TAG = "OpeningMoves"
REASON_TAG = "TerminationDetails"


class Assignment(NamedTuple):
    fixture: Fixture
    opening: Opening
    fingerprint: str


class Played(NamedTuple):
    fixture: Fixture
    result: str
    termination: str
    reason: str
    pgn: str


class _Forfeit(Exception):
    def __init__(self, side: chess.Color, termination: str, reason: str) -> None:
        self.verdict = Verdict(not side, termination, f"{side_name(side)} {reason}")


def play_game(match: Match, seats: Seats, assignment: Assignment) -> Played:
    """Raises `Abandoned` if the seats are closed meanwhile."""
    return _Referee(match, seats, assignment).play()


class _Referee:
    def __init__(self, match: Match, seats: Seats, assignment: Assignment) -> None:
        self._match, self._seats, self._assignment = match, seats, assignment
        self._sides = (assignment.fixture.black, assignment.fixture.white)
        self._clocks = [Clock(match.entrants[index].limits) for index in self._sides]
        self._game = new_game(match.variant, assignment.opening.start, **match.settings)
        self._record = Record.starting(match.variant, self._game)
        for text in assignment.opening.moves:
            self._record.play_move(self._game, text)

    def play(self) -> Played:
        try:
            verdict = self._play_out([self._seat(side) for side in (chess.BLACK, chess.WHITE)])
        except _Forfeit as forfeit:
            verdict = forfeit.verdict
            self._seats.dismiss(self._sides[not verdict.winner])
        self._seats.require_open()
        record, fixture = self._record, self._assignment.fixture
        record.result = Outcome(verdict.winner, "").result
        record.tags = self._tags(verdict)
        record.end().comments.append(verdict.reason)
        return Played(fixture, record.result, verdict.termination, verdict.reason, write_pgn(record))

    def _seat(self, side: chess.Color) -> Player:
        try:
            return self._seats.ready_player(self._sides[side])
        except EngineError as fault:
            raise _Forfeit(side, "abandoned", f"{fault} before the game") from None

    def _play_out(self, players: list[Player]) -> Verdict:
        game = self._game
        adjudicator = Adjudicator(self._match, sum(1 for _ in self._record.turns()))
        verdict = None
        while (outcome := game.outcome()) is None and verdict is None:
            mover = game.turn
            try:
                game.check_limits()
                answer = self._ask(players[mover])
            except RulesError as error:
                return Verdict(None, "adjudication", f"draw, as {error}")
            except Resigned:
                return Verdict(not mover, "normal", f"{side_name(mover)} resigns")
            self._play_turn(answer.turn or NO_MOVE)
            self._record.end().comments += _commands(answer, mover, self._clocks[mover])
            verdict = adjudicator.after_turn(mover, answer.score, len(self._record.plies))
        if outcome is None:
            assert verdict
            return verdict
        ending = "draw" if outcome.winner is None else f"{side_name(outcome.winner)} wins"
        return Verdict(outcome.winner, "normal", f"{ending}: {outcome.reason}")

    def _ask(self, player: Player) -> Answer:
        mover = self._game.turn
        clock, question = self._clocks[mover], self._question()
        allowance, started = clock.allowance(), time.perf_counter()
        try:
            answer = player.think(question, allowance)
        except EngineSilent:
            if not clock.is_timed:
                raise _Forfeit(mover, "abandoned", f"hangs: no move within the timeout of {allowance:g} s") from None
            reason = "loses on time" if player.is_alive() else "hangs, and loses on time"
            raise _Forfeit(mover, "time forfeit", reason) from None
        except IllegalMove as error:
            raise _Forfeit(mover, "rules infraction", f"makes an illegal move: {error}") from None
        except EngineRefusal as refusal:
            raise _Forfeit(mover, "rules infraction", str(refusal)) from None
        except EngineExited:
            raise _Forfeit(mover, "abandoned", "crashed") from None
        except EngineError as error:
            raise _Forfeit(mover, "abandoned", str(error)) from None
        clock.punch(time.perf_counter() - started)
        return answer

    def _question(self) -> Question:
        mover, moves = self._game.turn, [ply.text for ply in self._record.plies]
        black, white = (clock.face() for clock in self._clocks)
        own = white if mover else black
        # Engines expect two clocks, so an opponent who has none is shown with the mover's.
        return Question(self._record.start, moves, mover, (black or own, white or own) if own else None)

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


def _commands(answer: Answer, mover: chess.Color, clock: Clock) -> list[str]:
    """The comment of a turn, if there is anything to say."""
    commands = []
    if answer.score:
        value = answer.score.value if mover else -answer.score.value
        shown = f"#{value}" if answer.score.kind == "mate" else f"{value / 100:.2f}"
        commands.append(f"[%eval {shown}{f',{answer.depth}' if answer.depth else ''}]")
    if clock.face():
        minutes, milliseconds = divmod(round(clock.left * 1000), 60_000)
        commands.append(f"[%clk {minutes // 60}:{minutes % 60:02}:{milliseconds / 1000:06.3f}]")
    return [" ".join(commands)] if commands else []
