"""The margins and depths by which alpha-beta prunes. A game overrides those that don't suit it, in its spec."""

from typing import NamedTuple

NEVER = 100
"""As a least depth, it turns a step off."""
NO_MARGIN = 30_000
"""As a margin, it does the same."""


class Parameters(NamedTuple):
    """Margins are in centipawns, and depths in turns. `stack.pxd` declares the same names as a struct."""

    # Aspiration windows: the root searches around the last score, and doubles the window whenever it fails.
    aspiration_min_depth: int = 4
    aspiration_window: int = 18
    aspiration_max_window: int = 1000

    # Reverse futility pruning: a static eval this far above beta, for each turn of depth, ends the node.
    rfp_max_depth: int = 7
    rfp_margin: int = 75
    rfp_improving_percent: int = 70  # of one margin, which an improving node is spared

    # Razoring: with a static eval this far below alpha, for each turn of depth, quiescence decides.
    razor_max_depth: int = 3
    razor_margin: int = 300

    # Null move pruning. The reduction grows by one for each divisor of the depth, and of the lead over beta.
    null_min_depth: int = 2
    null_reduction: int = 3
    null_depth_divisor: int = 3
    null_eval_divisor: int = 200
    null_eval_max_reduction: int = 2

    # Internal iterative reduction: from this depth, a node with no TT move is searched one turn less deeply.
    iir_min_depth: int = 4

    # Singular extension: the TT move is extended if all others fall short of its score by this, for 16 turns of depth.
    singular_min_depth: int = 6
    singular_margin: int = 24
    double_extension_margin: int = 25
    check_extension: int = 1

    # Late move pruning: an improving node tries (base + depth squared) times this percentage of quiet moves.
    lmp_base: int = 3
    lmp_percent: int = 100

    # Futility pruning: quiet moves are skipped if the static eval is this far below alpha, for each turn.
    futility_max_depth: int = 6
    futility_margin: int = 75
    futility_reduces: int = 0  # whether the turns are counted after the late move reduction

    # History pruning: quiet moves are skipped from the first whose score is this far below 0, for each turn.
    history_pruning_max_depth: int = 4
    history_pruning_margin: int = 4000

    # SEE pruning: moves are skipped if they lose this much for each turn.
    see_max_depth: int = 5
    see_margin: int = 60
    quiet_see_max_depth: int = 0
    quiet_see_margin: int = 70

    # Late move reductions, in 1024ths of a turn: base + scale * log(depth) * log(moves), and then the adjustments.
    lmr_base: int = 750
    lmr_scale: int = 445
    lmr_not_improving: int = 800
    lmr_cut_node: int = 1000
    lmr_pv_node: int = 1024
    lmr_check: int = 1024
    lmr_killer: int = 1024
    lmr_history: int = 100  # for each 1024 of the move's score

    # History: a cutoff earns this for each turn of depth.
    history_bonus: int = 180
    history_max_bonus: int = 1800
    keeps_history: int = 1  # from one search to the next
    # The weights, in 16ths, of the continuation history and the capture history in a move's score.
    continuation_weight: int = 16
    capture_history_weight: int = 16
    # A quiet move's history gains this percentage of what it adds to the static eval.
    eval_history_percent: int = 0
    eval_history_max_bonus: int = 1000
    # Correction history: the percentage of the static eval's usual error that is taken out.
    correction_percent: int = 50

    # The percentage of the static eval that is left when the clock runs out.
    clock_percent: int = 50

    # What the evaluation gives for material that move ordering counts as 100.
    material_percent: int = 100

    # Quiescence: a capture is skipped if even this much more than it takes would not reach alpha.
    delta_margin: int = 200
    delta_spares_checks: int = 0
    evasion_parts: int = 3  # how far into it a check is still answered with every move
    quiescence_uses_table: int = 1

    # From this score on, each iteration is followed by a search for nothing but a mate.
    mate_search_min_score: int = 1000

    # Time: how strongly, in percent, the share of the clock follows the stability of the best turn.
    time_stability_percent: int = 100


def with_margins(margin: int, **changes: int) -> Parameters:
    """For a game in which one quiet turn can change the evaluation by about `margin`."""
    scaled = Parameters(
        aspiration_window=margin // 4,
        rfp_margin=margin,
        razor_margin=4 * margin,
        null_eval_divisor=5 * margin // 2,
        singular_margin=margin // 3,
        double_extension_margin=margin // 3,
        futility_margin=margin,
        see_margin=margin,
    )
    return scaled._replace(**changes)
