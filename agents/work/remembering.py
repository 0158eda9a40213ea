"""Readings are kept, so that no reader is asked about the same document twice."""

from hashlib import sha256

from agents.models import KeptReading
from agents.skills.skill import Reading, Surroundings
from office.people.signatures import digest


class Memory:
    """One reader's. It starts afresh when its job, the business's name or a reference file changes."""

    def __init__(self, fingerprint: str, around: Surroundings) -> None:
        references = [sha256(file.data).hexdigest() for _, file in sorted(around.references.items())]
        self.reader = digest([fingerprint, around.company, *references])
        self.kept = KeptReading.objects.filter(reader=self.reader)

    def recall(self, document: str) -> Reading | None:
        kept = self.kept.filter(document=document).first()
        return Reading.model_validate_json(kept.reading_json) if kept else None

    def keep(self, document: str, reading: Reading) -> None:
        kept = KeptReading(reader=self.reader, document=document, reading_json=reading.model_dump_json())
        KeptReading.objects.bulk_create([kept], ignore_conflicts=True)
