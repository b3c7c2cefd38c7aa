# What alpha-beta keeps for each ply of its line, and for the node that it is searching.

from libc.string cimport memcpy

from heterodox.engine.basics cimport MAX_PLY, Move, i16
from heterodox.engine.search.history cimport CORRECTIONS

cdef enum:
    # What a node is expected to do. A cut node fails high, and an all node fails low.
    PV_NODE = 0
    CUT_NODE = 1
    ALL_NODE = 2

    NO_GAIN = -0x8000  # marks a quiet move

# `parameters.py` has their meanings and defaults.
cdef struct Parameters:
    int aspiration_min_depth, aspiration_window, aspiration_max_window
    int aspiration_growth_percent, aspiration_max_reduction, aspiration_lowers_beta
    int hindsight_min_reduction, hindsight_margin
    int rfp_max_depth, rfp_margin, rfp_improving_percent, rfp_worsening_margin, rfp_correction_percent
    int razor_max_depth, razor_margin
    int null_min_depth, null_reduction, null_depth_divisor, null_eval_divisor, null_eval_max_reduction
    int null_needs_cut_node
    int probcut_min_depth, probcut_margin, probcut_reduction, probcut_table_margin
    int iir_min_depth
    int singular_min_depth, singular_margin, double_extension_margin
    int negative_extension, cut_node_negative_extension, low_depth_extension_margin, check_extension
    int lmp_base, lmp_percent
    int futility_max_depth, futility_margin, futility_base, futility_reduces, futility_history
    int history_pruning_max_depth, history_pruning_margin
    int see_max_depth, see_margin, quiet_see_max_depth, quiet_see_margin
    int lmr_base, lmr_scale, lmr_not_improving, lmr_cut_node, lmr_pv_node, lmr_check, lmr_killer, lmr_history
    int lmr_correction, deeper_margin, shallower_margin, lmr_feeds_history, alpha_reduction_max_depth
    int history_bonus, history_offset, history_max_bonus, surprise_depth, fail_low_percent, table_fail_low_percent
    int history_by_threats, continuation_weight, capture_history_weight
    int eval_history_percent, eval_history_max_bonus
    int regret_min_tries, regret_margin, regret_order_margin
    int correction_percent
    int clock_percent, material_percent
    int delta_margin, delta_spares_checks, delta_by_exchange, evasion_parts, check_parts
    int mate_search_min_score
    int time_stability_percent

# A move in a picker's list.
cdef struct ScoredMove:
    Move move
    int score  # by which it is picked
    i16 id  # what the game's heuristics know it by
    i16 gain  # what a noisy move wins, or loses if it is below 0
    i16 threats  # of a quiet one
    i16 result  # of its search, once it has been picked; NO_SCORE if it was not searched

cdef struct StackEntry:
    Move killers[2]
    Move excluded  # the TT move, while the others are searched to see whether it is singular
    int move_id  # of the part that is being searched
    i16* quiet_history  # that part's entry, or NULL if it is not a quiet one
    int reduction  # of the search that is being made after that part
    bint after_null_move
    int pv_length
    Move pv[MAX_PLY + 1]

cdef struct Node:
    int alpha
    int beta
    int depth
    int kind
    int height  # turns from the root
    bint mid_turn
    bint in_check
    bint improving  # the static eval is better than at the mover's last turn
    int raw_eval  # as the evaluator gave it, or NO_SCORE
    int static_eval  # corrected, at the start of the turn
    int correction  # how far apart those two are
    int estimate  # the static eval, or the table's score where that says more
    i16* corrections[CORRECTIONS]  # its entries in the correction history
    int omissions  # what the candidates leave out
    Move excluded
    Move tt_move
    int tt_extension
    int moves_tried
    int best_score
    Move best_move
    bint best_is_noisy


cdef inline int for_opponent(int kind) noexcept nogil:
    return PV_NODE if kind == PV_NODE else ALL_NODE if kind == CUT_NODE else CUT_NODE


cdef inline void update_pv(StackEntry* entry, Move move) noexcept nogil:
    """The move, and then the line of the next ply."""
    cdef const StackEntry* child = entry + 1
    entry.pv[0] = move
    memcpy(entry.pv + 1, child.pv, child.pv_length * sizeof(Move))
    entry.pv_length = child.pv_length + 1
