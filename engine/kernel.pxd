from libc.string cimport memcpy

from heterodox.engine.basics cimport MAX_PLY, Move, u64

cdef enum:
    PAST_TURNS = 2048  # at least half as many earlier positions are kept to find repetitions
    NO_CLOCK = 1 << 30  # the clock limit of a game that has none

    # What a position is worth to the side to move before any of its moves is looked at.
    ONGOING = 0
    LOST = 1
    WON = 2
    DRAWN = 3

# What shared code may know about a position of any game.
cdef struct Frame:
    u64 key
    int side
    int clock  # turns since it was reset, or in a game without one, since the last move that can't be undone
    int before_reset  # turns before those whose positions may come again, since the reset can be undone
    int turn  # the index of the last whole turn in `keys`
    int verdict
    int part  # how many parts of this turn have been made
    bint checked  # the mover must answer a threat to end the game


cdef class Kernel:
    cdef Frame frames[MAX_PLY + 1]
    cdef u64 keys[PAST_TURNS + MAX_PLY + 1]
    cdef char* states
    cdef size_t state_size
    cdef int ply
    cdef Move* scratch

    cdef readonly int max_moves
    cdef int max_parts  # of one move, as the protocol and perft count moves; or of a series that alpha-beta searches
    cdef int clock_limit
    cdef bint all_legal  # `make` refuses nothing that is generated
    cdef bint parts_are_moves  # the protocol and perft count each part of a turn as a move

    cdef allocate(self, size_t state_size, int max_moves)
    cdef begin(self, int side, object clock)
    cdef void commit(self) noexcept nogil
    cdef bint has_move(self, Move* buffer) noexcept nogil
    cdef int final_verdict(self) noexcept nogil
    cdef list list_moves(self)

    cdef int generate(self, int stage, Move* moves) noexcept nogil
    cdef bint make(self, Move move) noexcept nogil
    cdef void make_null(self) noexcept nogil
    cdef void judge_start(self) noexcept nogil
    cdef bint loses_without_moves(self) noexcept nogil


cdef inline Frame* frame(Kernel kernel) noexcept nogil:
    return &kernel.frames[kernel.ply]


cdef inline void* state(Kernel kernel) noexcept nogil:
    return kernel.states + kernel.ply * kernel.state_size


cdef inline void* next_state(Kernel kernel, size_t size) noexcept nogil:
    """A copy of the state for `make` to change. It counts only after `end_turn` or `continue_turn`."""
    cdef char* current = <char*>state(kernel)
    return memcpy(current + kernel.state_size, current, size)


cdef inline Frame* end_turn(Kernel kernel, u64 key, bint irreversible) noexcept nogil:
    cdef Frame* before = frame(kernel)
    cdef Frame* after = before + 1
    kernel.ply += 1
    after.key = key
    after.side = before.side ^ 1
    after.clock = 0 if irreversible else before.clock + 1
    after.before_reset = 0 if irreversible else before.before_reset
    after.turn = before.turn + 1
    after.verdict = ONGOING
    after.part = 0
    after.checked = False
    kernel.keys[after.turn] = key
    return after


cdef inline Frame* continue_turn(Kernel kernel, u64 key) noexcept nogil:
    cdef Frame* after = frame(kernel) + 1
    after[0] = frame(kernel)[0]
    kernel.ply += 1
    after.key = key
    after.part += 1
    return after


cdef inline void unmake(Kernel kernel) noexcept nogil:
    kernel.ply -= 1


cdef inline void duplicate(Kernel kernel) noexcept nogil:
    """Step up to a copy of the position, which may then be overwritten. `unmake` leaves it."""
    next_state(kernel, kernel.state_size)
    kernel.frames[kernel.ply + 1] = frame(kernel)[0]
    kernel.ply += 1


cdef inline bint make_in_place(Kernel kernel, Move move) noexcept nogil:
    """Like `make`, but the new position replaces the old one, so that a line of any length takes one ply."""
    if not kernel.make(move):
        return False
    memcpy(<char*>state(kernel) - kernel.state_size, state(kernel), kernel.state_size)
    kernel.frames[kernel.ply - 1] = frame(kernel)[0]
    unmake(kernel)
    return True


cdef inline size_t snapshot_size(Kernel kernel) noexcept nogil:
    return sizeof(Frame) + kernel.state_size


cdef inline void save(Kernel kernel, char* snapshot) noexcept nogil:
    memcpy(snapshot, frame(kernel), sizeof(Frame))
    memcpy(snapshot + sizeof(Frame), state(kernel), kernel.state_size)


cdef inline void restore(Kernel kernel, const char* snapshot) noexcept nogil:
    memcpy(frame(kernel), snapshot, sizeof(Frame))
    memcpy(state(kernel), snapshot + sizeof(Frame), kernel.state_size)


cdef inline bint is_decided(const Frame* now) noexcept nogil:
    """A drawn game may still have moves, but a won one has none."""
    return now.verdict == LOST or now.verdict == WON


cdef inline bint ends_move(Kernel kernel) noexcept nogil:
    """Whether the last part completed a move of the protocol."""
    return frame(kernel).part == 0 or kernel.parts_are_moves


cdef inline int reversible_turns(const Frame* now) noexcept nogil:
    """How far back a position may lie that can come again."""
    return now.clock + now.before_reset


cdef inline bint repeats(Kernel kernel, int root_turn) noexcept nogil:
    """Whether this is a third occurrence, or a second whose first came after the root and so can be forced again."""
    cdef Frame* now = frame(kernel)
    cdef int oldest = max(0, now.turn - reversible_turns(now))
    cdef int turn = now.turn - 2
    cdef bint seen = False
    while turn >= oldest:
        if kernel.keys[turn] == now.key:
            if seen or turn > root_turn:
                return True
            seen = True
        turn -= 2
    return False
