"""The one interface through which everything above the rules sees a game."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar

import chess

from .diagram import diagram
from .errors import MoveError, RulesError, TurnError, UnfinishedTurnError, quote
from .gesture import Gesture, PlacedPiece, places_of
from .picture import Picture, Piece
from .spec import GameSpec
from .symmetry import Symmetry

if TYPE_CHECKING:
    from random import Random

MoveT = TypeVar("MoveT")

CLOCK_LIMIT = 100


@dataclass(frozen=True)
class Outcome:
    """How a game ended. `winner` is `chess.WHITE`, `chess.BLACK`, or None for a draw."""

    winner: chess.Color | None
    reason: str

    @property
    def result(self) -> str:
        return "1/2-1/2" if self.winner is None else "1-0" if self.winner else "0-1"


class Game(ABC, Generic[MoveT]):
    """A position and the moves that led to it. A move is an opaque value that belongs to its position.

    A turn is all that one side does before the other is to move: one move, or a series of them. A move has one part or
    several. As text, a turn is all of its parts, joined by commas.
    """

    spec: GameSpec
    """With the settings that the position calls for. `start_game` sets it."""
    misgiving = ""
    """A warning, if the first position string may have meant something other than what was made of it."""

    @property
    def variant(self) -> str:
        """The game's name."""
        return self.spec.name

    @property
    @abstractmethod
    def turn(self) -> chess.Color:
        """The side to move. It stays the same throughout a series."""

    @property
    @abstractmethod
    def number(self) -> int:
        """The number that a record gives the current turn."""

    @abstractmethod
    def position(self) -> str:
        """The position string."""

    @abstractmethod
    def legal_moves(self) -> Iterator[MoveT]:
        """Each legal move once. A won game has none; a drawn game may have some."""

    @abstractmethod
    def parse_move(self, text: str) -> MoveT:
        """Read one legal move, as a move string or in record notation. Raises `MoveError` with the reason."""

    @abstractmethod
    def move_text(self, move: MoveT) -> str:
        """The move string."""

    @abstractmethod
    def notation(self, move: MoveT) -> str:
        """The record notation of a legal move, with commas between its parts."""

    @abstractmethod
    def push(self, move: MoveT) -> None:
        """Play a move that `legal_moves` or `parse_move` gave for this position."""

    @abstractmethod
    def pop(self) -> MoveT:
        """Take back the last move. Raises `IndexError` if there is none."""

    @abstractmethod
    def outcome(self) -> Outcome | None:
        """How the game has ended, or None while it goes on."""

    @abstractmethod
    def picture(self) -> Picture:
        """What stands where."""

    @abstractmethod
    def touched(self, move: MoveT) -> tuple[str, ...]:
        """The names, as in `picture`, of the places that a legal move starts from, ends on or builds on."""

    @abstractmethod
    def fork(self, past: int = 0) -> Self:
        """An independent game at this position, which remembers only the last `past` moves."""

    def copy(self) -> Self:
        """An independent game with the same moves behind it."""
        return self.fork(sys.maxsize)

    def history(self) -> tuple[str, list[str]]:
        """The position string where the game began, and the string of each move since."""
        game, texts = self.copy(), list[str]()
        while True:
            try:
                move = game.pop()
            except IndexError:
                return game.position(), texts[::-1]
            texts.append(game.move_text(move))

    # Whole turns

    def push_turn(self, text: str) -> str:
        """Play a whole turn, given as a move string or in record notation, and return its move string.

        Raises `MoveError`, and changes nothing, unless the turn is legal and whole. In the middle of a series, the rest
        of it is a whole turn. So is a series that stops because the game is over.
        """
        return ",".join(self.push_moves_of_turn(text))

    def push_moves_of_turn(self, text: str, *, until_over: bool = False) -> list[str]:
        """Like `push_turn`, but returns a string for each move. `until_over` ignores what follows the game's end."""
        mover, played = self.turn, list[str]()
        turn = ",".join(part for chunk in text.split(",") for part in chunk.split() or [""])
        try:
            for typed in self.split_moves(turn) or [turn]:
                if self.turn != mover:
                    raise TurnError(typed, "the turn is over before it")
                if until_over and played and self.outcome():
                    break
                try:
                    move = self.parse_move(typed)
                except MoveError as error:
                    raise TurnError(typed, str(error)) from None
                played.append(self.move_text(move))
                self.push(move)
            if self.turn == mover and self.outcome() is None:
                raise UnfinishedTurnError(f"{quote(text)} is not a whole turn")
        except MoveError:
            for _ in played:
                self.pop()
            raise
        return played

    def pop_turn(self) -> str:
        """Take back the last turn, or as much of it as is played, and return its move string.

        Raises `IndexError` if no move has been played.
        """
        last = self.pop()
        mover, texts = self.turn, [self.move_text(last)]
        while True:
            try:
                move = self.pop()
            except IndexError:
                break
            if self.turn != mover:
                self.push(move)
                break
            texts.append(self.move_text(move))
        return ",".join(reversed(texts))

    def turn_text(self, text: str) -> str:
        """The move string of a turn that `push_turn` would take. It isn't played."""
        return self.fork().push_turn(text)

    def turn_notation(self, text: str) -> str:
        """The record notation of a turn that `push_turn` would take. It isn't played."""
        game, notations = self.fork(), []
        for move in map(game.parse_move, self.fork().push_moves_of_turn(text)):
            notations.append(game.notation(move))
            game.push(move)
        return ",".join(notations)

    def any_turn(self) -> str | None:
        """The move string of the first legal turn that comes to hand, or None if there is no legal move."""
        return self.choose_turn(lambda game: next(game.legal_moves(), None))

    def random_turn(self, rng: "Random") -> str | None:
        """The move string of a turn of `random_move`s, or None if there is no legal move. It isn't played."""
        return self.choose_turn(lambda game: game.random_move(rng))

    def choose_turn(self, choose: Callable[[Self], MoveT | None]) -> str | None:
        """The move string of the turn whose moves `choose` picks, as far as it picks any. It isn't played."""
        game, texts = self.fork(), []
        while game.turn == self.turn and (move := choose(game)) is not None:
            texts.append(game.move_text(move))
            game.push(move)
        return ",".join(texts) or None

    def random_move(self, rng: "Random") -> MoveT | None:
        """Chosen a part at a time, which is much quicker than listing every move. Not all moves are equally likely."""
        parts: list[str] = []
        while part := self._random_part(parts, rng):
            parts.append(part)
        return self.parse_move(",".join(parts)) if parts else None

    def _random_part(self, parts: Sequence[str], rng: "Random") -> str:
        """One of `next_parts`, or an empty string if there is none."""
        return rng.choice(self.next_parts(parts) or [""])

    # What a game may override

    def is_check(self) -> bool:
        """Whether the king of the side to move is attacked."""
        return False

    def is_double_check(self) -> bool:
        return False

    def hidden_checks(self) -> list[tuple[str, str]]:
        """Where each move starts and ends that gives check though it doesn't end on the king."""
        return []

    def explain_ending(self) -> str:
        """Where the game is over and its `Outcome.reason` alone would mislead a player: why, as a sentence."""
        return ""

    def clock(self) -> int | None:
        """The position string's count towards a draw, which a capture resets. None if the game has none."""
        return None

    def clock_limit(self) -> int:
        """The `clock` that draws. No turn adds more than one to it."""
        return CLOCK_LIMIT

    def reversible_turns(self) -> int | None:
        """How many turns back a position may lie that can come again. None if any may."""
        return self.clock()

    def bare_position(self) -> str:
        """The position string with a clock of 0, and with nothing else that only tells how the position came about.

        Positions that repeat one another have the same one. Books store it, so it never changes in a later release.
        """
        counters = [*([] if self.clock() is None else ["0"]), str(self._bare_number())]
        return " ".join([*self.position().split()[: -len(counters)], *counters])

    def _bare_number(self) -> int:
        """One `number` for all that make no difference to the rules."""
        return 1

    def symmetries(self) -> Sequence[Symmetry]:
        """Those that hold from this position on, without the identity. They take a `bare_position`, and give one."""
        return ()

    def can_win_on_time(self, side: chess.Color) -> bool:
        """Whether a side wins when its opponent's flag falls. If not, the game is drawn."""
        return True

    def settings(self) -> dict[str, int]:
        """The keywords of `new_game` that this game's position calls for."""
        return {}

    def split_moves(self, token: str) -> list[str]:
        """The moves in one token of the protocol. Only a series has more than one."""
        return [text for text in token.split(",") if text] if self.series() else [token]

    def next_parts(self, parts: Sequence[str] = ()) -> list[str]:
        """The parts that may follow these in a move string. An empty string says that the move may end here.

        Raises `MoveError` if no move begins with them. A game whose moves have several parts overrides this; and
        `gestures` and `picture_after` too, unless each part, and each beginning of a move, is a legal move by itself.
        """
        if parts:
            self.parse_move(",".join(parts))
            return [""]
        return [self.move_text(move) for move in self.legal_moves()]

    def gestures(self, done: Sequence[str], parts: Sequence[str]) -> list[Gesture]:
        """How to point out each of `parts`, which `next_parts` gave for `done`."""
        places, gestures = places_of(self.picture()), []
        for part in parts:
            move = self.parse_move(part)
            path = tuple(places[name] for name in self.touched(move))
            promotions = tuple(PlacedPiece(places[name], piece) for name, piece in self._promotions(move))
            gestures.append(Gesture(part, self._kind(move), path, promotions=promotions))
        return gestures

    def placements(self, done: Sequence[str]) -> list[str]:
        """The parts after `done` that would put something where there is room, legal or not. `gestures` takes them."""
        return []

    def _kind(self, move: MoveT) -> str:
        return "move"

    def _promotions(self, move: MoveT) -> list[tuple[str, Piece]]:
        """Where each pawn promotes, and what it becomes."""
        return []

    def chain(self, move: MoveT) -> list[PlacedPiece]:
        """In a game where one capture can lead to another: all that a legal move captures, in order."""
        return []

    def picture_after(self, parts: Sequence[str]) -> Picture:
        """What stands where after the first parts of a move, or all of them."""
        self.push(self.parse_move(",".join(parts)))
        try:
            return self.picture()
        finally:
            self.pop()

    def series(self) -> tuple[int, int] | None:
        """Where a turn is a series: how many moves of this one are made, and its full length. Otherwise always None."""
        return None

    def check_limits(self) -> None:
        """Raise `RulesError` if play has gone beyond what the product supports."""

    def is_within_limits(self) -> bool:
        try:
            self.check_limits()
        except RulesError:
            return False
        return True

    def diagram(self) -> str:
        """The position drawn in text."""
        return diagram(self.picture())

    def svg(self, *, flipped: bool = False) -> str:
        """The position as an SVG document, with the last move marked. `flipped` turns the board round."""
        from .drawing.svg import draw_svg  # here, because the daemon draws nothing and must start quickly

        return draw_svg(self.picture(), self.spec.art, self._last_touched(), self.position(), flipped=flipped)

    def _repr_svg_(self) -> str:
        """How a notebook shows the game."""
        return self.svg()

    def _last_touched(self) -> tuple[str, ...]:
        before = self.fork(1)
        try:
            move = before.pop()
        except IndexError:
            return ()
        return before.touched(move)


def start_game(spec: GameSpec, position: str | None = None) -> Game[Any]:
    """None is the game's own start."""
    game: Game[Any] = spec.game(spec.start or None if position is None else position, spec.rules)
    game.spec = spec.with_settings(game.settings())
    return game
