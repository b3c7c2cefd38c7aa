"""The trainer's network against the engine's, and the targets that it is fitted to."""

import struct

import pytest
from support.networks import new_evaluator, random_network, spec_of

from heterodox.engine.evaluation.chances import expected_score
from heterodox.engine.evaluation.network import parse_network
from heterodox.engine.spec import Targets
from heterodox.engine.worker import layout_of, new_kernel, shipped_network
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
    assert samples.add(shard, False) is samples.add(shard, True) is None
    return batches.Batch(samples, np.arange(samples.count, dtype=np.int32))


def targets_of(np, batch):
    count = len(batch.places)
    rows, targets = np.empty((count, 2, batch.samples.most_active), np.uint16), np.empty(count, np.float32)
    batch.samples.fill_batch(batch.places, rows, np.empty(count, np.int32), targets, targets.copy())
    return targets


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_engine_agrees_with_the_trainer(np, variant):
    from heterodox.training.layers import layers_of, quantize
    from heterodox.training.losses import compiled_loss

    network = random_network(variant)
    shard, parts = made_up_game(variant, [(CALM, 0)] * 6)
    text, evaluator = new_evaluator(variant, network)
    text.load(shard.starts[0])
    scores = []
    for part in parts:
        scores.append(evaluator.evaluation())
        text.kernel.push(part)
    assert len(set(scores)) > 1

    def loss_with_targets(scores):
        shard, _ = made_up_game(variant, [(CALM, score) for score in scores])
        return compiled_loss(layers_of(network), all_samples(np, variant, shard, 0, 0)).total

    within_a_centipawn = len(scores) * (expected_score(1.1) - 1 / 2) ** 2
    assert loss_with_targets(scores) < within_a_centipawn < loss_with_targets([score + 9 for score in scores])
    assert quantize(layers_of(network), layout_of(spec_of(variant)).most_active) == network.weights


def test_a_widened_network_gives_the_same_scores(np):
    from heterodox.training.layers import layers_of, quantize
    from heterodox.training.model import Model

    network, model = random_network("chess"), Model(layout_of(spec_of("chess")), 192)
    layers = model.layers(model.weights_of(model.widened(layers_of(network), np.random.default_rng(0))))
    widened = network._replace(width=192, weights=quantize(layers, model.layout.most_active))
    scores = []
    for each in (network, parse_network(widened.to_bytes())):
        text, evaluator = new_evaluator("chess", each)
        text.load("r3k2r/pp3ppp/2n5/8/3P4/5N2/PP3PPP/R3K2R w KQkq - 0 1")
        scores.append(evaluator.evaluation())
    assert scores[0] == scores[1] != 0


@pytest.mark.parametrize(("variant", "width"), [("flaggrid", 64), ("scottish", 192)])
def test_the_compiled_gradient_is_the_one_that_a_gpu_finds(np, variant, width):
    from heterodox.training.batches import Batch
    from heterodox.training.losses import compiled_loss, framework_loss
    from heterodox.training.model import Model

    shard = play(Task(find_variant(variant), SearchConfig(shipped_network(spec_of(variant)), 500), None, 0, 2)).shard
    samples, places = all_samples(np, variant, shard, 0.7, 0.05, True, 0.3)
    batch = Batch(samples, np.concatenate([places, np.random.default_rng(0).permutation(places)]))
    rng = np.random.default_rng(1)
    layers = Model(layout_of(spec_of(variant)), width).random_layers(rng)
    layers = layers._make(part + rng.normal(0, 0.02, part.shape) for part in layers)
    compiled, framework = compiled_loss(layers, batch), framework_loss(layers, batch)
    assert np.allclose(compiled[:2], framework[:2], rtol=1e-4)
    for ours, theirs in zip(compiled.gradients, framework.gradients, strict=True):
        assert ours.any()
        assert abs(ours - theirs).max() < 1e-3 * abs(theirs).max()


@pytest.mark.parametrize(("share", "is_kept"), [(0, False), (0.5, True)])
def test_a_fit_keeps_what_the_prior_knows_of_features_that_its_games_lack(np, tmp_path, share, is_kept):
    from heterodox.training.fitting import Fitter, Hyperparameters, Prior
    from heterodox.training.layers import layers_of

    spec, network = spec_of("chess"), shipped_network(spec_of("chess"))
    write_shard(tmp_path / "games", made_up_game("chess", [(CALM, 0)] * 8)[0])
    fitter = Fitter(spec, network.width, Hyperparameters(learning_rate=0))
    fitted = fitter.fit(network, Prior(network, share), [tmp_path / "games"], 8, 60).network
    assert np.allclose(layers_of(fitted).hidden, layers_of(network).hidden) == is_kept


@pytest.mark.parametrize(("added_units", "ratio"), [(0, 0.2), (64, 1)])
def test_a_fit_takes_smaller_steps_from_a_long_trained_prior_unless_it_has_new_units(np, tmp_path, added_units, ratio):
    from heterodox.training.fitting import Fitter, Hyperparameters, Prior
    from heterodox.training.layers import layers_of

    spec, network = spec_of("chess"), shipped_network(spec_of("chess"))
    write_shard(tmp_path / "games", made_up_game("chess", [(CALM, 0)] * 8)[0])
    without_decay = Hyperparameters(passes=1, learning_rate=0.01, own_memory=np.inf, shared_memory=np.inf)
    fitter = Fitter(spec, network.width + added_units, without_decay)
    moved = []
    for share in (0.96, 0):
        fitted = fitter.fit(network, Prior(network, share), [tmp_path / "games"], 8, 60).network
        moved.append(abs(layers_of(fitted).direct - layers_of(network).direct).mean())
    assert moved[0] / moved[1] == pytest.approx(ratio, rel=0.3)


@pytest.mark.parametrize(("share", "passes"), [(0, 10), (0.75, 5), (0.99, 3)])
def test_a_fit_makes_fewer_passes_from_a_long_trained_prior(np, tmp_path, share, passes):
    from heterodox.training.fitting import Fitter, Hyperparameters, Prior

    spec, network, positions = spec_of("chess"), shipped_network(spec_of("chess")), 8
    write_shard(tmp_path / "games", made_up_game("chess", [(CALM, 0)] * positions)[0])
    fitter, steps = Fitter(spec, network.width, Hyperparameters(passes=10, batch=1)), []
    fitter.fit(network, Prior(network, share), [tmp_path / "games"], positions, 60, lambda: steps.append(1))
    assert len(steps) == passes * positions


def test_a_game_can_ask_for_quicker_weight_decay(np, tmp_path):
    from heterodox.training.fitting import Fitter, Hyperparameters, Prior
    from heterodox.training.layers import layers_of

    spec, network = spec_of("chess"), shipped_network(spec_of("chess"))
    write_shard(tmp_path / "games", made_up_game("chess", [(CALM, 0)] * 8)[0])
    sizes = []
    for each in (spec, spec._replace(most_decay_batches=2.0)):
        fitter = Fitter(each, network.width, Hyperparameters(passes=1, learning_rate=0))
        fitted = fitter.fit(network, Prior(network, 0), [tmp_path / "games"], 8, 60).network
        sizes.append(abs(layers_of(fitted).hidden).mean())
    assert sizes[1] < sizes[0] / 2


def test_quantizing_keeps_every_accumulator_within_sixteen_bits(np):
    from heterodox.training.layers import without_overflow

    hidden, bias = np.tile([[1000, 3, -900]], (50, 1)), np.array([5000, 0, 0])
    clipped = without_overflow(hidden, bias, 40)
    assert abs(bias + clipped[:40].sum(axis=0))[[0, 2]].min() > 25_000
    assert abs(bias + clipped[:40].sum(axis=0)).max() < 2**15
    assert (clipped[:, 1] == 3).all()


def test_many_small_weights_do_not_cost_a_unit_its_large_one(np):
    from heterodox.training.layers import without_overflow

    hidden = np.array([[500]] + [[70]] * 499)
    assert without_overflow(hidden, np.array([0]), 500)[0, 0] > 490


def test_a_restrained_unit_loses_nothing_to_quantizing_and_the_others_stay(np):
    from heterodox.engine.evaluation.network import HIDDEN_UNIT
    from heterodox.training.layers import quantize
    from heterodox.training.model import Model

    layout = layout_of(spec_of("chess"))
    model = Model(layout, 64)
    layers = model.random_layers(np.random.default_rng(0))
    weights = model.weights_of(layers)
    layers.hidden[:, 5] *= 50
    grown = model.weights_of(layers)

    def hidden(weights):
        numbers = np.frombuffer(quantize(model.layers(weights), layout.most_active), "<i2")
        return numbers[: layout.rows * 64].reshape(-1, 64) / HIDDEN_UNIT

    before, after = hidden(weights), hidden(model.restrained(grown, layers))
    assert (np.delete(after, 5, axis=1) == np.delete(before, 5, axis=1)).all()
    assert np.corrcoef(before[:, 5], after[:, 5])[0, 1] > 0.999
    assert np.corrcoef(before[:, 5], hidden(grown)[:, 5])[0, 1] < 0.99


def test_a_target_blends_later_scores_and_the_result_but_not_across_a_random_turn(np):
    steps = [(CALM, 100), (RANDOM, NO_SCORE), (CALM, 200), (0, 50), (CALM, 300)]
    batch = all_samples(np, "chess", made_up_game("chess", steps)[0], 0.5, 0.25)
    last = (expected_score(300) + 1) / 2
    middle = (expected_score(200) + (expected_score(-50) + last) / 2) / 2
    assert targets_of(np, batch) == pytest.approx([expected_score(100), 0.75 * middle + 0.25, 0.75 * last + 0.25])


@pytest.mark.parametrize(("with_noisy", "scores"), [(False, [100]), (True, [100, 50])])
def test_a_noisy_position_is_a_sample_only_if_the_game_asks(np, with_noisy, scores):
    shard, _ = made_up_game("chess", [(CALM, 100), (0, 50), (RANDOM, NO_SCORE)])
    batch = all_samples(np, "chess", shard, 0, 0, with_noisy)
    assert targets_of(np, batch) == pytest.approx([expected_score(score) for score in scores])


def test_a_damaged_shard_is_named(tmp_path):
    shard = play(Task(find_variant("slide"), SearchConfig(random_network("slide"), 20), None, 0, seed=1)).shard
    write_shard(tmp_path / "shard", shard)
    assert read_shard(tmp_path / "shard") == shard
    (tmp_path / "shard").write_bytes((tmp_path / "shard").read_bytes()[:-9])
    with pytest.raises(TrainingError, match="shard is damaged"):
        read_shard(tmp_path / "shard")
