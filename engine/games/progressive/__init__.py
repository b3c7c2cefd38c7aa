"""The games of series. Here are their kernel and features; each folder is one way to search them."""

import math
from typing import Any

from ...search.parameters import with_margins
from ...spec import EngineSpec, Targets
from .search.settings import settings_for

SERIES_SEARCH = "search.searcher.SeriesSearch"
ALPHA_BETA = ""

_LONGEST_SHORT_SERIES = 2
_DECISIVE_LENGTH = 9  # few games outlast a series that has grown so long
_MOST_EXPECTED_TURNS = 30
_EXPECTED_MOVES = 40  # of one side, where series don't grow

_ONE_MOVE_PARAMETERS = with_margins(150)
# As in any game of double moves, a turn can win two pieces, and any second move may be the one that matters.
_TWO_MOVE_PARAMETERS = with_margins(
    250,
    rfp_margin=190,
    rfp_worsening_margin=60,
    razor_max_depth=0,
    iir_min_depth=5,
    singular_min_depth=8,
    check_extension=0,
    lmp_percent=350,
    futility_margin=210,
    futility_reduces=1,
    futility_history=130,
    see_margin=500,
    lmr_base=1100,
    lmr_scale=520,
    lmr_pv_node=600,
    alpha_reduction_max_depth=13,
    history_bonus=400,
    history_by_threats=1,
    eval_history_percent=600,
)


def has_short_series(rules: Any) -> bool:
    """Whether alpha-beta can list every series of every position."""
    return not rules.growth and max(rules.first_lengths + rules.lengths) <= _LONGEST_SHORT_SERIES


def _expected_turns(rules: Any) -> int:
    if not rules.growth:
        return min(_EXPECTED_MOVES // max(rules.lengths), _MOST_EXPECTED_TURNS)
    turns = range(_MOST_EXPECTED_TURNS)
    return next((turn for turn in turns if rules.length_of(2 * turn + 1) >= _DECISIVE_LENGTH), _MOST_EXPECTED_TURNS)


def _adapt(spec: EngineSpec) -> EngineSpec:
    spec = spec._replace(
        expected_turns=max(spec.expected_turns, _expected_turns(spec.rules)),
        searcher_parameters=settings_for(
            check_ends=spec.rules.check == "ends", capture_ends=spec.rules.capture == "ends"
        ),
    )
    if not has_short_series(spec.rules):
        return spec
    return spec._replace(
        searcher=ALPHA_BETA,
        parameters=_ONE_MOVE_PARAMETERS if max(spec.rules.lengths) == 1 else _TWO_MOVE_PARAMETERS,
        opening_turns=(3, 6),
        self_play_nodes=500,
        calibration_nodes=6000,
        targets=Targets(decay=0.4, result_share=0.02, with_noisy=True),
        most_decay_batches=math.inf,
    )


AUSSIE = EngineSpec(
    game="progressive",
    folder="progressive",
    kernel="kernel.SeriesKernel",
    text="text.SeriesText",
    features="features.SeriesFeatures",
    network="aussie.nnue",
    heuristics="heuristics.SeriesHeuristics",
    searcher=SERIES_SEARCH,
    prover="prover.SeriesProver",
    expected_turns=7,
    opening_turns=(1, 4),
    self_play_nodes=8000,
    calibration_nodes=30_000,
    # A search keeps every mate that it meets, but other positions only after much work, which favours the mover.
    targets=Targets(won_weight=0.35),
    # These networks play better with strong weight decay, even on much data: see docs/benchmarks.md.
    most_decay_batches=256.0,
    adapt=_adapt,
)
SCOTTISH = AUSSIE._replace(game="scottish", network="scottish.nnue", expected_turns=4)
ITALIAN = SCOTTISH._replace(game="italian", network="italian.nnue", targets=Targets(won_weight=0.1))
MARSEILLAIS = SCOTTISH._replace(game="marseillais", network="marseillais.nnue")
