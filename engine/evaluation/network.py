"""A network's weights, and the file that stores them.

The file is a line with its format, a line of JSON, the weights as little-endian 16-bit numbers, and a CRC-32.
"""

import json
import os
import stat
import struct
import zlib
from typing import Any, NamedTuple

from .chances import Scale
from .layout import Layout

FORMAT_VERSION = 1
LARGEST_FILE = 4 << 20
WIDTHS = (64, 128, 192, 256)
SCALE_PERCENTS = range(10, 1001)

# What 1.0 is in each part of the weights. The output is the logit of the mover's expected score.
HIDDEN_UNIT = 255
OUTPUT_UNIT = 128
DIRECT_UNIT = 1024
LARGEST_OUTPUT_WEIGHT = 127

_MAGIC = b"heterodox network "
_WEIGHT = struct.Struct("<h")
_CHECKSUM = struct.Struct("<I")


class NetworkError(ValueError):
    """A network file that can't be used. The message says why."""


class MissingNetworkError(NetworkError):
    pass


class DamagedNetworkError(NetworkError):
    pass


class ForeignNetworkError(NetworkError):
    """It is for another game or other features, or is no network at all."""


class Origin(NamedTuple):
    """How a network was made."""

    positions: int = 0
    rounds: int = 0
    core_hours: float = 0.0


class Network(NamedTuple):
    game: str
    features: str
    rows: int
    width: int
    buckets: int
    draw_rate: float
    """The share of its self-play games that were drawn from a level position."""
    origin: Origin
    weights: bytes
    """In the order of `shapes`."""
    scale: Scale | None = None
    """Without one, its game's."""

    def shapes(self) -> dict[str, tuple[int, ...]]:
        return {
            "hidden": (self.rows, self.width),
            "hidden_bias": (self.width,),
            "output": (self.buckets, 2, self.width),
            "output_bias": (self.buckets,),
            "direct": (self.rows,),
        }

    def weight_count(self) -> int:
        return (self.rows + 1 + 2 * self.buckets) * self.width + self.buckets + self.rows

    def has_features(self, layout: Layout) -> bool:
        """It may have to be `migrated` to them."""
        is_current = (self.features, self.rows, self.buckets) == (layout.name, layout.rows, layout.buckets)
        return is_current or self._is_earlier(layout)

    def _is_earlier(self, layout: Layout) -> bool:
        if not layout.earlier_name or self.features != layout.earlier_name:
            return False
        return (self.rows, self.buckets) == (len(set(layout.earlier_rows())), layout.buckets)

    def migrated(self, layout: Layout) -> "Network":
        """A network of the earlier layout gets the rows of this one, and gives the same scores as before."""
        if not self._is_earlier(layout):
            return self
        rows, row_size = layout.earlier_rows(), _WEIGHT.size * self.width
        hidden_end, direct_start = self.rows * row_size, len(self.weights) - _WEIGHT.size * self.rows
        hidden = _chosen_rows(self.weights[:hidden_end], row_size, rows)
        direct = _chosen_rows(self.weights[direct_start:], _WEIGHT.size, rows)
        weights = hidden + self.weights[hidden_end:direct_start] + direct
        return self._replace(features=layout.name, rows=layout.rows, weights=weights)

    def check_fits(self, game: str, layout: Layout) -> None:
        if self.game != game:
            raise ForeignNetworkError(f"it is a network for {self.game[:40]!a}, not for {game}")
        if not self.has_features(layout):
            raise ForeignNetworkError(f"it has the features {self.features[:40]!a}, and {game} has {layout.name}")

    def to_bytes(self) -> bytes:
        header = self._asdict() | {"origin": self.origin._asdict()}
        del header["weights"], header["scale"]
        if self.scale:
            header["scale"] = self.scale._asdict()
        content = b"%s%d\n%s\n%s" % (_MAGIC, FORMAT_VERSION, json.dumps(header).encode(), self.weights)
        return content + _CHECKSUM.pack(zlib.crc32(content))


def _chosen_rows(table: bytes, row_size: int, rows: list[int]) -> bytes:
    return b"".join(table[row * row_size : (row + 1) * row_size] for row in rows)


def blank_network(game: str, layout: Layout, width: int = WIDTHS[0]) -> Network:
    """It scores every position as level."""
    network = Network(game, layout.name, layout.rows, width, layout.buckets, 0.0, Origin(), b"")
    return network._replace(weights=bytes(_WEIGHT.size * network.weight_count()))


def read_network(path: str) -> Network:
    if "\0" in path:
        raise MissingNetworkError("it can't be read: its name has a NUL character")
    try:
        if not stat.S_ISREG(os.stat(path).st_mode):  # reading a pipe or a terminal could wait for ever
            raise ForeignNetworkError("it is not an ordinary file")
        with open(path, "rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise MissingNetworkError(f"it can't be read: {error.strerror}") from None
    return parse_network(data)


def parse_network(data: bytes) -> Network:
    if not data.startswith(_MAGIC):
        raise ForeignNetworkError("it is not a heterodox network")
    if len(data) > LARGEST_FILE:
        raise ForeignNetworkError(f"a network can be at most {LARGEST_FILE >> 20} MiB")
    content, checksum = data[: -_CHECKSUM.size], data[-_CHECKSUM.size :]
    if checksum != _CHECKSUM.pack(zlib.crc32(content)):
        raise DamagedNetworkError("it is damaged: its checksum is wrong")
    version, _, rest = content.removeprefix(_MAGIC).partition(b"\n")
    if version != b"%d" % FORMAT_VERSION:
        raise ForeignNetworkError(f"it has format {version[:10].decode('latin-1')!a}, which needs a later heterodox")
    header, _, weights = rest.partition(b"\n")
    try:
        network = _from_header(json.loads(header), weights)
    except (ValueError, TypeError, KeyError, RecursionError):
        raise DamagedNetworkError("it is damaged: its header is malformed") from None
    if len(weights) != _WEIGHT.size * network.weight_count():
        raise DamagedNetworkError("it is damaged: its weights don't match its header")
    return network


def _from_header(header: Any, weights: bytes) -> Network:
    """Keys that a later release adds are ignored."""
    origin = Origin(*(_typed(header["origin"], key, Origin) for key in Origin._fields))
    fields = [_typed(header, key, Network) for key in Network._fields if key not in ("origin", "weights", "scale")]
    scale = Scale(*(_typed(header["scale"], key, Scale) for key in Scale._fields)) if "scale" in header else None
    network = Network._make([*fields, origin, weights, scale])
    if not all(percent in SCALE_PERCENTS for percent in scale or ()):
        raise ValueError
    if network.width not in WIDTHS or min(network.rows, network.buckets) < 1 or not 0 <= network.draw_rate <= 1:
        raise ValueError
    return network


def _typed(values: Any, key: str, record: type) -> Any:
    if type(values[key]) is not record.__annotations__[key]:
        raise TypeError
    return values[key]
