"""The escapes by which any text survives in PGN.

PGN has no way to put a line break in a tag or a closing brace in a comment. Other programs read a character reference
as plain text, where a backslash of our own would end their comment early.
"""

import re

_CONTROL = r"[\x00-\x1f\x7f-\x9f\u2028\u2029\u202d\u202e\ud800-\udfff]"
_UNSAFE = rf"{_CONTROL}|&(?=#[0-9]+;)"
_UNSAFE_IN_TAG = re.compile(_UNSAFE)
_UNSAFE_IN_COMMENT = re.compile(rf"{_UNSAFE}|[{{}}]|\A\s|\s\Z")
_REFERENCE = re.compile(r"&#([0-9]{1,5});")
_STRUCTURE = re.compile(r"\{[^{}]*\}|&#[0-9]{1,5};|[(){};]")


def reference(char: str) -> str:
    return f"&#{ord(char)};"


def _referred(found: re.Match[str]) -> str:
    return reference(found[0])


def unescape(text: str) -> str:
    return _REFERENCE.sub(lambda found: chr(int(found[1])), text)


def unescape_tag(text: str) -> str:
    return unescape(re.sub(r'\\(["\\])', r"\1", text))


def escape_tag(text: str) -> str:
    return _UNSAFE_IN_TAG.sub(_referred, text).replace("\\", "\\\\").replace('"', '\\"')


def escape_comment(text: str) -> str:
    return _UNSAFE_IN_COMMENT.sub(_referred, text)


def escape_variation(text: str) -> str:
    """PGN text in its brackets, on one line, and sure to end where its last bracket does."""
    text = re.sub(_CONTROL, _referred, " ".join(text.split()))
    inner = text[1:-1] if text.startswith("(") and text.endswith(")") else text
    if not _is_balanced(inner):
        inner = re.sub(r"[(){};]", _referred, inner)
    return f"({inner})"


def _is_balanced(text: str) -> bool:
    depth = 0
    for found in _STRUCTURE.finditer(text):
        depth += (found[0] == "(") - (found[0] == ")")
        if depth < 0 or found[0] in ("{", "}", ";"):
            return False
    return depth == 0
