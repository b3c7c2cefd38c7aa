"""All that one thread needs to search a game, put together from its spec."""

from .evaluation.features import Features
from .evaluation.layout import Layout
from .evaluation.network import Network, blank_network, read_network
from .evaluation.nnue import NetworkEvaluator
from .search.heuristics import Heuristics
from .search.searcher import Searcher
from .search.table import Table
from .spec import EngineSpec, Game, load_spec
from .text import KernelText


def load_kernel(game: Game) -> KernelText:
    """A new kernel of the game, behind the object that reads and writes its strings."""
    return new_kernel(load_spec(game))


def new_kernel(spec: EngineSpec) -> KernelText:
    text: KernelText = spec.find(spec.text)(spec.find(spec.kernel)(spec.rules))
    return text


def new_features(spec: EngineSpec, text: KernelText) -> Features:
    features: Features = spec.find(spec.features)(text.kernel)
    return features


def layout_of(spec: EngineSpec) -> Layout:
    return new_features(spec, new_kernel(spec)).layout


def shipped_network(spec: EngineSpec) -> Network:
    """A game from a variant file gets its base's, or a blank one where the features differ."""
    layout = layout_of(spec)
    if spec.network and (network := read_network(spec.network_path)).has_features(layout):
        return network._replace(game=spec.game)
    return blank_network(spec.game, layout)


def check_network(spec: EngineSpec, network: Network) -> None:
    """Raises `NetworkError` unless a `Worker` of this game can use it."""
    _new_evaluator(spec, new_kernel(spec), network)


def _new_evaluator(spec: EngineSpec, text: KernelText, network: Network) -> NetworkEvaluator:
    features = new_features(spec, text)
    network.check_fits(spec.base if network.game == spec.base else spec.game, features.layout)
    return NetworkEvaluator(features, network)


class Worker:
    def __init__(self, spec: EngineSpec, network: Network, table: Table, number: int = 0) -> None:
        """Number 0 is the thread that watches the clock. Raises `NetworkError` unless the network is for this game."""
        self.text = new_kernel(spec)
        self.evaluator = _new_evaluator(spec, self.text, network)
        self.searcher = self._new_searcher(spec, table)
        self.searcher.helper_number = number
        self._start = ""
        self._moves: list[str] = []

    def _new_searcher(self, spec: EngineSpec, table: Table) -> Searcher:
        if spec.searcher:
            searcher: Searcher = spec.find(spec.searcher)(self.text, self.evaluator, table, spec.searcher_parameters)
            return searcher
        from .search.deepening import IterativeDeepening

        heuristics = (spec.find(spec.heuristics) if spec.heuristics else Heuristics)(self.evaluator)
        return IterativeDeepening(self.text, self.evaluator, table, heuristics, spec.parameters)

    def set_position(self, start: str, moves: list[str]) -> None:
        """Only the new moves are played when the game goes on from the last position."""
        if start != self._start or moves[: len(self._moves)] != self._moves:
            self.text.load(start)
            self._start, self._moves = start, []
        for move in moves[len(self._moves) :]:
            self.text.play(move)
            self._moves.append(move)
