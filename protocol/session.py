"""The session: one game, its options and the engine that searches it. Front ends only parse and print."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from heterodox.engine.engine import Engine
from heterodox.variants import Game, MoveError
from heterodox.variants.errors import quote
from heterodox.variants.game import start_game
from heterodox.variants.registry import add_games, load_variant, read_variant_path
from heterodox.variants.spec import GameSpec

from . import options
from .errors import CommandError
from .networks import Networks
from .options import Option, Value

if TYPE_CHECKING:
    from .book.own import OwnBook

LONGEST_GAME = 20_000

_CHESS960_RULE = "chess960"

T = TypeVar("T")


class Change(NamedTuple):
    """What setting an option has done."""

    resets: bool
    """Whether the game is back at its start position."""
    warning: str


class Session:
    """A method that raises has changed nothing. While a search runs, only read from the session."""

    def __init__(self, variant: GameSpec, open_log: Callable[[str], None]) -> None:
        self._open_log = open_log
        self._values: dict[Option, Value] = {option: option.default for option in options.OPTIONS}
        self._chosen = variant
        self._overrides: dict[str, object] = {}
        """The rules that options have set. Another game's is only kept until that game is chosen."""
        self.spec = variant
        """The chosen game, with those rules."""
        self._networks = Networks()
        self._book: OwnBook | None = None
        self.engine = Engine(variant, self.number(options.HASH))
        self._begin(start_game(variant), [])

    @property
    def variant(self) -> str:
        return self.spec.name

    def value(self, option: Option) -> Value:
        if option is options.VARIANT:
            return self.variant
        if option is options.EVAL_FILE:
            return self._networks.path(self.spec)
        if setting := options.GAME_SETTINGS.get(option):
            return self.spec.setting_values().get(setting.keyword, self._values[option])
        return self._values[option]

    def number(self, option: Option) -> int:
        return int(self._values[option])

    def set_option(self, option: Option, text: str) -> Change:
        value, change = option.read(text), Change(False, "")
        if option is options.VARIANT:
            change = self.set_game(load_variant(text))
        elif option is options.VARIANT_PATH:
            change = self._add_games(str(value))
        elif option in options.GAME_SETTINGS:
            change = self._choose(self._chosen, self._overrides | {options.GAME_SETTINGS[option].keyword: value})
        elif option is options.CHESS960:  # GUIs send false for any game, so that leaves the game's own rule
            others = {key: each for key, each in self._overrides.items() if key != _CHESS960_RULE}
            change = self._choose(self._chosen, others | {_CHESS960_RULE: True} if value else others)
        elif option is options.HASH:
            try:
                self.engine.resize_table(int(value))
            except MemoryError:
                raise CommandError(f"a Hash of {value} MB can't be allocated") from None
        elif option is options.THREADS:
            self.engine.set_threads(int(value))
        elif option is options.CLEAR_HASH:
            self.engine.forget()
        elif option is options.LOG_FILE:
            self._open_log(str(value))
        elif option is options.EVAL_FILE:
            change = Change(False, self._load_network(str(value)))
        elif option is options.BOOK_FILE:
            self._open_book(str(value))
        elif option is options.OWN_BOOK and value and self._book is None:
            self._open_book("")
        self._values[option] = value
        return change

    def set_game(self, spec: GameSpec) -> Change:
        return self._choose(spec, self._overrides)

    def _add_games(self, path: str) -> Change:
        """A new file for the game that is being played takes effect at once."""
        games = read_variant_path(path) if path else []
        change = self.set_game(next((game for game in games if game.name == self.variant), self._chosen))
        add_games(games)
        return change

    def _choose(self, chosen: GameSpec, overrides: dict[str, object]) -> Change:
        spec = chosen.with_rules({key: value for key, value in overrides.items() if key in vars(chosen.rules)})
        resets, is_other_game = spec != self.spec, chosen != self._chosen
        if resets:
            game = start_game(spec)
            self.engine.set_game(spec, self._networks.choose(spec))
            self._begin(game, [])
        self._chosen, self._overrides, self.spec = chosen, overrides, spec
        return Change(resets, self._networks.left_behind(spec) if is_other_game and resets else "")

    def _load_network(self, path: str) -> str:
        """No path brings back the shipped network of every game. Returns a warning, if there is one."""
        if not path:
            self._networks = Networks()
        elif warning := self._networks.load(path, self.spec):
            return warning
        self.engine.set_network(self._networks.choose(self.spec))
        return ""

    def _open_book(self, path: str) -> None:
        from .book.own import OwnBook  # here, because the daemon must start quickly

        old, self._book = self._book, OwnBook(path)
        if old:
            old.close()

    @property
    def book(self) -> "OwnBook | None":
        """None unless it is to be used."""
        return self._book if self._values[options.OWN_BOOK] else None

    def take_oversight(self) -> str:
        """A front end asks before each search, and reports any answer as an error. The search goes on."""
        return self._networks.take_oversight(self.spec)

    def set_position(self, position: str | None, tokens: Sequence[str]) -> str:
        """None is the start position. A GUI sends the whole game every turn, so only its new moves are checked.

        Returns the rules' misgiving about the position, if they have one.
        """
        game = start_game(self.spec, position)
        texts = self.split(tokens)
        if game.position() == self.start and texts[: len(self.moves)] == self.moves:
            self._extend(texts[len(self.moves) :])
        else:
            self._begin(game, texts)
        return game.misgiving

    def play(self, tokens: Sequence[str]) -> None:
        self._extend(self.split(tokens))

    def undo(self, count: int) -> None:
        if count > len(self.moves):
            raise CommandError(f"can't take back {count}: the moves played so far number {len(self.moves)}")
        for _ in range(count):
            self.game.pop()
            self.moves.pop()
        del self._notations[len(self.moves) :]
        self.engine.set_position(self.start, self.moves)

    def notations(self) -> list[str]:
        """The moves so far in record notation, which is worked out only when it is asked for."""
        undone = [self.game.pop() for _ in range(len(self.moves) - len(self._notations))]
        for move in reversed(undone):
            self._notations.append(self.game.notation(move))
            self.game.push(move)
        return self._notations

    def split(self, tokens: Sequence[str]) -> list[str]:
        return [text for token in tokens for text in self.game.split_moves(token)]

    def _begin(self, game: Game[Any], texts: list[str]) -> None:
        start = game.position()
        self.moves: list[str] = push_all(game, texts, 0, _move_text)
        self.game, self.start = game, start
        self._notations: list[str] = []
        self.engine.set_position(self.start, self.moves)

    def _extend(self, texts: list[str]) -> None:
        self.moves += push_all(self.game, texts, len(self.moves), _move_text)
        self.engine.set_position(self.start, self.moves)


def push_all(game: Game[Any], texts: list[str], played: int, describe: Callable[[Game[Any], Any], T]) -> list[T]:
    """Play all of the moves or none, and describe each in the position before it. `played` counts the earlier ones."""
    if played + len(texts) > LONGEST_GAME:
        raise CommandError(f"a game can be at most {LONGEST_GAME} moves long")
    moves: list[T] = []
    for text in texts:
        try:
            move = game.parse_move(text)
        except MoveError as error:
            for _ in moves:
                game.pop()
            raise CommandError(f"illegal move {quote(text)} (move {played + len(moves) + 1}): {error}") from None
        moves.append(describe(game, move))
        game.push(move)
    return moves


def _move_text(game: Game[Any], move: Any) -> str:
    return game.move_text(move)
