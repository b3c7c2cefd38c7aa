cdef store_weights(dict weights, dict layout, void* target, size_t size)
