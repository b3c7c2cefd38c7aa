"""Every margin and threshold of alpha-beta. A game overrides those that don't suit it, in its spec."""

from typing import NamedTuple


class Parameters(NamedTuple):
    """Margins are in centipawns, and depths in turns. `stack.pxd` declares the same names as a struct."""

    # Aspiration windows: the root searches around the last score, and doubles the window whenever it fails.
    aspiration_min_depth: int = 4
    aspiration_window: int = 18
    aspiration_max_window: int = 1000

    # Reverse futility pruning: a static eval this far above beta, for each turn of depth, ends the node.
    rfp_max_depth: int = 6
    rfp_margin: int = 75

    # Null move pruning. The reduction grows by one for each divisor of the depth, and of the lead over beta.
    null_min_depth: int = 2
    null_reduction: int = 2
    null_depth_divisor: int = 3
    null_eval_divisor: int = 150
    null_eval_max_reduction: int = 2

    # Internal iterative reduction: from this depth, a node with no TT move is searched one turn less deeply.
    iir_min_depth: int = 4

    # Late move pruning: an improving node tries (base + depth squared) times this percentage of quiet moves.
    lmp_base: int = 3
    lmp_percent: int = 100

    # Futility pruning: quiet moves are skipped if the static eval is this far below alpha, for each turn.
    futility_max_depth: int = 5
    futility_margin: int = 75

    # SEE pruning: noisy moves are skipped if they lose this much for each turn.
    see_max_depth: int = 4
    see_margin: int = 75

    # Late move reductions, in 1024ths: (log(depth) * log(moves) + base) / divisor, times eighths for the game.
    lmr_base: int = 1600
    lmr_divisor: int = 2300
    lmr_eighths: int = 8
    lmr_history_divisor: int = 8000
    lmr_history_max: int = 2

    # History: a cutoff earns this times the depth squared.
    history_bonus: int = 32
    history_max_bonus: int = 2000

    # Quiescence: a capture is skipped if even this much more than it takes would not reach alpha.
    delta_margin: int = 200
    # How many parts into quiescence a check is still answered with every move.
    evasion_parts: int = 3

    def with_margins(self, margin: int) -> "Parameters":
        """For a game in which one quiet turn can change the evaluation by about this much."""
        return self._replace(
            aspiration_window=margin // 4,
            rfp_margin=margin,
            null_eval_divisor=2 * margin,
            futility_margin=margin,
            see_margin=margin,
        )
