"""The operations of a line of EPD, such as `bm Ra6; id "first";`."""

import itertools
import re

from heterodox.variants.spec import GameSpec

from .positions import fields_before_counters

_TOKEN = re.compile(r'"(?:\\.|[^"\\])*"|;|[^\s;]+')
_ESCAPE = re.compile(r'\\(["\\])')
MATE_IN = re.compile(r"#([+-]?[0-9]+)")
"""What suites of mates have in the place of a best move."""


def operations_in(line: str, variant: GameSpec) -> dict[str, list[str]]:
    """Each opcode with its operands. After a bare position, `;` begins a comment unless another one follows."""
    tokens = _TOKEN.findall(line)
    fields = list(itertools.takewhile(lambda token: token != ";", tokens[: fields_before_counters(variant)]))
    rest = list(itertools.dropwhile(str.isdigit, tokens[len(fields) :]))
    operations: dict[str, list[str]] = {}
    words: list[str] = []
    for token in rest if rest[:1] == [";"] else [*rest, ";"]:
        if token.startswith("#") and not (words == ["bm"] and MATE_IN.fullmatch(token)):
            break
        if token != ";":
            words.append(_unquoted(token))
        elif words:
            operations[words[0]], words = words[1:], []
    return operations


def _unquoted(token: str) -> str:
    is_quoted = len(token) > 1 and token[0] == token[-1] == '"'
    return _ESCAPE.sub(r"\1", token[1:-1]) if is_quoted else token
