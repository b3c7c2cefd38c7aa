"""Shows a match as it goes: a live table on a terminal, and plain lines anywhere else."""

import math
import sys
from collections.abc import Iterator

from rich.console import Console, Group, RenderableType
from rich.live import Live
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn, TimeRemainingColumn
from rich.table import Table
from rich.text import Text

from .referee import Played
from .standings import Standings, Tally, score_of
from .statistics import estimate, sprt_bounds


def _printable(text: str) -> str:
    return "".join(char if char.isprintable() else "?" for char in text)


def _percent(share: float | None) -> str:
    return "-" if share is None else f"{share:.1%}"


def _signed(elo: float) -> str:
    return f"{elo + 0.0:+.0f}" if math.isfinite(elo) else f"{elo:+}"


def _elo(tally: Tally) -> tuple[str, str]:
    """The Elo difference with its interval, and the likelihood of superiority."""
    found = estimate(tally.pairs)
    if found is None:
        return "-", "-"
    return f"{_signed(found.elo)} [{_signed(found.low)}, {_signed(found.high)}]", _percent(found.superiority)


def _wins_draws_losses(counts: list[int]) -> str:
    return f"+{counts[2]} ={counts[1]} -{counts[0]}"


def _footnotes(standings: Standings) -> Iterator[str]:
    for entrant, tally in zip(standings.match.entrants, standings.tallies, strict=True):
        if tally.forfeits:
            kinds = ", ".join(f"{count} {kind}" for kind, count in sorted(tally.forfeits.items()))
            yield f"Forfeits of {_printable(entrant.name)}: {kinds}"
    if sprt := standings.match.sprt:
        lower, upper = sprt_bounds(sprt)
        verdict = f"{standings.decision} accepted" if standings.decision else "undecided"
        yield f"SPRT [{sprt.elo0:g}, {sprt.elo1:g}]: LLR {standings.ratio():.2f} ({lower:.2f}, {upper:.2f}), {verdict}"


class PlainDisplay:
    def __init__(self, standings: Standings) -> None:
        self._standings = standings
        self._names = [_printable(entrant.name) for entrant in standings.match.entrants]

    def _announcement(self, played: Played) -> str:
        number, _, white, black = played.fixture
        game = f"{self._names[white]} vs {self._names[black]}"
        return f"Finished game {number} ({game}): {played.result} {{{_printable(played.reason)}}}"

    def game_ended(self, played: Played) -> None:
        _, first, second = played.fixture.pair
        total = self._standings.duels[first, second].total
        score = f"{_wins_draws_losses(total)} ({_percent(score_of(total))})"
        print(
            f"{self._announcement(played)}\nScore of {self._names[first]} vs {self._names[second]}: {score}", flush=True
        )

    def close(self) -> None:
        standings = self._standings
        lines = [f"Games: {standings.games} of {standings.match.games}"]
        for name, tally in zip(self._names, standings.tallies, strict=True):
            elo, superiority = _elo(tally)
            lines += [
                f"{name}: {tally.total[2]} wins, {tally.total[1]} draws, {tally.total[0]} losses,"
                f" score {_percent(score_of(tally.total))}",
                f"  as White {_wins_draws_losses(tally.as_white)} ({_percent(score_of(tally.as_white))}),"
                f" as Black {_wins_draws_losses(tally.as_black)} ({_percent(score_of(tally.as_black))})",
                f"  Elo {elo}, LOS {superiority}, pairs {tally.pairs}",
            ]
        print(*lines, *_footnotes(standings), sep="\n", flush=True)


class LiveDisplay(PlainDisplay):
    def __init__(self, standings: Standings) -> None:
        super().__init__(standings)
        self._bar = Progress(BarColumn(), MofNCompleteColumn(), TimeElapsedColumn(), TimeRemainingColumn())
        self._task = self._bar.add_task("", total=standings.match.games, completed=standings.games)
        self._live = Live(self._view(), console=Console(), refresh_per_second=2)
        self._live.start(refresh=True)

    def _view(self) -> RenderableType:
        table = Table("engine", box=None, pad_edge=False)
        for heading in ("won", "drawn", "lost", "score", "White", "Black", "Elo [95%]", "LOS"):
            table.add_column(heading, justify="right", no_wrap=True)
        rows = sorted(
            zip(self._names, self._standings.tallies, strict=True), key=lambda row: -(score_of(row[1].total) or 0)
        )
        for name, tally in rows:
            shares = (_percent(score_of(counts)) for counts in (tally.total, tally.as_white, tally.as_black))
            table.add_row(*map(Text, (name, *map(str, reversed(tally.total)), *shares, *_elo(tally))))
        return Group(self._bar, table, *map(Text, _footnotes(self._standings)))

    def game_ended(self, played: Played) -> None:
        if played.termination not in ("normal", "adjudication"):
            self._live.console.print(Text(self._announcement(played)))
        self._bar.update(self._task, completed=self._standings.games)
        self._live.update(self._view())

    def close(self) -> None:
        self._live.stop()


def open_display(standings: Standings) -> PlainDisplay:
    return LiveDisplay(standings) if sys.stdout.isatty() else PlainDisplay(standings)
