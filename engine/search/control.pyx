"""The switch and the deadlines by which another thread ends a search."""

from heterodox.engine.basics cimport seconds


cdef class Control:
    def stop(self):
        self.halted = True

    @property
    def expired(self):
        return self.must_stop()

    def set_deadlines(self, double soft, double hard, forced=None):
        """In seconds from now, as in `timing.Budget`. Without `forced`, a single legal turn changes nothing."""
        cdef double now = seconds()
        self.start = now
        self.soft = now + soft
        self.hard = now + hard
        self.forced = now + (hard if forced is None else forced)
        self.timed = True

    cdef bint must_stop(self) noexcept nogil:
        return self.halted or (self.timed and seconds() >= self.hard)

    cdef bint may_finish_early(self) noexcept nogil:
        """A timed search gives its time back once no more of it could change the score."""
        return self.timed

    cdef bint should_finish(self, bint has_choice, double stretch=1) noexcept nogil:
        """Asked between iterations.

        `stretch` multiplies the time until the soft deadline, unless that is the hard one too, as with a fixed time.
        """
        if self.halted or not self.timed:
            return self.halted
        cdef double now = seconds()
        if not has_choice and now >= self.forced:
            return True
        if self.soft >= self.hard:
            return now >= self.hard
        return now - self.start >= stretch * (self.soft - self.start)
