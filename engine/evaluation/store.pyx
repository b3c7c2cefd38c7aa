"""Copies named weights into a struct of 64-bit numbers.

Cython can assign a dict to a struct, but 3.3 then overruns its own buffer if two arrays differ in their inner size.
"""

from heterodox.engine.basics cimport i64


cdef list flatten(object weights, object layout):
    if isinstance(layout, dict):
        return [value for name in layout for value in flatten(weights[name], layout[name])]
    if isinstance(layout, list):
        return [value for own, shape in zip(weights, layout, strict=True) for value in flatten(own, shape)]
    return [weights]


cdef store_weights(dict weights, dict layout, void* target, size_t size):
    """`layout` is the struct itself, which Cython turns into a dict in the order of its members."""
    cdef list values = flatten(weights, layout)
    cdef size_t index
    if len(values) * sizeof(i64) != size:
        raise TypeError("every weight must be a 64-bit number")
    for index in range(len(values)):
        (<i64*>target)[index] = values[index]
