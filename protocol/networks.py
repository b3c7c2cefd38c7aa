"""The networks that `EvalFile` has loaded. Each stays with the game that it was made for."""

from typing import NamedTuple

from heterodox.engine.evaluation.network import Network, NetworkError, read_network
from heterodox.engine.spec import load_spec
from heterodox.engine.worker import check_network, layout_of
from heterodox.variants.built_in import find_built_in
from heterodox.variants.errors import bare, quote
from heterodox.variants.spec import GameSpec

from .errors import CommandError


class _Loaded(NamedTuple):
    path: str
    network: Network


class Networks:
    def __init__(self) -> None:
        self._by_game: dict[str, _Loaded] = {}
        self._waiting: set[str] = set()
        """The games that have not been chosen since their network was loaded."""

    def load(self, path: str, game: GameSpec) -> str:
        """Returns a warning unless the network is for this game. GUIs send options in any order."""
        try:
            network = read_network(path)
            is_own = network.game in _owners(game)
            if owner := game if is_own else find_built_in(network.game):
                check_network(load_spec(owner), network)
        except NetworkError as error:
            raise CommandError(f"EvalFile {quote(path)} is not loaded: {error}") from None
        if is_own:
            self._by_game.pop(game.name, None)  # which would come before its base's
        self._by_game[network.game] = _Loaded(path, network)
        self._waiting.add(network.game)
        if is_own:
            return ""
        return f"{self._mismatch(network.game, game)}; it is used only once {bare(network.game)} is chosen"

    def choose(self, game: GameSpec) -> Network | None:
        """The network for a game that is now played. None is the shipped one."""
        if (loaded := self._find(game)) is None:
            return None
        try:
            check_network(load_spec(game), loaded.network)
        except NetworkError as error:
            raise CommandError(f"EvalFile {quote(loaded.path)} doesn't suit {game.name}: {error}") from None
        self._waiting.discard(loaded.network.game)
        return loaded.network

    def path(self, game: GameSpec) -> str:
        loaded = self._find(game)
        return loaded.path if loaded else ""

    def left_behind(self, game: GameSpec) -> str:
        """What to tell whoever turns to a game that has no network of theirs, while another has."""
        if not self._by_game or self._find(game):
            return ""
        return f"{self._mismatch(min(self._by_game), game)}, which uses the shipped one"

    def take_oversight(self, game: GameSpec) -> str:
        """What to tell whoever searches this game, having loaded a network that was never in force. It is said once."""
        if not self._waiting or self._find(game):
            return ""
        owner, self._waiting = min(self._waiting), set()
        return f"{self._mismatch(owner, game)}; this search uses the shipped one"

    def _find(self, game: GameSpec) -> _Loaded | None:
        """The game's own, or else its base's if that has the same features."""
        if not self._by_game or game.name in self._by_game:
            return self._by_game.get(game.name)
        spec = load_spec(game)
        loaded = self._by_game.get(spec.base)
        return loaded if loaded and loaded.network.has_features(layout_of(spec)) else None

    def _mismatch(self, owner: str, game: GameSpec) -> str:
        return f"EvalFile {quote(self._by_game[owner].path)} is a network for {bare(owner)}, not for {game.name}"


def _owners(game: GameSpec) -> tuple[str, str]:
    return game.name, load_spec(game).base
