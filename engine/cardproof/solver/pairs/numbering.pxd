from cardproof.solver.pairs.packing cimport SUITS, details_of, one_card_up
from cardproof.solver.search.intrinsics cimport bit, i64, number, u64, word
