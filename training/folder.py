"""The folder in which a training run keeps all that it needs to go on: its games, its best network and its log."""

import contextlib
import filecmp
import os
import re
from collections.abc import Iterator
from pathlib import Path

import msgspec

from heterodox.engine.evaluation.network import Network, NetworkError, read_network
from heterodox.protocol.files import claim
from heterodox.protocol.replacing import remove_drafts, write_whole
from heterodox.variants.errors import RulesError
from heterodox.variants.registry import find_variant
from heterodox.variants.spec import GameSpec

from .errors import TrainingError
from .shards import Shard, read_shard, write_shard

_STATE_VERSION = 1
_SHARD_NAME = re.compile(r"(?P<round>[0-9]+)-.*\.games")
_RECENT_SHARE = 0.8  # of all positions; those of the earliest rounds have the worst scores


class Round(msgspec.Struct):
    """One line of the log. `positions` and `core_hours` count from the start of the run."""

    number: int
    positions: int
    core_hours: float
    loss: float | None
    games: int
    score: float
    elo: float | None
    margin: float | None
    accepted: bool


class State(msgspec.Struct):
    variant: str
    """The game's `rules_id`."""
    version: int = _STATE_VERSION
    seconds: float = 0.0
    """How long the run has lasted, by the clock."""
    fitting_seconds: float = 0.0
    """Of processor time, with that of calibration."""
    round_began: float = 0.0
    rounds: list[Round] = []


class ShardFile(msgspec.Struct):
    path: Path
    round: int
    positions: int
    seconds: float


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._state_file, self._games = path / "log.json", path / "games"
        self._first_file, self._best_file = path / "first.nnue", path / "best.nnue"
        self._previous_file = path / "previous.nnue"
        self.shards: list[ShardFile] = []

    @property
    def has_run(self) -> bool:
        return self._state_file.exists()

    @contextlib.contextmanager
    def claimed(self) -> Iterator[None]:
        """Two runs in one folder would write over each other's log and networks."""
        self.path.mkdir(parents=True, exist_ok=True)
        with open(self.path / "lock", "ab") as lock:
            if not claim(lock.fileno()):
                raise TrainingError(f"another run is using {self.path}")
            for folder in (self.path, self._games):
                remove_drafts(folder)
            yield

    def begin(self, game: GameSpec, network: Network) -> None:
        self._list_shards(game.rules_id)  # refuses the games that a run of another variant left
        self._games.mkdir(parents=True, exist_ok=True)
        write_whole(self._first_file, network.to_bytes())
        self.save_best(network)
        self.save_state(State(game.rules_id))

    def check(self, game: GameSpec) -> None:
        """Report now what would stop the run later."""
        stored = self._read_state().variant
        if (name := _name_in(stored)) != game.name:
            raise TrainingError(f"the run in {self.path} is for {name!a}, not for {game.name}")
        if stored != game.rules_id:
            raise TrainingError(
                f"the rules of {game.name} have changed since the run in {self.path} began with {stored!a};"
                " start a new one with another -o, and --from this one's network"
            )
        self.first()

    def load_state(self) -> State:
        state = self._read_state()
        self._games.mkdir(exist_ok=True)
        self.shards = self._list_shards(state.variant)
        return state

    def _read_state(self) -> State:
        try:
            state = msgspec.json.decode(self._state_file.read_bytes(), type=State)
        except msgspec.DecodeError as error:
            raise TrainingError(f"{self._state_file} is damaged: {error}; start anew with --from") from None
        if state.version != _STATE_VERSION:
            raise TrainingError(f"another version of heterodox began the run in {self.path}; start anew with --from")
        return state

    def _list_shards(self, variant: str) -> list[ShardFile]:
        """Oldest first. The kernels trust their input, so games of other rules must not reach them."""
        shards = []
        for path in sorted(self._games.glob("*")):
            if name := _SHARD_NAME.fullmatch(path.name):
                shard = read_shard(path)
                if shard.variant != variant:
                    raise TrainingError(f"{path} has games of {shard.variant}, not of {variant}")
                shards.append(ShardFile(path, int(name["round"]), shard.positions, shard.seconds))
        return sorted(shards, key=lambda shard: shard.round)

    def save_state(self, state: State) -> None:
        write_whole(self._state_file, msgspec.json.format(msgspec.json.encode(state)) + b"\n")

    def first(self) -> Network:
        return _read(self._first_file)

    def best(self) -> Network:
        return _read(self._best_file)

    def save_best(self, network: Network) -> None:
        """The last best is kept, since the run may stop before its output is renewed."""
        if self._best_file.exists():
            write_whole(self._previous_file, self._best_file.read_bytes())
        write_whole(self._best_file, network.to_bytes())

    def made(self, output: Path) -> bool:
        """Whether the file is as the run left it, so that nothing is lost by writing over it."""
        return any(
            path.is_file() and filecmp.cmp(output, path, shallow=False)
            for path in (self._best_file, self._previous_file)
        )

    def add(self, shard: Shard, round_number: int) -> None:
        if shard.games:
            path = self._games / f"{round_number:04}-{os.urandom(6).hex()}.games"
            write_shard(path, shard)
            self.shards.append(ShardFile(path, round_number, shard.positions, shard.seconds))

    @property
    def positions(self) -> int:
        return sum(shard.positions for shard in self.shards)

    def recent_shards(self) -> list[ShardFile]:
        """Oldest first. They are whole rounds."""
        wanted, recent = _RECENT_SHARE * self.positions, list[ShardFile]()
        for shard in reversed(self.shards):
            if wanted <= 0 and recent and shard.round < recent[-1].round:
                break
            recent.append(shard)
            wanted -= shard.positions
        return recent[::-1]


def _name_in(rules_id: str) -> str:
    try:
        return find_variant(rules_id).name
    except RulesError:
        return rules_id


def _read(path: Path) -> Network:
    try:
        return read_network(str(path))
    except NetworkError as error:
        raise TrainingError(f"{path}: {error}") from None
