"""The sparse first layer for fitting on a processor, where it is nearly all of the cost and a framework's is slow."""

from heterodox.engine.basics cimport u16

cdef extern from "sparse.h" nogil:
    enum:
        HX_TAIL

    ctypedef struct hx_sparse:
        float* table
        float* sums
        const u16* rows
        int table_rows, width, lists, length

    void hx_sparse_run(hx_sparse job, bint back)

WIDTH_STEP = HX_TAIL


cdef run(const float[:, ::1] table, const u16[:, ::1] rows, const float[:, ::1] sums, bint back):
    if table.shape[1] != sums.shape[1] or table.shape[1] % HX_TAIL or rows.shape[0] != sums.shape[0]:
        raise ValueError("the shapes don't match")
    cdef hx_sparse job
    job.table, job.sums, job.rows = <float*>&table[0, 0], <float*>&sums[0, 0], &rows[0, 0]
    job.table_rows, job.width, job.lists, job.length = table.shape[0], table.shape[1], rows.shape[0], rows.shape[1]
    with nogil:
        hx_sparse_run(job, back)


def sum_rows(table, rows, float[:, ::1] sums):
    """Write the sum of each list of rows. A list ends at the first number that is no row."""
    run(table, rows, sums, False)


def add_to_rows(float[:, ::1] table, rows, gradients):
    """Add each list's gradient to its rows."""
    run(table, rows, gradients, True)
