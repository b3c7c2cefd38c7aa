"""Fits a network to self-play games, and keeps the weights that do best on games that were held out."""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import jax
import numpy as np
import optax

from heterodox.engine.evaluation.network import Network, blank_network
from heterodox.engine.spec import EngineSpec
from heterodox.engine.worker import layout_of

from . import batches
from .batches import Batch
from .layers import Layers, layers_of, quantize
from .losses import Loss, quickest_loss
from .model import Model, Weights
from .samples import Samples

_WARM_UP = 0.02  # of the fit
_LAST_RATE = 0.01  # of the first
_CHECKS = 8  # of the held-out loss, in one fit
_PATIENCE = 3  # checks without a new least loss
_STEPS_PER_RESTRAINT = 128
_FEWEST_PASSES = 3  # however long the prior was trained
_FEWEST_BATCHES = 50  # in a pass
_WHOLE_PRIOR_SHARE = 0.5  # below it, weight decay leads towards less and less of the prior's weights
_LEVEL_SCORE = 40  # a position this near to 0 counts towards the draw rate


class Hyperparameters(NamedTuple):
    passes: float = 10
    batch: int = 4096
    learning_rate: float = 0.003
    own_memory: float = 0.5
    """Weight decay: the passes after which a square's own weights have faded, unless the data renews them."""
    shared_memory: float = 2.0


class Fit(NamedTuple):
    network: Network
    loss: float
    """The mean squared error of the expected score, after quantizing, on games that were held out."""


def device_name() -> str:
    return str(jax.default_backend())


class Prior(NamedTuple):
    """What a network learned from games that the fit doesn't have."""

    network: Network
    share: float
    """Of all the work so far. The larger it is, the less a fit moves away from the network."""


class Fitter:
    def __init__(self, spec: EngineSpec, width: int, hyperparameters: Hyperparameters) -> None:
        self._spec, self._hyperparameters = spec, hyperparameters
        self._model = Model(layout_of(spec), width)
        self._loss = quickest_loss()
        self._optimizer = optax.scale_by_adam()
        self._step = jax.jit(self._take_step, donate_argnums=(0, 1))

    def fit(
        self,
        start: Network,
        prior: Prior,
        shards: Sequence[Path],
        positions: int,
        seconds: float,
        on_progress: Callable[[], None] = lambda: None,
    ) -> Fit:
        """The learning rate falls over all its passes, or over `seconds` if they are sooner.

        It starts from random weights if the network is blank or too wide. `positions` is what the shards hold.
        """
        rng = np.random.default_rng(positions)
        is_warm = any(start.weights) and start.width <= self._model.width
        first = self._model.widened(layers_of(start), rng) if is_warm else self._model.random_layers(rng)
        weights, goal = self._model.weights_of(first), self._goal_of_decay(prior)
        learning_rate, most_passes = self._schedule(prior)
        held_out = batches.held_out_samples(self._spec, shards)
        layers, state, began = self._model.layers(weights), self._optimizer.init(weights), math.inf
        best: Network | None = None
        least_loss, checks, best_check = math.inf, 0, 0
        for step, (batch, passes, per_pass) in enumerate(self._stream(shards, positions, rng), 1):
            share = min(1.0, max(passes / most_passes, (time.monotonic() - began) / seconds))
            loss = self._loss(layers, batch)
            if step % _STEPS_PER_RESTRAINT == 0:
                weights = self._model.restrained(weights, layers)
            decay_batches = min(per_pass, self._spec.most_decay_batches)
            rate = self._rate(share)
            weights, state, layers = self._step(weights, state, goal, loss, rate * learning_rate, rate / decay_batches)
            began = min(began, time.monotonic())  # the first step is compiled, which may take seconds
            on_progress()
            if int(share * _CHECKS) > checks:
                checks = int(share * _CHECKS)
                quantized = quantize(layers, self._model.layout.most_active)
                network = start._replace(width=self._model.width, weights=quantized)
                mean_loss = self._mean_loss(layers_of(network), held_out)
                if mean_loss < least_loss or not held_out.count:
                    best, least_loss, best_check = network, mean_loss, checks
                if share == 1 or (checks - best_check >= _PATIENCE and share > 1 / 2):
                    break
        if best is None:
            return Fit(start, math.nan)
        return Fit(best._replace(draw_rate=_draw_rate(held_out)), least_loss)

    def _goal_of_decay(self, prior: Prior) -> Weights:
        """A network that is too wide has no units in common with this one."""
        network, width = prior.network, self._model.width
        if network.width > width:
            network = blank_network(network.game, self._model.layout, width)
        layers, kept = self._model.padded(layers_of(network)), min(1.0, prior.share / _WHOLE_PRIOR_SHARE)
        return self._model.weights_of(Layers(*(kept * part for part in layers)))

    def _schedule(self, prior: Prior) -> tuple[float, float]:
        """The learning rate and the passes.

        Large steps or many passes on a few games would undo what many more have taught.
        New units have everything to learn.
        """
        new_share = 1 - prior.share if prior.network.width == self._model.width else 1
        factor, passes = math.sqrt(new_share), self._hyperparameters.passes
        return factor * self._hyperparameters.learning_rate, max(factor * passes, min(passes, _FEWEST_PASSES))

    def _stream(
        self, shards: Sequence[Path], positions: int, rng: np.random.Generator
    ) -> Iterator[tuple[Batch, float, float]]:
        """Each batch, the passes that are done, and the batches in one: at first a guess."""
        samples = batches.new_samples(self._spec, batches.BUFFER_POSITIONS)
        size = min(self._hyperparameters.batch, max(positions // _FEWEST_BATCHES, 1))
        done, per_pass = 0, positions / size
        while per_pass:
            count = 0
            for count, batch in enumerate(batches.shuffled(samples, shards, size, rng), 1):
                yield batch, done + min(count / per_pass, 1), float(per_pass)
            done, per_pass = done + 1, count

    def _rate(self, share: float) -> float:
        falling = _LAST_RATE + (1 - _LAST_RATE) * (1 - share)
        return falling * min(1.0, _LAST_RATE + share / _WARM_UP)

    def _mean_loss(self, layers: Layers, samples: Samples) -> float:
        losses = [self._loss(layers, batch)[:2] for batch in batches.in_order(samples, self._hyperparameters.batch)]
        total, importance = np.sum(losses, axis=0) if losses else (math.nan, 1)
        return float(total / importance)

    def _take_step(
        self, weights: Weights, state: Any, goal: Weights, loss: Loss, step_size: float, decay: float
    ) -> tuple[Weights, Any, Layers]:
        (gradients,) = jax.vjp(self._model.layers, weights)[1](loss.gradients)
        updates, state = self._optimizer.update(optax.tree.scale(1 / loss.importance, gradients), state)
        own, shared = decay / self._hyperparameters.own_memory, decay / self._hyperparameters.shared_memory
        faded = weights._replace(
            own=optax.incremental_update(goal.own, weights.own, own),
            bucket_output=optax.incremental_update(goal.bucket_output, weights.bucket_output, shared),
            shared=optax.incremental_update(goal.shared, weights.shared, shared),
        )
        weights = optax.tree.add_scale(faded, -step_size, updates)
        return weights, state, self._model.layers(weights)


def _draw_rate(samples: Samples) -> float:
    level = [half_points for score, half_points in samples.outcomes or () if abs(score) <= _LEVEL_SCORE]
    return round(level.count(1) / max(len(level), 1), 3)
