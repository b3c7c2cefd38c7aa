"""A guess at how near the side to move is to a mate, which guides the beams that look for one.

It is a small network with one hidden layer, and an output for each number of moves left.
benchmarks/fit_mate_heuristic.py fits it.
"""

import json
import os

from heterodox.engine.basics cimport i16, u16
from heterodox.engine.games.progressive.mates.siege cimport FEATURES, FeatureList, list_features
from heterodox.engine.games.progressive.series cimport Series
from heterodox.engine.kernel cimport Kernel, state

cdef enum:
    STAGES = 4  # two moves left or fewer, three, four, and more
    UNITS = 32
    SCALE = 64  # of the weights, and of a score: so much more makes a mate e times as likely

cdef i16 INPUTS[FEATURES][UNITS]
cdef i16 OUTPUTS[STAGES][UNITS]

SHAPE = FEATURES, UNITS, STAGES


def set_weights(inputs, outputs):
    """Lists of rows. No search may be running."""
    global INPUTS, OUTPUTS
    INPUTS, OUTPUTS = inputs, outputs


with open(os.path.join(os.path.dirname(__file__), "heuristic.json"), encoding="ascii") as file:
    set_weights(**json.load(file))


cdef int mate_heuristic(const Series* series) noexcept nogil:
    """It orders a search and proves nothing."""
    cdef FeatureList found
    cdef i16 sums[UNITS]
    cdef const i16* row
    cdef const u16* feature = found.features
    cdef int unit, score = 0
    list_features(series, &found)
    for unit in range(UNITS):
        sums[unit] = 0
    found.features[found.count] = FEATURES
    while feature[0] != FEATURES:  # gcc makes no vector code of a counted loop here
        row = INPUTS[feature[0]]
        feature += 1
        for unit in range(UNITS):
            sums[unit] += row[unit]
    row = OUTPUTS[stage_of(series)]
    for unit in range(UNITS):
        score += max(sums[unit], <i16>0) * row[unit]
    return score // SCALE


def features(Kernel kernel):
    """The stage and the score of the kernel's position, and its features as numbers of 16 bits."""
    cdef const Series* series = <Series*>state(kernel)
    cdef FeatureList found
    list_features(series, &found)
    return stage_of(series), mate_heuristic(series), (<char*>found.features)[:found.count * sizeof(u16)]


cdef inline int stage_of(const Series* series) noexcept nogil:
    return max(0, min(series.left - 2, STAGES - 1))
