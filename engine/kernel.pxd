from libc.string cimport memcpy

from heterodox.engine.basics cimport MAX_PLY, Move, u64

cdef enum:
    PAST_TURNS = 2048  # at least half as many earlier positions are kept to find repetitions

    # What a position is worth to the side to move before any of its moves is looked at.
    ONGOING = 0
    LOST = 1
    WON = 2
    DRAWN = 3

# What the search needs to know about a position of any game.
cdef struct Frame:
    u64 key
    int side
    int clock  # turns since the last move that can't be undone
    int turn  # the index of the last whole turn in `keys`
    int verdict
    bint mid  # a part of the turn is still to come
    bint checked  # the mover must answer a threat to end the game


cdef class Kernel:
    cdef Frame frames[MAX_PLY + 1]
    cdef u64 keys[PAST_TURNS + MAX_PLY + 1]
    cdef char* states
    cdef size_t state_size
    cdef int ply
    cdef Move* scratch

    cdef readonly str weights_name
    cdef readonly int max_moves
    cdef readonly int expected_turns
    cdef int clock_limit
    cdef int swing  # about how much one quiet turn can change the evaluation
    cdef int breadth  # in quarters, how many quiet moves are tried near the leaves; 4 suits chess
    cdef int haste  # in eighths, how much late moves are reduced; 8 suits chess
    cdef bint all_legal

    cdef allocate(self, size_t state_size, int max_moves, str weights_name)
    cdef set_weights(self, dict weights)
    cdef begin(self, int side, object clock, u64 key)
    cdef read_fields(self, list fields)
    cdef str part_text(self, Move move)
    cdef str join_parts(self, list texts)
    cdef tuple read_turn(self, str text)
    cdef Move find_part(self, str text) except 0
    cdef list list_turns(self, bint pruned)
    cdef collect_turns(self, list turns, tuple parts, bint pruned)
    cdef list line_text(self, const Move* line, int length)

    cdef int generate(self, int stage, Move* moves) noexcept nogil
    cdef void rank(self, int stage, const Move* moves, int* ranks, int count) noexcept nogil
    cdef bint make(self, Move move) noexcept nogil
    cdef bint make_pass(self) noexcept nogil
    cdef int evaluate(self) noexcept nogil
    cdef bint loses_without_moves(self) noexcept nogil
    cdef bint prunes(self) noexcept nogil
    cdef bint omits_only_losses(self) noexcept nogil
    cdef bint has_move(self, Move* buffer) noexcept nogil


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
    after.turn = before.turn + 1
    after.verdict = ONGOING
    after.mid = False
    after.checked = False
    kernel.keys[after.turn] = key
    return after


cdef inline Frame* continue_turn(Kernel kernel, u64 key) noexcept nogil:
    cdef Frame* after = frame(kernel) + 1
    after[0] = frame(kernel)[0]
    kernel.ply += 1
    after.key = key
    after.mid = True
    return after


cdef inline void unmake(Kernel kernel) noexcept nogil:
    kernel.ply -= 1


cdef inline bint repeats(Kernel kernel, int root_turn) noexcept nogil:
    """Whether this is a third occurrence, or a second whose first came after the root and so can be forced again."""
    cdef Frame* now = frame(kernel)
    cdef int oldest = max(0, now.turn - now.clock)
    cdef int turn = now.turn - 2
    cdef bint seen = False
    while turn >= oldest:
        if kernel.keys[turn] == now.key:
            if seen or turn > root_turn:
                return True
            seen = True
        turn -= 2
    return False
