"""The loss theorem for four piles in alternate colours, and the steps to it.

The theorem is `closing.no_play_beats_an_accepted_certificate`: if the checker's `accepts` is true
of a table and a certificate, then no legal play from that table puts more cards on the foundations
than the certificate allows. It is about the source in `cardproof/checker/pairs/proved/`, whose
functions the proofs call as `code.<name>`. docs/researchers/games.md describes its games.


The idea
--------

Take any play, and suppose that it puts up too many cards. The checker has found that the
certificate has the start, that no position in it is won, and that it has the results of each
position's moves. So some position of the certificate *tracks* the play at its first table. If one
tracks it at some table, then one tracks it at the next: either the same position, or a result of
one of its moves. The reductions do not break this. A safe card goes up in the play's layout too,
digging and knots drop only positions that track no such play, and looking ahead hands the play on
to the next set. So some position tracks the play to its end. But the checker would have counted
that one as won, and so there is no such play.

The lemmas suppose that the first table is valid, and that the checker's `Start` describes it.
Proved code tests both at run time, and `tables/start.py` shows what follows from the test of
`Start`. `closing.py` ends by discharging these suppositions, with `theorems/canfield/checking.py`.
The theorem then assumes only that the cards are numbered as the spec says, and that the moves are
legal.


The order in which to read
--------------------------

For the outline alone, read `closing` and then `tracking`. In the order below, a module uses only
earlier ones, except that `covering` uses `loops` and `questions` uses `tracking`.

tables/                 The play, as the sets of cards that the checker works with.
    validity            Each table is valid under the rules that these games suit.
    start               The checker's `Start` has the rules and the first table.
    names               Each member of a word is one card of the spec.
    counting            The sizes of sets.
    first_piles         The first reserve and talon, card by card.
    tables              Each table's sets share out the cards, in at most four piles.
    moves               What a move of the spec does to those sets.
    reach               The checker reaches every talon card that dealing does.
    talon               The checker's waste keeps up with the real one.

twin/                   Records that have only counts of the tableau's cards.
    forgetting          Forgetting the bottoms loses no move.
    chains              One chain makes up for all the free cards that a record lacks.
    covering            A record that covers a position, or a result of it, covers the next.

layout/                 Records that know which card lies on which.
    loads               The cards that move with a card.
    loosening           A move of the layout game is a move of the loose game.
    layouts             A move of the play is a move of the layout game.
    parts               What follows when a record stands for a layout.
    links               The checker finds the chain by which a card really lies on a top.
    placing             A record keeps up when a card is placed.
    rising              A record keeps up when a card goes up.
    layout_moves        So it keeps up with any move.

reductions/             The checker's shortcuts lose no play that beats the certificate.
    safe_moves          A card that nothing needs may go up at once.
    wider_moves         So may one whose children can go up instead of being placed.
    safe_parts          A record and its layout put a safe card up together.
    playable            Digging's count of piles passes each card that can really be played.
    digging             Digging drops no position from which the play wins.
    knots               Where only whole piles move, nothing wins from a knot.
    lookahead           What holds of a twin record holds of its question in a coarser game.
    layout_questions    The same, for a question in a layout game.
    questions           A record that is dropped for its question hands the play on.

loops                   Each of the checker's loops has tested everything in its range.
tracking                A record that tracks the play leads to another that does.
closing                 So none tracks it, and the theorem follows.


Glossary
--------

In brackets is where each word is defined. `code.` is the checker, `loss.` is the package
`cardproof_proofs.loss`, and any other name is a module listed above. A lemma's sentence leaves out
routine conditions, such as that a word holds only cards; its formula has them all.

Cards

word        A set of cards, as 64 bits. One card is a set of one. [loss.sets, loss.named_cards]
height      How many ranks a card is above the base. [loss.named_cards]
twin, pair  Two cards of one rank and colour are twins, and make a pair. The club or heart is the
            first twin. [code.twins, code.pairs_of]
parent      A card one rank higher and of the other colour. [code.parents]
tally       How many cards of each pair a set has, as a word. [code.tally]
up, placed  On a foundation, and in the tableau. A card that is either has been *played*. A move
            is a *rise* or a *placing*. [loss.loose_game.Cards]
bottom      The card that starts a pile. Every other placed card is *built*. The twin game keeps the
            bottoms only while the reserve fills spaces. [loss.loose_game.Cards.forgetting]
across      A built card lies across if it is a first twin on a second one, or a second on a first.
            The bottoms and these cards fix the whole layout. [loss.named_cards.lies_across]
load        A card with all that lies on it, directly or not: what moves with it. [code.with_load]
stack       What is left of the first reserve: some of its bottom cards. [loss.loose_game.is_stack]
talon       The waste, then the stock. A card's *slot* is where it lay in the first talon, and its
            *place* is where it lies now. [loss.following]
dealt, free A set's game deals only the front of the first talon. The other cards are free: they
            can be played at any time. [`dealt` and `free` in loss.machine.START]
hand        The free cards that a record has not played. They are *at hand*, and it plays them only
            when a move needs them. [code.in_hand]
chain       Cards at hand, its *links*, that are placed each on the next so that a move can be made.
            [code.chain in the twin game, links.Chain in the layout game]
due         A card is due if all that its foundation lacks before it is at hand. [code.due]

The checker

set, level  A certificate has one or more sets of positions, each with its own game. The level says
            which is meant, and the next is *coarser*. [loss.levels, reading.machine.LEVEL]
record      A position on the checker's side, most often one that a set stores. It is called `here`
            or `record`, and what it is compared with is `real` or `whole`. [loss.machine.Position]
result      What the checker makes of a record by one move. It is *settled* once any space is filled
            and any bottoms are forgotten. [tracking.settled]
present     The set has the position's cards, with wastes that between them reach all that its own
            does. The one that reaches the card that matters is its *stand-in*. [code.is_present]
leads in    A result leads in if it is present once it is settled and its safe cards are up. The set
            *keeps* a move if all the move's results lead in. [code.leads_in, code.keeps_move]
closed      A record is closed if it is dropped for a knot. Otherwise it must not be won, and must
            have all its moves kept, be hopeless, or be *buried*: dropped by digging.
            [code.is_closed]
question    What a record comes to in the next set's game. The record is *hopeless* if that leads in
            there. [lookahead.question, layout_questions.question, code.is_hopeless]
listed      A card is listed if it is one whose moves the checker tries. [loss.answers.is_listed]

The games between the play and a record

loose       A card is loose if it can be played from outside the tableau: it is the reserve's top or
            any unplayed card of the talon. The *loose game* is the twin game with all those cards
            loose, so it needs no chains and no dealing. [loss.loose_game]
layout      A position that knows which card lies on which. The proofs' layout game has the same
            loose cards. [loss.layout_game]
in order    Its sets share out the cards, with unbroken foundations and a stack for a reserve. It is
            *valid* if it also fits in four piles, and a layout is *sound* if its piles are well
            formed too. [loss.loose_game.is_in_order, is_valid; loss.layout_game.is_sound]
idle        A move is idle if it changes nothing in that game, as when its card has gone up early.
            [`is_idle` in loss.loose_game and loss.layout_game]
way         In the twin game, a move has a way if there is a space, or the pair that it wants has
            *room*: an uncovered card. [loss.loose_game.has_way] See also *lift*.
unneeded    A card is unneeded if it is up or next to go, nothing lies on it, and each card that
            could be built on it is up or eager. [safe_moves.are_unneeded]
eager       The eager cards are sent up whenever the play moves them, even where it only places
            them. At first there are none. A *willing* card is one outside the tableau that may
            become eager. [loss.following.EAGER, loss.loose_game.willing]
follows     A position of the loose game follows the play from some time if the rest of the play's
            moves can be made from it, and end with more cards up than the certificate allows. It
            may be some safe cards ahead of the real table. A layout *follows exactly* if this holds
            in the layout game too. [loss.following.follows, loss.layout_game.follows_exactly]

How a record keeps up

covers      A record covers a position of the loose game if they differ only in free cards, and the
            record has no card up that the position lacks and no more of any pair placed. This has
            nothing to do with one card lying on another. [loss.loose_game.covers]
whole       The layout that a record is compared with. It has all the cards that are really placed,
            and its piles are well formed. [loss.cards_at_hand.Match, is_whole]
part        A whole with some of its free cards, placed or up, still at hand. The placed ones that
            it lacks are at the two ends of piles, never between two of its own cards. In mid-move
            it may have one *held* card, which lies on nothing yet. [loss.cards_at_hand.is_part]
            Where the subject is the rule `groups`, a part is instead a built card that moves.
low         A card of the whole is low if the part has neither it nor any card beneath it. Say that
            the whole has the pile 9S 8H 7C 6D, from its bottom, and the part has only 8H 7C. Then
            9S is low and 6D is not. [loss.cards_at_hand.is_part]
names       Two free twins are *unnamed* until one goes up, so a record may have each where the
            whole has the other. `names` is the pairs for which it does. Once they are swapped,
            the record is a *renamed part*. [loss.renaming, loss.cards_at_hand.is_renamed_part]
stands for  A record stands for a layout if it is a part of it once those names are swapped, and no
            card is low while the reserve fills spaces. A *match* is the whole, the names and the
            low cards. [loss.cards_at_hand.stands_for, Match]
lift        What a placing in the whole comes to in a part. If the card is at hand, it and the cards
            at hand directly over it are the *run*, and the *mover* is the part's card on that run,
            if any. Otherwise the card is the mover. The lift's *way* is the cards that the mover's
            chain may use. Above, placing 9S has the run 9S and the mover 8H. [placing.Lift]
answer      The checker's move, or none, that matches a real one. [loss.answers.Answer]
ready       A waste is ready if it has in reach the next dealt card that the play takes.
            [loss.following.is_ready]
tracks      A record tracks the play if its waste is ready and, for some layout that follows the
            play exactly, it covers that layout's cards (in the twin game) or stands for it (in the
            layout game). [tracking.tracks]
"""
