"""The depth-first proof search. It is the quickest way to rule a win out, since one good defence is soon learned."""

from heterodox.engine.basics cimport NOISY, NO_MOVE, QUIET, Move, bit, mix, u32, u64
from heterodox.engine.kernel cimport frame
from heterodox.engine.proof.prover cimport (
    NO_WIN, UNSETTLED, Branch, Prover, attacks, enter, history_of, leave, turns_spent, without_moves
)
from heterodox.engine.proof.table cimport Facts, Identity

cdef enum:
    # Parts are tried in the order of these scores plus their history.
    HISTORY_LIMIT = 1 << 24
    NOISY_SCORE = 1 << 25
    CHECK_SCORE = 1 << 26
    KILLER_SCORE = 1 << 27
    TT_MOVE_SCORE = 1 << 28
    SORTED_PARTS = 24  # if none of these settles a position, the order of the rest hardly matters
    SHARED_HEIGHT = 4  # this near the question, further threads take the attacker's parts in other orders


def examine(Prover prover, int turns, u64 budget):
    """The result at the prover's position. A budget of 0 is all the nodes that its limits leave."""
    cdef int result
    with nogil:
        prover.allow(budget)
        result = search_depth_first(prover, turns, prover.branches)
    return result


cdef int list_branches(Prover prover, Move tt_move, Branch* branches) noexcept nogil:
    cdef Move* moves = prover.kernel.scratch
    cdef int index, score
    prover.omitted = False
    cdef int noisy = prover.list_parts(NOISY, moves), count = noisy + prover.list_parts(QUIET, moves + noisy)
    for index in range(count):
        score = history_of(prover, moves[index])[0] + NOISY_SCORE * (index < noisy)
        score += KILLER_SCORE * (moves[index] == prover.killers[prover.height])
        score += TT_MOVE_SCORE * (moves[index] == tt_move)
        branches[index].move, branches[index].score = moves[index], score
    return count


cdef void reward(Prover prover, Move move, int turns) noexcept nogil:
    """The part has settled a position in its mover's favour, and may do so in others."""
    cdef u32* history = history_of(prover, move)
    history[0] = min(history[0] + turns * turns, <u32>HISTORY_LIMIT)
    prover.killers[prover.height] = move


cdef inline Move pick(Branch* branches, int place, int count) noexcept nogil:
    cdef int index, best = place
    for index in range(place + 1, count if place < SORTED_PARTS else 0):
        if branches[index].score > branches[best].score:
            best = index
    branches[place], branches[best] = branches[best], branches[place]
    return branches[place].move


cdef int search_depth_first(Prover prover, int turns, Branch* branches) noexcept nogil:
    cdef Identity identity
    cdef Facts facts
    cdef Move move = NO_MOVE
    cdef u64 first_node = prover.nodes
    cdef int result = prover.look_up(turns, &identity, &facts)
    if result != UNSETTLED or prover.aborted:
        return result
    cdef int count = list_branches(prover, facts.move, branches)
    if attacks(prover):
        result = attack(prover, turns, branches, count, &move)
    else:
        result = defend(prover, turns, branches, count)
    if result == UNSETTLED or result == 0 or prover.blocked:
        return UNSETTLED if prover.blocked else result
    return prover.remember(identity, turns, result, move, first_node)


cdef inline int attack(Prover prover, int turns, Branch* branches, int count, Move* winner) noexcept nogil:
    cdef int index, spent, result, kept = 0

    # 1. Make every part, to find a win at once, to drop those that end the attempt, and to put checks first.
    for index in range(count):
        if not enter(prover, branches[index].move):
            continue
        result = prover.judge(turns - turns_spent(prover, True))
        if frame(prover.kernel).checked and not attacks(prover):
            branches[index].score += CHECK_SCORE
        leave(prover)
        if result == 0:
            winner[0] = branches[index].move
            return 1
        branches[kept] = branches[index]
        kept += result == UNSETTLED

    # 2. Search the others.
    for index in range(kept if prover.helper_number and prover.height < prover.base + SHARED_HEIGHT else 0):
        branches[index].score = mix(branches[index].move + bit(32) * prover.helper_number) % HISTORY_LIMIT
    for index in range(kept):
        winner[0] = pick(branches, index, kept)
        enter(prover, winner[0])
        spent = turns_spent(prover, True)
        result = search_depth_first(prover, turns - spent, branches + kept)
        leave(prover)
        if result >= 0:
            reward(prover, winner[0], turns)
            return max(1, result + spent)
        if result == UNSETTLED:
            return UNSETTLED
    return NO_WIN


cdef inline int defend(Prover prover, int turns, Branch* branches, int count) noexcept nogil:
    cdef int index, result, longest = prover.omitted
    for index in range(count):
        if not enter(prover, pick(branches, index, count)):
            continue
        result = search_depth_first(prover, turns, branches + count)
        leave(prover)
        if result == NO_WIN:
            reward(prover, branches[index].move, turns)
        if result < 0:
            return result
        longest = max(longest, result, 1)
    return longest or without_moves(prover)
