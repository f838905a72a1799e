"""If the family's checker accepts a loss, no play beats it, under any rules.

The proof is about the source in `cardproof/checker/suits/proved/`, whose games are described in
docs/researchers/games.md.

A record *stands for* a table if it has the same cards, and dealing leads from its waste to the
table's. Some closed record stands for the play's first table, and if one stands for a table then
one stands for the next. So one stands for the last, and no closed record has too many cards up.
Digging may drop a record on the way, but only where the play does not win.

For the outline alone, read `closing`. In this order, each module uses only earlier ones:

start       The checker's `Start` has the rules and the first table.
tactics     Ways to prove a claim that speaks of the members of sets.
cards       The checker's arithmetic on cards. A *row* is a rank, named by its first card.
records     When a record stands for a table, and what a look-up finds.
talon       The reserve and the talon keep their order, so the checker finds their cards.
piles       What the checker knows of the piles, exactly or by counting, is true of the table.
twins       So is what it knows by counting ranks and colours, where piles alternate.
moves       The checker tries the play's next move, and its result stands for the next table.
digging     No play is won from a table that a buried record covers.
closing     The theorem.
"""
