"""Values that programs keep, as pickles and as pasted reprs."""

import pickle
from base64 import b64encode

import cardproof
from cardproof import canfield

_CUSTOM = "Rules(draw=1, passes=1, groups='any', autofill=True, build_on_base=False)"
_DEALT = "burt.Dealer(1).serve(burt.new_table('original').bet(500))"
_PASTEABLE = (
    "Card('10H')",
    "Move.parse('redeal')",
    "Move.parse('7H>F')",
    "Move.parse('7H>T2')",
    "Rules()",
    "Rules(groups='pile', tableau_to_space=False)",
    _CUSTOM,
    "deal(seed=1)",
    "deal(seed=1).apply('JH>F').apply('deal')",
    "deal(seed=5, rules='solvitaire-strict').apply('deal')",
    f"deal(seed=1, rules={_CUSTOM}).apply('JH>F').apply('deal')",
    "deal(seed=1, rules='aisleriot').apply('JH>F')",
    "deal(seed=1, rules=Rules(draw=2, passes=3, reserve_size=4, fixed_base=2))",
    "View.of(deal(seed=1), ['deal'])",
    "View.of(deal(seed=1), ['deal'], sees='top')",
)
_RESULT = (
    "Result(verdict=Verdict.UNWINNABLE, moves=(Move.parse('JH>F'),), foundation_cards=2, "
    "best_proved=True, states=9, seconds=0.5, backend='compiled', method='a search')"
)
_MISTAKE = "review(deal(seed=5, rules='casino'), ['QS>F'] + ['deal'] * 7, fair=True).notes[0].kind"
_NOTE = (
    f"Note(number=1, move=Move.parse('deal'), kind={_MISTAKE}, cost=17.0, "
    "better=(Move.parse('JH>F'),), reason='it passes over JH')"
)
# An enum's repr, and so a result's, never could be pasted; nor could a table's.
_ONLY_PICKLED = (
    _RESULT,
    "Review(finding=Finding.LOST_FROM_START, last_winnable=None, first_lost=0, missed_win=(), "
    f"result={_RESULT}, chances=(0.5, 0.25), notes=({_NOTE},))",
    "Advice(moves=(Move.parse('JH>F'),), expected_net=21.5, win_chance=0.25)",
    "Check(holds=True, reason='it holds', verdict='unwinnable', state=deal(seed=5), "
    "reductions=('twins',), positions=9)",
    "burt.new_table()",
    _DEALT,
    f"burt.Dealer(1).serve({_DEALT}.choose(draw=True))",
)


def evaluate(source):
    """As in a program that has imported the public names."""
    names = {name: getattr(home, name) for home in (cardproof, canfield) for name in home.__all__}
    return eval(source, names)


def stored_values():
    for source in (*_PASTEABLE, *_ONLY_PICKLED):
        value = evaluate(source)
        yield {
            "source": source,
            "repr": repr(value) if source in _PASTEABLE else None,
            "pickle": b64encode(pickle.dumps(value, protocol=4)).decode(),
        }
