"""The game's words. Text that holds one is read, or checked against what was, but never dropped."""

from typing import Final

from cardproof.canfield.formats.spellings import CARD, END, START, compiled

PILES: Final = ("reserve", "foundations", "tableau", "pile", "stock", "waste")
"""The kinds of word that name a pile. `tableau` is all its piles, and `pile` one of them."""
ORDERS: Final = ("top_first", "top_last", "from_top", "from_bottom", "as_dealt")
NOTES: Final = (*ORDERS, "top", "bottom", "face_up", "size", "hidden")
"""What may be said of a pile, among its cards."""
PASSES: Final = ("redeals_left", "redeals_made", "pass_number")

_NUMBERS: Final = [
    *("no|none|zero", "one|once|first", "two|twice|second", "three|thrice|third", "four|fourth"),
    *("five|fifth", "six|sixth", "seven|seventh", "eight|eighth", "nine|ninth", "ten|tenth"),
]
NUMBER: Final = rf"(?: [0-9]{{1,9}}+ (?: st | nd | rd | th )? | (?: {'|'.join(_NUMBERS)} ) \b )"
STILL: Final = r"(?: left | remain (?: s | ing )? | available | to \ go )"
TURN: Final = r"(?: dealt? | draw | drew | flip (?: ped )? | turn (?: ed )? )"

_TOP: Final = r"(?: top (?: most )? | uppermost | face [ -]? up | exposed | visible | next )"
_START: Final = r"(?: first | left (?: most )? | start | beginning | front )"
_END: Final = r"(?: last | right (?: most )? | end )"
_IS: Final = r"(?: \ (?: is|are|comes|listed|written|on|at|the|of|each|pile|cards? ) \b )*+ [ =:]++"
_TO: Final = r"(?: [ -] to [ -] | \ ? (?: -> | → ) \ ? )"
_NTH: Final = rf"(?= \w+ (?: st | nd | rd | th ) \b ) {NUMBER}"
_COUNT: Final = (
    rf"(?: \ no\. | \ number )? [\s:=,;|*-]++ {NUMBER} (?: [ ,;]*+ (?:of|/) [ ,;]*+ \d )?"
)
_PASS: Final = r"(?: pass | round | cycle | time \ through (?: \ the \ \w++ )? )"
_REDEALS: Final = r"(?: re-?deal[st]? | recycles? )"
_MADE: Final = r"(?: made | used | done | yet | so \ far )"

WORDS: Final = {
    "redeals_left": rf"""{_REDEALS} (?: \ {STILL} {_COUNT} | {_COUNT} \ {STILL} )
        | {NUMBER} \ (?: more \ {_REDEALS} | {_REDEALS} \ {STILL} )
        | (?: last | final ) \ {_PASS} | no \ (?: more \ passes | passes \ {STILL} )""",
    "redeals_made": rf"{_REDEALS} (?: \ {_MADE} )? {_COUNT} | {NUMBER} \ {_REDEALS} \ {_MADE}",
    "pass_number": rf"{_PASS} {_COUNT} | {_NTH} \ {_PASS} (?: \ of \ [0-9] )?",
    "top_first": rf"{_TOP}{_IS}{_START} | {_START}{_IS}top | bottom{_IS}{_END} | {_END}{_IS}bottom",
    "top_last": rf"{_TOP}{_IS}{_END} | {_END}{_IS}top | bottom{_IS}{_START} | {_START}{_IS}bottom",
    "from_top": rf"(?: from \ )? top {_TO} bottom | from \ (?: the \ )? top | top [ -] down",
    "from_bottom": rf"(?: from\ )? bottom {_TO} top | from \ (?: the \ )? bottom | bottom [ -] up",
    "as_dealt": r"""(?: as | in \ (?: the \ )? order (?: \ it \ is )? ) \ (?: dealt | turned )
        | (?: dealing | draw ) \ order""",
    "top": r"top (?: most )?",
    "bottom": r"bottom | last",
    "face_up": r"face [ -]? up | showing | exposed | visible",
    "hidden": r"""(?: [0-9]{1,2} \ (?: cards\ )? )? (?: face [ -]?down | hidden |un(?:seen|known))
        | [0-9]{1,2} \ (?: more | others | below | under\w*+ ) | (?<= \+ ) [0-9]{1,2} (?! \ ) """,
    "size": rf"[0-9]{{1,2}} \ (?: cards? (?: \ {STILL} )? | {STILL} )",
    "pile": rf"""(?: T | (?: tableau [ _]? )? pile | tableau | col (?: umn )? ) [ _]?
        (?! {CARD} {END} ) (?: [1-9] (?! \ ? (?: - | to ) \ ? [1-9] {END} ) | (?<=\ ) [E-H] )
        | [E-H] (?= : )""",
    "reserve": r"reserves? | heel | (?: storehouse | demon ) (?= \ ?[:=(] | \ pile | \s*+ $ )",
    "foundations": r"foundations? | base | starter",
    "stock": r"stock (?: pile )? | talon | hand | deck | pack | draw (?: \ ? pile | (?=:) )",
    "waste": r"waste (?: pile )? | discards? | rubbish",
    "tableau": r"tableaux? | piles? | columns | cascades",
    # The rest are never read, and so draw a warning.
    "other_order": r"""reversed? | backwards? | inverted | upside [ -] down | right [ -]to[ -] left
        | (?: newest | latest ) (?: \ move )? \ first | (?: other | opposite ) \ (?:way|order)""",
    "hint_of_order": r"""first | next | end | (?: left | right ) (?: most )? | (?:up|down) wards
        | newest | recent | order | ditto | same | playable""",
    "other_pass": rf"""pass (?: es )? \ {STILL} | rounds? | recycled | deal \ [1-9] \ of \ [1-9]
        | through \ the \ (?: deck | stock | pack )
        | (?<! unlimited\  ) (?: {_REDEALS} | (?<! [0-9]\  ) (?<! one\  ) pass (?: es )? )""",
    "other_move": rf"""undo (?: ne )? | undid | flip (?: ped | s )? | drew | turn \ [1-3] (?![.):])
        | {TURN} \ (?: over | \w++ \ cards? ) | took \ (?: \w++ \ )? back | click | once \ more
        | (?: deals | turns ) [:\ ] \ ? [1-9] | {NUMBER} \ turns""",
    "other_game": r"klondike | free \ ? cell | spider | yukon",
}
"""Each kind of word, in the order that they are tried. `named_rules.py` knows the rules' names."""


PLAIN: Final = r"""
    a | all | are | as | at | comes? | each | every | for | in | its | lists? | note | now | of
    | order | shown | this | typed | written | my | game | canfield | the | is | on
    | current | am | i
"""
"""A remark is followed only if its other words are among these, or name the rules."""


def holds(text: str, *kinds: str) -> bool:
    words = "|".join(WORDS[kind] for kind in kinds)
    return compiled(f"{START} (?: {words} ) {END}").search(text) is not None


def number_in(text: str, default: int = 0) -> int:
    """The first, in figures or in words."""
    if not (found := compiled(rf"(?<! [a-w] ) {NUMBER}").search(text)):
        return default
    spelled = [n for n, words in enumerate(_NUMBERS) if compiled(words).fullmatch(found[0])]
    return spelled[0] if spelled else int(compiled("[0-9]+").findall(found[0])[0])
