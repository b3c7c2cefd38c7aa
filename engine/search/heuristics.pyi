from ..evaluation.evaluator import Evaluator

class Heuristics:
    def __init__(self, evaluator: Evaluator) -> None: ...
