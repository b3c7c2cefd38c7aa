from heterodox.engine.basics cimport Move
from heterodox.engine.search.worker cimport SearchWorker

cdef list wins_in_two(SearchWorker worker)
cdef bint complete_mate(SearchWorker worker, Move* pv, int* length, int score) noexcept nogil
