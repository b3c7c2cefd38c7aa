"""The evaluation of a game's main line as a graph, with its mistakes marked. A click on it goes to that turn."""

from collections.abc import Mapping
from html import escape

from heterodox.protocol.scores import Score
from heterodox.variants.drawing.shapes import element

from ..records.tree.commands import Evaluation, evaluation_in
from ..records.tree.record import Node, Record, Turn

JUDGEMENTS = {4: "blunder", 2: "mistake", 6: "inaccuracy"}
"""By NAG, the worst first."""

_WIDTH, _HEIGHT, _EDGE = 720, 120, 7
_DOT = 5


def draw_graph(record: Record, numbers: Mapping[Node, int]) -> str:
    """Nothing, unless a move of the main line has an `[%eval]`. A turn that has none keeps the height of the last."""
    turns = list(record.turns())
    evaluations = [evaluation_in(text for node in turn.plies for text in node.comments) for turn in turns]
    if not any(evaluations):
        return ""
    step = (_WIDTH - 2 * _EDGE) / len(turns)
    first = evaluation_in(record.comments)
    y = _height(first, not turns[0].side) if first else _HEIGHT / 2
    points, dots, columns = [f"0,{y:.1f} {_EDGE},{y:.1f}"], [], []
    for place, (turn, evaluation) in enumerate(zip(turns, evaluations, strict=True), 1):
        x, y = _EDGE + step * place, _height(evaluation, turn.side) if evaluation else y
        points.append(f"{x:.1f},{y:.1f}")
        nags = {nag for node in turn.plies for nag in node.nags}
        judgement = next((name for nag, name in JUDGEMENTS.items() if nag in nags), "")
        if judgement:
            dots.append(element("circle", cx=round(x, 1), cy=round(y, 1), r=_DOT, class_=judgement))
        title = element("title", escape(f"{_name(turn)} {evaluation or ''} {judgement}".strip()))
        frame = numbers[turn.plies[-1]]
        columns.append(element("rect", title, x=round(x - step / 2, 2), width=step, height=_HEIGHT, data_ply=frame))
    area = element("polygon", points=f"0,{_HEIGHT} {' '.join(points)} {_WIDTH},{y:.1f} {_WIDTH},{_HEIGHT}")
    level = element("path", d=f"M0 {_HEIGHT / 2:g}h{_WIDTH}", class_="level")
    cursor = element("path", d=f"M0 0v{_HEIGHT}", class_="cursor", transform=f"translate({_EDGE})")
    content = "".join([area, level, cursor, *dots, *columns])
    label = "The evaluation after each turn; White is better where the light part is high"
    return element("svg", content, class_="graph", viewBox=f"0 0 {_WIDTH} {_HEIGHT}", role="img", aria_label=label)


def _name(turn: Turn) -> str:
    return f"{turn.number}{'.' if turn.side else '...'} {','.join(node.notation for node in turn.plies)}"


def _height(evaluation: Evaluation, mover: bool) -> float:
    if evaluation.is_mate:  # in 0, the mover has just won
        lead = 1.0 if evaluation.value > 0 or (evaluation.value == 0 and mover) else -1.0
    else:
        lead = 2 * Score(cp=round(100 * evaluation.value)).expectation - 1
    return _HEIGHT / 2 - lead * (_HEIGHT / 2 - _EDGE)
