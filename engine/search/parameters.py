"""The margins and depths by which alpha-beta prunes. A game overrides those that don't suit it, in its spec."""

from typing import NamedTuple

NEVER = 100
"""As a least depth, it turns a step off."""
NO_MARGIN = 100_000
"""As a margin, it does the same."""


class Parameters(NamedTuple):
    """Margins are in centipawns, and depths in turns. `stack.pxd` declares the same names as a struct."""

    # Aspiration windows: the root searches around the last score, and widens the window whenever it fails.
    aspiration_min_depth: int = 4
    aspiration_window: int = 18
    aspiration_max_window: int = 1000
    aspiration_growth_percent: int = 200
    aspiration_max_reduction: int = 0  # each fail high in a row is searched again one turn less deeply, up to this
    aspiration_lowers_beta: int = 0  # after a fail low

    # Hindsight: a reduced turn gets one turn of depth back if it raised its mover's static eval, and loses another if
    # it lowered it by the margin.
    hindsight_min_reduction: int = NEVER
    hindsight_margin: int = NO_MARGIN

    # Reverse futility pruning: a static eval this far above beta, for each turn of depth, ends the node.
    rfp_max_depth: int = 7
    rfp_margin: int = 75
    rfp_improving_percent: int = 70  # of one margin, which an improving node is spared
    rfp_worsening_margin: int = 0  # is spared if the opponent's turn lowered its own static eval
    rfp_correction_percent: int = 0  # of the static eval's correction, which is added

    # Razoring: with a static eval this far below alpha, for each turn of depth, quiescence decides.
    razor_max_depth: int = 3
    razor_margin: int = 300

    # Null move pruning. The reduction grows by one for each divisor of the depth, and of the lead over beta.
    null_min_depth: int = 2
    null_reduction: int = 3
    null_depth_divisor: int = 3
    null_eval_divisor: int = 200
    null_eval_max_reduction: int = 2
    null_needs_cut_node: int = 0

    # ProbCut: a noisy move that beats beta by the margin, in a search this much shallower, ends the node.
    probcut_min_depth: int = NEVER
    probcut_margin: int = 300
    probcut_reduction: int = 3
    probcut_table_margin: int = NO_MARGIN  # and so does a score in the table

    # Internal iterative reduction: from this depth, a node with no TT move is searched one turn less deeply.
    iir_min_depth: int = 4

    # Singular extension: the TT move is extended if all others fall short of its score by this, for 16 turns of depth.
    singular_min_depth: int = 6
    singular_margin: int = 24
    double_extension_margin: int = 25
    # A TT move that is not singular is reduced, if it is likely to cut off or the node is.
    negative_extension: int = 1
    cut_node_negative_extension: int = 0
    # Too near the leaves for that test, a move is extended if it has cut off with a static eval this far below alpha.
    low_depth_extension_margin: int = NO_MARGIN
    check_extension: int = 1

    # Late move pruning: an improving node tries (base + depth squared) times this percentage of quiet moves.
    lmp_base: int = 3
    lmp_percent: int = 100

    # Futility pruning: quiet moves are skipped if the static eval is this far below alpha, for each turn.
    futility_max_depth: int = 6
    futility_margin: int = 75
    futility_base: int = 0
    futility_reduces: int = 0  # whether the turns are counted after the late move reduction
    futility_history: int = 0  # what that reduction loses, in 1024ths, for each 1024 of the move's score

    # History pruning: quiet moves are skipped from the first whose score is this far below 0, for each turn.
    history_pruning_max_depth: int = 4
    history_pruning_margin: int = 4000

    # SEE pruning: moves are skipped if they lose this much for each turn; quiet ones, for the reduced depth squared.
    see_max_depth: int = 5
    see_margin: int = 60
    quiet_see_max_depth: int = 0
    quiet_see_margin: int = 25

    # Late move reductions, in 1024ths of a turn: base + scale * log(depth) * log(moves), and then the adjustments.
    lmr_base: int = 750
    lmr_scale: int = 445
    lmr_not_improving: int = 800
    lmr_cut_node: int = 1000
    lmr_pv_node: int = 1024
    lmr_check: int = 1024
    lmr_killer: int = 1024
    lmr_history: int = 100  # for each 1024 of the move's score
    lmr_correction: int = 0  # for each centipawn of the static eval's correction
    # A reduced move that beats alpha is searched again: deeper if it beats the best score by the one margin, and less
    # deeply if it doesn't by the other.
    deeper_margin: int = NO_MARGIN
    shallower_margin: int = -NO_MARGIN
    lmr_feeds_history: int = 0  # whether the result of that search counts in the continuation history
    # Once a move has raised alpha, the others are searched one turn less deeply, up to this depth.
    alpha_reduction_max_depth: int = 0

    # History: a cutoff earns this for each turn of depth, less the offset.
    history_bonus: int = 180
    history_offset: int = 0
    history_max_bonus: int = 1800
    surprise_depth: int = 0  # is added where the static eval foresaw no cutoff
    # The percentages of that which a quiet move earns when the opponent fails low, in a search or by the table.
    fail_low_percent: int = 0
    table_fail_low_percent: int = 0
    history_by_threats: int = 0  # whether a move has another history when it flees from an attack, or walks into one
    # The weights, in 16ths, of the continuation history and the capture history in a move's score.
    continuation_weight: int = 16
    capture_history_weight: int = 16
    # A quiet move's history gains this percentage of what it adds to the static eval.
    eval_history_percent: int = 0
    eval_history_max_bonus: int = 1000
    # Correction history: the percentage of the static eval's usual error that is taken out.
    correction_percent: int = 50

    # Regret, in a game with candidates. At the last turn of depth, once this many have been tried, one is skipped
    # unless the best score so far, less its regret, comes within the margin of alpha.
    regret_min_tries: int = 6
    regret_margin: int = 40
    # Before that, one is ordered without an evaluation if its regret is over this, for each turn that follows.
    regret_order_margin: int = 15

    # The percentage of the static eval that is left when the clock runs out.
    clock_percent: int = 50

    # What the evaluation gives for material that move ordering counts as 100.
    material_percent: int = 100

    # Quiescence: a capture is skipped if even this much more than it takes would not reach alpha.
    delta_margin: int = 200
    delta_spares_checks: int = 0
    delta_by_exchange: int = 0  # whether what it loses back counts too
    evasion_parts: int = 3  # how far into it a check is still answered with every move
    check_parts: int = 0  # and how far the heuristics' quiet checks are tried, which should be less far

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
