"""Depth-first proof-number search (Nagai's df-pn). It follows the lines that leave the defender the fewest moves.

A position's proof number guesses how many more must be won to win it, and its disproof number how many must be held.
The turns left are part of each question, so the graph has no cycles.
"""

from heterodox.engine.basics cimport ALL, NO_MOVE, Move, u32, u64
from heterodox.engine.kernel cimport frame, unmake
from heterodox.engine.proof.depth_first cimport list_branches, reward, search_depth_first
from heterodox.engine.proof.prover cimport (
    NO_WIN, UNSETTLED, Branch, Prover, attacks, enter, leave, turns_spent, without_moves
)
from heterodox.engine.proof.table cimport Facts, Identity, effort_of, recall

cdef enum:
    ILLEGAL = -3  # beside a search's results
    PROOF = 0
    DISPROOF = 1
    NUMBER_BITS = 28
    INFINITE = (1 << NUMBER_BITS) - 1
    SHALLOW_TURNS = 2  # the depth-first search is quicker this near the end
    OVERSHOOT = 2  # a branch keeps the search until it looks worse than the next by one part in this many


def pursue(Prover prover, int turns, u64 budget):
    """Like `examine`, but by the search that is best at long and forcing wins."""
    cdef int result
    with nogil:
        prover.allow(budget)
        result = search_forcing(prover, turns)
    return result


cdef int search_forcing(Prover prover, int turns) noexcept nogil:
    cdef u32 numbers[2]
    cdef u32 limits[2]
    if prover.uses_beam and turns > 1 and prover.judge(turns) == UNSETTLED:
        return prover.beam_search(turns)
    limits[PROOF] = limits[DISPROOF] = INFINITE
    return grow(prover, turns, prover.branches, limits, numbers)


cdef inline void estimate(Prover prover, int turns, u64 note, u32* numbers) noexcept nogil:
    """The numbers that an earlier visit left, or a first guess."""
    cdef Move* moves = prover.kernel.scratch
    cdef int index, count = 0
    if <int>(note >> 2 * NUMBER_BITS) == turns:
        numbers[PROOF], numbers[DISPROOF] = note & INFINITE, note >> NUMBER_BITS & INFINITE
        return
    if not attacks(prover):
        count = prover.list_parts(ALL, moves)
        for index in range(count if frame(prover.kernel).checked and not prover.kernel.all_legal else 0):
            if prover.kernel.make(moves[index]):
                unmake(prover.kernel)
            else:
                count -= 1
    numbers[PROOF], numbers[DISPROOF] = max(1, count), 1


cdef inline int choose(const Branch* branches, int count, int own, u32* numbers, u32* second) noexcept nogil:
    """The mover needs one branch to go its way, and the opponent needs all. Returns the most promising."""
    cdef int index, best = 0
    cdef u64 total = branches[0].numbers[own ^ 1]
    second[0] = INFINITE
    for index in range(1, count):
        total += branches[index].numbers[own ^ 1]
        second[0] = min(second[0], max(branches[index].numbers[own], branches[best].numbers[own]))
        if branches[index].numbers[own] < branches[best].numbers[own] or (
            branches[index].numbers[own] == branches[best].numbers[own] and branches[index].score > branches[best].score
        ):
            best = index
    numbers[own], numbers[own ^ 1] = branches[best].numbers[own], min(total, <u64>INFINITE - 1)
    return best


cdef int grow(Prover prover, int turns, Branch* branches, const u32* limits, u32* numbers) noexcept nogil:
    """Search until the position is settled or one of its numbers reaches its limit."""
    cdef bint attacking = attacks(prover)
    if turns + (not attacking) <= SHALLOW_TURNS or prover.uses_beam:
        return search_depth_first(prover, turns, branches)
    cdef Identity identity
    cdef Facts facts
    cdef u64 first_node = prover.nodes
    cdef int result = prover.look_up(turns, &identity, &facts)
    if result != UNSETTLED or prover.aborted:
        return result
    cdef int index, count = list_branches(prover, facts.move, branches), longest = prover.omitted
    cdef int own = PROOF if attacking else DISPROOF, unseen = count
    cdef u32 second
    cdef u32 inner[2]

    while count and not prover.aborted:
        # 1. Look at each branch once. After that, search the most promising until another is more so.
        if unseen:
            unseen = index = unseen - 1
            result = visit(prover, turns, branches + index, NULL, NULL)
        else:
            index = choose(branches, count, own, numbers, &second)
            if numbers[PROOF] >= limits[PROOF] or numbers[DISPROOF] >= limits[DISPROOF]:
                break
            inner[own] = min(limits[own], second + 1 + second // OVERSHOOT)
            inner[own ^ 1] = limits[own ^ 1] - numbers[own ^ 1] + branches[index].numbers[own ^ 1]
            result = visit(prover, turns, branches + index, branches + count, inner)

        # 2. A branch that goes the mover's way settles the position, and one that doesn't is dropped.
        if result == UNSETTLED or prover.blocked:
            continue
        if result != ILLEGAL and (result >= 0) == attacking:
            reward(prover, branches[index].move, turns)
            return prover.remember(identity, turns, result, branches[index].move if attacking else NO_MOVE, first_node)
        longest = max(longest, result)
        count -= 1
        branches[index] = branches[count]

    if count == 0:
        result = NO_WIN if attacking else longest or without_moves(prover)
        return prover.remember(identity, turns, result, NO_MOVE, first_node) if result else 0
    if not prover.aborted:
        facts = recall(prover.proofs, identity)
        facts.note = numbers[PROOF] | <u64>numbers[DISPROOF] << NUMBER_BITS | <u64>turns << 2 * NUMBER_BITS
        facts.effort = max(facts.effort, effort_of(prover.nodes - first_node))
        prover.proofs.store(identity, facts)
    return UNSETTLED


cdef inline int visit(Prover prover, int turns, Branch* branch, Branch* spare, const u32* limits) noexcept nogil:
    """The result after a branch, counted from before it. Without `limits`, it only looks and estimates."""
    cdef Identity identity
    cdef Facts facts
    cdef bint attacking = attacks(prover)
    if not enter(prover, branch.move):
        return ILLEGAL
    cdef int result, spent = turns_spent(prover, attacking)
    if limits:
        result = grow(prover, turns - spent, spare, limits, branch.numbers)
    else:
        result = prover.look_up(turns - spent, &identity, &facts)
        if result == UNSETTLED and not prover.aborted:
            estimate(prover, turns - spent, facts.note, branch.numbers)
    leave(prover)
    return max(1, result + spent) if result >= 0 else result
