"""The trainer's network against the engine's, and the targets that it is fitted to."""

import struct

import pytest
from support.networks import new_evaluator, random_network, spec_of

from heterodox.engine.evaluation.chances import CENTIPAWNS_PER_LOGIT, expected_score
from heterodox.engine.evaluation.network import parse_network
from heterodox.engine.spec import Targets
from heterodox.engine.worker import layout_of, new_kernel
from heterodox.training.errors import TrainingError
from heterodox.training.play import SearchConfig, Task, play
from heterodox.training.shards import Shard, read_shard, write_shard
from heterodox.variants import VARIANTS, new_game
from heterodox.variants.registry import find_variant

CALM, RANDOM, NO_SCORE = 0x1000000, 0x2000000, 32501


@pytest.fixture
def np(extra):
    extra("jax")
    return extra("numpy")


def made_up_game(variant, steps, white_half_points=2):
    """A shard of one game. Each step is the flags and the score of its first legal part. Also gives the parts."""
    text, start, data, parts = new_kernel(spec_of(variant)), new_game(variant).position(), b"", []
    text.load(start)
    for flags, score in steps:
        parts.append(next(part for part in text.kernel.parts() if text.kernel.push(part)))
        data += struct.pack("<Ih", parts[-1] | flags, score)
    return Shard(
        variant, [start], 1, len(steps), 0.0, struct.pack("<HHBB", 0, len(steps), white_half_points, 0) + data
    ), parts


def all_samples(np, variant, shard, *targets):
    from heterodox.training import batches

    samples = batches.new_samples(spec_of(variant)._replace(targets=Targets(*targets)), 10_000)
    assert samples.add(shard, False) is None
    return batches.batch_of(samples, np.arange(samples.count, dtype=np.int32))


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_engine_agrees_with_the_trainer(np, variant):
    from heterodox.training.model import Model

    network, model = random_network(variant), Model(layout_of(spec_of(variant)), 64)
    shard, parts = made_up_game(variant, [(CALM, 0)] * 6)
    batch, weights = all_samples(np, variant, shard), model.weights_of(network)
    text, evaluator = new_evaluator(variant, network)
    text.load(shard.starts[0])
    scores = []
    for part in parts:
        scores.append(evaluator.evaluation())
        text.kernel.push(part)
    logits = np.asarray(model.logits(weights, batch.rows, batch.buckets))
    assert scores == pytest.approx(logits * CENTIPAWNS_PER_LOGIT, abs=1.1)
    assert len(set(scores)) > 1
    assert model.quantize(weights) == network.weights


def test_a_widened_network_gives_the_same_scores(np):
    from heterodox.training.model import Model

    network = random_network("chess")
    widened = Model(layout_of(spec_of("chess")), 192).widened(network, np.random.default_rng(0))
    scores = []
    for each in (network, parse_network(widened.to_bytes())):
        text, evaluator = new_evaluator("chess", each)
        text.load("r3k2r/pp3ppp/2n5/8/3P4/5N2/PP3PPP/R3K2R w KQkq - 0 1")
        scores.append(evaluator.evaluation())
    assert (widened.width, scores[0]) == (192, scores[1])
    assert scores[0]


def test_the_compiled_layer_is_the_one_that_a_gpu_runs(np):
    import jax

    from heterodox.training.model import compiled_sums, gathered_sums

    rng = np.random.default_rng(1)
    table, pull = rng.normal(size=(30, 136)).astype(np.float32), rng.normal(size=(50, 136))
    rows = np.sort(rng.integers(0, 40, (50, 9)).astype(np.uint16))
    results = [
        jax.value_and_grad(lambda table, sums=sums: (sums(table, rows) * pull).sum())(table)
        for sums in (compiled_sums, gathered_sums)
    ]
    assert float(results[0][0]) == pytest.approx(float(results[1][0]), rel=1e-4)
    assert np.allclose(results[0][1], results[1][1], atol=1e-4)


def test_quantizing_keeps_every_accumulator_within_sixteen_bits(np):
    from heterodox.training.model import without_overflow

    hidden, bias = np.tile([[1000, 3, -900]], (50, 1)), np.array([5000, 0, 0])
    clipped = without_overflow(hidden, bias, 40)
    assert abs(bias + clipped[:40].sum(axis=0))[[0, 2]].min() > 25_000
    assert abs(bias + clipped[:40].sum(axis=0)).max() < 2**15
    assert (clipped[:, 1] == 3).all()


def test_many_small_weights_do_not_cost_a_unit_its_large_one(np):
    from heterodox.training.model import without_overflow

    hidden = np.array([[500]] + [[70]] * 499)
    assert without_overflow(hidden, np.array([0]), 500)[0, 0] > 490


def test_a_restrained_unit_loses_nothing_to_quantizing_and_the_others_stay(np):
    from heterodox.engine.evaluation.network import HIDDEN_UNIT
    from heterodox.training.model import Model

    layout = layout_of(spec_of("chess"))
    model = Model(layout, 64)
    weights = model.random_weights(np.random.default_rng(0))
    grown = weights._replace(own=weights.own.at[:, 5].multiply(50), shared=weights.shared.at[:, 5].multiply(50))

    def hidden(weights):
        return np.frombuffer(model.quantize(weights), "<i2")[: layout.rows * 64].reshape(-1, 64) / HIDDEN_UNIT

    before, after = hidden(weights), hidden(model.restrained(grown))
    assert (np.delete(after, 5, axis=1) == np.delete(before, 5, axis=1)).all()
    assert np.corrcoef(before[:, 5], after[:, 5])[0, 1] > 0.999
    assert np.corrcoef(before[:, 5], hidden(grown)[:, 5])[0, 1] < 0.99


def test_a_target_blends_later_scores_and_the_result_but_not_across_a_random_turn(np):
    steps = [(CALM, 100), (RANDOM, NO_SCORE), (CALM, 200), (0, 50), (CALM, 300)]
    batch = all_samples(np, "chess", made_up_game("chess", steps)[0], 0.5, 0.25)
    last = (expected_score(300) + 1) / 2
    middle = (expected_score(200) + (expected_score(-50) + last) / 2) / 2
    assert batch.targets == pytest.approx([expected_score(100), 0.75 * middle + 0.25, 0.75 * last + 0.25])


@pytest.mark.parametrize(("with_noisy", "scores"), [(False, [100]), (True, [100, 50])])
def test_a_noisy_position_is_a_sample_only_if_the_game_asks(np, with_noisy, scores):
    shard, _ = made_up_game("chess", [(CALM, 100), (0, 50), (RANDOM, NO_SCORE)])
    batch = all_samples(np, "chess", shard, 0, 0, with_noisy)
    assert batch.targets == pytest.approx([expected_score(score) for score in scores])


def test_a_damaged_shard_is_named(tmp_path):
    shard = play(Task(find_variant("slide"), SearchConfig(random_network("slide"), 20), None, 0, seed=1)).shard
    write_shard(tmp_path / "shard", shard)
    assert read_shard(tmp_path / "shard") == shard
    (tmp_path / "shard").write_bytes((tmp_path / "shard").read_bytes()[:-9])
    with pytest.raises(TrainingError, match="shard is damaged"):
        read_shard(tmp_path / "shard")
