"""What an alert can be about. These words, counts and links are all that one ever holds."""

from dataclasses import dataclass

from office.models import Person


@dataclass(frozen=True)
class Topic:
    one: str
    many: str  # follows a number
    page: str
    owners_only: bool = False


STOPPED = "stopped"

# The gravest come first, as they do in a message.
TOPICS = {
    STOPPED: Topic("The office has stopped every agent", "", "checks"),
    "unknown": Topic("An action’s outcome is unknown", "actions have an unknown outcome", "inbox"),
    "waiting": Topic("A request is waiting", "requests are waiting", "inbox"),
    "handed_back": Topic("A piece of work needs a person", "pieces of work need a person", "inbox"),
    "unsorted": Topic("Something came in that needs sorting", "things came in that need sorting", "inbox"),
    "ready": Topic("A freedom is ready to sign", "freedoms are ready to sign", "inbox"),
    "exam_failed": Topic("An agent failed its exam", "agents failed their exams", "home"),
    "exam_held": Topic("An exam needs a person", "exams need a person", "home"),
    "budget": Topic("A monthly budget is running out", "monthly budgets are running out", "costs", True),
    "mailbox": Topic("A mailbox cannot be read", "mailboxes cannot be read", "mailboxes", True),
    "outlet": Topic(
        "A channel or webhook is not working", "channels or webhooks are not working", "alerts", True
    ),
}


def by_email_for(person: Person) -> list[str]:
    """What they can choose from. Owners hear of a stop from the check itself, whatever they choose."""
    if person.is_owner:
        return [name for name in TOPICS if name != STOPPED]
    return [name for name, topic in TOPICS.items() if person.is_judge and not topic.owners_only]
