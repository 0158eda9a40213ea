"""Which of the documents behind the lists an accountant may open."""

from django.db.models import QuerySet

from agents.models import JobVersion, Row


def with_open_documents(rows: QuerySet[Row]) -> QuerySet[Row]:
    """An accountant sees only documents that became rows, and none that shows an NI or tax number."""
    versions = JobVersion.objects.filter(pk__in=rows.values("version"))
    return rows.exclude(version__in=[v.pk for v in versions if any(f.is_personal for f in v.job.fields)])
