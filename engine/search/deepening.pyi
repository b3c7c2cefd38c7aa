from ..evaluation.evaluator import Evaluator
from ..text import KernelText
from .heuristics import Heuristics
from .parameters import Parameters
from .searcher import Searcher
from .table import Table

class IterativeDeepening(Searcher):
    def __init__(
        self, text: KernelText, evaluator: Evaluator, table: Table, heuristics: Heuristics, parameters: Parameters
    ) -> None: ...
