"""What a game says about itself, as plain data. Records, drawing, XBoard and the page read it.

The daemon imports every game's spec at its start, so a spec imports nothing but this module and its family's rules, and
compiles no pattern.
"""

import dataclasses
import importlib
from collections.abc import Callable, Hashable, Mapping
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Self

from .rules import Rules, toml_text

if TYPE_CHECKING:
    from random import Random

_NOTHING: Mapping[str, Any] = {}


class Lazy:
    """A class or function, as `folder.module.name` in this package. It is imported when it is first called."""

    def __init__(self, path: str) -> None:
        self.path = path

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        module, _, name = self.path.rpartition(".")
        return getattr(importlib.import_module(f"{__package__}.{module}"), name)(*arguments, **keywords)


class Setting(NamedTuple):
    """A rule that an option, a flag and a tag of this name override. In lower case, that is the rule's key."""

    name: str
    default: int
    """In the built-in game."""
    minimum: int
    maximum: int

    @property
    def keyword(self) -> str:
        return self.name.lower()


class TurnShape(NamedTuple):
    kind: Literal["move", "parts", "together", "series"] = "move"
    """One `move` of one part; one move of `parts` in a fixed order; one move of like parts that happen `together`, as
    many as the mover likes; or a `series` of moves, of one part each."""
    most_parts: int = 1
    """Of one move."""
    own_numbers: bool = False
    """Whether `Game.number` grows after White's turn as well as after Black's."""


class Claim(NamedTuple):
    """What a mark in a typed part claims. It is false unless the notation that the rules write has `written` in it."""

    typed: str
    written: str
    complaint: str
    """It may use `{notation}`. If both patterns have a group, each is a count, and the claim is that they are equal.
    Then it may use `{claimed}` and `{actual}` too."""


class Notation(NamedTuple):
    """How people type the game's records. The patterns are regular expressions."""

    word: str
    """What a part, or several joined by commas, looks like in any letter case; generously enough to take in misprints.
    It tells moves from prose."""
    first_part: str = ""
    """For a turn of `parts`: what only a first part looks like. Without it, the rules are asked where a turn ends."""
    claims: tuple[Claim, ...] = ()
    loose_mark: str = ""
    """A mark that may stand apart from its move, as + and ! may."""
    optional_prefix: str = ""
    """Text that the rules write before a move, and people often leave out."""
    chains: bool = False
    """Whether a series may chain one chess piece's moves, as in `Qd6b4` and `h456`."""
    piece_letters: bool = False
    """Whether moves are SAN. Then its letters may be another language's, and a capture may leave out its rank."""
    position: str = r"\w+(?:/[\w|]+){5,}"
    """What a position string looks like before its side to move, so that one among the moves is noticed."""


def joined(part: str) -> str:
    """A `Notation.word` from the pattern of one part."""
    return rf"(?:{part})(?:,(?:{part}))*[+#!?]*"


CAPTURE = Claim(r"[xX:](?=[a-iA-I])", r"x(?=[a-i])", "captures nothing")
_PIECE = "[kqrbnpdtlsacf]"  # in any language that records are read in
_MORE = r"[-a-iklno-tx0-9:*>=@,+#!?]*"
_FILE_PAIRS = "ab|ba|bc|cb|cd|dc|de|ed|ef|fe|fg|gf|gh|hg"
ALGEBRAIC = Notation(
    rf"[0-9]?(?:[o0]-[o0](?:-[o0])?|{_PIECE}?[a-i]?[0-9]?[-x:*>]?[a-z][0-9]){_MORE}"
    rf"|[0-9]?(?:(?:{_PIECE}|[a-i])[1-8]?[x:](?:{_PIECE}|[a-i])|(?-i:{_FILE_PAIRS}))(?-i:=?[A-Z])?(?:[,:x*+#!?]{_MORE})?",
    claims=(CAPTURE,),
    piece_letters=True,
)
"""SAN and coordinates, on up to nine files and ranks."""


class Action(NamedTuple):
    """A kind of `Gesture` that a person picks from the page's palette."""

    advice: str
    icon: str = ""
    """The `d` of an SVG path, stroked on a square of 24."""
    effect: Literal["builds", "destroys", "reserves"] = "builds"
    """Decides how the page previews it."""


CHESS_DRAWS = "A third repetition, fifty turns each with no capture or pawn move, or too little material draws at once."


class Card(NamedTuple):
    """What the page tells a player."""

    goal: str
    rules: tuple[str, ...]
    tip: str = ""
    actions: Mapping[str, Action] = _NOTHING
    """By the gesture's kind."""
    plain: str = ""
    """The action that is always on the palette, and is no power."""
    may_end: str = "Go on, or end the turn."
    """Said when the parts so far may be the whole turn."""
    endings: Mapping[str, str] = _NOTHING
    """Words for each `Outcome.reason` that chess doesn't have."""
    reference: Mapping[str, tuple[str, ...]] = _NOTHING
    """Further paragraphs under their headings, such as the notation. A player looks them up when in doubt."""
    unfair_start: str = ""
    """If the usual start is known to be won: words that say so. A level opening is then offered first."""


class Art(NamedTuple):
    """SVG on a square of 45, by kind. `{own}` and `{other}` are the colours of its side and of the other side.

    The chess pieces and `stone` need none. A kind's name stands for one drawing in all games.
    """

    pieces: Mapping[str, str] = _NOTHING
    marks: Mapping[str, str] = _NOTHING


class XBoardConfig(NamedTuple):
    """How the game is put to XBoard."""

    parent: str
    """The variant of XBoard's own whose habits the game borrows: only `lion` lets a person pass, and only `bughouse`
    lets a piece appear from nowhere. `giveaway` misses no king. With `normal` or `fischerandom`, XBoard knows the
    rules itself."""
    letters: str = "PNBRQK"
    """White's letters, in the order of XBoard's piece types. The last is always its king."""
    position: Callable[[list[str], str], str] | None = None
    """Makes a position string from XBoard's rows and side to move, unless its FEN is one already."""
    advice: str = ""
    """What a person can't guess."""
    kinds: Mapping[str, str] = _NOTHING
    """The letter of each kind of piece that chess doesn't have, and of a `cage`."""
    images: Mapping[str, str] = _NOTHING
    """Like `Art.pieces`, for those of `kinds` that need another drawing in XBoard."""
    claims: Mapping[str, str] = _NOTHING
    """The engine's words for each `Outcome.reason` that chess doesn't have. They may use `{winner}` and `{loser}`."""

    @property
    def is_native(self) -> bool:
        return self.parent in ("normal", "fischerandom")

    @property
    def has_drops(self) -> bool:
        return self.parent == "bughouse"


_FEN_EDITOR, _SINGLE_MOVE, _NO_ART = Lazy("chessboard.editor.FenEditor"), TurnShape(), Art()


def no_xboard(rules: Rules) -> None:
    return None


@dataclasses.dataclass(frozen=True, eq=False)
class GameSpec:
    """A game is a name and its rules. A variant file changes those, and takes all else from a built-in game."""

    name: str
    title: str
    rules: Rules
    game: Lazy
    """The `Game` class. It takes a position string, or None for the family's usual start, and the rules."""
    kernel: str
    """Its `EngineSpec`, as `folder.NAME` in `heterodox.engine.games`."""
    card_for: Callable[[Any], Card]
    """Takes the rules, as `xboard_for` and `editor` do."""
    xboard_for: Callable[[Any], XBoardConfig | None] = no_xboard
    editor: Lazy = _FEN_EDITOR
    """The `Editor` class. A game whose position string is not FEN has its own."""
    notation: Notation = ALGEBRAIC
    turn: TurnShape = _SINGLE_MOVE
    aliases: tuple[str, ...] = ()
    """Further names, in lower case."""
    pgn_name: str = ""
    """The value of PGN's `Variant` tag, where other programs know the game by an alias."""
    settings: tuple[Setting, ...] = ()
    art: Art = _NO_ART
    shuffle: Lazy | None = None
    """Takes the rules and a `Random`, and gives a first position; or None, if those rules have only one."""
    base: "GameSpec | None" = None
    """In a game from a variant file: the built-in one that it changes."""
    start: str = ""
    """The first position, if a variant file gives one."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, GameSpec) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __repr__(self) -> str:
        return f"<GameSpec {self.definition} {self.setting_values()}>"

    def _identity(self) -> Hashable:
        return self.name, self.title, self.rules, self.base, self.start

    @property
    def card(self) -> Card:
        card = self.card_for(self.rules)
        return card._replace(unfair_start="") if self.base else card

    @property
    def xboard(self) -> XBoardConfig | None:
        """None if XBoard can't show the game."""
        return self.xboard_for(self.rules)

    @property
    def definition(self) -> str:
        """One line from which `find_variant` gives this game on any machine: its file's keys as a TOML inline table.

        For a built-in game it is the name, which leaves out the `setting_values`.
        """
        if self.base is None:
            return self.name
        title = self.title if self.title != self.name else ""
        changes = self.rules.changes_from(self.base.rules)
        keys = {"name": self.name, "title": title, "base": self.base.name, "start": self.start, "rules": changes}
        return toml_text({key: value for key, value in keys.items() if value})

    @property
    def rules_id(self) -> str:
        """The `definition` without the title. Stored games of one `rules_id` may be counted together."""
        return dataclasses.replace(self, title=self.name).definition

    def random_start(self, rng: "Random") -> str | None:
        """None unless the game has many first positions, among which the players draw."""
        position: str | None = self.shuffle(self.rules, rng) if self.shuffle and not self.start else None
        return position

    def setting_values(self) -> dict[str, int]:
        return {setting.keyword: getattr(self.rules, setting.keyword) for setting in self.settings}

    def with_settings(self, values: Mapping[str, int | None]) -> Self:
        """Those of other games are ignored, and None changes nothing. Raises `RulesError` for one out of range."""
        own = self.setting_values()
        changes = {key: value for key, value in values.items() if key in own and value not in (None, own[key])}
        return self.with_rules(changes) if changes else self

    def with_rules(self, changes: Mapping[str, object]) -> Self:
        return dataclasses.replace(self, rules=self.rules.changed(changes))
