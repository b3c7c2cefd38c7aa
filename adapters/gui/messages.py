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
_LONGEST_COMMENT = 50_000
_LONGEST_TAG, _MOST_TAGS = 1000, 100
_LARGEST_NAG = 255
_MOST_ROWS = 100_000
_MOST_PLACES = 256

Word = Annotated[str, Meta(pattern=r"\A[!-~]{1,200}\Z")]
"""A move or a part of one, fit to be one word of a command."""
TagName = Annotated[str, Meta(pattern=r"\A\w{1,100}\Z")]
TagValue = Annotated[str, Meta(max_length=_LONGEST_TAG)]
Name = Annotated[str, Meta(pattern=r"\A[0-9a-z-]{1,64}\Z")]
"""Of a game in the library, or of a change to one. It never becomes part of a path."""
PlaceName = Annotated[str, Meta(pattern=r"\A[0-9A-Za-z@]{1,8}\Z")]
Nag = Annotated[int, Meta(ge=0, le=_LARGEST_NAG)]
Skill = Annotated[int, Meta(ge=0, le=SKILL_LEVEL.maximum)]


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
    """The page sends the line on its board with every request. So a new engine can take over at any time."""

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


class _GameEdit(Struct, tag_field="kind", tag=str.lower, rename="camel"):
    """A change to a game of the library, at the move that the request's `game` ends with."""


class Play(_GameEdit):
    moves: tuple[Word, ...]
    """Move strings, or record notation."""
    skill: Skill | None = None
    """The engine's, if these are its moves."""
    is_reply: bool = False
    """Then they count only at the end of a line."""
    is_opening: bool = False


class Comment(_GameEdit):
    words: Annotated[str, Meta(max_length=_LONGEST_COMMENT)]
    shown: list[str]
    """The comments whose words were in the box when the typing began."""
    typed: str
    """The `words` that were sent last."""
    burst: Name
    """It stays the same while the typing goes on."""


class Mark(_GameEdit):
    gone: list[Nag]
    added: list[Nag]


class Arrow(_GameEdit):
    tail: PlaceName
    head: PlaceName
    colour: Literal["green", "red", "blue"]
    is_drawn: bool


class Promote(_GameEdit):
    depths: frozenset[int]
    """Of the moves of the line that are to come first, counted from 0."""


class Delete(_GameEdit):
    takes_back: bool = False


class Tags(_GameEdit):
    tags: Annotated[dict[TagName, TagValue], Meta(max_length=_MOST_TAGS)]
    """Only those that change."""


class Result(_GameEdit):
    result: Literal["*", "1-0", "0-1", "1/2-1/2"]
    termination: TagValue = ""


class Extend(_GameEdit):
    pgn: str


class Undo(_GameEdit):
    pass


class Redo(_GameEdit):
    pass


UndoableEdit = Comment | Mark | Arrow | Promote | Delete | Tags | Result | Extend
GameEdit = UndoableEdit | Play | Undo | Redo


class Square(Struct):
    level: int
    x: int
    y: int


class Bookmark(Struct):
    """Where and how a game was left."""

    moves: tuple[Word, ...]
    mode: Literal["w", "b", "both", "watch"] = "both"
    flipped: bool = False
    entered: tuple[Word, ...] = ()
    steps: tuple[Square, ...] = ()
    skill: Skill | None = None


class _Request(Struct, tag_field="ask", tag=str.lower, rename="camel"):
    """Its field `ask` is the name of its class, in lower case."""


class View(_Request):
    game: SentGame
    parts: tuple[Word, ...]
    flipped: bool
    comments: list[str] = []
    """Those of the last move, for their arrows."""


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
    one_turn: bool = False
    """Whether the engine plays the next."""


class Why(_Request):
    game: SentGame
    parts: tuple[Word, ...]
    origin: PlaceName
    target: PlaceName | None = None


class Paste(_Request):
    game: SentGame
    text: str
    index: Annotated[int, Meta(ge=0, le=MOST_GAMES)]
    language: str = ""
    """Of the piece letters. Empty to tell it from the moves."""
    is_chosen: bool = False
    """Whether the person has named the game. Otherwise it is only the one on the board."""


class Open(_Request):
    """From then on the tab is sent each new state of this game."""

    name: Name


class Change(_Request):
    name: Name
    game: SentGame
    """If the library has no such game, it begins as this one does."""
    edit: GameEdit
    serial: Name | None = None
    """The same when the request is sent again."""


class Leave(_Request):
    name: Name
    bookmark: Bookmark


class Pgn(_Request):
    name: Name
    game: SentGame


class List(_Request):
    words: Annotated[str, Meta(max_length=_LONGEST_TAG)] = ""
    position: SentGame | None = None
    in_bin: bool = False
    count: Annotated[int, Meta(ge=1, le=_MOST_ROWS)] = 50
    rescan: bool = False


class Remove(_Request):
    name: Name


class Restore(_Request):
    name: Name


class Purge(_Request):
    """Empties the bin."""


class Explore(_Request):
    game: SentGame


class Grow(_Request):
    game: SentGame


class Svg(_Request):
    game: SentGame
    parts: tuple[Word, ...]
    flipped: bool


class Search(_Request):
    game: SentGame
    time: Annotated[int, Meta(ge=1, le=_LONGEST_SEARCH_MS)]
    skill: Skill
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
    places: Annotated[list[str], Meta(max_length=_MOST_PLACES)] = []
    """Where the tool is used."""
    journey: tuple[str, str] | None = None
    """The places between which something moves."""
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
    name: Name
    time: Annotated[int, Meta(ge=1, le=_LONGEST_SEARCH_MS)]


class Opening(_Request):
    game: SentGame


class Shuffle(_Request):
    game: SentGame


class Halt(_Request):
    job: Literal["solve", "finish", "review", "opening", "grow"]


LibraryRequest = Open | Change | Leave | Pgn | List | Remove | Restore | Purge
_AtOnce = View | Move | Preview | Typed | Why | Paste | Svg | Edit | Shuffle | Explore | Stop | Halt
Request = LibraryRequest | _AtOnce | Search | Solve | Finish | Review | Opening | Grow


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
