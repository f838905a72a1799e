cimport cython

from cardproof.checker.intrinsics cimport Int

@cython.final
cdef class Line:
    cdef unsigned char[::1] _parts
    cdef public int[::1] notes
    cdef readonly Int moves, cards_up

    cdef Int card(self, Int time) noexcept nogil
    cdef Int target(self, Int time) noexcept nogil
    cdef inline Int kind(self, Int time) noexcept nogil:
        return self._parts[3 * time] if 0 <= time < self.moves else 0
    cdef inline Int note(self, Int index) noexcept nogil:
        return self.notes[index] if 0 <= index < self.notes.shape[0] else 0
