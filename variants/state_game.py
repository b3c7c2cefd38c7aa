"""The base of the games whose position is an immutable value, so that their history is a list of positions."""

import copy
from abc import abstractmethod
from collections.abc import Hashable
from typing import Generic, Protocol, Self, TypeVar

import chess

from .game import Game, MoveT, Outcome


class State(Protocol):
    @property
    def turn(self) -> chess.Color: ...

    @property
    def number(self) -> int: ...

    def key(self) -> Hashable:
        """What must be equal for a position to count as repeated."""


StateT = TypeVar("StateT", bound=State)


class StateGame(Game[MoveT], Generic[StateT, MoveT]):
    def __init__(self, state: StateT) -> None:
        self._state = state
        self._past: list[tuple[StateT, MoveT]] = []

    @abstractmethod
    def _after(self, move: MoveT) -> StateT:
        """The position that a legal move leads to."""

    @property
    def turn(self) -> chess.Color:
        return self._state.turn

    @property
    def number(self) -> int:
        return self._state.number

    def push(self, move: MoveT) -> None:
        after = self._after(move)
        self._past.append((self._state, move))
        self._state = after

    def pop(self) -> MoveT:
        self._state, move = self._past.pop()
        return move

    def fork(self, past: int = 0) -> Self:
        game = copy.copy(self)
        game._past = self._past[-past:] if past else []
        return game

    def _draw(self) -> Outcome | None:
        """The draw by the clock, if the game has one, or by repetition."""
        clock, reversible = self.clock(), self.reversible_turns()
        if clock is not None and clock >= self.clock_limit():
            return Outcome(None, "clock")
        earlier = self._past if reversible is None else self._past[max(0, len(self._past) - reversible) :]
        key = self._state.key()
        if sum(state.key() == key for state, _ in earlier[-2::-2]) >= 2:
            return Outcome(None, "repetition")
        return None
