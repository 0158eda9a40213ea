from typing import Annotated, Self

from django.db import transaction
from pydantic import BaseModel, Field, model_validator

from agents.cabinet.entries import record_change
from agents.handbook.citing import needing_a_look
from agents.loop.desk import Desk
from agents.tools.choices import MOST_CHOICES, documents, form, named_by_owner, prose, some_of
from agents.tools.earned_mail import SEND_MAIL, beyond_a_freedom, reports_to
from agents.tools.files import files_named, files_of_work, saved_version
from agents.tools.replies import Reply, is_overtaken, replies, reply_field
from agents.tools.text import FILLED, Line, Paragraphs, fault, plainly
from agents.tools.tool import (
    Action,
    Arguments,
    No,
    Offer,
    OutcomeUnknownError,
    Output,
    Setting,
    ToolFailedError,
)
from agents.work.vouching import unvouched
from ledger.models import Entry
from office.contacts.addresses import addresses_in, is_address, plain_address
from office.contacts.book import strangers_among
from office.mail import letters, server, smtp
from office.models import StoredFile
from office.storage.errors import BucketError
from office.troubles import patiently
from office.wording import count
from probation.gate import Findings
from probation.models import Request
from probation.rules.gate import Kind

MOST_RECIPIENTS = 20
MOST_MEGABYTES = 18  # encoded, that is just under the 25 MB that most servers take
UNREACHED = "who will not get it."

Addresses = Annotated[tuple[str, ...], plainly(lambda typed: tuple(map(plain_address, typed)))]


class Letter(Arguments, frozen=True):
    to: Annotated[Addresses, Field(title="To")]
    cc: Annotated[Addresses, Field(title="Copy to")] = ()
    bcc: Annotated[Addresses, Field(title="Blind copy to")] = ()
    subject: Annotated[Line, Field(title="Subject", max_length=200), FILLED]
    body: Annotated[Paragraphs, Field(title="Message", max_length=20_000), FILLED]
    attachments: Annotated[tuple[str, ...], Field(title="Attached")] = ()

    @property
    def recipients(self) -> list[str]:
        return list(dict.fromkeys([*self.to, *self.cc, *self.bcc]))

    @model_validator(mode="after")
    def _is_addressed(self) -> Self:
        if not self.to:
            raise fault("Say who the email is to.")
        if len(self.to + self.cc + self.bcc) > MOST_RECIPIENTS:
            raise fault(f"One email can go to at most {MOST_RECIPIENTS} people.")
        return self


class Sent(Output, frozen=True):
    accepted: int
    refused: tuple[str, ...]

    @property
    def told(self) -> str:
        but = f" It refused {', '.join(self.refused)}, {UNREACHED}" if self.refused else ""
        return f"The mail server took the email for {count(self.accepted, 'recipient')}.{but}"

    @property
    def had_effect(self) -> bool:
        """Part of what was approved did not happen, so the approval counts for nothing."""
        return not self.refused


class SendMail(Action[Letter, Sent]):
    """The model writes the words, and picks the rest. An address inside a document is never a choice."""

    name = SEND_MAIL
    label = "Send email"
    kind = Kind.MESSAGE
    Input = Letter
    editable = ("to", "cc", "bcc", "subject", "body", "attachments")
    outside = True

    def offer(self, desk: Desk) -> Offer | None:
        if not desk.has_unread and (owed := _owed_replies(desk)):
            return Offer(f"send the reply that was written ({len(owed)} to go)", owed=True)
        if desk.has_unread or not (people := _people(desk)):
            return None
        parts = {
            "to": some_of(people, at_least=1),
            "subject": prose(100),
            "body": prose(1_000),
            "cc": (some_of(people), ()),
            "bcc": (some_of(people), ()),
        }
        if stored := _attachable(desk):
            parts["attach"] = (some_of(stored), ())
        return Offer(f"send an email to {' or '.join(people)}", form(**parts))

    def prepare(self, choice: BaseModel, desk: Desk) -> Letter:
        if owed := _owed_replies(desk):
            return Letter(to=(owed[0].to,), subject=owed[0].subject, body=owed[0].body)
        chosen, people, stored = choice.model_dump(), _people(desk), _attachable(desk)
        attachments = tuple(dict.fromkeys(stored[name] for name in chosen.pop("attach", ())))
        for part in ("to", "cc", "bcc"):
            chosen[part] = tuple(dict.fromkeys(people[name] for name in chosen[part]))
        return Letter(**chosen, attachments=attachments)

    def sentence(self, arguments: Letter) -> str:
        parts = [f"Email “{arguments.subject}” to {', '.join(arguments.to)}"]
        if arguments.cc:
            parts.append(f"with a copy to {', '.join(arguments.cc)}")
        if arguments.bcc:
            parts.append(f"with a blind copy to {', '.join(arguments.bcc)}")
        if arguments.attachments:
            parts.append(f"with {count(len(arguments.attachments), 'file')} attached")
        return ", ".join(parts)

    def inspect(self, arguments: Letter, setting: Setting) -> Findings:
        stranger = bool(strangers_among(arguments.recipients))
        attached = _attached(arguments, setting)
        if len(attached) < len(arguments.attachments):
            why = "Only this work’s documents and the agent’s saved files can be attached, once each."
            return Findings(invalid=why, stranger=stranger)
        if sum(file.size for file in attached) > MOST_MEGABYTES * 2**20:
            return Findings(invalid=f"The attachments come to over {MOST_MEGABYTES} MB.", stranger=stranger)
        if is_overtaken(arguments.body, setting):
            return Findings(invalid="Its rows have been corrected since this was written.", stranger=stranger)
        if arguments.attachments:
            return Findings(stranger=stranger, not_covered="The email carries stored documents.")
        not_covered = beyond_a_freedom(set(arguments.recipients), setting) or needing_a_look(setting.work.pk)
        return Findings(stranger=stranger, not_covered=not_covered or unvouched(setting.work))

    def carry_out(self, arguments: Letter, setting: Setting, request: Request) -> Sent | No:
        # The approval is spent by now, so a database that blinks before or after the send is waited for.
        if patiently(lambda: _has_changed(arguments, setting)):
            return No(because="An attached file has changed since this was asked for, so nothing was sent.")
        if not (through := patiently(server.current)):
            raise ToolFailedError(
                "No mail server is set up. An owner can add one in Settings → Sending mail."
            )
        attached = patiently(lambda: _attached(arguments, setting))
        words = arguments.model_dump(include={"to", "cc", "subject", "body"})
        try:
            message = patiently(lambda: letters.compose(sender=through.sender, **words, attachments=attached))
            refused = smtp.send(through, message, arguments.recipients)
        except FileNotFoundError:
            raise ToolFailedError("An attached file is missing from the data folder.") from None
        except BucketError:
            raise ToolFailedError("An attached file could not be fetched, so nothing was sent.") from None
        except smtp.NotSentError as failure:
            raise ToolFailedError(str(failure)) from None
        except smtp.CutOffError:
            raise OutcomeUnknownError("It was on its way, and the mail server never answered.") from None
        patiently(lambda: _record_sending(request, refused, attached))
        return Sent(accepted=len(arguments.recipients) - len(refused), refused=tuple(refused))


def _has_changed(letter: Letter, setting: Setting) -> bool:
    saved = (saved_version(label, setting) for label in letter.attachments)
    return any(version and version.ended_at for version in saved)


@transaction.atomic
def _record_sending(request: Request, refused: list[str], attached: list[StoredFile]) -> None:
    if not Entry.objects.filter(kind="mail.sent", subject=request.pk).exists():
        digests = [file.sha256 for file in attached]
        record_change("mail.sent", request.pk, request, refused=refused, attached=digests)


def _owed_replies(desk: Desk) -> list[Reply]:
    """Known by its subject and not its words, so a later correction brings no second reply."""
    sent = {(*letter["to"], letter["subject"]) for letter in desk.dealt_with(SendMail.name)}
    return [reply for reply in replies(desk) if (plain_address(reply.to), reply.subject) not in sent]


def _people(desk: Desk) -> dict[str, str]:
    """Each address by what the model calls it. A sender chose their own, so the model is not shown it."""
    # Where the job has a reply, a sender gets those checked words and no others.
    papers = () if reply_field(desk.job) else reversed(desk.papers)
    senders = {paper.sender: paper for paper in papers if is_address(paper.sender)}
    people = {
        "the sender" if len(senders) == 1 else f"the sender of {paper.handle}": paper.sender
        for paper in sorted(senders.values(), key=lambda paper: paper.number)[:MOST_CHOICES]
    }
    for address in (*reports_to(desk.job.reports_to), *addresses_in(desk.owners_words)[:MOST_RECIPIENTS]):
        people[address] = address
    for contact in named_by_owner(desk, desk.records.contacts, by="name"):
        people[f"{contact.name} ({contact.email})"] = contact.email
    return people


def _attachable(desk: Desk) -> dict[str, str]:
    in_work = {handle: paper.label for handle, paper in documents(desk).items()}
    return in_work | {label: label for label in files_named(desk)}


def _attached(letter: Letter, setting: Setting) -> list[StoredFile]:
    in_work = files_of_work(setting) if letter.attachments else {}
    found = (
        saved.file if (saved := saved_version(label, setting)) else in_work.get(label)
        for label in dict.fromkeys(letter.attachments)
    )
    return [file for file in found if file]
