from .evaluator import Evaluator
from .features import Features
from .network import Network

def vector_versions() -> list[str]: ...

class NetworkEvaluator(Evaluator):
    features: Features
    def __init__(self, features: Features, network: Network, version: str | None = None) -> None: ...
    def load(self, network: Network) -> None: ...
