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
)
# An enum's repr, and so a result's, never could be pasted; nor could a table's.
_ONLY_PICKLED = (
    "Result(verdict=Verdict.UNWINNABLE, moves=(Move.parse('JH>F'),), foundation_cards=2, "
    "best_proved=True, states=9, seconds=0.5, backend='compiled', method='a search')",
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
