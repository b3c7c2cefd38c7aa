"""An engine that speaks CECP, in the default game or Chess960.

python-chess's driver takes no engine that lacks `setboard` or `ping`, and can't wait for one that starts slowly.
"""

import contextlib
import itertools
import time

import chess

from heterodox.protocol.errors import EngineFault, EngineRefusal, EngineSilent, EngineUnsuited
from heterodox.protocol.process import Process, Wiring
from heterodox.variants.built_in import DEFAULT
from heterodox.variants.errors import quote
from heterodox.variants.registry import find_variant
from heterodox.variants.spec import GameSpec

from ..settings import Entrant, MatchError
from . import cecp_lines
from .cecp_edit import edit_commands
from .player import STOP_SECONDS, Infraction, MoveRequest, PonderReader, Reply, Resigned, command_of

_NORMAL, _FISCHERANDOM = "normal", "fischerandom"
CECP_VARIANTS = {DEFAULT: _NORMAL, find_variant(_FISCHERANDOM): _FISCHERANDOM}
"""The games that it can be asked to play, with their names in CECP."""

_FEATURE_SECONDS = 2.0
"""How long CECP allows for further features, unless the engine has said `done=0`."""
_POLL_SECONDS = 0.001
_REJECTED_FEATURES = ("san", "colors", "highlight", "exclude", "setscore", "xedit")
_MAY_CASTLE = "rk5r/pppppppp/8/8/8/8/PPPPPPPP/RK5R w HAha - 0 1"
_RESULTS = ("1-0", "0-1", "1/2-1/2")


class CecpPlayer:
    def __init__(self, entrant: Entrant, spec: GameSpec, wiring: Wiring) -> None:
        self._entrant, self._options = entrant, dict(entrant.options)
        self._variant = CECP_VARIANTS[spec]
        self._features: dict[str, str] = {}
        self._pings = itertools.count(1)
        self._board: chess.Board | None = None
        """What the engine knows of the game."""
        self._has_resigned = False
        self._ponder_reader = PonderReader(self._poll)
        self._process = Process(command_of(entrant), entrant.folder, wiring=wiring)
        try:
            declared = self._greet()
            self._check_variant()
            if entrant.limits.nodes and not self._has("nps", by_default=True):
                raise EngineUnsuited("can't be limited by nodes")
            self._send(*cecp_lines.option_commands(self._options, self._features, declared))
            self._synchronize(entrant.timeouts.options)
            self._castles_by_squares = self._variant == _FISCHERANDOM and self._refuses_castling_in_san()
        except BaseException:
            self._process.close()
            raise
        # Without `ping`, the last words of one game could be taken for the first of the next.
        self.is_reusable = self._has("reuse", by_default=True) and self._has("ping")

    def _greet(self) -> list[str]:
        """Takes in the features, and returns the options among them."""
        self._send("xboard", "protover 2")
        deadline = patience = time.perf_counter() + self._entrant.timeouts.greeting
        options = []
        while not self._has("done"):
            try:
                line = self._process.receive(deadline)
            except EngineSilent:
                if self._features and "done" not in self._features:
                    break
                raise
            for name, value in cecp_lines.features_in(line) if line.startswith("feature") else ():
                self._send(f"{'rejected' if name in _REJECTED_FEATURES and value == '1' else 'accepted'} {name}")
                self._features[name] = value
                options += [value] * (name == "option")
                soon = min(patience, time.perf_counter() + _FEATURE_SECONDS)
                deadline = patience if "done" in self._features else soon
        return options

    def _check_variant(self) -> None:
        if self._variant == _NORMAL:
            return
        if self._variant not in self._features.get("variants", "").replace(",", " ").split():
            raise EngineUnsuited(f"does not list {self._variant} in its feature variants")
        if not self._has("setboard"):
            raise EngineUnsuited(f"lacks setboard, so it can't be told who may castle in {self._variant}")

    def _has(self, feature: str, *, by_default: bool = False) -> bool:
        return self._features[feature] == "1" if feature in self._features else by_default

    def _send(self, *lines: str) -> None:
        for line in lines:
            self._process.send(line)

    def _ping(self) -> list[str]:
        """Returns the words of the answer."""
        number = str(next(self._pings))
        self._send(f"ping {number}")
        return ["pong", number]

    def _synchronize(self, seconds: float) -> list[str]:
        """Returns the engine's complaints meanwhile."""
        complaints = []
        if self._has("ping"):
            pong, deadline = self._ping(), time.perf_counter() + seconds
            while (line := self._process.receive(deadline)).split() != pong:
                if line.startswith(("Error (EvalFile ", "telluser EvalFile ")):  # the network would not be used
                    raise EngineUnsuited(f"refuses its options: {line}")
                if line.startswith(("Error", "Illegal move")):
                    complaints.append(line)
        return complaints

    def _refuses_castling_in_san(self) -> bool:
        """CECP writes O-O in Chess960, but Fairy-Stockfish understands only the king's move onto its rook."""
        self._send("new", f"variant {self._variant}", "force", f"setboard {_MAY_CASTLE}", f"{self._move_prefix}O-O")
        return any("o-o" in line.lower() for line in self._synchronize(self._entrant.timeouts.new_game))

    def new_game(self) -> None:
        self._board, self._has_resigned = None, False
        self._send("new")
        if self._variant != _NORMAL:
            self._send(f"variant {self._variant}")
        self._send(*cecp_lines.game_commands(self._options), "force")
        self._send(*cecp_lines.limit_commands(self._entrant.limits))
        self._send("post", "hard" if self._entrant.config.ponders else "easy")
        self._synchronize(self._entrant.timeouts.new_game)

    def think(self, request: MoveRequest, seconds: float) -> Reply:
        deadline = time.perf_counter() + seconds
        self._ponder_reader.stop()
        if self._has_resigned:
            raise Resigned
        reply = self._await_move(self._ask(request), deadline)
        if self._entrant.config.ponders:
            self._ponder_reader.start()
        return reply

    def _ask(self, request: MoveRequest) -> chess.Board:
        is_playing = self._board is not None
        board = self._board = self._board or self._set_up(request.start)
        prefix, news = self._move_prefix, []
        for text in request.moves[len(board.move_stack) :]:
            move = board.parse_uci(text)
            news.append(text if self._castles_by_squares else board.xboard(move))
            board.push(move)
        clocks = []
        if request.clocks and self._has("time", by_default=True):
            clocks = cecp_lines.clock_commands(request.clocks[request.mover], request.clocks[not request.mover])
        if is_playing and len(news) == 1 and self._entrant.config.ponders:  # `force` would end the pondering
            self._send(*clocks, prefix + news[0])
        else:
            self._send("force", *(prefix + text for text in news), *clocks, "go")
        return board

    @property
    def _move_prefix(self) -> str:
        return "usermove " if self._has("usermove") else ""

    def _set_up(self, start: str) -> chess.Board:
        board = chess.Board(start, chess960=self._variant == _FISCHERANDOM)
        if self._has("setboard") and start != chess.STARTING_FEN:
            self._send(f"setboard {start}")
        elif board.epd() != chess.Board().epd():
            commands = edit_commands(board, self._move_prefix)
            if commands is None:  # the engine is not to blame, so it must not lose the game
                raise MatchError(f"{self._entrant.name} lacks setboard, so it can't be told who may castle in {start}")
            self._send(*commands)
        return board

    def _await_move(self, board: chess.Board, deadline: float) -> Reply:
        depth, score, claim, pong = 0, None, "", None
        while True:
            line = self._process.receive(deadline)
            words = line.split()
            if words[:1] == ["move"]:
                return Reply(_push(board, " ".join(words[1:])), score, depth)
            if _is_resignation(line):
                raise Resigned
            if line.startswith("Illegal move"):
                raise EngineRefusal("a legal move", line)
            if words == pong:
                raise Infraction(f"makes the false claim {quote(claim)}")
            if line.startswith(_RESULTS) and self._has("ping") and not pong:
                claim, pong = line, self._ping()  # if a move comes before the answer, the engine plays on
            elif thinking := cecp_lines.thinking_in(line):
                depth, score = thinking

    def _poll(self) -> None:
        with contextlib.suppress(EngineSilent):
            while True:
                self._has_resigned |= _is_resignation(self._process.receive(time.perf_counter() + _POLL_SECONDS))

    def ponder(self, expected: MoveRequest) -> None:
        """After `hard`, the engine ponders by itself."""

    def end_game(self) -> None:
        self._ponder_reader.stop()
        self._send("force")

    def is_alive(self) -> bool:
        self._send("?")
        deadline = time.perf_counter() + STOP_SECONDS
        try:
            while not self._process.receive(deadline).startswith("move"):
                pass
        except EngineFault:
            return False
        return True

    def close(self, *, gently: bool) -> None:
        self._send("quit")
        self._process.close(gently=gently)


def _is_resignation(line: str) -> bool:
    return line.strip() == "resign" or (line.startswith(_RESULTS) and "resign" in line)


def _push(board: chess.Board, text: str) -> str:
    try:
        return board.push_xboard(text).uci()
    except ValueError:
        raise Infraction(f"makes the illegal move {quote(text)}") from None
