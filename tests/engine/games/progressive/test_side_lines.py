"""What self-play stores of the progressive games."""

import struct

import pytest
from support.networks import spec_of

from heterodox.engine.worker import layout_of, new_features, new_kernel, shipped_network
from heterodox.training.play import SearchConfig, Task, play
from heterodox.training.samples import Samples
from heterodox.variants.registry import find_variant

HEADER, STEP = struct.Struct("<HHBB"), struct.Struct("<Ih")
PART_BITS = 0xFFFFFF


def stored_games(data):
    offset = 0
    while offset < len(data):
        steps, offset = HEADER.unpack_from(data, offset)[1], offset + HEADER.size
        yield [part & PART_BITS for part, _ in STEP.iter_unpack(data[offset : offset + steps * STEP.size])]
        offset += steps * STEP.size


@pytest.mark.parametrize("variant", ["progressive", "scottish", "italian"])
def test_side_lines_are_legal_and_give_many_samples(variant):
    spec = spec_of(variant)
    player = SearchConfig(shipped_network(spec), 10_000)
    shards = [play(Task(find_variant(variant), player, None, 0, seed)).shard for seed in range(4)]
    text = new_kernel(spec)
    samples = Samples(text, new_features(spec, text), 100_000, spec.targets)
    for shard in shards:
        for parts in stored_games(shard.data):
            text.load(shard.starts[0])
            for part in parts[:150]:
                assert part in text.kernel.parts() and text.kernel.push(part)
        assert samples.add(shard, False) is samples.add(shard, True) is None
    assert 30 * len(shards) < samples.count <= sum(shard.positions for shard in shards)
    assert samples.most_active <= layout_of(spec).most_active
