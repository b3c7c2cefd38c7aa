# How a self-play game is stored: a header, and then a step for each part. Replaying the parts gives the positions, so
# a game takes six bytes a position and stays of use when the features change.

from heterodox.engine.basics cimport i16, u16, u32, u8

cdef enum:
    PART_BITS = 0xFFFFFF
    CALM = 0x1000000  # the position before the part is one that the search would evaluate
    RANDOM = 0x2000000  # the part was not chosen by the search, so what follows says nothing of what came before
    MAX_STEPS = 4096

cdef packed struct GameHeader:
    u16 start  # which of its shard's start positions
    u16 steps
    u8 white_half_points
    u8 held_out  # it is never fitted to, so it can test the fit

cdef packed struct GameStep:
    u32 part
    i16 score  # of the position before it, for the mover; or NO_SCORE
