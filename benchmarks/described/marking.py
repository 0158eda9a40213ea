"""One reading, against a case's answers."""

from collections import Counter
from collections.abc import Mapping
from itertools import zip_longest

from agents.skills.skill import Line, Reading
from benchmarks.described.cases import Case


def marked(case: Case, reading: Reading, vouched: Mapping[str, bool] | None = None) -> Counter[str]:
    """`vouched` holds a person's last word on each layout."""
    tally: Counter[str] = Counter(documents=1)
    fields = {field.name: field for field in case.brief.fields}
    given = [Line(values=reading.values, unsure=reading.unsure), *reading.lines]
    for answers, line in zip_longest([case.values, *case.lines], given):
        line = line or Line(values={})
        for name in answers or line.values:
            essence = fields[name].essence
            is_right = bool(answers) and essence(answers[name]) == essence(line.values.get(name))
            is_flagged = name in line.unsure or bool(reading.left_out and reading.unsure)
            tally.update({"fields": 1, "right": is_right, "flagged": is_flagged})
            tally["wrong with no flag"] += not (is_right or is_flagged)
    is_wrong = tally["right"] < tally["fields"]
    if not tally["flagged"]:
        tally.update({"unflagged": 1, "unflagged and wrong": is_wrong})
    layout = reading.layout
    is_covered = layout and (vouched or {}).get(layout.key, not layout.unproven)
    if is_covered and not tally["flagged"]:
        tally["could run alone"] = 1
        tally["could run alone and wrong"] = int(is_wrong)
    return tally
