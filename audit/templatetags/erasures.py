from django import template

from agents.models import Period
from ledger.models import Entry

register = template.Library()


@register.inclusion_tag("audit/erasing/_changed.html")
def erasures_since_frozen(period: Period) -> dict[str, list[Entry]]:
    if not period.frozen_at:
        return {"entries": []}
    since = Entry.objects.filter(kind="details.erased", at__gte=period.frozen_at).order_by("pk")
    return {"entries": [entry for entry in since if str(period.pk) in entry.facts.get("frozen", ())]}
