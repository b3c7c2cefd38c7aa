"""The UGI front end: UCI in other words, and the queries by which a runner that knows no rules referees a game."""

import chess

from heterodox.variants.errors import quote

from .dialects import UGI
from .options import Option
from .scheduler import Timing
from .uci import Uci, split_option

_DEBUG = Option("Debug", "check", False)  # runners send it to every engine

_RESULTS = {chess.WHITE: "p1win", chess.BLACK: "p2win", None: "draw"}
_NO_RESULT = "none"

_HELP = """\
UGI has ugi, uginewgame, and p1time, p2time, p1inc and p2inc, in place of UCI's words below. p1 is White.
query p1turn|gameover|result                   true or false; for the result, p1win, p2win, draw or none"""


class Ugi(Uci):
    _dialect = UGI
    _standard = {name: timing for name, timing in Uci._standard.items() if name != "uci"} | {
        "ugi": Timing.CHANGE,
        "uginewgame": Timing.CHANGE,
        "query": Timing.QUERY,
    }

    def _on_ugi(self, _: str) -> None:
        self._introduce(f"option name {_DEBUG.name} type check default {_truth(self._debug)}")

    def _on_uginewgame(self, rest: str) -> None:
        self._on_ucinewgame(rest)

    def _on_setoption(self, rest: str) -> None:
        name, text = split_option(rest)
        if name.lower() == _DEBUG.name.lower():
            self._debug = bool(_DEBUG.read(text))
        else:
            super()._on_setoption(rest)

    def _show_result(self, turns: list[str]) -> None:
        """A runner may wait for a line of exactly two words, so there is no `ponder`."""
        super()._show_result(turns[:1])

    def _on_query(self, question: str) -> None:
        is_over, result = self._ending()
        answers = {"p1turn": _truth(self._session.game.turn), "gameover": _truth(is_over), "result": result}
        if question not in answers:
            self._error(f"a query is one of {', '.join(answers)}, not {quote(question)}")
        self._output.write(f"response {answers.get(question, _NO_RESULT)}")  # the sender is waiting for one

    def _ending(self) -> tuple[bool, str]:
        """A runner asks for moves until the game is over. So it is over wherever `go` would be refused."""
        game = self._session.game
        if self._refusals.first(self._session.spec):
            return True, _NO_RESULT
        if outcome := game.outcome():
            return True, _RESULTS[outcome.winner]
        if not game.is_within_limits():
            return True, _RESULTS[None]  # as the referee of a match rules
        return False, _NO_RESULT

    def _on_help(self, rest: str) -> None:
        self._output.write(_HELP)
        super()._on_help(rest)


def _truth(value: bool) -> str:
    return "true" if value else "false"
