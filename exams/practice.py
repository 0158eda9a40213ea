"""The background part of a piece: opening its file, and the agent's practice read. Each is safe to repeat."""

from django.db import transaction

from agents.documents.dividing import divided
from agents.documents.document import Document
from agents.documents.opening import open_file
from agents.llm.prompt import UnreachableError
from agents.skills.catalogue import SKILLS
from agents.tools.read_documents import ReadDocuments
from exams.marking.responding import respond
from exams.models import MOST_LINES, Piece, fields_of
from exams.readiness import LOOK_AGAIN, model_if_ready
from office import files
from office.tasks import enqueue

MOST_DOCUMENTS = 4  # tried from one email, zip or PDF of several
MOST_CELLS = 1000
MOST_CHARACTERS = 30_000

NO_PAGE = (
    "This is a data file with no page to change, so no cases can be made from it. Use a PDF or an email."
)
TOO_LONG = "This is too long to make an exam from. Use a document of a few pages."
TOO_MANY_LINES = f"This has too many lines to check by eye. Use a document with up to {MOST_LINES}."
SAME_AGAIN = "This is the same as the other document. Use two different ones."


def open_piece(piece: Piece) -> None:
    assert piece.file  # noqa: S101 (only a file that was too large is missing, and it is never opened)
    # An attachment is likelier to be the work than the email that it came with.
    whole = sorted(open_file(piece.name, files.read(piece.file)), key=lambda p: p.document.mail is not None)
    parts = list(divided(whole, SKILLS[piece.exam.agent.latest.job.skill].first_pages))
    usable = [part for part in parts if not _problem(part.document)][:MOST_DOCUMENTS]
    if not usable:
        _move(piece, Piece.State.UNUSABLE, problem=_problem(parts[0].document))
        return
    contents = [
        {
            "file": str(files.store(part.document.name, part.data, part.document.media_type).pk),
            "document": part.document.model_dump(mode="json"),
        }
        for part in usable
    ]
    with transaction.atomic():
        if _move(piece, Piece.State.READING, contents=contents):
            enqueue("exams.practise", piece_id=str(piece.pk))


def practise(piece: Piece) -> None:
    """Keep the first document in the file that the agent takes to be its work."""
    version, surroundings = piece.exam.agent.latest, piece.exam.surroundings
    job, reader, reasons = version.job, str(piece.exam.agent), []
    if version.connection.runs_elsewhere:  # it cannot be called on, so the office's model drafts the answer
        job, reader = job.changed(tools=(ReadDocuments.name,)), "Staffroom"
    try:
        if not (model := model_if_ready(version)):
            enqueue("exams.practise", delay=LOOK_AGAIN, piece_id=str(piece.pk))
            return
        for content in piece.contents:
            document = Document.model_validate(content["document"])
            response = respond(job, document, surroundings=surroundings, model=model)
            if not (response.values or response.lines or response.left_out):
                raise UnreachableError(response.unfinished)
            # A reader that knows none of its labels may doubt that it is work. Marking it will teach them.
            can_be_taught = response.unsure and SKILLS[job.skill].learn and len(piece.contents) == 1
            if response.left_out and not (piece.is_extra or can_be_taught):
                reasons.append(f"{reader} found no work in this. {response.left_out}")
            elif len(response.lines) > MOST_LINES:
                reasons.append(TOO_MANY_LINES)
            elif _is_taken(piece, document):
                reasons.append(SAME_AGAIN)
            else:
                _move(
                    piece,
                    Piece.State.READ,
                    name=files.plain_name(document.name),
                    file=content["file"],
                    contents=[content],
                    read_for=fields_of(version.job),
                    practice_json=response.model_dump_json(),
                )
                return
    except UnreachableError as error:
        _move(piece, Piece.State.HELD, problem=str(error))
    else:
        _move(piece, Piece.State.UNUSABLE, problem=reasons[0])


def _problem(document: Document) -> str:
    if document.problem:
        return document.problem
    if not document.cells or document.media_type.endswith("xml"):
        return NO_PAGE
    characters = sum(len(cell.text) for cell in document.cells)
    return TOO_LONG if len(document.cells) > MOST_CELLS or characters > MOST_CHARACTERS else ""


def _is_taken(piece: Piece, document: Document) -> bool:
    others = piece.exam.pieces.filter(state__in=(Piece.State.READ, Piece.State.MARKED))
    return any(other.document.text == document.text for other in others)


def _move(piece: Piece, state: Piece.State, **changes: object) -> bool:
    """Nothing happens if a person removed the piece meanwhile."""
    return bool(Piece.objects.filter(pk=piece.pk, state=piece.state).update(state=state, **changes))
