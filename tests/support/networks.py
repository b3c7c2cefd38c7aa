"""Networks with random weights, and the network's arithmetic written out plainly."""

import gzip
import random
import struct

from heterodox.engine.evaluation.chances import CENTIPAWNS_PER_LOGIT
from heterodox.engine.evaluation.network import DIRECT_UNIT, HIDDEN_UNIT, OUTPUT_UNIT, blank_network, parse_network
from heterodox.engine.evaluation.nnue import NetworkEvaluator
from heterodox.engine.spec import load_spec
from heterodox.engine.worker import layout_of, new_features, new_kernel
from heterodox.variants.registry import find_variant

from .games import DATA


def spec_of(variant):
    return load_spec(find_variant(variant))


def random_network(variant, width=64, seed=0):
    rng, spec = random.Random(seed), spec_of(variant)
    network = blank_network(spec.game, layout_of(spec), width)
    weights = rng.choices(range(-40, 44), k=network.weight_count())
    return network._replace(weights=struct.pack(f"<{len(weights)}h", *weights), draw_rate=0.25)


def earlier_network(variant):
    """The stored sample, which has the game's first layout."""
    return parse_network(gzip.decompress((DATA / "networks-1" / f"{variant}.nnue.gz").read_bytes()))


def material_network(variant):
    """For a game on a chessboard. It counts the pieces and sees nothing else."""
    spec, worth = spec_of(variant), {"pawns": 1, "knights": 3, "bishops": 3, "rooks": 5, "queens": 9}
    layout = layout_of(spec)
    network = blank_network(spec.game, layout)
    own = [worth.get(plane.name, 0) * DIRECT_UNIT // 3 for plane in layout.owned for _ in range(plane.size)]
    weights = [0] * (network.weight_count() - layout.rows) + own + [0] * (layout.rows - len(own))
    return network._replace(weights=struct.pack(f"<{len(weights)}h", *weights))


def new_evaluator(variant, network, version=None):
    """A kernel's text, and an evaluator of that kernel."""
    text = new_kernel(spec_of(variant))
    return text, NetworkEvaluator(new_features(spec_of(variant), text), network, version)


def arrays(network):
    import numpy as np

    parts, numbers = {}, np.frombuffer(network.weights, "<i2").astype(np.int64)
    for name, shape in network.shapes().items():
        parts[name], numbers = numbers[: np.prod(shape)].reshape(shape), numbers[np.prod(shape) :]
    return parts


def exact_score(parts, own, other, bucket):
    """In numbers that can't overflow."""
    logit = (parts["direct"][own].sum() - parts["direct"][other].sum() + parts["output_bias"][bucket]) / DIRECT_UNIT
    for rows, weights in zip((own, other), parts["output"][bucket], strict=True):
        units = (parts["hidden_bias"] + parts["hidden"][rows].sum(axis=0)).clip(0, HIDDEN_UNIT) / HIDDEN_UNIT
        logit += (units**2 * weights).sum() / OUTPUT_UNIT
    return max(-15_000, min(15_000, logit * CENTIPAWNS_PER_LOGIT))
