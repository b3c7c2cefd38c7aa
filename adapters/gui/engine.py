"""One tab's daemon: it is kept at the page's game, and answers queries while it searches."""

import contextlib
import threading
import time
from collections.abc import Iterator, Sequence

import msgspec

from heterodox.protocol import options
from heterodox.protocol.client import Client
from heterodox.protocol.errors import EngineRefusal, EngineSilent, EngineUnsuited
from heterodox.protocol.searches import Search, SearchLimits
from heterodox.variants.built_in import BUILT_IN
from heterodox.variants.picture import Picture
from heterodox.variants.spec import GameSpec

from .messages import GameSoFar, Message, Refusal

PATIENCE_SECONDS = 15.0
FULL_SKILL = options.SKILL_LEVEL.maximum

_PULSE_SECONDS = 1.0


@contextlib.contextmanager
def _refusals_for_the_page() -> Iterator[None]:
    try:
        yield
    except EngineRefusal as refusal:
        raise Refusal(refusal.cause) from None
    except EngineUnsuited as error:
        raise Refusal(f"the engine {error}") from None


class Engine:
    """Every method raises `EngineFault` if the daemon dies or hangs, and `Refusal` if it reports an error."""

    def __init__(self, command: Sequence[str], patience: float, dismissed: threading.Event) -> None:
        """Once `dismissed` is set, nothing waits for the daemon any longer."""
        self._client, self._patience = Client(command, patience=patience, dismissed=dismissed), patience
        self._game: GameSoFar | None = None
        self._skill = FULL_SKILL
        self._next_pulse = self._move_deadline = 0.0
        self.search: Search | None = None
        """The latest search, which runs until it has a `turn`."""

    def close(self) -> None:
        self._client.close(gently=False)

    @_refusals_for_the_page()
    def set_game(self, game: GameSoFar) -> None:
        """A search goes on only if the game is the same."""
        if game == self._game:
            return
        self.stop()
        earlier, self._game = self._game, None
        if earlier is None or earlier.spec != game.spec:
            self._client.set_game(game.spec)
        self._client.set_position(game.start, game.moves)
        self._client.synchronize()
        self._game = game

    @_refusals_for_the_page()
    def query(self, command: str, *arguments: str) -> Message:
        return self._client.query(command, *arguments)

    @_refusals_for_the_page()
    def go(self, milliseconds: int, *, skill: int, lines: int, variety: int, moves: tuple[str, ...]) -> None:
        self.stop()
        if skill < self._skill:  # a weak player must not draw on what a strong search has stored
            self._client.new_game()
        self._skill = skill
        values = {options.SKILL_LEVEL: skill, options.MULTI_PV: lines, options.VARIETY: variety}
        self._client.configure((option.name, value) for option, value in values.items())
        seconds, now = milliseconds / 1000, time.monotonic()
        self.search = self._client.start_search(SearchLimits(move_time=seconds, moves=moves))
        self._next_pulse, self._move_deadline = now + _PULSE_SECONDS, now + seconds + self._patience

    def stop(self) -> None:
        """End the search, and forget it."""
        self._client.stop()
        self.search = None

    @_refusals_for_the_page()
    def listen(self) -> None:
        """Take in what the daemon has said by itself, and see that it is still alive."""
        self._client.poll()
        if self.search is None:
            return
        if self.search.is_over:
            if self._client.wait().turn is None:
                raise Refusal("there is no move to make")
        elif time.monotonic() > self._move_deadline:
            raise EngineSilent("did not move in time")
        elif time.monotonic() > self._next_pulse:
            self._client.synchronize()
            self._next_pulse = time.monotonic() + _PULSE_SECONDS


def read_picture(board: Message) -> Picture:
    """As the daemon describes it."""
    return msgspec.convert(board, Picture)


def check_engine(command: Sequence[str], wanted: GameSpec | None) -> list[GameSpec]:
    """The games to offer, with the one that is `wanted`. Raises `EngineError` unless the engine can serve the board."""
    with Client(command, patience=PATIENCE_SECONDS) as client:
        client.query("next")
        games = [spec for spec in BUILT_IN if spec.name in client.variants]
        if wanted:
            client.set_game(wanted)
            client.synchronize("the game")
        elif not games:
            raise EngineUnsuited("offers none of the games")
    return [wanted, *games] if wanted and wanted not in games else games
