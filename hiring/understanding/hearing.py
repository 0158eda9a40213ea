"""What has been made of a message so far."""

from dataclasses import dataclass, field, replace

from hiring.drafts.sketch import Patch, Sketch
from hiring.understanding.jobs import sentences
from hiring.understanding.meaning import Meaning, Situation
from office.errors import RefusedError


@dataclass
class Hearing:
    """Each patch applies to the sketch that the last one left."""

    situation: Situation
    meanings: list[Meaning] = field(default_factory=list)

    @property
    def sketch(self) -> Sketch:
        return self.situation.sketch

    def hear(self, meaning: Meaning | None) -> bool:
        if meaning is None:
            return False
        before = self.sketch
        try:
            self.situation = replace(self.situation, sketch=meaning.patch.applied_to(before))
        except RefusedError as refusal:
            self.meanings.append(Meaning(remark=str(refusal)))
            return True
        self.meanings.append(meaning)
        if sentences.is_outdated(before, self.sketch):
            self.restate_the_job()
        return True

    def restate_the_job(self) -> None:
        self.hear(Meaning(Patch(job=sentences.standard(self.sketch), suggests=("job",))))

    def check_back(self) -> None:
        """Where a list had to be guessed at, the owner is shown it and asked."""
        if self.sketch.skill and any(meaning.is_a_guess for meaning in self.meanings):
            self.hear(Meaning(Patch(suggests=("fields",))))

    def as_an_answer(self) -> Patch:
        """All that it comes to, as one patch to offer."""
        return Patch(outcome=self.sketch)
