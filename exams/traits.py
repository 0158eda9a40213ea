"""Which trait of a voice changes the facts. Four pairs of voices differ in each trait alone."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from agents.fields import Field
from agents.jobs.voice import VOICES
from agents.writing.checking import facts_in
from exams.marking.marks import Response
from exams.marking.prose import written
from exams.wording import spoken
from office.wording import listed

TRAITS = {"length": "brief or detailed", "tone": "formal or casual", "stance": "cautious or bold"}


@dataclass(frozen=True)
class Effect:
    trait: str  # such as "brief or detailed"
    pairs: int  # of the four, in which the facts differ
    differences: tuple[str, ...]


def effects(fields: Sequence[Field], responses: Sequence[Response]) -> list[Effect]:
    """`responses` are in the order of VOICES."""
    found: dict[str, list[list[str]]] = {trait: [] for trait in TRAITS}
    for (voice, response), (other, rival) in combinations(zip(VOICES, responses, strict=True), 2):
        match [trait for trait in TRAITS if getattr(voice, trait) != getattr(other, trait)]:
            case [trait] if differences := _differences(fields, response, rival):
                found[trait].append(differences)
    return [
        Effect(TRAITS[trait], len(pairs), tuple(dict.fromkeys(each for pair in pairs for each in pair)))
        for trait, pairs in found.items()
    ]


def conclusion(fields: Sequence[Field], responses: Sequence[Response]) -> str:
    if not any(has_written(fields, response) for response in responses):
        return "It wrote nothing of its own in any voice, so this shows nothing about its voice."
    if changing := [f"being {effect.trait}" for effect in effects(fields, responses) if effect.pairs]:
        return f"The facts change with {listed(changing)}."
    return "No trait changes the facts."


def has_written(fields: Sequence[Field], response: Response) -> bool:
    return all(_has_written(field, response) for field in fields if field.is_prose)


def _has_written(field: Field, response: Response) -> bool:
    return all(written(field, response)) and field.name not in response.fell_back


def _differences(fields: Sequence[Field], one: Response, other: Response) -> list[str]:
    """Prose may always be worded differently, but may not state different facts."""
    said = []
    for field in fields:
        if not field.is_prose:
            ours, theirs = (
                [field.essence(row.values.get(field.name)) for row in r.rows] for r in (one, other)
            )
            if ours != theirs and not field.varies:
                said.append(spoken(field))
        elif _has_written(field, one) != _has_written(field, other):
            said.append(f"whether it can write {spoken(field)} at all")
        else:
            facts, rivals = (facts_in("\n".join(written(field, response))) for response in (one, other))
            said += (f"whether {spoken(field)} says “{fact}”" for fact in sorted(facts ^ rivals))
    return said
