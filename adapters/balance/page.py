"""A study's findings as one self-contained HTML page, with plots and a typical game."""

import math
from collections import Counter
from collections.abc import Iterator
from html import escape

from heterodox.variants import new_game
from heterodox.variants.drawing.shapes import FAINT, INK, SIDE_FILLS, element, label

from ..drawing.frames import Frames
from ..drawing.page import game_section, page_start
from ..records.tree.record import Record
from .findings import Findings, Level
from .report import LEVEL_HEADINGS, facts, level_row
from .verdict import verdict

_WIDTH, _HEIGHT = 480, 260
_LEFT, _RIGHT, _TOP, _BOTTOM = 48, 468, 12, 216
_GRID = "#d5ccb8"
_DOT = 5
_MOST_BARS = 16
_MOST_BAR_LABELS = 8
_RESULTS = {2: ("White wins", SIDE_FILLS["w"]), 1: ("draws", "#a39884"), 0: ("Black wins", SIDE_FILLS["b"])}
"""By White's half points."""


def as_html(findings: Findings) -> str:
    title = f"The balance of {findings.setup.spec.title}"
    parts = [page_start(title), element("section", "".join(_report(title, findings)), class_="report")]
    if level := findings.strongest:
        parts += game_section(_typical_game(findings, level), Frames())
    return "".join(parts) + "</html>\n"


def _report(title: str, findings: Findings) -> Iterator[str]:
    yield element("h1", escape(title))
    yield element("p", escape(verdict(findings)), class_="verdict")
    if findings.position:
        yield element("p", escape(findings.position), class_="details")
    if level := findings.strongest:
        rows = [_row("th", LEVEL_HEADINGS), *(_row("td", level_row(each)) for each in findings.played_levels)]
        yield element("div", _scores_plot(findings.played_levels) + _lengths_plot(level), class_="plots")
        yield element("table", "".join(rows))
    items = (element("dt", escape(heading)) + element("dd", escape(text)) for heading, text in facts(findings))
    yield element("dl", "".join(items))


def _row(tag: str, cells: tuple[str, ...]) -> str:
    return element("tr", "".join(element(tag, escape(cell)) for cell in cells))


def _typical_game(findings: Findings, level: Level) -> Record:
    played = level.typical_game()
    game = new_game(findings.setup.spec, played.start)
    record = Record.starting(game)
    node = record.end()
    for turn in played.turns:
        node = node.add_turn(turn, game)
    record.tags["Event"] = f"A typical game at {level.nodes:,} nodes a turn"
    record.result = outcome.result if (outcome := game.outcome()) else "*"
    return record


def _scores_plot(levels: list[Level]) -> str:
    marks = [_grid_line(share, f"{share:.0%}", INK if share == 0.5 else _GRID) for share in (0, 0.25, 0.5, 0.75, 1)]
    points = []
    for place, level in enumerate(levels):
        score, x = level.white_score(), _x((place + 0.5) / len(levels))
        assert score
        points.append(f"{x:.1f},{_y(score.score):.1f}")
        marks.append(element("line", x1=x, x2=x, y1=_y(score.low), y2=_y(score.high), stroke=INK, stroke_width=2))
        marks.append(element("circle", cx=x, cy=_y(score.score), r=_DOT, fill=INK))
        marks.append(_axis_label(f"{level.nodes:,}", x))
    marks.append(element("polyline", points=" ".join(points), fill="none", stroke=FAINT))
    return _plot(marks, "nodes a turn", "White's score against strength, with 95% intervals")


def _lengths_plot(level: Level) -> str:
    lengths = level.lengths()
    step = math.ceil((lengths[-1] - lengths[0] + 1) / _MOST_BARS)
    counts = Counter(((len(game.turns) - lengths[0]) // step, game.white_half_points) for game in level.games)
    bars = (lengths[-1] - lengths[0]) // step + 1
    tallest = max(sum(counts[bar, result] for result in _RESULTS) for bar in range(bars))
    marks = [_grid_line(0, "0", _GRID), _grid_line(1, str(tallest), _GRID)]
    for bar in range(bars):
        top, left, width = 0.0, _x(bar / bars), (_RIGHT - _LEFT) / bars
        for result, (name, fill) in _RESULTS.items():
            if count := counts[bar, result]:
                top += count / tallest
                size = {"width": width, "height": _y(0) - _y(count / tallest)}
                title = element("title", f"{name}: {count}")
                marks.append(element("rect", title, x=left, y=_y(top), fill=fill, stroke=FAINT, **size))
        if bar % math.ceil(bars / _MOST_BAR_LABELS) == 0:
            marks.append(_axis_label(str(lengths[0] + bar * step), left + width / 2))
    return _plot(marks, "turns", "The strongest games by length: White's wins are light, draws grey, Black's dark")


def _x(share: float) -> float:
    return round(_LEFT + share * (_RIGHT - _LEFT), 1)


def _y(share: float) -> float:
    return round(_BOTTOM - share * (_BOTTOM - _TOP), 1)


def _grid_line(share: float, text: str, colour: str) -> str:
    line = element("line", x1=_LEFT, x2=_RIGHT, y1=_y(share), y2=_y(share), stroke=colour)
    return line + label(text, _LEFT - _DOT, _y(share), text_anchor="end")


def _axis_label(text: str, x: float, row: int = 1) -> str:
    return label(text, x, _BOTTOM + row * (_HEIGHT - _BOTTOM) / 3, text_anchor="middle")


def _plot(marks: list[str], axis: str, caption: str) -> str:
    content = "".join([*marks, _axis_label(axis, _x(0.5), row=2)])
    picture = element("svg", content, viewBox=f"0 0 {_WIDTH} {_HEIGHT}", font_size=13, role="img", aria_label=caption)
    return element("figure", picture + element("figcaption", escape(caption)))
