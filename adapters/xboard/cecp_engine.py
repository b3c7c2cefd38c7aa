"""The engine as CECP sees it: a player who has a colour, a clock and a game, and moves when it is their turn."""

import time
from collections.abc import Callable
from typing import Any

import chess

from heterodox.protocol.errors import CommandError
from heterodox.protocol.jobs import Listener, Search
from heterodox.protocol.scheduler import MoveJob
from heterodox.protocol.searches import SearchLimits
from heterodox.protocol.session import Session
from heterodox.variants import RulesError
from heterodox.variants.spec import GameSpec

from ..records.tree.record import Node, Record
from .keeper import Keeper
from .layout import Layout
from .limits import Limits
from .replies import Replies, ending, place_in_series
from .transcript import Transcript

_HINT_SECONDS = 0.3


class CecpEngine:
    def __init__(self, session: Session, replies: Replies, name: str, keeper: Keeper | None) -> None:
        self._session, self._replies, self._name, self._keeper = session, replies, name, keeper
        self.limits = Limits()
        self.colour: chess.Color | None = chess.BLACK
        """None in force mode."""
        self.opponent = "?"
        self.posts = self.ponders = self.analyses = self.owes_hint = False
        self.against_engine = False
        self.refusal = ""
        """Why there is no game to play, after a game or position that was refused."""
        self.status = ""
        """How far the search has come, as the answer to `.`."""
        self._transcript: Transcript | None = None
        self._names: dict[str, str] = {}
        self._has_claimed = self._has_warned = self._has_chosen = False

    @property
    def transcript(self) -> Transcript:
        if self._transcript is None or self.refusal:
            raise CommandError(self.refusal)
        return self._transcript

    @property
    def layout(self) -> Layout:
        """That of the last game, even if a position has been refused since."""
        return (self.transcript if self._transcript is None else self._transcript).layout

    def begin(self, spec: GameSpec, position: str | None = None, *, white_begins: bool = False) -> None:
        self._session.set_game(spec)  # `new` passes through the first game, so no warning is due
        self._replies.warn(self._session.set_position(position, []))
        self._transcript, self.refusal = Transcript(self._session, white_begins=white_begins), ""
        self._names, self._has_claimed, self._has_chosen = {}, False, False
        if self._keeper:
            self._keeper.new_game()

    def take_colour(self, colour: chess.Color) -> None:
        self.colour, self.analyses, self._has_claimed = colour, False, False
        self._has_chosen = True

    def settle(self) -> None:
        """Send the extra plies that the picture needs."""
        self._replies.plies(map(self.transcript.layout.write_ply, self.transcript.settle()))

    def show(self, moves: list[str]) -> None:
        """Play these moves for both sides."""
        plies = [*self.transcript.settle(), *(ply for move in moves for ply in self.transcript.play(move))]
        self._replies.plies(map(self.transcript.layout.write_ply, plies))

    def tell_place_in_series(self) -> None:
        """For a person who is to move."""
        game = self._session.game
        is_waiting = self._is_playing() and self.colour != game.turn and not self.against_engine
        if self.posts and is_waiting and (place := place_in_series(game)) and not game.outcome():
            self._replies.note(place)

    def rewind(self, length: int, *, for_good: bool = False) -> None:
        self.transcript.rewind(length)
        self._has_claimed = False
        if for_good and self._keeper:
            self._keeper.retract(len(self._session.moves))

    # Searching

    def move_job(self) -> MoveJob | None:
        owes_hint, self.owes_hint = self.owes_hint, False
        if self.refusal or self.transcript.now.owed or not (owes_hint or self._is_playing()):
            return None
        if outcome := self._session.game.outcome():
            if self._is_playing() and not self._has_claimed:
                self._has_claimed = True
                self._replies.claim(outcome, self.layout.config)
            return None
        # A position alone starts no search, or the `go` that follows it would be taken for the other side's.
        is_prompted = self._has_chosen or len(self.transcript) > 0
        if self._is_playing() and is_prompted and self.colour == self._session.game.turn:
            return self._move_job(self.limits.request(len(self.transcript)), self._move, shown=True)
        return self._move_job(SearchLimits(move_time=_HINT_SECONDS), self._hint, shown=False) if owes_hint else None

    def ponder_job(self) -> Search | None:
        if self.refusal:
            return None
        if self.analyses:
            return self._search(SearchLimits(infinite=True, is_analysis=True), shown=True)
        if self.ponders and self._is_playing() and self._session.moves and not self._session.game.outcome():
            # Searching the opponent's position fills the table for whichever move comes.
            return None if self.transcript.now.owed else self._search(SearchLimits(infinite=True), shown=False)
        return None

    def _is_playing(self) -> bool:
        return self.colour is not None and not self.analyses

    def _move_job(self, request: SearchLimits, use: Callable[[str, float], None], *, shown: bool) -> MoveJob | None:
        """`use` gets the best turn, and the seconds that it took."""
        best, since = list[str](), time.perf_counter()
        search = self._search(request, shown=shown, on_result=best.extend)
        return MoveJob(search, lambda: use(best[0], time.perf_counter() - since)) if search else None

    def _search(
        self, request: SearchLimits, *, shown: bool, on_result: Callable[[list[str]], None] = lambda _: None
    ) -> Search | None:
        if oversight := self._session.take_oversight():
            self._replies.tell_user(oversight)
        game = self._session.game.fork()  # the search's thread must have its own

        def on_progress(progress: Any, seconds: float) -> None:
            self.status = f"stat01: {int(seconds * 100)} {progress.nodes} {progress.lines[0].depth} 0 0"
            if shown and (self.posts or self.analyses):
                self._replies.thinking(game, progress, seconds)

        self.status, since = "stat01: 0 0 0 0 0", time.perf_counter()
        listener = Listener(on_progress, on_result, lambda message: self._replies.error(message, "go"))
        try:
            return Search(self._session, request._replace(moves=self.transcript.completions()), listener, since)
        except RulesError as error:
            self.colour, self.analyses = None, False
            self._replies.tell_user(str(error))
            return None

    def _move(self, turn: str, seconds: float) -> None:
        self.limits.spend(seconds, len(self.transcript))
        self._replies.plies(map(self.transcript.layout.write_ply, self.transcript.play(turn)))
        self.keep()
        self.tell_place_in_series()

    def _hint(self, turn: str, _: float) -> None:
        self._replies.write(f"Hint: {self.transcript.layout.write_ply(self.transcript.first_ply(turn))}")

    # The record

    def keep(self, result: str = "*", comment: str = "") -> None:
        """The rules' own result comes before one that the GUI gives."""
        session = self._session
        if self._keeper is None or self.refusal:
            return
        if self.colour is not None:
            own, other = ("White", "Black") if self.colour else ("Black", "White")
            self._names = {own: self._name, other: self.opponent}
        if outcome := session.game.outcome():
            result, comment = outcome.result, ending(outcome, self.layout.config)
        record = Record(session.spec, session.start, tags={"Event": "XBoard game", **self._names})
        moves = zip(self.transcript.movers, session.moves, session.notations(), strict=True)
        record.result = result
        node: Node = record
        for move in moves:
            node = node.append(*move)
        if comment and node is not record:
            node.comments.append(comment)
        try:
            self._keeper.keep(record)
            self._has_warned = False
        except OSError as error:
            if not self._has_warned:
                self._has_warned = True
                self._replies.tell_user(f"The game can't be saved: {error.strerror}")
