"""Writes PGN in the standard's export form."""

import re
from collections.abc import Iterable, Iterator
from random import Random

from heterodox.variants import new_game
from heterodox.variants.errors import quote

from .escapes import escape_comment, escape_tag, escape_variation, reference
from .outline import Line, WrittenTurn, main_line, written_turns
from .record import Node, Record

RULES_TAG = "VariantRules"
FORMAT_TAG = "HeterodoxFormat"
FORMAT_VERSION = "1"
ROSTER = {"Event": "?", "Site": "?", "Date": "????.??.??", "Round": "?", "White": "?", "Black": "?", "Result": "*"}

_LONGEST_LINE = 79
LONGEST_WORD = 60  # which leaves room for a move number and closing brackets
_ROOM_FOR_REFERENCE = 7
# A reader joins a comment's lines with one space. So a line may end at the last of a run of spaces, and only there.
_SPACE = re.compile(r" (?=\S)")
# Other programs look for a command on one line, and take a line that starts with a bracket for a tag.
_COMMANDS = re.compile(r"(?:\S{1,20} )?\{?\[%\w{1,9} [^\s\]]{1,20}\]\}?(?!\S)")
_MISREAD_AT_START = re.compile(r'%|\[(?=\s*\w+\s+")')
# An unread variation is kept as it is written, so a reference that protected one of its lines would stay in it.
_SAFE_SPACE = re.compile(rf" (?!{_MISREAD_AT_START.pattern})")


def write_pgn(record: Record) -> str:
    """One game, with the blank line that ends it."""
    tags = (write_tag(name, value) for name, value in _tags(record).items())
    words = [*_notes(record), *_unread(record), *_line(main_line(record)), record.result]
    return "\n".join([*tags, "", *_wrapped(words), "", ""])


def write_tag(name: str, value: str) -> str:
    if not re.fullmatch(r"\w+", name):
        raise ValueError(f"a tag's name is letters, digits and underscores, not {quote(name)}")
    return f'[{name} "{escape_tag(value)}"]'


def _tags(record: Record) -> dict[str, str]:
    """The seven standard tags in their order, and then the others in ASCII order."""
    spec = record.spec
    tags = record.tags | {"Result": record.result, "Variant": spec.pgn_name or spec.name}
    tags |= {setting.name: str(record.settings[setting.keyword]) for setting in spec.settings}
    if spec.base:
        tags[RULES_TAG] = spec.definition
    if record.start != new_game(spec).position() or spec.random_start(Random()):
        tags |= {"SetUp": "1", "FEN": record.start}
    return ROSTER | dict(sorted(tags.items()))


def _line(line: Line) -> list[str]:
    words: list[str] = []
    needs_number = True
    for turn in written_turns(line):
        words += (word for node in turn.own for text in node.starting_comments for word in _comment(text))
        moves = list(_moves(turn))
        if turn.side or needs_number:
            moves[0] = f"{turn.number}{'.' if turn.side else '...'} {moves[0]}"
        words += moves
        for variation in turn.variations:
            words += _variation(variation)
        last = turn.own[-1]
        words += _unread(last)
        needs_number = bool(last.comments or last.unread_variations or turn.variations)
    return words


def _variation(line: Line) -> list[str]:
    words = _line(line)
    words[0] = f"({words[0]}"
    # Many lines may end together, and their brackets must still fit.
    return [*words[:-1], f"{words[-1]})"] if len(words[-1]) < LONGEST_WORD + 10 else [*words, ")"]


def _moves(turn: WrittenTurn) -> Iterator[str]:
    """Commas join a turn's moves, except where a note comes between two of them or a line could not hold them."""
    word = ""
    for place, node in enumerate((*turn.shared, *turn.own)):
        if len(word) + len(node.notation) >= LONGEST_WORD:
            yield word
            word = ""
        word += f",{node.notation}" if word else node.notation
        if place >= len(turn.shared) and (notes := [*_notes(node), *(() if node is turn.own[-1] else _unread(node))]):
            yield from (word, *notes)
            word = ""
    if word:
        yield word


def _notes(node: Node) -> Iterator[str]:
    yield from (f"${nag}" for nag in node.nags)
    for text in node.comments:
        yield from _comment(text)


def _unread(node: Node) -> Iterator[str]:
    for text in node.unread_variations:
        yield from _words(escape_variation(text), _SAFE_SPACE)


def _comment(text: str) -> Iterator[str]:
    return _words(f"{{{escape_comment(text)}}}", _SPACE)


def _words(text: str, spaces: re.Pattern[str]) -> Iterator[str]:
    """The pieces between which a line may end."""
    place = 0
    while place < len(text):
        command = _COMMANDS.match(text, place)
        space = spaces.search(text, command.end() if command else place)
        end = space.start() if space else len(text)
        yield text[place:end]
        place = end + 1


def _wrapped(words: Iterable[str]) -> Iterator[str]:
    line = ""
    for word in words:
        room = _LONGEST_LINE - _ROOM_FOR_REFERENCE * (word[-1].isspace() or bool(line[:1] in ("%", "[") and line))
        if line and len(line) + 1 + len(word) > room:
            yield _protected(line)
            line = ""
        line += f" {word}" if line else word
    yield _protected(line)


def _protected(line: str) -> str:
    """A line that begins or ends inside a comment must not look like an escape or a tag, nor lose a last space."""
    if _MISREAD_AT_START.match(line):
        line = reference(line[0]) + line[1:]
    return line[:-1] + reference(line[-1]) if line[-1].isspace() else line
