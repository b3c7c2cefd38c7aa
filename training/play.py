"""A few seconds of games, as one task for a thread or for a worker of a cluster."""

import random
import statistics
import time
from collections import Counter
from typing import NamedTuple

from heterodox.engine.evaluation.network import Network
from heterodox.engine.search.control import Control
from heterodox.engine.search.searcher import Searcher
from heterodox.engine.search.table import Table
from heterodox.engine.spec import EngineSpec, load_spec
from heterodox.engine.worker import Worker
from heterodox.protocol.book.openings import shipped_openings
from heterodox.variants.game import start_game
from heterodox.variants.spec import GameSpec

from .arena import Arena
from .calibration import ScoredGame
from .shards import Shard

_TABLE_MEGABYTES = 2
# Self-play may start further from level than a match, since the network must judge such positions too.
_SELF_PLAY_LEAD = 400
_MATCH_LEAD = 150
_BOOK_SHARE = 0.25  # of self-play; the other games teach the first turns, and positions that no book has
_TURNS_AFTER_BOOK = (1, 2)  # random ones, so that games seldom repeat, and differ from those of `heterodox match`
_RANDOM_TURN_ONE_IN = 100
_TIMED_SECONDS = 1.0
PAIR_RESULTS = 5

OpeningKey = tuple[str, int]
"""A start, and the key of the position after the opening.

At fixed nodes an opening that comes again gives the same games, so it counts once.
"""
Results = dict[OpeningKey, int]
"""The player's half points in each pair."""
ScoredGames = dict[OpeningKey, ScoredGame]


class SearchConfig(NamedTuple):
    """How one side chooses its turns."""

    network: Network
    nodes: int
    parameters: dict[str, int] | None = None
    """Those that differ from the game's own."""


class Task(NamedTuple):
    game: GameSpec
    player: SearchConfig
    opponent: SearchConfig | None
    """With one, the games are a match in pairs. Without, they are self-play."""
    seconds: float
    """No game starts after this."""
    seed: int
    is_thorough: bool = False
    """Whether each turn gets the daemon's own search, and none is random. Such games are not for fitting."""


class Played(NamedTuple):
    shard: Shard
    results: Results
    scored: ScoredGames
    """The games of thorough self-play."""

    @property
    def pairs(self) -> list[int]:
        return count_pairs(self.results)


def count_pairs(results: Results) -> list[int]:
    """How many pairs the player scored 0, 1/2, 1, 3/2 and 2 points in."""
    counts = Counter(results.values())
    return [counts[half_points] for half_points in range(PAIR_RESULTS)]


def play(task: Task, control: Control | None = None) -> Played:
    """Plays at least one game or pair, unless `control` stops it."""
    deadline, began = time.monotonic() + task.seconds, time.thread_time()
    spec, rng = load_spec(task.game), random.Random(task.seed)
    arena = _new_arena(spec, task, control or Control(), rng.getrandbits(64))
    starts: dict[str, int] = {}
    games, positions, results, scored = list[bytes](), 0, Results(), ScoredGames()
    random_one_in = 0 if task.opponent or task.is_thorough else _RANDOM_TURN_ONE_IN
    while not games or time.monotonic() < deadline:
        start, turns = _random_start(task.game, rng), spec.opening_turns
        if (task.opponent or rng.random() < _BOOK_SHARE) and (opening := _book_opening(task.game, start, rng)):
            start, turns = opening, _TURNS_AFTER_BOOK
        index = starts.setdefault(start, len(starts))
        arena.choose_opening(start, *turns, _MATCH_LEAD if task.opponent else _SELF_PLAY_LEAD)
        key, half_points = (start, arena.opening_key()), []
        for player_is_white in (True, False) if task.opponent else (True,):
            if game := arena.play(index, player_is_white, random_one_in):
                half_points.append(game[0] if player_is_white else 2 - game[0])
                games.append(game[1])
                positions += arena.searched_turns
        if not game:
            break
        if task.opponent:
            results.setdefault(key, sum(half_points))
        elif task.is_thorough:
            scored.setdefault(key, ScoredGame(arena.scores(), half_points[0] / 2))
    seconds = time.thread_time() - began
    shard = Shard(task.game.rules_id, list(starts), len(games), positions, seconds, b"".join(games))
    return Played(shard, results, scored)


def nodes_in_equal_time(game: GameSpec, player: SearchConfig, other: SearchConfig) -> int:
    """How many nodes the player searches while the other searches its own. They are timed in turns, game by game.

    The median pair of games counts, since one that builds a table of endings can take as long as a hundred others.
    """
    spec, rng = load_spec(game), random.Random(0)
    arenas = [_new_arena(spec, Task(game, each, None, 0, 0), Control(), 0) for each in (player, other)]
    seconds, speeds = [0.0, 0.0], (list[float](), list[float]())
    while min(seconds) < _TIMED_SECONDS:
        start = _random_start(game, rng)
        for index, arena in enumerate(arenas):
            arena.choose_opening(start, *spec.opening_turns, _SELF_PLAY_LEAD)
            began = time.perf_counter()
            arena.play(0, True, 0)
            spent = time.perf_counter() - began
            seconds[index] += spent
            speeds[index].append(arena.searched_nodes / spent)
    ratios = [speed / others_speed for speed, others_speed in zip(*speeds, strict=True)]
    return max(1, round(other.nodes * statistics.median(ratios)))


def _new_arena(spec: EngineSpec, task: Task, control: Control, seed: int) -> Arena:
    first = _new_searcher(spec, task.player)
    second = _new_searcher(spec, task.opponent) if task.opponent else first
    nodes = task.player.nodes, (task.opponent or task.player).nodes
    return Arena(first, second, nodes, control, seed, task.is_thorough)


def _new_searcher(spec: EngineSpec, player: SearchConfig) -> Searcher:
    tuned = spec.with_parameters(player.parameters or {})
    return Worker(tuned, player.network, Table(_TABLE_MEGABYTES)).searcher


def _book_opening(spec: GameSpec, start: str, rng: random.Random) -> str | None:
    """The position after one of the shipped book's level openings, if it has any for the settings of this start."""
    game = start_game(spec, start)
    openings = shipped_openings(game.spec)
    if not openings:
        return None
    for turn in rng.choice(openings):
        game.push_turn(turn)
    return game.position()


def _random_start(game: GameSpec, rng: random.Random) -> str:
    """Each setting of a built-in game has its default half of the time, so that one network serves them all."""
    if game.base is None:
        values = {
            setting.keyword: rng.choice((setting.default, rng.randint(setting.minimum, setting.maximum)))
            for setting in game.settings
        }
        game = game.with_settings(values)
    return start_game(game, game.random_start(rng)).position()
