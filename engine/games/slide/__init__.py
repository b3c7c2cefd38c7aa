"""Slide chess."""

from ...evaluation.chances import Scale
from ...search.parameters import Parameters
from ...spec import EngineSpec

_PARAMETERS = Parameters(
    aspiration_window=25,
    rfp_margin=62,
    null_reduction=4,
    null_needs_cut_node=1,
    iir_min_depth=5,
    low_depth_extension_margin=30,
    check_extension=0,
    lmp_percent=280,
    see_margin=210,
    lmr_base=1000,
    lmr_scale=520,
    lmr_cut_node=1400,
    lmr_pv_node=750,
    lmr_check=1500,
    lmr_history=150,
    history_bonus=600,
    fail_low_percent=50,
    table_fail_low_percent=60,
    eval_history_percent=600,
    delta_spares_checks=1,
    evasion_parts=4,
)

SPEC = EngineSpec(
    game="slide",
    folder="slide",
    kernel="kernel.SlideKernel",
    text="text.SlideText",
    features="features.SlideFeatures",
    network="slide.nnue",
    heuristics="heuristics.SlideHeuristics",
    parameters=_PARAMETERS,
    clock_turns=20,
    scale=Scale(150, 150),
)
