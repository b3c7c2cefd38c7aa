"""Files of self-play games. A shard is whole or absent, and only the heterodox that wrote it need read it."""

import json
import zlib
from pathlib import Path
from typing import NamedTuple

from heterodox.protocol.replacing import write_whole

from .errors import TrainingError

_CHECKSUM_BYTES = 4


class Shard(NamedTuple):
    variant: str
    """The game's `rules_id`."""
    starts: list[str]
    games: int
    positions: int
    seconds: float
    """Of processor time."""
    data: bytes
    """The games, as `games.pxd` describes them."""


def write_shard(path: Path, shard: Shard) -> None:
    content = json.dumps(shard[:-1]).encode() + b"\n" + shard.data
    write_whole(path, content + zlib.crc32(content).to_bytes(_CHECKSUM_BYTES))


def read_shard(path: Path) -> Shard:
    """The kernels trust their input, so a damaged shard must not reach them."""
    stored = path.read_bytes()
    content = stored[:-_CHECKSUM_BYTES]
    if not content or zlib.crc32(content).to_bytes(_CHECKSUM_BYTES) != stored[-_CHECKSUM_BYTES:]:
        raise TrainingError(f"{path} is damaged; delete it, and the run can go on without it")
    header, _, data = content.partition(b"\n")
    return Shard._make([*json.loads(header), data])
