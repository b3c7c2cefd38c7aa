"""Changes to a move's comments that leave alone the commands in them, such as clocks and other arrows."""

import re
from collections.abc import Sequence

from .. import messages
from .tree import joined

_COMMAND = re.compile(r"\[%\w+\s[^\[\]]*\]")
_SHAPES = re.compile(r"\[%(cal|csl)\s([^\[\]]*)\]", re.I)


def with_words(comments: Sequence[str], edit: messages.Comment) -> tuple[str, ...]:
    """A comment that the page hasn't seen stays, so two tabs that write at once lose nothing."""
    rest = (text for text in comments if text != edit.typed.strip())
    kept = (" ".join(_COMMAND.findall(text)) if text in edit.shown else text for text in rest)
    return joined([text for text in kept if text], filter(None, [edit.words.strip()]))


def with_arrow(comments: Sequence[str], edit: messages.Arrow) -> tuple[str, ...]:
    is_circle = edit.tail == edit.head
    ends = edit.tail if is_circle else edit.tail + edit.head

    def without(found: re.Match[str]) -> str:
        items = found[2].replace(",", " ").split()
        others = [item for item in items if item[1:] != ends]
        return found[0] if others == items else f"[%{found[1]} {','.join(others)}]" if others else ""

    rests = [(text, _SHAPES.sub(without, text)) for text in comments]
    kept = [text if rest == text else rest.strip() for text, rest in rests if rest == text or rest.strip()]
    drawn = f"[%{'csl' if is_circle else 'cal'} {edit.colour[0].upper()}{ends}]"
    return (*kept, drawn) if edit.is_drawn else tuple(kept)
