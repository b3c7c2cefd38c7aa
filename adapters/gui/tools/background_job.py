"""Long work that goes on beside the board, each piece on a thread and with an engine of its own."""

import threading
from collections.abc import Callable, Sequence

from heterodox.protocol.client import Client
from heterodox.protocol.errors import BookError, EngineError
from heterodox.variants import RulesError

from ..messages import GameSoFar, Message, Refusal


class BackgroundJob:
    """It sends `news` as it goes, and then exactly one answer."""

    def __init__(
        self, command: Sequence[str], patience: float, dismissed: threading.Event, send: Callable[[Message], None]
    ) -> None:
        """`dismissed` is set when the tab has gone."""
        self.command, self._patience, self._dismissed, self._send = command, patience, dismissed, send
        self._halted = threading.Event()
        self._thread: threading.Thread | None = None

    def start(self, work: "Callable[[BackgroundJob], Message]", after: "BackgroundJob | None") -> None:
        """An earlier job of its kind ends first, so that a tab's engines stay few."""
        if after:
            after.halt()
        self._thread = threading.Thread(target=self._run, args=(work, after), name="job", daemon=True)
        self._thread.start()

    def halt(self) -> None:
        """The work should soon answer with what it has."""
        self._halted.set()

    def join(self) -> None:
        if self._thread:
            self._thread.join()

    @property
    def is_halted(self) -> bool:
        return self._halted.is_set() or self._dismissed.is_set()

    def rest(self, seconds: float) -> None:
        self._halted.wait(seconds)

    def tell(self, news: Message) -> None:
        self._send({"news": news})

    def client(self, game: GameSoFar) -> Client:
        """A new engine at this game's last position."""
        client = Client(self.command, patience=self._patience, dismissed=self._dismissed)
        try:
            client.set_game(game.spec)
            client.set_position(game.start, game.moves)
            client.synchronize("the position")
        except BaseException:
            client.close(gently=False)
            raise
        return client

    def _run(self, work: "Callable[[BackgroundJob], Message]", after: "BackgroundJob | None") -> None:
        if after:
            after.join()
        try:
            answer: Message = {"cancelled": True} if self.is_halted else work(self)
        except EngineError as fault:
            answer = {"error": f"the engine {fault}"}
        except (Refusal, RulesError, BookError) as refusal:
            answer = {"error": str(refusal)}
        except Exception as error:  # the page is waiting for an answer, whatever went wrong
            answer = {"error": f"the request failed: {error!r}"}
        self._send(answer)
