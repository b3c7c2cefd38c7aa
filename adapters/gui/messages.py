"""The requests that the page may send. Nothing from it reaches an engine or a file unchecked."""

import json
from typing import Annotated, Any, Literal, NamedTuple

import msgspec
from msgspec import Meta, Struct

from heterodox.protocol.options import SKILL_LEVEL
from heterodox.variants import Game, PositionError
from heterodox.variants.errors import quote
from heterodox.variants.game import start_game
from heterodox.variants.picture import Picture
from heterodox.variants.registry import find_variant
from heterodox.variants.spec import GameSpec

Message = dict[str, Any]

MOST_GAMES = 100
"""That are read from one pasted text."""
_LONGEST_SEARCH_MS = 60_000
_MOST_LINES = 5
MOST_TURNS = 64
"""That the solver takes."""
_LONGEST_TYPING = 10_000
_MOST_BEGINNINGS = 32

Word = Annotated[str, Meta(pattern=r"\A[!-~]{1,200}\Z")]
"""A move or a part of one, fit to be one word of a command."""
TagName = Annotated[str, Meta(pattern=r"\A\w+\Z")]


class Refusal(Exception):
    """A request that can't be met. The page shows the message."""


def position_string(text: str) -> str:
    """The text on one line, with nothing in it that would mean more to the protocol than a position."""
    fields = text.split()
    for word in fields:
        if not (word.isascii() and word.isprintable()) or word == "moves":
            raise PositionError(f"{quote(word)} can't be part of a position", culprit=word)
    return " ".join(fields)


class GameSoFar(NamedTuple):
    """The page keeps its game, and sends it with every request. So a new engine can take over at any time."""

    spec: GameSpec
    start: str
    """Empty for the start position."""
    moves: tuple[str, ...]

    def played(self) -> Game[Any]:
        """By the rules in this process. Raises `RulesError`."""
        game = start_game(self.spec, self.start or None)
        for text in self.moves:
            game.push(game.parse_move(text))
        return game


class SentGame(Struct):
    variant: str
    """A `GameSpec.definition`. It is never taken for a path."""
    settings: dict[str, int]
    start: str
    moves: tuple[Word, ...]

    def checked(self) -> GameSoFar:
        """Checks what a type can't say, as it depends on the game."""
        spec = find_variant(self.variant)
        settings = spec.setting_values() | self.settings
        for setting in spec.settings:
            value = settings[setting.keyword]
            if not setting.minimum <= value <= setting.maximum:
                raise Refusal(f"{setting.keyword} must be from {setting.minimum} to {setting.maximum}, not {value}")
        return GameSoFar(spec.with_settings(settings), position_string(self.start), self.moves)


class SentNode(Struct):
    """The root has no parent and no move."""

    id: int
    parent: int = -1
    move: str = ""
    nags: list[Annotated[int, Meta(ge=0)]] = []
    comments: list[str] = []
    before: list[str] = []
    unread: list[str] = []
    result: Literal["*", "1-0", "0-1", "1/2-1/2"] = "*"
    """Of a game that ended here."""


class SentTree(Struct):
    game: SentGame
    """At its start."""
    tags: dict[TagName, str]
    nodes: Annotated[list[SentNode], Meta(min_length=1)]


class _Request(Struct, tag_field="ask", tag=str.lower):
    """Its field `ask` is the name of its class, in lower case."""


class View(_Request):
    game: SentGame
    parts: tuple[Word, ...]
    flipped: bool
    comments: list[str] = []
    """Those of the last move, for their arrows."""
    known: tuple[Word, ...] = ()
    """The moves that the page's tree has in this position."""


class Move(_Request):
    game: SentGame
    parts: tuple[Word, ...]


class Preview(_Request):
    game: SentGame
    parts: tuple[Word, ...]


class Typed(_Request):
    game: SentGame
    parts: tuple[Word, ...]
    text: Annotated[str, Meta(max_length=_LONGEST_TYPING)]


class Paste(_Request):
    game: SentGame
    text: str
    index: Annotated[int, Meta(ge=0, le=MOST_GAMES)]
    language: str = ""
    """Of the piece letters. Empty to tell it from the moves."""


class Pgn(_Request):
    tree: SentTree


class Svg(_Request):
    game: SentGame
    parts: tuple[Word, ...]
    flipped: bool


class Search(_Request):
    game: SentGame
    time: Annotated[int, Meta(ge=1, le=_LONGEST_SEARCH_MS)]
    skill: Annotated[int, Meta(ge=0, le=SKILL_LEVEL.maximum)]
    lines: Annotated[int, Meta(ge=1, le=_MOST_LINES)]
    playing: bool
    beginnings: Annotated[list[list[Word]], Meta(max_length=_MOST_BEGINNINGS)] = []
    """If there are any, the move must start with the parts of one of them."""


class Stop(_Request):
    pass


class Draft(Struct):
    """A position in the editor, legal or not."""

    picture: Picture
    facts: dict[str, str]


class Edit(_Request):
    game: SentGame
    """Its last position is the one to begin with, unless there is a `draft`."""
    draft: Draft | None
    flipped: bool
    tool: str
    places: Annotated[list[str], Meta(max_length=2)] = []
    """One, where the tool is used; or two, between which something moves."""
    clear: bool = False


class Solve(_Request):
    game: SentGame
    turns: Annotated[int, Meta(ge=1, le=MOST_TURNS)]
    goal: Literal["any", "shortest", "all"]


class Finish(_Request):
    game: SentGame
    """It ends with a winning turn."""
    turns: Annotated[int, Meta(ge=0, le=MOST_TURNS)]
    """How many more the winner needs at most."""


class Review(_Request):
    tree: SentTree
    time: Annotated[int, Meta(ge=1, le=_LONGEST_SEARCH_MS)]


class Opening(_Request):
    game: SentGame


class Shuffle(_Request):
    game: SentGame


class Halt(_Request):
    job: Literal["solve", "finish", "review", "opening"]


_AtOnce = View | Move | Preview | Typed | Paste | Pgn | Svg | Edit | Shuffle | Stop | Halt
Request = _AtOnce | Search | Solve | Finish | Review | Opening


class _Numbered(Struct):
    id: int


class Envelope(NamedTuple):
    """A message that can be answered, whether or not it is a proper request."""

    id: int
    content: object

    def request(self) -> Request:
        try:
            request: Request = msgspec.convert(self.content, Request)
        except (msgspec.ValidationError, UnicodeError) as error:
            raise Refusal(f"the request is malformed: {error}") from None
        return request


def read_envelope(text: str) -> Envelope | None:
    try:
        # msgspec's own parser refuses half a surrogate pair, which pasted text may hold.
        content = json.loads(text)
        return Envelope(msgspec.convert(content, _Numbered).id, content)
    except (ValueError, RecursionError, msgspec.ValidationError):
        return None
