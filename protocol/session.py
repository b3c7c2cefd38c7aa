"""The session: one game, its options and the engine that searches it. Front ends only parse and print."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

from heterodox.engine.engine import Engine
from heterodox.variants import Game, MoveError
from heterodox.variants.errors import quote
from heterodox.variants.registry import find_variant, start_game

from . import options
from .errors import CommandError
from .networks import Networks
from .options import Option, Value

LONGEST_GAME = 20_000

T = TypeVar("T")


class Change(NamedTuple):
    """What setting an option has done."""

    resets: bool
    """Whether the game is back at its start position."""
    warning: str


class Session:
    """A method that raises has changed nothing. While a search runs, only read from the session."""

    def __init__(self, variant: str, open_log: Callable[[str], None]) -> None:
        self._open_log = open_log
        self._values: dict[Option, Value] = {option: option.default for option in options.OPTIONS}
        self._values[options.VARIANT] = find_variant(variant).name
        self._networks = Networks()
        self.engine = Engine(find_variant(variant).kernel, self.number(options.HASH))
        self._begin(self._new_game(None), [])

    @property
    def variant(self) -> str:
        return str(self._values[options.VARIANT])

    def value(self, option: Option) -> Value:
        return self._networks.path(self.variant) if option is options.EVAL_FILE else self._values[option]

    def number(self, option: Option) -> int:
        return int(self._values[option])

    def set_option(self, option: Option, text: str) -> Change:
        value, warning = option.read(text), ""
        if option is options.HASH:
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
            warning = self._load_network(str(value))
        resets = self._shapes_the_game(option) and value != self._values[option]
        self._values[option] = value
        if resets and option is options.VARIANT:  # a network is for one game, with any of its settings
            self.engine.set_game(find_variant(self.variant).kernel, self._networks.choose(self.variant))
            warning = self._networks.left_behind(self.variant)
        if resets:
            self.engine.forget()
            self._begin(self._new_game(None), [])
        return Change(resets, warning)

    def _load_network(self, path: str) -> str:
        """No path brings back the shipped network of every game. Returns a warning, if there is one."""
        if not path:
            self._networks = Networks()
        elif (owner := self._networks.load(path)) != self.variant:  # GUIs send options in any order
            return f"{self._networks.mismatch(owner, self.variant)}; it is used only once {owner} is chosen"
        self.engine.set_network(self._networks.choose(self.variant))
        return ""

    def take_oversight(self) -> str:
        """A front end asks before each search, and reports any answer as an error. The search goes on."""
        return self._networks.take_oversight(self.variant)

    def _shapes_the_game(self, option: Option) -> bool:
        """Another game's setting is only kept until that game is chosen."""
        spec = find_variant(self.variant)
        if option is options.CHESS960:
            return spec.chess960 is not None
        return option is options.VARIANT or options.GAME_SETTINGS.get(option) in spec.settings

    def set_position(self, position: str | None, tokens: Sequence[str]) -> str:
        """None is the start position. A GUI sends the whole game every turn, so only its new moves are checked.

        Returns the rules' misgiving about the position, if they have one.
        """
        game = self._new_game(position)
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

    def _new_game(self, position: str | None) -> Game[Any]:
        settings = {setting.keyword: self.number(option) for option, setting in options.GAME_SETTINGS.items()}
        return start_game(find_variant(self.variant), position, settings, chess960=bool(self.value(options.CHESS960)))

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
