"""A record's moves, comments and variations as the page lists them."""

import re
from collections.abc import Iterable, Iterator, Mapping
from html import escape

from heterodox.variants.gesture import places_of

from ..records.problems import printable
from ..records.text.signs import GLYPHS, PRAISE_NAGS
from ..records.tree.commands import evaluation_in, plain_text
from ..records.tree.escapes import unescape
from ..records.tree.outline import Line, WrittenTurn, main_line, written_turns
from ..records.tree.record import Node, Record
from .graph import JUDGEMENTS


def as_html(text: str) -> str:
    """A user's text. Its line breaks stay."""
    return escape("\n".join(map(printable, re.split(r"\r?\n", text))))


class MoveList:
    def __init__(self, record: Record, numbers: Mapping[Node, int]) -> None:
        """`numbers` has each node's frame."""
        self._record, self._numbers = record, numbers
        self._places = places_of(record.first_position().picture())

    def __iter__(self) -> Iterator[str]:
        """The main line is a table of turns, which each turn's variations interrupt."""
        yield self._comments(self._record.comments, "p")
        yield from (f'<div class="variation">{text}</div>' for text in self._unread([self._record]))
        needs_number = True
        for turn in written_turns(main_line(self._record)):
            if turn.side or needs_number:
                yield f'<span class="number">{turn.number}.</span>'
            yield f'<div class="{"white" if turn.side else "black"}">{self._moves(turn, "p")}</div>\n'
            variations = [*map(self._variation, turn.variations), *self._unread(turn.own)]
            yield from (f'<div class="variation">{text}</div>\n' for text in variations)
            needs_number = bool(variations)

    def _variation(self, line: Line) -> str:
        parts, needs_number = [], True
        for turn in written_turns(line):
            if turn.side or needs_number:
                parts.append(f'<span class="count">{turn.number}{"." if turn.side else "..."}</span>')
            parts += (f'<span class="count">{escape(node.notation)}</span>' for node in turn.shared)
            parts.append(self._moves(turn, "span"))
            nested = [*(f"({self._variation(each)})" for each in turn.variations), *self._unread(turn.own)]
            parts += nested
            needs_number = bool(nested)
        return " ".join(parts)

    def _moves(self, turn: WrittenTurn, tag: str) -> str:
        return "".join(
            self._comments(node.starting_comments, tag) + self._button(node) + self._comments(node.comments, tag)
            for node in turn.own
        )

    def _button(self, node: Node) -> str:
        signs = ("" if nag in PRAISE_NAGS.values() and not place else " " for place, nag in enumerate(node.nags))
        glyphs = "".join(space + GLYPHS.get(nag, f"${nag}") for space, nag in zip(signs, node.nags, strict=True))
        judgement = next((f' class="{name}"' for nag, name in JUDGEMENTS.items() if nag in node.nags), "")
        evaluation = evaluation_in(node.comments)
        score = f" <small>{evaluation}</small>" if evaluation else ""
        return f'<button data-ply="{self._numbers[node]}"{judgement}>{escape(node.notation + glyphs)}{score}</button>'

    def _comments(self, comments: Iterable[str], tag: str) -> str:
        texts = (plain_text(comment, self._places) for comment in comments)
        return "".join(f'<{tag} class="comment">{as_html(text)}</{tag}>' for text in texts if text)

    @staticmethod
    def _unread(nodes: Iterable[Node]) -> list[str]:
        texts = (as_html(unescape(text)) for node in nodes for text in node.unread_variations)
        return [f'<span class="unread" title="This variation can&#39;t be played">{text}</span>' for text in texts]
