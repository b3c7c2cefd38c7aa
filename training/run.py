"""A training run: rounds of self-play, fitting, a gating match and calibration, until its time is up."""

import math
import random
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple, Protocol

from heterodox.adapters.match.statistics import estimate
from heterodox.adapters.pools import Pool, run_tasks
from heterodox.engine.evaluation.network import Network, Origin
from heterodox.engine.spec import load_spec
from heterodox.protocol.replacing import write_whole
from heterodox.variants.spec import GameSpec

from .calibration import fitted_scale
from .fitting import Fit, Fitter, Hyperparameters, Prior
from .folder import Folder, Round
from .play import Played, Results, ScoredGames, SearchConfig, Task, count_pairs, nodes_in_equal_time

# Early rounds are short, since a poor network learns from little. Each later one adds a good share to the data.
_SHORTEST_ROUND = 10.0
_LONGEST_ROUND = 3600.0
_ROUND_GROWTH = 0.3  # of the time so far
_LONGEST_HEAD_START = 900.0
_FITTING_SHARE = 0.2
_GATE_SHARE = 0.12  # its games are training data too
_CALIBRATION_SHARE = 0.06
_LONGEST_CALIBRATION = 120.0
_TASK_SECONDS = 10.0  # at most so much of each thread's play is lost when the run is killed
_FEWEST_TASKS = 4  # for each thread, in a round of self-play
_SECONDS_PER_HOUR = 3600


class Settings(NamedTuple):
    game: GameSpec
    output: Path
    seconds: float
    nodes: int
    width: int


class Watcher(Protocol):
    def show_progress(self, seconds: float, round_number: int, activity: str, positions: int) -> None: ...

    def show_round(self, entry: Round) -> None: ...


class Run:
    def __init__(self, folder: Folder, settings: Settings, pool: Pool[Task, Played], watcher: Watcher) -> None:
        self._folder, self._settings, self._pool, self._watcher = folder, settings, pool, watcher
        self.state = folder.load_state()
        self._first, self._best = folder.first(), folder.best()
        self._spec = load_spec(settings.game)
        self._fitter = Fitter(self._spec, settings.width, Hyperparameters())
        self._rng = random.Random()
        self._last_tick = time.monotonic()

    def run(self) -> None:
        """The last round takes all that is left, so that none is too short to be of use."""
        self._publish()
        while (left := self._settings.seconds - self.state.round_began) > 0:
            usual = self._usual_round_length()
            is_last = left < (1 + _ROUND_GROWTH) * usual
            entry = self._play_round(left if is_last else usual)
            if is_last:  # what a quick fit has left of it is too little for another round
                self.state.seconds = max(self.state.seconds, self._settings.seconds)
            self.state.round_began = self.state.seconds
            self.state.rounds.append(entry)
            self._folder.save_state(self.state)
            self._watcher.show_round(entry)

    def _usual_round_length(self) -> float:
        """A trained network starts with longer rounds, since only a long match can tell a small gain from a loss."""
        head_start = min(self._first.origin.core_hours * _SECONDS_PER_HOUR, self._settings.seconds, _LONGEST_HEAD_START)
        return min(max(_ROUND_GROWTH * (head_start + self._seconds_so_far()), _SHORTEST_ROUND), _LONGEST_ROUND)

    def _seconds_so_far(self) -> float:
        """Of the finished rounds. If more cores played them, it is what they would have taken on the present ones."""
        core_hours = self.state.rounds[-1].core_hours if self.state.rounds else 0.0
        return max(self.state.round_began, core_hours * _SECONDS_PER_HOUR / self._pool.capacity())

    @property
    def _number(self) -> int:
        return len(self.state.rounds) + 1

    def _play_round(self, length: float) -> Round:
        """A round that was cut off keeps its games. Its fit, gate and calibration, which are short, begin again."""
        best = SearchConfig(self._best, self._settings.nodes)
        calibration = min(length * _CALIBRATION_SHARE, _LONGEST_CALIBRATION)
        until = self.state.round_began + length * (1 - _FITTING_SHARE - _GATE_SHARE) - calibration
        self._play("self-play", best, None, until - self.state.seconds)
        fit = self._fit(length * _FITTING_SHARE)
        pairs = self._play("gating match", self._challenger(fit.network, best), best, length * _GATE_SHARE)
        entry = self._judge(fit, pairs)
        winner = fit.network._replace(origin=self._origin(entry)) if entry.accepted else self._best
        self._best = self._calibrated(winner, calibration)
        self._folder.save_best(self._best)
        self._publish()
        return entry

    def _challenger(self, network: Network, best: SearchConfig) -> SearchConfig:
        """With the nodes that take it the same time. Networks of one width are equally quick."""
        challenger = best._replace(network=network)
        if network.width == best.network.width:
            return challenger
        return challenger._replace(nodes=nodes_in_equal_time(self._settings.game, challenger, best))

    def _play(self, activity: str, player: SearchConfig, opponent: SearchConfig | None, seconds: float) -> list[int]:
        results = Results()
        for played in self._run_tasks(activity, Task(self._settings.game, player, opponent, seconds, 0)):
            self._folder.add(played.shard, self._number)
            self._folder.save_state(self.state)
            results |= played.results
        return count_pairs(results)

    def _calibrated(self, network: Network, seconds: float) -> Network:
        player, games = SearchConfig(network, self._spec.calibration_nodes), ScoredGames()
        for played in self._run_tasks("calibration", Task(self._settings.game, player, None, seconds, 0, True)):
            games |= played.scored
            self.state.fitting_seconds += played.shard.seconds
        return network._replace(scale=fitted_scale(games.values(), network.scale or self._spec.scale))

    def _run_tasks(self, activity: str, whole: Task) -> Iterator[Played]:
        """Keep the pool busy for the task's seconds, with short tasks like it."""
        deadline = time.monotonic() + whole.seconds

        def next_task() -> Task | None:
            length = min(deadline - time.monotonic(), _TASK_SECONDS, whole.seconds / _FEWEST_TASKS)
            return whole._replace(seconds=length, seed=self._rng.getrandbits(64)) if length > 0 else None

        for played in run_tasks(self._pool, next_task):
            self._tick(activity)
            if played:
                yield played

    def _fit(self, seconds: float) -> Fit:
        shards, began = self._folder.recent_shards(), time.process_time()
        paths, positions = [shard.path for shard in shards], sum(shard.positions for shard in shards)
        try:
            return self._fitter.fit(self._best, self._prior(), paths, positions, seconds, lambda: self._tick("fitting"))
        finally:
            self.state.fitting_seconds += time.process_time() - began

    def _prior(self) -> Prior:
        """The first network counts for its share of all the work so far."""
        hours = self._first.origin.core_hours
        return Prior(self._first, hours / (hours + self._core_hours()) if hours else 0.0)

    def _core_hours(self) -> float:
        return (self.state.fitting_seconds + sum(shard.seconds for shard in self._folder.shards)) / _SECONDS_PER_HOUR

    def _judge(self, fit: Fit, pairs: list[int]) -> Round:
        games = 2 * sum(pairs)
        score = sum(count * half_points for half_points, count in enumerate(pairs)) / (2 * games) if games else 0.5
        elo = estimate(pairs)
        return Round(
            number=self._number,
            positions=self._folder.positions,
            core_hours=round(self._core_hours(), 4),
            loss=_finite(fit.loss, 6),
            games=games,
            score=round(score, 4),
            elo=_finite(elo.elo, 1) if elo else None,
            margin=_finite((elo.high - elo.low) / 2, 1) if elo else None,
            accepted=score > 0.5,
        )

    def _origin(self, entry: Round) -> Origin:
        first = self._first.origin
        hours = round(first.core_hours + entry.core_hours, 4)
        return Origin(first.positions + entry.positions, first.rounds + entry.number, hours)

    def _publish(self) -> None:
        write_whole(self._settings.output, self._best.to_bytes())

    def _tick(self, activity: str) -> None:
        now = time.monotonic()
        self.state.seconds += now - self._last_tick
        self._last_tick = now
        self._watcher.show_progress(self.state.seconds, self._number, activity, self._folder.positions)


def _finite(number: float, digits: int) -> float | None:
    return round(number, digits) if math.isfinite(number) else None
