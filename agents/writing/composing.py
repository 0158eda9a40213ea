"""Writing a job's replies and comments from the facts that were read."""

from dataclasses import replace

from pydantic import ValidationError

from agents.fields import Field, FieldType
from agents.jobs.job_file import JobFile
from agents.jobs.voice import Voice
from agents.llm.prompt import TRIES, Model, StoppedShortError
from agents.skills.skill import Line, Reading, Surroundings
from agents.writing.checking import Terms, faults_in
from agents.writing.material import Material, material_for
from agents.writing.question import BORROWED, Written, prompt_for

MOST_LINES_WRITTEN = 20  # each costs a call to the model
MOST_POINTS = 1500  # characters; more could not be said within a field's length


def with_prose(job: JobFile, reading: Reading, around: Surroundings, model: Model) -> Reading:
    """Each written field holds the model's text whole, or is flagged and holds any fallback."""
    written = reading
    for field in (field for field in job.fields if field.is_prose):
        warnings = [written.warning]
        if field.per_line and reading.lines:
            lines = []
            for number, (line, row) in enumerate(zip(written.lines, reading.rows, strict=True)):
                if number < MOST_LINES_WRITTEN:
                    text, warning = _fill(field, job, row.model_copy(update={"points": ()}), around, model)
                else:
                    text, warning = _given_up(
                        field, job, f"only the first {MOST_LINES_WRITTEN} lines get one"
                    )
                lines.append(Line.model_validate(_filled(line, field, text, warning)))
                warnings.append(warning)
            changes: dict[str, object] = {"lines": tuple(lines)}
        else:
            text, warning = _fill(field, job, reading, around, model)
            changes = _filled(written, field, text, warning)
            warnings.append(warning)
        written = written.model_copy(update=changes | {"warning": " ".join(dict.fromkeys(warnings)).strip()})
    return written


def terms_of(material: Material) -> Terms:
    given = " ".join((material.to, material.signed, *material.details, *material.rules))
    return Terms(material.points, material.may, given, BORROWED, material.granted)


def compose(material: Material, voice: Voice, model: Model) -> str:
    """A text that passed the check, exactly as the model wrote it."""
    prompt, terms = prompt_for(material, voice), terms_of(material)
    asked, faults = prompt, list[str]()
    for _ in range(TRIES):
        reply = model.complete(asked)
        try:
            text = Written.model_validate_json(reply.text).text
        except ValidationError:
            text = ""
        found = faults_in(text, terms) if reply.whole else ["was cut off"]
        if not found:
            return text
        faults.append(found[0])
        told = " ".join(f"A text that you wrote {fault}." for fault in faults)
        asked = replace(
            prompt, question=f"{told} Write it again, copying each point exactly.\n\n{prompt.question}"
        )
    raise StoppedShortError(f"the model tried {TRIES} times, and its last text {faults[-1]}")


def _fill(
    field: Field, job: JobFile, reading: Reading, around: Surroundings, model: Model
) -> tuple[str | None, str]:
    """The field's value, and why a person must check it."""
    doubted = _doubted(job, reading)
    if doubted and field.type is FieldType.REPLY:
        return _given_up(field, job, f"“{doubted.label}” needs checking first")
    material = material_for(field, job, reading, around.company)
    if not (material.points or material.details):
        return _given_up(field, job, "there was nothing to write about")
    if sum(map(len, material.points)) > MOST_POINTS:
        return _given_up(field, job, "there is too much to say")
    try:
        text = compose(material, job.voice or Voice(), model)
    except StoppedShortError as error:
        return _given_up(field, job, str(error))
    return text, f"“{field.label}” rests on “{doubted.label}”, which needs checking." if doubted else ""


def _doubted(job: JobFile, reading: Reading) -> Field | None:
    """The first fact in doubt that could mislead. A name that no point uses can simply be left out."""
    unsure = set(reading.unsure).union(*(line.unsure for line in reading.lines))
    for field in job.fields:
        name = reading.values.get(field.name)
        is_spare = (
            field.type is FieldType.NAME
            and not field.per_line
            and not (name and name in " ".join(reading.points))
        )
        if field.name in unsure and not is_spare:
            return field
    return None


def _given_up(field: Field, job: JobFile, why: str) -> tuple[str | None, str]:
    if job.fallback and field.type is FieldType.REPLY:
        return job.fallback, f"“{field.label}” is your standard reply, because {why}."
    return None, f"“{field.label}” is left for you to write, because {why}."


def _filled(row: Reading | Line, field: Field, text: str | None, warning: str) -> dict[str, object]:
    unsure = (*row.unsure, field.name) if warning else row.unsure
    return {"values": row.values | {field.name: text}, "unsure": tuple(dict.fromkeys(unsure))}
