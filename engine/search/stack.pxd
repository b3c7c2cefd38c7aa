# What alpha-beta keeps for each ply of its line, and for the node that it is searching.

from libc.string cimport memcpy

from heterodox.engine.basics cimport MAX_PLY, Move

# `parameters.py` has their meanings and defaults.
cdef struct Parameters:
    int aspiration_min_depth, aspiration_window, aspiration_max_window
    int rfp_max_depth, rfp_margin
    int null_min_depth, null_reduction, null_depth_divisor, null_eval_divisor, null_eval_max_reduction
    int iir_min_depth
    int lmp_base, lmp_percent
    int futility_max_depth, futility_margin
    int see_max_depth, see_margin
    int lmr_base, lmr_divisor, lmr_eighths, lmr_history_divisor, lmr_history_max
    int history_bonus, history_max_bonus
    int delta_margin, evasion_parts

cdef struct StackEntry:
    Move killers[2]
    bint after_null_move
    int pv_length
    Move pv[MAX_PLY + 1]

cdef struct Node:
    int alpha
    int first_alpha  # before any move raised it
    int beta
    int depth
    int height  # turns from the root
    bint is_pv
    bint mid_turn
    bint in_check
    bint selective  # moves may be pruned here
    bint improving  # the static eval is better than at the mover's last turn
    int static_eval  # at the start of the turn
    int omissions  # what the candidates leave out
    Move tt_move
    int moves_tried
    int best_score
    Move best_move


cdef inline void update_pv(StackEntry* entry, Move move) noexcept nogil:
    """The move, and then the line of the next ply."""
    cdef const StackEntry* child = entry + 1
    entry.pv[0] = move
    memcpy(entry.pv + 1, child.pv, child.pv_length * sizeof(Move))
    entry.pv_length = child.pv_length + 1
