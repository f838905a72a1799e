"""What can be said of a game with real cards once it is over."""

from typing import Final

from cardproof.canfield.formats.typed.report import REVIEW, paragraph
from cardproof.display.canfield import notes
from cardproof.display.canfield.text_report import chance_lines, review_lines
from cardproof.playing.canfield.reviews import reviewed
from cardproof.playing.real_cards.record import Record
from cardproof.reviewing.foresight import foresight
from cardproof.solver import Verdict, solve
from cardproof.solver.limits import Progress

_SECONDS: Final = 20.0
_MEGABYTES: Final = 512
JOINED: Final = "Here the game starts where you joined it, and nothing is known of earlier moves."
_VERDICTS: Final = {
    Verdict.WINNABLE: "It could have been won, by someone who knew where every card lay.",
    Verdict.UNWINNABLE: "It could not have been won, even knowing where every card lay.",
    Verdict.UNKNOWN: "The solver could not tell in time whether it could have been won.",
}


def could_have_won(record: Record, progress: Progress | None = None) -> str | None:
    """From where the record starts. None for a win, and until the unturned cards are told."""
    if record.view.is_won or (deal := record.deal()) is None:
        return None
    result = solve(deal, time_limit=_SECONDS, memory_limit=_MEGABYTES, progress=progress)
    return " ".join([*[JOINED] * record.was_joined, _VERDICTS[result.verdict]])


def review_in_lines(record: Record, progress: Progress | None = None) -> list[str]:
    """Without the unturned cards there is no hindsight, so it has mistakes but no bad luck."""
    if (deal := record.deal()) is not None:
        scope = paragraph(REVIEW, JOINED) if record.was_joined else []
        return [*scope, *review_lines(reviewed(deal, record.moves, record.start, progress))]
    chances, mistakes = foresight(record.views, record.moves, lambda: None)
    texts = [notes.summary(mistakes, len(chances) - 1, len(record.moves))]
    texts += [
        notes.note_in_words(it, record.views[it.number - 1], lost_game=False) for it in mistakes
    ]
    return [*(line for text in texts for line in paragraph(REVIEW, text)), *chance_lines(chances)]
