"""Fits a network to self-play games, and keeps the weights that do best on games that were held out."""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import optax

from heterodox.engine.evaluation.network import Network
from heterodox.engine.spec import EngineSpec
from heterodox.engine.worker import layout_of

from . import batches
from .batches import Batch
from .model import Model, Weights
from .samples import Samples

_WARM_UP = 0.02  # of the fit
_LAST_RATE = 0.01  # of the first
_CHECKS = 8  # of the held-out loss, in one fit
_PATIENCE = 3  # checks without a new least loss
_STEPS_PER_RESTRAINT = 64
_FEWEST_BATCHES = 50  # in a pass
_WON = 0.995  # a target above this is all but a proved win
_LEVEL_SCORE = 40  # a position this near to 0 counts towards the draw rate


class Hyperparameters(NamedTuple):
    passes: float = 10
    batch: int = 2048
    learning_rate: float = 0.002
    own_memory: float = 0.15
    """Weight decay: the passes after which a square's own weights have faded, unless the data renews them."""
    shared_memory: float = 30.0


class Fit(NamedTuple):
    network: Network
    loss: float
    """The mean squared error of the expected score, after quantizing, on games that were held out."""


def device_name() -> str:
    return str(jax.default_backend())


class Fitter:
    def __init__(
        self, spec: EngineSpec, width: int, hyperparameters: Hyperparameters, model: Model | None = None
    ) -> None:
        self._spec, self._hyperparameters = spec, hyperparameters
        self._model = model or Model(layout_of(spec), width)
        self._optimizer = optax.scale_by_adam()
        self._step = jax.jit(self._take_step, donate_argnums=(0, 1))
        self._loss = jax.jit(self._batch_loss)

    def fit(
        self,
        start: Network,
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
        weights = (
            self._model.weights_of(self._model.widened(start, rng)) if is_warm else self._model.random_weights(rng)
        )
        held_out = batches.held_out_samples(self._spec, shards)
        state, began = self._optimizer.init(weights), math.inf
        best: Network | None = None
        least_loss, checks, best_check = math.inf, 0, 0
        for step, (batch, passes, per_pass) in enumerate(self._stream(shards, positions, rng), 1):
            share = min(1.0, max(passes / self._hyperparameters.passes, (time.monotonic() - began) / seconds))
            weights, state = self._step(weights, state, batch, self._rate(share), per_pass)
            began = min(began, time.monotonic())  # the first step is compiled, which may take seconds
            if step % _STEPS_PER_RESTRAINT == 0:
                weights = self._model.restrained(weights)
            on_progress()
            if int(share * _CHECKS) > checks:
                checks = int(share * _CHECKS)
                network = start._replace(width=self._model.width, weights=self._model.quantize(weights))
                loss = self.loss(self._model.weights_of(network), held_out)
                if loss < least_loss or not held_out.count:
                    best, least_loss, best_check = network, loss, checks
                if share == 1 or (checks - best_check >= _PATIENCE and share > 1 / 2):
                    break
        if best is None:
            return Fit(start, math.nan)
        return Fit(best._replace(draw_rate=_draw_rate(held_out)), least_loss)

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

    def loss(self, weights: Weights, samples: Samples) -> float:
        size = self._hyperparameters.batch
        losses = [float(self._loss(weights, batch)) for batch in batches.in_order(samples, size)]
        return sum(losses) / len(losses) if losses else math.nan

    def _batch_loss(self, weights: Weights, batch: Batch) -> jax.Array:
        logits = self._model.logits(weights, jnp.asarray(batch.rows), jnp.asarray(batch.buckets))
        importance = jnp.where(batch.targets > _WON, self._spec.targets.won_weight, 1.0)
        return jnp.average((jax.nn.sigmoid(logits) - batch.targets) ** 2, weights=importance)

    def _take_step(
        self, weights: Weights, state: Any, batch: Batch, rate: float, per_pass: float
    ) -> tuple[Weights, Any]:
        updates, state = self._optimizer.update(jax.grad(self._batch_loss)(weights, batch), state)
        own = 1 - rate / (per_pass * self._hyperparameters.own_memory)
        shared = 1 - rate / (per_pass * self._hyperparameters.shared_memory)
        faded = weights._replace(
            own=own * weights.own, bucket_output=own * weights.bucket_output, shared=shared * weights.shared
        )
        step = rate * self._hyperparameters.learning_rate
        return jax.tree.map(lambda weight, update: weight - step * update, faded, updates), state


def _draw_rate(samples: Samples) -> float:
    level = [half_points for score, half_points in samples.outcomes or () if abs(score) <= _LEVEL_SCORE]
    return round(level.count(1) / max(len(level), 1), 3)
