from io import BytesIO

import pypdfium2 as pdfium
import pytest
from django.core.files.base import ContentFile

from agents.documents import limits
from agents.llm.prompt import UnreachableError
from exams import drafts, pieces
from office.errors import RefusedError
from tests import cast
from tests.exams import sitting


@pytest.fixture
def draft(new_hire, owner):
    return drafts.put_in_order(new_hire, ["gross"], by=owner)


def add(draft, *uploads, by):
    pieces.add_pieces(draft, uploads, by=by)
    cast.settle()
    return list(draft.pieces.all())


def mail(name):
    return next(cast.upload(sample) for sample in cast.mailbox() if name in sample.name)


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        (lambda: ContentFile(b"", "empty.pdf"), "empty"),
        (lambda: ContentFile(b"%PDF-1.7 broken", "broken.pdf"), "damaged"),
        (lambda: ContentFile(bytes(limits.MAX_FILE_BYTES + 1), "huge.pdf"), "too large"),
        (lambda: ContentFile(b"Total 1.00\n" * 1001, "long.txt"), "too long"),
        (lambda: mail("newsletter"), "Ivy found no work in this"),
        (lambda: cast.upload(cast.invoices(1)[0]), "same as the other"),
    ],
)
def test_a_bad_file_gets_a_plain_message_and_the_good_one_is_kept(draft, owner, bad, message):
    good, refused = add(draft, cast.upload(cast.invoices(1)[0]), bad(), by=owner)
    assert (good.state, refused.state) == ("read", "unusable")
    assert message in refused.problem

    assert [piece.state for piece in add(draft, mail("timber"), by=owner)] == ["read", "read"]


def test_an_email_gives_its_attachment_or_else_its_body(draft, owner):
    attached, in_body = add(draft, mail("01-timber"), mail("skip-hire"), by=owner)
    assert (attached.file.media_type, attached.document.mail) == ("application/pdf", None)
    assert in_body.document.mail
    assert attached.practice.values["gross"]
    assert in_body.practice.values["gross"]


def test_samples_fill_only_the_empty_places(draft, owner):
    add(draft, mail("01-timber"), by=owner)
    pieces.add_samples(draft, by=owner)
    assert draft.pieces.count() == 2
    with pytest.raises(RefusedError, match="already has its two"):
        pieces.add_samples(draft, by=owner)


def test_an_outage_keeps_the_file_for_another_try(draft, owner, script):
    def down(prompt):
        raise UnreachableError("The server is not answering.")

    script.otherwise = down
    (piece,) = add(draft, mail("01-timber"), by=owner)
    assert (piece.state, piece.problem) == ("held", "The server is not answering.")
    with pytest.raises(RefusedError, match="no practice read"):
        pieces.mark_piece(piece, by=owner)

    script.otherwise = lambda prompt: None
    pieces.practise_again(piece, by=owner)
    cast.settle()
    assert draft.pieces.get().state == "read"


def test_a_correction_is_the_answer_and_is_on_the_record(draft, owner):
    (piece,) = add(draft, mail("01-timber"), by=owner)
    pieces.mark_piece(piece, {"gross": "1.00"}, by=owner)
    assert draft.pieces.get().answer == piece.practice.values | {"gross": "1.00"}
    assert sitting.entries("exam.piece_marked")[0].facts["right"] is False


def test_a_pdf_of_several_invoices_is_divided_as_at_work(draft, owner):
    joined, saved = pdfium.PdfDocument.new(), BytesIO()
    for sample in cast.invoices(2):
        joined.import_pages(pdfium.PdfDocument(sample.data))
    joined.save(saved)
    (piece,) = add(draft, ContentFile(saved.getvalue(), "post.pdf"), by=owner)
    assert (piece.name, piece.practice.unsure) == ("post (page 1).pdf", ())
