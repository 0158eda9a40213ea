"""What to tell an owner, before anyone signs, about pieces that will make a poor exam or none."""

from collections.abc import Container, Sequence

from agents.fields import Field
from exams.cases.variant import Variant
from exams.marking.examiner import mark
from exams.marking.marks import Outcome, Response
from exams.wording import listed, spoken

NOT_VARIED = "Check it. If it is right, the exam will never change it, and the agent may ask you about it."
NOT_GROWN = "Check it. If it is right, no cases can be grown from this document: another would do better."


def advise(piece: Variant, practice: Response, settled: Container[str] = ()) -> list[str]:
    """`settled` names the fields that the agent is known to get right, whatever it did in practice."""
    typed = [fact for fact in piece.what_matters if not fact.is_prose]
    if piece.left_out or not typed:
        return []
    advice = [sentence for fact in typed if (sentence := _about(piece, fact))]
    outcomes = mark(piece.question(), practice, typed).outcomes
    typed = [fact for fact in typed if not all(part.name in settled for part in piece.parts(fact))]
    if misread := [fact for fact in typed if outcomes[fact.name] in (Outcome.WRONG, Outcome.UNANSWERED)]:
        advice.append(f"It got {listed(misread)} wrong in practice. Unless it is changed, expect it to fail.")
    if doubted := [fact for fact in typed if outcomes[fact.name] is Outcome.ASKED]:
        advice.append(
            f"It was unsure of {listed(doubted)} in practice. Asking about what is plainly there loses the "
            "mark, so it may well fail."
        )
    return advice


def why_no_exam(pieces: Sequence[Variant]) -> str:
    """Why these pieces make no fair exam, and what to do about it."""
    first, also = pieces[0].what_matters[0], "or go back and put something else first"
    stating = [piece for piece in pieces if piece.given(first)]
    if first.is_prose:
        why, fix = "Staffroom can change no fact in either", "that states a figure, a date or a name"
    elif not stating:
        why, fix = f"Neither states {spoken(first)}, which matters most", "that does"
    elif first.options:
        shown = first.show(stating[0].value(stating[0].given(first)[0]))
        why, fix = f"Answering “{shown}” every time could pass", f"where {spoken(first)} is not “{shown}”"
    elif any(piece.is_worked_out for piece in pieces):
        why, fix = (
            "Staffroom can make too few different cases from them",
            "that is a more usual piece of work",
        )
    else:
        why = f"Staffroom cannot safely change {spoken(first)} in either, so one answer every time could pass"
        fix = f"that gives {spoken(first)} in full beside its label, just as you marked it"
    return f"These documents cannot make a fair exam. {why}. Remove one and add a document {fix}, {also}."


def _about(piece: Variant, fact: Field) -> str:
    if not piece.given(fact):
        return f"This one does not state {spoken(fact)}, so it tests that less well."
    if fact in piece.judgements:
        return (
            f"Staffroom cannot work {spoken(fact)} out for itself, so you will check it in each case. "
            "Two documents with different answers make the best exam."
        )
    for slot in (slot for part in piece.parts(fact) for slot in piece.given(part)):
        part, value = slot.fact, str(piece.value(slot))
        if fault := part.fault(value):
            return f"{fault} Asking you about {spoken(part)} will be right too."
        if slot not in piece.stated and not piece.is_worked_out:
            so = NOT_GROWN if piece.rests_on_more_than_its_page else NOT_VARIED
            return f"Staffroom cannot find {spoken(part)}, {part.show(value)}, on the page. {so}"
        if spelling := piece.sheet.two_way_spelling(part, value):
            return (
                f"{spelling} could be read in two ways, so asking you about it will be right too. "
                "Cases grown from this one use dates that can be read only one way."
            )
    return ""
