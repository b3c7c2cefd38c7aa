"""The switch and the deadlines by which another thread ends a search."""

from heterodox.engine.basics cimport seconds


cdef class Control:
    def stop(self):
        self.halted = True

    @property
    def expired(self):
        return self.must_stop()

    def set_deadlines(self, double soft, double hard):
        """In seconds from now. No iteration starts after `soft`, and the search stops at `hard`."""
        cdef double now = seconds()
        self.start = now
        self.soft = now + soft
        self.hard = now + hard
        self.timed = True

    cdef bint must_stop(self) noexcept nogil:
        return self.halted or (self.timed and seconds() >= self.hard)

    cdef bint should_finish(self, bint settled, double stretch=1) noexcept nogil:
        """Asked between iterations. A search on the clock gives its time back once the choice is `settled`.

        `stretch` multiplies the time until the soft deadline, unless that is the hard one too, as with a fixed time.
        """
        if self.halted or not self.timed:
            return self.halted
        if self.soft >= self.hard:
            return settled or seconds() >= self.hard
        return settled or seconds() - self.start >= stretch * (self.soft - self.start)
