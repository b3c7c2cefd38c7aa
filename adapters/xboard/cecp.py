"""The CECP front end: it reads XBoard's commands for the engine."""

import re
from collections.abc import Callable, Iterable
from pathlib import Path

import chess

from heterodox.protocol import options
from heterodox.protocol.errors import CommandError
from heterodox.protocol.jobs import Job
from heterodox.protocol.options import find_option, read_integer
from heterodox.protocol.scheduler import Command, FrontEnd, MoveJob, Scheduler, Timing
from heterodox.protocol.session import Session
from heterodox.protocol.streams import LONGEST_LINE, InputLine, Output
from heterodox.variants import MoveError, PositionError, RulesError, new_game
from heterodox.variants.built_in import DEFAULT
from heterodox.variants.registry import find_variant, known_games
from heterodox.variants.spec import GameSpec

from . import gestures
from .cecp_engine import CecpEngine
from .commands import TIMINGS, name_and_rest
from .games import cannot_set, config_of, objection, xboard_names
from .keeper import Keeper
from .plies import Ply
from .reopening import Reopened
from .replies import Replies

_RESULT = re.compile(r"(1-0|0-1|1/2-1/2|\*)(?:\s*\{(.*)\})?", re.S)
_NO_BOARD = "setup (PNBRQKpnbrqk) 8x8+0_fairy 8/8/8/8/8/8/8/8 w - - 0 1"


def run_cecp(
    session: Session,
    output: Output,
    lines: Iterable[InputLine],
    *,
    version: str,
    strict: bool,
    only_game: bool = False,
    folder: Path | None = None,
    reopened: Reopened | None = None,
) -> None:
    """Offers the session's game alone if `only_game`, or if it isn't the default. Keeps games in `folder`.

    The engine that keeps games is XBoard's first, so it also puts a `reopened` one on the board.
    """
    keeper = Keeper(folder, reopened) if folder else None
    Scheduler(Cecp(session, output, version, strict, only_game, keeper, reopened), lines).run()


class Cecp(FrontEnd):
    def __init__(
        self,
        session: Session,
        output: Output,
        version: str,
        strict: bool,
        only_game: bool,
        keeper: Keeper | None,
        reopened: Reopened | None,
    ) -> None:
        self._session, self._output, self._name = session, output, f"heterodox {version}"
        self._home = session.spec
        self._offers_all = not only_game and self._home == DEFAULT
        self._replies = Replies(output, strict=strict)
        self._engine = CecpEngine(session, self._replies, self._name, keeper)
        self._reopened = reopened
        self._unshown = reopened if reopened and keeper and not config_of(self._home).is_native else None
        """XBoard can load only its own games from a file. Any other is sent to it as plies, when it has started."""
        self._game: GameSpec | None = None
        """None after a variant that is unknown."""
        self._lifted: list[Ply] = []
        self._clicked = False
        """Whether a person has just put a piece down."""
        self._was_relayed = False
        self._to_reply: chess.Color | None = None
        """Whose ply XBoard expected after the last command, if that was a ply in force mode."""
        self._begin(self._home)

    def read(self, line: InputLine) -> Command | None:
        self._output.log(">>", line.text)
        text = line.text.strip()
        if not text and not line.too_long:
            return None
        name, rest = name_and_rest(text)

        def run() -> None:
            if line.too_long:
                if name in ("setboard", "variant"):
                    self._engine.refusal = f"the last {name} was refused"
                raise CommandError(f"a line can be at most {LONGEST_LINE >> 20} MiB long")
            if name not in TIMINGS:
                raise CommandError("unknown command")
            handler: Callable[[str], None] | None = getattr(self, "_on_dot" if name == "." else f"_on_{name}", None)
            if name != "go":
                self._to_reply = None
            if handler:
                handler(rest)

        def run_guarded(_: float) -> None:
            self._guard(run, text)

        return Command(TIMINGS.get(name, Timing.QUERY), run_guarded)

    def _guard(self, action: Callable[[], None], command: str) -> bool:
        try:
            action()
            return True
        except (CommandError, RulesError) as error:
            self._replies.error(str(error), command)
        except Exception as error:  # a fault of ours must not end a game
            self._replies.error(f"the command failed: {error!r}", command)
        return False

    def move_job(self) -> MoveJob | None:
        move_job = self._engine.move_job()
        if move_job is None:
            return None

        def finish() -> None:
            if not self._guard(move_job.finish, "go"):
                self._engine.colour = None  # or it would search and fail for ever

        return MoveJob(move_job.job, finish)

    def ponder_job(self) -> Job | None:
        return self._engine.ponder_job()

    # Setting up

    def _on_protover(self, _: str) -> None:
        names = [xboard_names(spec)[0] for spec in known_games()] if self._offers_all else xboard_names(self._home)
        self._replies.features(self._session, self._name, dict.fromkeys(names))

    def _on_ping(self, rest: str) -> None:
        self._replies.write(f"pong {read_integer('ping', rest)}")
        if self._unshown:
            moves, self._unshown = self._unshown.moves, None
            self._engine.colour = None
            self._engine.show(moves)

    def _on_new(self, _: str) -> None:
        self._begin(self._home)
        self._session.engine.forget()
        self._engine.limits.reset()
        self._engine.colour, self._engine.opponent, self._engine.against_engine = chess.BLACK, "?", False

    def _on_variant(self, rest: str) -> None:
        self._game, self._engine.refusal = None, "the last variant was refused"
        spec = self._home if rest in (self._home.name, *xboard_names(self._home)) else find_variant(rest)
        self._begin(spec)
        if objection(spec):
            self._replies.write(_NO_BOARD)  # without one, XBoard would replace the message with its own
            self._replies.tell_user(self._engine.refusal)
        elif not config_of(spec).is_native:
            self._engine.begin(spec, self._unshown.start if self._unshown else None, white_begins=True)
            transcript = self._engine.transcript
            self._replies.write(transcript.layout.setup(transcript.now.cells, transcript.now.side))

    def _begin(self, spec: GameSpec) -> None:
        self._game = spec
        if reason := objection(spec):
            self._engine.refusal = reason
        else:
            self._engine.begin(spec)

    def _on_setboard(self, rest: str) -> None:
        if self._game is None or objection(self._game):
            raise CommandError(self._engine.refusal)
        try:
            self._set_board(self._game, rest)
        except PositionError as error:
            # As CECP asks, no move is legal until a good position comes.
            self._engine.refusal = "the last position was refused"
            self._replies.tell_user(f"Illegal position: {error}")

    def _set_board(self, spec: GameSpec, position: str) -> None:
        engine, fields = self._engine, position.split()
        layout = engine.layout
        cells = layout.read_board(fields[0]) if len(fields) > 1 and not layout.config.is_native else None
        if cells is not None and not engine.refusal and re.fullmatch(r"[wb]( .*)? [0-9]{1,9}", " ".join(fields[1:])):
            length = engine.transcript.locate(cells, fields[1] == "w", int(fields[-1]))
            if length is not None and length > len(engine.transcript):
                return self._on_usermove("@@@@")
            if length is not None and len(engine.transcript):
                return engine.rewind(length)
        # XBoard hands back the board of `setup` with White to move, and knows nothing else of that position.
        starts = [self._reopened.start] if self._reopened else []
        starts += [spec.start] if spec.start and fields[-1:] == ["1"] else []
        for start in starts:
            if cells == layout.cells(new_game(spec, start).picture()) and fields[1] == "w":
                return engine.begin(spec, start, white_begins=True)
        if cells is not None and layout.config.position:
            position = layout.config.position(layout.rows(cells), fields[1])
        if reason := objection(new_game(spec, position).spec):
            raise PositionError(reason)
        return engine.begin(spec, position)

    def _on_option(self, rest: str) -> None:
        name, _, value = (part.strip() for part in rest.partition("="))
        option = find_option(name)
        if option in (options.VARIANT, options.CHESS960):
            raise CommandError("the command variant chooses the game")
        if option in options.GAME_SETTINGS and option.read(value) != option.default:
            self._replies.tell_user(cannot_set(options.GAME_SETTINGS[option]))
        else:
            text = {"0": "false", "1": "true"}.get(value, value) if option.kind == "check" else value
            change = self._session.set_option(option, text)
            self._replies.warn(change.warning)
            if option is options.VARIANT_PATH:  # which may have brought new rules under an old name
                self._home = next((spec for spec in known_games() if spec.name == self._home.name), self._home)
            if change.resets:
                self._begin(self._session.spec)

    def _on_memory(self, rest: str) -> None:
        self._session.set_option(options.HASH, str(max(options.HASH.minimum, read_integer("memory", rest, 0))))

    def _on_cores(self, rest: str) -> None:
        self._session.set_option(options.THREADS, str(min(options.THREADS.maximum, read_integer("cores", rest, 1))))

    def _on_name(self, rest: str) -> None:
        self._engine.opponent = rest or "?"

    def _on_computer(self, _: str) -> None:
        self._engine.against_engine, self._was_relayed = True, False

    # Limits and modes

    def _on_level(self, rest: str) -> None:
        self._engine.limits.set_level(rest, 0 if self._engine.refusal else len(self._engine.transcript))

    def _on_st(self, rest: str) -> None:
        self._engine.limits.set_move_time(rest)

    def _on_sd(self, rest: str) -> None:
        self._engine.limits.set_depth(rest)

    def _on_time(self, rest: str) -> None:
        self._engine.limits.set_clock(rest)

    def _on_otim(self, rest: str) -> None:
        read_integer("otim", rest)  # the opponent's clock has no say in how long a search takes

    def _on_post(self, _: str) -> None:
        self._engine.posts = True

    def _on_nopost(self, _: str) -> None:
        self._engine.posts = False

    def _on_hard(self, _: str) -> None:
        self._engine.ponders = True

    def _on_easy(self, _: str) -> None:
        self._engine.ponders = False

    def _on_analyze(self, _: str) -> None:
        self._on_force("")
        self._engine.analyses = True

    def _on_exit(self, _: str) -> None:
        if self._engine.analyses:
            self._engine.colour, self._engine.analyses = None, False

    def _on_dot(self, _: str) -> None:
        if self._engine.analyses:
            self._replies.write(self._engine.status)

    def _on_hint(self, _: str) -> None:
        self._engine.owes_hint = True

    def _on_bk(self, _: str) -> None:
        self._replies.write(" This engine has no opening book.\n")

    # Playing

    def _on_force(self, _: str) -> None:
        self._engine.colour, self._engine.against_engine = None, False

    def _on_go(self, _: str) -> None:
        side = self._engine.transcript.now.side
        # A `go` that XBoard sends along with a ply knows nothing of the extra plies that have answered it.
        self._engine.take_colour(side if self._to_reply is None else self._to_reply)
        self._to_reply = None
        if not (self._engine.against_engine and self._was_relayed):
            self._engine.settle()

    def _on_playother(self, _: str) -> None:
        self._engine.take_colour(not self._engine.transcript.now.side)

    def _on_usermove(self, rest: str) -> None:
        engine = self._engine
        clicked, self._clicked = self._clicked, False
        try:
            side = engine.transcript.now.side
            engine.transcript.receive(rest)
        except (MoveError, CommandError) as error:
            self._replies.illegal_move(str(error), rest)
            return
        self._to_reply, self._was_relayed = not side if engine.colour is None else None, True
        # Another engine sends its own extra plies, and a game that is fed in has them already.
        is_live = engine.colour is not None and not engine.analyses
        if clicked or (is_live and not self._engine.against_engine):
            engine.settle()
        if is_live or self._engine.against_engine or (clicked and not engine.analyses):
            engine.keep()
        engine.tell_place_in_series()

    def _on_undo(self, _: str) -> None:
        if not len(self._engine.transcript):
            raise CommandError("there is no move to take back")
        self._engine.rewind(len(self._engine.transcript) - 1)

    def _on_remove(self, _: str) -> None:
        transcript = self._engine.transcript
        left = len(transcript) - 2
        if left < 0:
            raise CommandError("there are not two moves to take back")
        length = transcript.start_of_turn(left)
        self._engine.rewind(length, for_good=True)
        self._replies.take_back(left - length)
        self._engine.tell_place_in_series()

    def _on_result(self, rest: str) -> None:
        found = _RESULT.fullmatch(rest)
        if not found:
            raise CommandError("the form is: result 1-0|0-1|1/2-1/2|* {COMMENT}")
        self._engine.keep(found[1], found[2] or "")
        self._on_force("")

    # Clicks

    def _on_lift(self, rest: str) -> None:
        transcript = self._engine.transcript
        layout = transcript.layout
        if (cell := layout.read_cell(rest)) is None:
            raise CommandError("lift needs a square")
        self._lifted, self._clicked = transcript.plies_from(cell), False
        colours = gestures.markers(self._lifted, layout, transcript.now.cells)
        self._replies.write(f"highlight {layout.write_board(colours)}")

    def _on_put(self, rest: str) -> None:
        if (cell := self._engine.layout.read_cell(rest.rstrip(","))) is None:
            raise CommandError("put needs a square")
        self._clicked = any(ply.target == cell for ply in self._lifted)
        if choices := gestures.choices(self._lifted, cell):
            self._replies.write(f"choice {choices}")
