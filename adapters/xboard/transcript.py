"""XBoard's list of plies, kept in step with the session's list of moves."""

from typing import NamedTuple

import chess

from heterodox.protocol.session import Session
from heterodox.variants import MoveError

from .games import config_of
from .gestures import Gesture, gestures
from .layout import Layout
from .plies import PASS, Cell, Cells, Ply, after, mend


class Frame(NamedTuple):
    """How things stand after one of XBoard's plies."""

    cells: Cells
    side: chess.Color
    """Whose ply XBoard expects, which is not always whose turn it is."""
    played: int = 0
    """How many moves the session has."""
    parts: tuple[str, ...] = ()
    """The finished parts of a move that is being entered."""
    begun: Gesture = ()
    """The plies so far of its next part."""
    owed: tuple[Ply, ...] = ()
    """The extra plies that must come next."""
    between_turns: bool = True
    ply: Ply = PASS


class Transcript:
    """Starts at the session's position, and alone changes it from then on.

    The plies follow from the moves alone. So an engine that is relayed its opponent's extra plies, or is fed a whole
    game, knows them when they come.
    """

    def __init__(self, session: Session, *, white_begins: bool = False) -> None:
        """With `white_begins`, XBoard expects White's ply whoever is to move, as it does after `setup`."""
        self._session = session
        picture = session.game.picture()
        self.layout = Layout(config_of(session.spec), picture)
        side = white_begins or session.game.turn
        self._frames = [Frame(self.layout.cells(picture), side, owed=(PASS,) * (side != session.game.turn))]
        self.movers: list[chess.Color] = []
        """Who made each of the session's moves."""

    @property
    def now(self) -> Frame:
        return self._frames[-1]

    def __len__(self) -> int:
        return len(self._frames) - 1

    # What can come next

    def _candidates(self, origin: Cell | None) -> dict[Gesture, str]:
        """The parts that can go on with a ply from this cell."""
        game, now = self._session.game, self.now
        possible = gestures(game, self.layout, now.parts, [] if now.owed else game.next_parts(now.parts))
        found = {self._gesture(part): part for part, plies in possible.items() if plies[0].origin == origin}
        return {plies: part for plies, part in found.items() if plies[: len(now.begun)] == now.begun}

    def _gesture(self, part: str) -> Gesture:
        game, layout = self._session.game, self.layout
        plies = gestures(game, layout, self.now.parts, [part])[part]
        origin, target, letter = plies[0].origin, plies[0].target, plies[0].letter
        if origin and target and layout.config.is_native and self._are_of_one_side(origin, target):
            return (Ply(origin, target, castles=True),)
        if origin and target and not letter and not layout.config.has_drops:
            # With no drops, a piece that becomes another can do so only as it moves.
            arrival = layout.cells(game.picture_after([*self.now.parts, part]))[target]
            if arrival != self.now.cells[origin]:
                return (Ply(origin, target, arrival.lower()),)
        return plies

    def _are_of_one_side(self, origin: Cell, target: Cell) -> bool:
        cells = self.now.cells
        return target in cells and cells[origin].isupper() == cells[target].isupper()

    def plies_from(self, origin: Cell) -> list[Ply]:
        return [plies[len(self.now.begun)] for plies in self._candidates(origin)]

    def completions(self) -> tuple[str, ...]:
        """The moves that agree with what has been entered of one, or nothing if none has been begun."""
        now = self.now
        if now.begun:
            parts = list(self._candidates(now.begun[0].origin).values())
        else:
            parts = self._session.game.next_parts(now.parts) if now.parts else []
        return tuple(",".join(filter(None, [*now.parts, part])) for part in parts)

    def first_ply(self, turn: str) -> Ply:
        part = self._parts_left(self._session.game.split_moves(turn)[0])[0]
        return self._gesture(part)[len(self.now.begun)]

    def _parts_left(self, text: str) -> list[str]:
        """Parts that happen together may have been entered in another order, and a part may come twice."""
        left = text.split(",")
        for part in self.now.parts:
            if part in left:
                left.remove(part)
        return [*left, ""]

    # Going forward

    def receive(self, text: str) -> None:
        """Take a ply that XBoard has made. Raises `MoveError`, and changes nothing, unless it can come next."""
        game, now = self._session.game, self.now
        if self.layout.config.is_native:
            part = game.move_text(game.parse_move(text))
            self._enter(self._gesture(part), part)
            return
        ply = self.layout.read_ply(text)
        if now.owed:
            if ply != now.owed[0]:
                raise MoveError(f"the picture needs {self.layout.write_ply(now.owed[0])} first")
            self._pay()
            return
        for plies, part in self._candidates(ply.origin).items() if ply else ():
            if plies[len(now.begun)] == ply:
                self._enter(plies, part)
                return
        raise MoveError("a player can't pass" if ply == PASS else "the rules have no such move here")

    def play(self, turn: str) -> list[Ply]:
        """Play a turn that the search has chosen, and return the plies that show it."""
        session, sent = self._session, list(self.settle())
        for text in session.game.split_moves(turn):
            played = self.now.played
            for part in self._parts_left(text):
                plies = self._gesture(part)
                for ply in plies[len(self.now.begun) :]:
                    self._enter(plies, part)
                    sent += [ply, *self.settle()]
                if self.now.played > played:
                    break
            if session.game.outcome():  # a draw can come in mid-series
                break
        return sent

    def settle(self) -> tuple[Ply, ...]:
        """Make the extra plies that are owed, and return them."""
        owed = self.now.owed
        for _ in owed:
            self._pay()
        return owed

    def _pay(self) -> None:
        now = self.now
        cells = after(now.cells, now.owed[0], now.side)
        self._frames.append(now._replace(cells=cells, side=not now.side, owed=now.owed[1:], ply=now.owed[0]))

    def _enter(self, plies: Gesture, part: str) -> None:
        """Make the next ply of this part's gesture."""
        session, layout, now = self._session, self.layout, self.now
        game = session.game
        parts, begun, wanted = now.parts, plies[: len(now.begun) + 1], now.cells
        if begun == plies:
            parts, begun = (*parts, part) if part else parts, ()
            wanted = layout.cells(game.picture_after(parts))
            if not part or game.next_parts(parts) == [""]:
                session.play([",".join(parts)])
                self.movers.append(now.side)
                parts = ()
        ply = plies[len(now.begun)]
        cells = wanted if layout.config.is_native else after(now.cells, ply, now.side, now.ply)
        owed = mend(cells, not now.side, wanted, game.turn, drops=layout.config.has_drops)
        turn_is_over = game.turn != now.side
        self._frames.append(Frame(cells, not now.side, len(session.moves), parts, begun, owed, turn_is_over, ply))

    # Going back

    def rewind(self, length: int) -> None:
        del self._frames[length + 1 :]
        del self.movers[self.now.played :]
        self._session.undo(len(self._session.moves) - self.now.played)

    def start_of_turn(self, latest: int) -> int:
        """The last length up to `latest` at which the side that XBoard now expects was about to begin a turn."""
        lengths = (length for length in range(latest, 0, -1) if self._opens_turn(self._frames[length]))
        return next(lengths, 0)

    def _opens_turn(self, frame: Frame) -> bool:
        return frame.between_turns and not frame.owed and frame.side == self.now.side

    def locate(self, cells: Cells, side: chess.Color, number: int) -> int | None:
        """The length that a FEN of XBoard's stands for, if it belongs to this game.

        XBoard sends a FEN in place of a pass, which is one beyond the present length, and to go back over a pass.
        """
        length = 2 * (number - 1) + (side == chess.BLACK) - (self._frames[0].side == chess.BLACK)
        is_owed, is_same = self.now.owed[:1] == (PASS,), cells == self.now.cells
        # Before the first ply, the FEN may as well be a new position.
        is_pass = (is_owed or is_same) if len(self) else (is_owed and is_same)
        if length == len(self) + 1 and is_pass:
            return length
        return length if 0 <= length <= len(self) and self._frames[length].cells == cells else None
