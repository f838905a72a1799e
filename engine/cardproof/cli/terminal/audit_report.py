"""What `cardproof check` found in a survey, as text and as JSON."""

import json
from collections.abc import Iterator

from cardproof._version import VERSION
from cardproof.cli.terminal.survey_report import rows_within, rules_fields, table
from cardproof.display.canfield.words import short_name
from cardproof.errors import printable
from cardproof.survey.checking import Audit
from cardproof.survey.confirming import Standing
from cardproof.survey.records import Numbering
from cardproof.words import counted


def audit_json(audit: Audit) -> str:
    rules, _, numbering = audit.subject
    fields = {
        "version": VERSION,
        **rules_fields(rules),
        numbering.value: [audit.span[0], audit.span[-1]],
        "holds": not any(audit.named.values()),
        "rows": audit.rows,
        "missing": len(audit.span) - audit.rows,
        "checked": audit.checked,
        **{standing.value: audit.counts[standing] for standing in Standing},
        "findings": [each._asdict() for findings in audit.named.values() for each in findings],
    }
    return json.dumps(fields, indent=2)


def audit_text(audit: Audit) -> str:
    return table(_lines(audit))


def _lines(audit: Audit) -> Iterator[tuple[str, str]]:
    (rules, player, numbering), counts = audit.subject, audit.counts
    is_sample = audit.checked < audit.rows
    yield "Rules", short_name(rules)
    yield "Rows", rows_within(audit.rows, audit.span, pysol=numbering is Numbering.PYSOL)
    if is_sample:
        yield "Sample", f"{counted(audit.checked, 'row')}, drawn at random"
    kept, again = counts[Standing.FROM_EVIDENCE], counts[Standing.DONE_AGAIN]
    how = f"by {'playing' if player else 'solving and certifying'} again"
    yield "Confirmed", f"{kept + again:,}: {kept:,} from kept evidence, and {again:,} {how}"
    if unknown := counts[Standing.LEFT_UNKNOWN]:
        yield "Unknown", f"{counted(unknown, 'row')} with no verdict to confirm"
    for standing, findings in audit.named.items():
        if findings:
            rest = f"; here are {len(findings):,}" if counts[standing] > len(findings) else ""
            yield standing.capitalize(), counted(counts[standing], "row") + rest
        for seed, _, reason in findings:
            yield "", f"{numbering.noun} {seed}: {printable(reason)}"
    if counts[Standing.WRONG]:
        yield "Result", "the survey does not hold"
    elif counts[Standing.UNCONFIRMED]:
        yield "Result", "no row was found wrong, but not all were confirmed"
    else:
        yield "Result", f"every row {'of the sample ' if is_sample else ''}holds"
