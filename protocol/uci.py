"""The UCI front end: it reads commands for the session, and prints the answers."""

import contextlib
import os
import re
from collections.abc import Callable

from heterodox.engine.evaluation.chances import CERTAIN_DRAW, CERTAIN_LOSS, CERTAIN_WIN, win_draw_loss
from heterodox.engine.values import Line, Progress
from heterodox.variants import Outcome, RulesError
from heterodox.variants.errors import quote
from heterodox.variants.registry import known_games

from .describe import describe, describe_next, describe_preview, result_and_reason, to_json
from .dialects import UCI
from .errors import CommandError
from .go import read_go
from .jobs import Job, Listener, Perft, Search
from .options import OPTIONS, SHOW_WDL, Option, find_option, read_integer
from .refusals import POSITION_COMMANDS, Refusals
from .scheduler import Command, FrontEnd, Timing
from .session import Session
from .streams import LONGEST_LINE, InputLine, Output

_STANDARD = {
    "uci": Timing.CHANGE,
    "debug": Timing.QUERY,  # UCI allows it at any time
    "isready": Timing.QUERY,
    "setoption": Timing.CHANGE,
    "register": Timing.QUERY,
    "ucinewgame": Timing.CHANGE,
    "position": Timing.CHANGE,
    "go": Timing.CHANGE,
    "stop": Timing.STOP,
    "ponderhit": Timing.PONDERHIT,
    "quit": Timing.QUIT,
}
_ADDED = dict.fromkeys(("legal", "fen", "status", "state", "next", "preview", "d"), Timing.QUERY)
_ADDED |= dict.fromkeys(("move", "undo", "solve", "help"), Timing.CHANGE)
_SET_OPTION = re.compile(r"name(?P<name>(?:\s+(?!value(?:\s|$))\S+)+)(?:\s+value(?P<value>.*))?", re.I | re.S)
_NO_MOVE = "bestmove (none)"
_MISPLACED = dict.fromkeys(("ugi", "uginewgame", "query"), "UGI needs ugi as the first line")

_HELP = """\
uci, isready, ucinewgame, debug on|off, stop, ponderhit, quit
setoption name NAME [value VALUE]              the command uci lists the options
position startpos|fen POSITION [moves M...]    set the position
go [depth N] [nodes N] [movetime MS] [mate N]  search; also wtime, btime, winc, binc, movestogo,
                                               searchmoves M..., ponder and infinite
go perft N                                     count the lines of N moves
solve turns N [all] [shortest] [tree]          prove or rule out a win; also nodes N and movetime MS
move M...                                      play moves
undo [N]                                       take moves back
legal                                          list the legal moves
fen, status, state, d                          the position, its result, all of it as JSON, a diagram
next [PART...]                                 as JSON: how a move that begins with these parts can go on
preview [M...]                                 as JSON: these moves and where they lead, without playing them
The games, for setoption name UCI_Variant value NAME:"""


def split_option(text: str) -> tuple[str, str]:
    """The name and the value, in what follows `setoption`."""
    found = _SET_OPTION.fullmatch(text)
    if not found:
        raise CommandError("the form is: setoption name NAME [value VALUE]")
    return " ".join(found["name"].split()), (found["value"] or "").strip()


def _read_option(text: str) -> tuple[Option, str]:
    name, value = split_option(text)
    return find_option(name), value


class Uci(FrontEnd):
    _dialect = UCI
    _standard = _STANDARD

    def __init__(self, session: Session, output: Output, *, version: str, strict: bool) -> None:
        self._session, self._output, self._version, self._strict = session, output, version, strict
        self._debug = False
        self._refusals = Refusals()
        self._since = 0.0
        self._outcome: Outcome | None = None

    def read(self, line: InputLine) -> Command | None:
        self._output.log(">>", line.text)
        words = line.text.split()
        place = self._place_of_command(words)
        if line.too_long:
            words = [] if place is None else words[place:]
            changes = bool(words) and words[0] in (*POSITION_COMMANDS, "setoption", "go", "solve")
            return self._command(Timing.CHANGE if changes else Timing.QUERY, lambda: self._refuse_long_line(words))
        if not words:
            return None
        if place is None:
            advice = _MISPLACED.get(words[0], "try help")
            return self._command(Timing.QUERY, lambda: self._error(f"unknown command {quote(words[0])}; {advice}"))
        name, rest = words[place], "".join(line.text.split(None, place + 1)[place + 1 :]).strip()
        timing = Timing.PONDER if name == "go" and "ponder" in words else _ADDED.get(name) or self._standard[name]

        def action() -> Job | None:
            if place:
                self._error(f"unknown command {quote(' '.join(words[:place]))} before {name}")
            handler: Callable[[str], Job | None] | None = getattr(self, f"_on_{name}", None)
            return handler(rest) if handler else None

        return self._command(timing, action)

    def _place_of_command(self, words: list[str]) -> int | None:
        """The protocol's own commands may follow unknown words."""
        if words and words[0] in _ADDED:
            return 0
        return next((place for place, word in enumerate(words) if word in self._standard), None)

    def _command(self, timing: Timing, action: Callable[[], Job | None]) -> Command:
        def run(since: float) -> Job | None:
            self._since = since
            try:
                return action()
            except (CommandError, RulesError) as error:
                self._error(str(error))
            except Exception as error:  # a fault of ours must not end a game
                self._error(f"the command failed: {error!r}")
            return None

        return Command(timing, run)

    def _error(self, message: str) -> None:
        self._output.write(f"info string error: {message}")
        if self._strict:
            os._exit(1)

    def _warn(self, message: str) -> None:
        if message:
            self._output.write(f"info string warning: {message}")

    def _refuse_long_line(self, words: list[str]) -> None:
        self._error(f"a line can be at most {LONGEST_LINE >> 20} MiB long")
        name = words[0] if words else ""
        if name in POSITION_COMMANDS:
            self._refusals.begin(name)
        elif name == "setoption":
            with contextlib.suppress(CommandError):
                self._refusals.begin(_read_option(" ".join(words[1:]))[0].name)
        elif name == "go":
            self._output.write(_NO_MOVE)
        elif name == "solve":
            self._refuse_solving()

    # Setting up

    def _on_uci(self, _: str) -> None:
        self._introduce()

    def _introduce(self, *further_options: str) -> None:
        identity = [f"id name heterodox {self._version}", "id author the heterodox developers"]
        declarations = [*map(self._declare, OPTIONS), *further_options]
        self._output.write("\n".join([*identity, *declarations, f"{self._dialect.name}ok"]))

    def _declare(self, option: Option) -> str:
        # A client sends an option only if it differs from the default, so the default is the value in force.
        value = self._session.value(option)
        details = {
            "spin": f" default {value} min {option.minimum} max {option.maximum}",
            "check": f" default {str(value).lower()}",
            "combo": f" default {value}" + "".join(f" var {game.name}" for game in known_games()),
            "string": f" default {value or '<empty>'}",
            "button": "",
        }
        return f"option name {option.name} type {option.kind}{details[option.kind]}"

    def _on_debug(self, rest: str) -> None:
        if rest not in ("on", "off"):
            raise CommandError(f"debug is on or off, not {quote(rest)}")
        self._debug = rest == "on"

    def _on_isready(self, _: str) -> None:
        self._output.write("readyok")

    def _on_setoption(self, rest: str) -> None:
        option, text = _read_option(rest)
        self._refusals.begin(option.name)
        change = self._session.set_option(option, text)
        self._refusals.accept(option.name)
        if change.resets:
            self._refusals.accept("position")
        self._warn(change.warning)

    def _on_ucinewgame(self, _: str) -> None:
        self._session.engine.forget()

    def _on_position(self, rest: str) -> None:
        self._refusals.begin("position")
        words = rest.split()
        split = words.index("moves") if "moves" in words else len(words)
        start, moves = words[:split], words[split + 1 :]
        if start != ["startpos"] and start[:1] != ["fen"]:
            raise CommandError("the form is: position startpos|fen POSITION [moves M...]")
        try:
            misgiving = self._session.set_position(" ".join(start[1:]) if start[0] == "fen" else None, moves)
        except RulesError as error:
            raise CommandError(f"bad position: {error}") from None
        self._refusals.accept("position")
        self._warn(misgiving)

    def _on_move(self, rest: str) -> None:
        self._refusals.begin("move")
        if not rest:
            raise CommandError("move needs at least one move")
        self._session.play(rest.split())
        self._refusals.accept("move")

    def _on_undo(self, rest: str) -> None:
        self._refusals.begin("undo")
        self._session.undo(read_integer("undo", rest or "1", 0))
        self._refusals.accept("undo")

    # Searching

    def _on_go(self, rest: str) -> Job | None:
        words = rest.split()
        try:
            return self._start_job(words)
        except (CommandError, RulesError) as error:
            self._error(str(error))
        if "perft" not in words:
            self._output.write(_NO_MOVE)  # the sender is waiting for one
        return None

    def _start_job(self, words: list[str]) -> Job:
        self._refusals.require_none(self._session.spec, "search")
        request, perft, unknown = read_go(words, self._session.game.turn, self._dialect)
        if unknown:
            complaint = f"go doesn't know {quote(' '.join(unknown))}"
            # With its only limit misspelt, the search would never end.
            if request.infinite and "infinite" not in words and perft is None:
                raise CommandError(complaint)
            self._error(complaint)
        write = self._output.write
        if perft is not None:
            return Perft(
                self._session,
                perft,
                on_move=lambda move, count: write(f"{move}: {count}"),
                on_total=lambda total: write(f"\nNodes searched: {total}"),
            )
        if oversight := self._session.take_oversight():
            self._error(oversight)
        if self._debug:
            write(f"info string searching {self._session.variant} {self._session.game.position()}")
        self._outcome = self._session.game.outcome()  # the search's thread must not ask the session's game
        listener = Listener(self._show_progress, self._show_result, self._error, self._show_verdict)
        return Search(self._session, request, listener, self._since)

    def _show_progress(self, progress: Progress, seconds: float) -> None:
        effort = f"nodes {progress.nodes} nps {int(progress.nodes / max(seconds, 1e-4))} hashfull {progress.hashfull}"
        self._output.write(
            "\n".join(
                f"info depth {line.depth} seldepth {line.seldepth} multipv {place}"
                f" score {self._score_text(line)}"
                f" {effort} time {int(seconds * 1000)} {' '.join(['pv', *line.turns])}"
                for place, line in enumerate(progress.lines, 1)
            )
        )

    def _score_text(self, line: Line) -> str:
        text = f"cp {line.score}" if line.mate is None else f"mate {line.mate}"
        if not self._session.value(SHOW_WDL):
            return text
        return " ".join([text, "wdl", *map(str, self._chances(line))])

    def _chances(self, line: Line) -> tuple[int, int, int]:
        outcome = self._outcome
        if outcome is None:
            return CERTAIN_DRAW if line.is_draw else win_draw_loss(line.score, self._session.engine.draw_rate)
        if outcome.winner is None:
            return CERTAIN_DRAW
        return CERTAIN_WIN if outcome.winner == self._session.game.turn else CERTAIN_LOSS

    def _show_result(self, turns: list[str]) -> None:
        self._output.write(f"bestmove {' ponder '.join(turns[:2])}" if turns else _NO_MOVE)

    def _show_verdict(self, verdict: str) -> None:
        self._output.write(f"info string verdict {verdict}")

    def _on_solve(self, rest: str) -> Job | None:
        from .solutions import PROGRESS_WORD, RESULT_WORD, Solution
        from .solve import Solve, read_problem

        def writer(word: str) -> Callable[[Solution], None]:
            return lambda solution: self._output.write(f"{word} {solution.to_json()}")

        try:
            self._refusals.require_none(self._session.spec, "solve")
            problem = read_problem(rest.split())
            return Solve(self._session, problem, writer(PROGRESS_WORD), writer(RESULT_WORD), self._error)
        except (CommandError, RulesError) as error:
            self._error(str(error))
        self._refuse_solving()
        return None

    def _refuse_solving(self) -> None:
        from .solutions import RESULT_WORD

        self._output.write(f"{RESULT_WORD} null")  # the sender is waiting for one

    # Queries

    def _on_legal(self, _: str) -> None:
        game = self._session.game
        game.check_limits()
        self._output.write(" ".join(["legal", *sorted(map(game.move_text, game.legal_moves()))]))

    def _on_fen(self, _: str) -> None:
        self._output.write(f"fen {self._session.game.position()}")

    def _on_status(self, _: str) -> None:
        self._output.write(" ".join(["status", *result_and_reason(self._session)]))

    def _on_state(self, _: str) -> None:
        self._output.write(to_json(describe(self._session)))

    def _on_next(self, rest: str) -> None:
        self._output.write(to_json(describe_next(self._session, rest.replace(",", " ").split())))

    def _on_preview(self, rest: str) -> None:
        self._output.write(to_json(describe_preview(self._session, rest.split())))

    def _on_d(self, _: str) -> None:
        self._output.write(f"{self._session.game.diagram()}\nFen: {self._session.game.position()}")

    def _on_help(self, _: str) -> None:
        self._output.write("\n".join([_HELP, *(f"  {variant.name:<12} {variant.title}" for variant in known_games())]))
