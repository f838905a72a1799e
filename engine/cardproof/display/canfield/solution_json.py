"""A solution as JSON."""

from dataclasses import asdict

from cardproof._version import VERSION
from cardproof.canfield.formats.position import position_fields
from cardproof.canfield.rules import rule_fields
from cardproof.display.canfield.solution import PlayedGame, Solution
from cardproof.solver.review import Note


def json_report(solution: Solution) -> dict[str, object]:
    rules, result = solution.state.rules, solution.result
    report: dict[str, object] = {
        "verdict": result.verdict,
        "rules": rules.name,
        "rule_fields": rule_fields(rules),
        "version": VERSION,
        "moves": [str(move) for move in result.moves],
        "foundation_cards": result.foundation_cards,
        "net": result.net,
        "best_proved": result.best_proved,
        "shortest_proved": result.shortest_proved,
        "states": result.states,
        "seconds": round(result.seconds, 6),
        "backend": result.backend,
        "method": result.method,
        "position": position_fields(solution.state),
    }
    if solution.origin is not None:
        report["deal"] = {solution.origin.kind: solution.origin.value}
    if solution.played is not None:
        report["after"] = _after(solution.played)
    if (certificate := solution.certificate) is not None:
        is_written = certificate.moves_played is not None
        report["certificate"] = asdict(certificate) if is_written else None
    return report


def _after(played: PlayedGame) -> dict[str, object]:
    review, losing_move = played.review, None
    if review.losing_move is not None and review.first_lost:
        move, line = played.moves[review.first_lost - 1]
        losing_move = {"number": review.first_lost, "move": str(move), "line": line}
    fair = {"chances": review.chances, "notes": list(map(_note, review.notes))}
    return {
        "start": position_fields(played.positions[0]),
        "moves_played": len(played.moves),
        "finding": review.finding,
        "last_winnable": review.last_winnable,
        "first_lost": review.first_lost,
        "losing_move": losing_move,
        "winning_line": [str(move) for move in review.missed_win],
        **(fair if review.chances else {}),
    }


def _note(note: Note) -> dict[str, object]:
    return {
        "number": note.number,
        "move": str(note.move),
        "kind": note.kind,
        "cost": note.cost,
        "better": list(map(str, note.better)),
        "reason": note.reason,
    }
