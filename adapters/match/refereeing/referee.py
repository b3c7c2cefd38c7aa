"""Plays one game between two engines, by the rules."""

import datetime
import time
from typing import NamedTuple

import chess

from heterodox.adapters.records.tree.pgn import write_pgn
from heterodox.adapters.records.tree.record import Record
from heterodox.protocol.errors import EngineError, EngineExited, EngineRefusal, EngineSilent
from heterodox.protocol.searches import NO_MOVE
from heterodox.variants import Outcome, RulesError, new_game
from heterodox.variants.errors import TurnError, UnfinishedTurnError, quote
from heterodox.variants.fields import side_name

from ..openings.level import Opening
from ..players.engine_files import Digests, write_digests
from ..players.player import Infraction, MoveRequest, Player, Reply, Resigned
from ..players.polyglot import book_move
from ..players.pool import EnginePool
from ..schedule import ScheduledGame
from ..settings import Match
from .adjudication import Adjudicator, Verdict
from .clock import PlayerClock
from .game_text import FILES_TAG, FORFEITS, OPENING_TAG, REASON_TAG, SETTINGS_TAG, describe_turn, write_epd


class GameTask(NamedTuple):
    scheduled: ScheduledGame
    opening: Opening
    fingerprint: str
    pause: float = 0
    """The seconds to wait before it."""


class FinishedGame(NamedTuple):
    scheduled: ScheduledGame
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


class _Forfeit(Exception):
    def __init__(self, side: chess.Color, termination: str, reason: str, *, is_draw: bool = False) -> None:
        self.side = side
        self.verdict = Verdict(None if is_draw else not side, termination, f"{side_name(side)} {reason}")


def play_game(match: Match, engines: EnginePool, task: GameTask) -> FinishedGame:
    """Raises `Abandoned` if the pool is closed meanwhile."""
    engines.rest(task.pause)
    return _Referee(match, engines, task).play()


class _Referee:
    def __init__(self, match: Match, engines: EnginePool, task: GameTask) -> None:
        self._match, self._engines, self._task = match, engines, task
        self._sides = (task.scheduled.black, task.scheduled.white)
        self._clocks = [PlayerClock(match.entrants[index].limits) for index in self._sides]
        self._game = new_game(match.spec, task.opening.start)
        self._record = Record.starting(self._game)
        for text in task.opening.moves:
            self._record.play_move(self._game, text)

    def play(self) -> FinishedGame:
        errors: tuple[str, ...] = ()
        try:
            verdict = self._play_out([self._ready_player(side) for side in (chess.BLACK, chess.WHITE)])
        except _Forfeit as forfeit:
            verdict, culprit = forfeit.verdict, self._sides[forfeit.side]
            self._engines.remove(culprit)
            if verdict.termination == "abandoned":
                errors = self._engines.last_errors(culprit)
        self._engines.require_open()
        for index in self._sides:
            self._engines.end_game(index)
        record, scheduled = self._record, self._task.scheduled
        record.result = Outcome(verdict.winner, "").result
        files = self._engines.file_digests(self._sides)
        record.tags = self._tags(verdict) | ({FILES_TAG: write_digests(files)} if files else {})
        self._comment(verdict.reason)
        pgn, epd = write_pgn(record), write_epd(self._game)
        return FinishedGame(scheduled, record.result, verdict.termination, verdict.reason, pgn, epd, files, errors)

    def _comment(self, text: str) -> None:
        if text and self._match.annotation.has_comments:
            self._record.end().comments.append(text)

    def _ready_player(self, side: chess.Color) -> Player:
        try:
            return self._engines.ready_player(self._sides[side])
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
            if reply.ponder_move and verdict is None and (expected := self._expected_request(reply.ponder_move)):
                players[mover].ponder(expected)
        if outcome is None:
            assert verdict
            return verdict
        ending = "draw" if outcome.winner is None else f"{side_name(outcome.winner)} wins"
        return Verdict(outcome.winner, "normal", f"{ending}: {outcome.reason}")

    def _from_book(self) -> tuple[Reply, str] | None:
        mover = self._game.turn
        config = self._match.entrants[self._sides[mover]].config
        seed = f"{self._match.seed} {self._task.scheduled.opening}"
        if config.book and (move := book_move(config, self._game.position(), seed)):
            self._clocks[mover].update(0)
            return Reply(move), "book"
        return None

    def _ask(self, player: Player) -> tuple[Reply, str]:
        """The reply, and the comment on it."""
        mover = self._game.turn
        clock, request = self._clocks[mover], self._request(mover)
        allowance, started = clock.allowance(), time.perf_counter()
        try:
            reply = player.think(request, allowance)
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
        clock.update(seconds)
        if reply.score and mover == chess.BLACK and self._match.entrants[self._sides[mover]].config.scores_for_white:
            reply = reply._replace(score=reply.score._replace(value=-reply.score.value))
        return reply, describe_turn(reply, mover, clock, seconds, self._match.annotation.figures)

    def _fallen_flag(self, player: Player) -> _Forfeit:
        mover = self._game.turn
        hangs = "" if player.is_alive() else "hangs, and "
        if self._game.can_win_on_time(not mover):
            return _Forfeit(mover, "time forfeit", f"{hangs}loses on time")
        reason = f"{hangs}runs out of time, but {side_name(not mover)} has too little to win with"
        return _Forfeit(mover, "time forfeit", reason, is_draw=True)

    def _request(self, mover: chess.Color) -> MoveRequest:
        black, white = (clock.state() for clock in self._clocks)
        own = white if mover else black
        turns = [[ply.text for ply in turn.plies] for turn in self._record.turns()]
        # Engines expect two clocks, so an opponent who has none is shown with the mover's.
        return MoveRequest(self._record.start, turns, mover, (black or own, white or own) if own else None)

    def _expected_request(self, ponder_move: str) -> MoveRequest | None:
        """What the side that has just moved is asked if its ponder move is played. None if that can't be."""
        game = self._game.fork()
        try:
            moves = game.push_moves_of_turn(ponder_move)
        except RulesError:
            return None
        if game.outcome() or self._game.outcome():
            return None
        request = self._request(game.turn)
        return request._replace(turns=[*request.turns, moves])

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
            "Round": str(self._task.scheduled.number),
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
            OPENING_TAG: str(len(self._task.opening.moves)),
            SETTINGS_TAG: self._task.fingerprint,
        }
