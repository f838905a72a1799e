cimport cython

@cython.locals(cards=list, zones=list, slots=list, zone=int, slot=int, pile=tuple)
cpdef table_of(state, at_most)
