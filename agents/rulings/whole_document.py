"""What a ruling on one line means for the rest: they share its document's own values, and its totals."""

from agents.fields import Values
from agents.jobs.formulas import reworked, totals_its_lines, work_out
from agents.lists.findings import Finding, Heap
from agents.models import Item
from agents.rulings.lines import Line
from agents.work.loose_ends import NOT_ADDED


def now_shared(ruled: Line, typed: Values, after: Finding, lines: list[Line]) -> Values:
    """`ruled` is the line as it stood before the ruling, and `lines` are all of them as they stand now."""
    before, fields = ruled.finding, {field.name: field for field in ruled.fields}
    own = [field for field in ruled.fields if not (field.per_line or field.is_prose)]
    changed = {
        field.name
        for field in own
        if after.stated.get(field.name) != before.stated.get(field.name)
        and (field.name in typed or not field.formula)
    }
    settled = changed | ({*before.unsure} - {*after.unsure})
    shared = {field.name: after.stated.get(field.name) for field in own if field.name in settled}

    earlier = (ruled if line.item.pk == ruled.item.pk else line for line in lines)
    was = [line.finding.stated for line in earlier if _counts(line.item, line.finding)]
    counted = (line.finding.stated for line in lines if _counts(line.item, line.finding))
    now = [reworked(ruled.fields, stated, stated | shared) for stated in counted]
    for field in own:
        is_summed = totals_its_lines(field, fields) and field.name not in changed
        if is_summed and (total := work_out(field, fields, now)) != work_out(field, fields, was):
            shared[field.name] = total
    return shared


def follows(line: Line) -> bool:
    """A line on a heap follows too, so that it is right if it is ever put back."""
    return not line.finding.left_out or line.finding.heap not in (None, Heap.DUPLICATE)


def _counts(item: Item, finding: Finding) -> bool:
    """A total is the document's, so it takes in lines that are not listed, unless they were ruled out."""
    is_ruled_out = finding.heap is Heap.RULED_OUT and NOT_ADDED not in finding.left_out
    return not finding.left_out or bool(item.as_read and not is_ruled_out)
