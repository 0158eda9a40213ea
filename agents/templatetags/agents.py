from collections.abc import Sequence
from decimal import Decimal

from django import template

from agents.documents import limits
from agents.documents.document import Document
from agents.documents.formats.reading import PAGED
from agents.documents.masking import masked
from agents.fields import Field, Values
from agents.lists.places import Places
from probation import explanations

register = template.Library()

register.filter("masked", masked)
register.filter("why", explanations.why)
register.filter("became_of", explanations.became_of)


@register.filter
def pictured_pages(document: Document) -> range:
    """The pages that can be shown as pictures."""
    if document.media_type not in PAGED or document.problem:
        return range(0)
    return range(1 + max((cell.page for cell in document.cells), default=0))


@register.filter
def rate(dollars: Decimal) -> str:
    """Two decimals, or as many as it takes."""
    return f"{dollars:,.2f}" if dollars == round(dollars, 2) else f"{dollars.normalize():f}"


@register.simple_tag
def places(document: Document, fields: Sequence[Field] | None, stated: Values | None) -> Places:
    return Places(document, fields or (), stated or {})


@register.simple_tag
def most_upload_bytes() -> int:
    return limits.MAX_UPLOAD_BYTES
