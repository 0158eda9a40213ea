"""A tool whose code the office has no reason to trust. It is whatever an owner has signed that it is."""

from pydantic import BaseModel, Field

from agents.jobs.terms import Terms
from agents.models import Classification
from agents.tools.tool import Action, In, Said, Setting
from probation.gate import Findings
from probation.rules.gate import Kind


class Answers(BaseModel, frozen=True, extra="forbid"):
    """In the order in which they are asked: the four permanent kinds first."""

    deletes: bool = Field(title="Can it delete anything?")
    publishes: bool = Field(title="Can it publish anything, or alter what is published?")
    spends: bool = Field(title="Can it spend money, or alter a payment?")
    messages: bool = Field(title="Can it send a message to someone who is not a contact?")
    changes: bool = Field(title="Does it change anything?")
    sends_out: bool = Field(title="Does it send any data out of this office?")

    @property
    def kind(self) -> Kind:
        kinds = {
            Kind.SPEND: self.spends,
            Kind.DELETE: self.deletes,
            Kind.PUBLISH: self.publishes,
            Kind.MESSAGE: self.messages,
            Kind.CHANGE: self.changes or self.sends_out,
        }
        return next((kind for kind, applies in kinds.items() if applies), Kind.READ)


class Outside(Action[In, Said]):
    """Made afresh at each look-up, so that it never holds an old classification."""

    outside = True
    identity: str  # a digest of all that the owner could judge it by
    page: str  # where they can read that
    classification: Classification | None  # the newest with this name and identity

    @property
    def answers(self) -> Answers | None:
        return Answers(**self.classification.answers) if self.classification else None

    @property
    def kind(self) -> Kind:  # type: ignore[override]
        return self.answers.kind if self.answers else Kind.UNCLASSIFIED

    @property
    def terms(self) -> Terms:  # type: ignore[override]
        sends_out = bool(self.answers and self.answers.sends_out)
        return Terms(tool=self.name, identity=self.identity, kind=self.kind, sends_out=sends_out)

    def may_send_out(self, setting: Setting) -> bool:
        """Taking this away holds at once. Giving it waits for a pass."""
        examined = self.terms_in(setting.version.job)
        return bool(examined and examined.sends_out and self.terms.sends_out)

    def inspect(self, arguments: In, setting: Setting) -> Findings:
        examined = self.terms_in(setting.version.job)
        return Findings(stranger=bool(examined and examined.kind is Kind.MESSAGE))
