"""A tool whose code the office has no reason to trust. It is whatever an owner has signed that it is."""

from pydantic import BaseModel, Field

from agents.jobs.terms import Recipients, Terms
from agents.models import Classification
from agents.tools.tool import Action, In, Said, Setting
from probation.gate import Findings
from probation.rules.gate import Kind

_WHAT_FOLLOWS = {
    Kind.READ: "It only reads, so it runs without asking.",
    Kind.CHANGE: "It asks first, until an agent has earned this freedom.",
    Kind.MESSAGE: "It always asks first, because it can write to a stranger.",
    Kind.DELETE: "It always asks first, because it deletes.",
    Kind.PUBLISH: "It always asks first, because it publishes.",
    Kind.SPEND: "It always asks first, because it spends money.",
    Kind.UNCLASSIFIED: "It always asks first, because nobody has said what it does.",
}
_CHECKED = (
    "It always asks before writing to a stranger. A reply to the contact who sent the work, "
    "or its own report, asks until an agent has earned this freedom."
)


def what_follows(kind: Kind, recipients: Recipients = ()) -> str:
    return _CHECKED if recipients else _WHAT_FOLLOWS[kind]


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
    """Made afresh for each page or call, so that it never holds an old classification."""

    outside = True
    identity: str  # a digest of all that the owner could judge it by
    page: str  # where they can read that
    if_sending_out = ""  # what it is allowed once an owner has said that it sends data out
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
        return Terms(
            tool=self.name,
            identity=self.identity,
            kind=self.kind,
            sends_out=sends_out,
            recipients=self.classification.recipients if self.classification else (),
        )

    @property
    def what_follows(self) -> str:
        return what_follows(self.kind, self.terms.recipients)

    @property
    def possible_recipients(self) -> dict[tuple[str, ...], str]:
        """The arguments that could say who a message goes to, with their plain names."""
        return {}

    @property
    def sends_to(self) -> str:
        """Where its arguments go, if that is known to be another computer."""
        return ""

    def may_send_out(self, setting: Setting) -> bool:
        """Taking this away holds at once. Giving it waits for a pass."""
        examined = self.terms_in(setting.version.job)
        return bool(examined and examined.sends_out and self.terms.sends_out)

    def inspect(self, arguments: In, setting: Setting) -> Findings:
        examined = self.terms_in(setting.version.job)
        return Findings(stranger=bool(examined and examined.kind is Kind.MESSAGE))
