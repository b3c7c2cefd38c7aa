"""The networks that `EvalFile` has loaded. Each stays with the game that it was made for."""

from typing import NamedTuple

from heterodox.engine.evaluation.network import ForeignNetworkError, Network, NetworkError, read_network
from heterodox.engine.spec import load_spec
from heterodox.engine.worker import check_network
from heterodox.variants.errors import quote
from heterodox.variants.registry import VARIANTS, find_variant

from .errors import CommandError


class _Loaded(NamedTuple):
    path: str
    network: Network


class Networks:
    def __init__(self) -> None:
        self._by_game: dict[str, _Loaded] = {}
        self._waiting: set[str] = set()
        """The games that have not been chosen since their network was loaded."""

    def load(self, path: str) -> str:
        """Returns the network's game."""
        try:
            network = read_network(path)
            if network.game not in VARIANTS:
                raise ForeignNetworkError(f"it is a network for {quote(network.game)}, which is no game of ours")
            check_network(load_spec(find_variant(network.game).kernel), network)
        except NetworkError as error:
            raise CommandError(f"EvalFile {quote(path)} is not loaded: {error}") from None
        self._by_game[network.game] = _Loaded(path, network)
        self._waiting.add(network.game)
        return network.game

    def choose(self, game: str) -> Network | None:
        """The network for a game that is now played. None is the shipped one."""
        self._waiting.discard(game)
        return self._by_game[game].network if game in self._by_game else None

    def path(self, game: str) -> str:
        return self._by_game[game].path if game in self._by_game else ""

    def mismatch(self, owner: str, game: str) -> str:
        return f"EvalFile {quote(self.path(owner))} is a network for {owner}, not for {game}"

    def left_behind(self, game: str) -> str:
        """What to tell whoever turns to a game that has no network of theirs, while another has."""
        if game in self._by_game or not self._by_game:
            return ""
        return f"{self.mismatch(min(self._by_game), game)}, which uses the shipped one"

    def take_oversight(self, game: str) -> str:
        """What to tell whoever searches this game, having loaded a network that was never in force. It is said once."""
        if game in self._by_game or not self._waiting:
            return ""
        owner, self._waiting = min(self._waiting), set()
        return f"{self.mismatch(owner, game)}; this search uses the shipped one"
