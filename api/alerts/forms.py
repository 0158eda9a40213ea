from typing import Any

from django import forms

from api.alerts.models import Listener, Pace
from api.alerts.telling.topics import TOPICS
from api.alerts.webhooks.events import GROUPS
from office.mail.forms import AS_TYPED

_KEPT = "It is stored encrypted, and never shown again."


class AddressField(forms.CharField):
    def __init__(self, help_text: str) -> None:
        super().__init__(help_text=f"{help_text} {_KEPT}", max_length=2_000, widget=forms.TextInput(AS_TYPED))

    def validate(self, value: str) -> None:
        super().validate(value)
        if " " in value or not value.isprintable():
            raise forms.ValidationError("Give one address, with no spaces or hidden characters in it.")


class TopicsForm(forms.Form):
    topics = forms.MultipleChoiceField(
        label="Send an alert when", required=False, widget=forms.CheckboxSelectMultiple
    )
    pace = forms.TypedChoiceField(
        label="At most",
        help_text="Whatever happens in between goes into one message.",
        choices=Pace.choices,
        coerce=int,
    )

    def __init__(self, data: Any, listener: Listener) -> None:
        super().__init__(data, initial={**vars(listener), "topics": listener.chosen})
        self.fields["topics"].choices = [(name, TOPICS[name].one) for name in listener.offered]  # type: ignore[attr-defined]


class ChannelForm(TopicsForm):
    name = forms.CharField(help_text="Such as “Accounts on Slack”.", max_length=100)

    field_order = ["name", "address"]


class NewChannelForm(ChannelForm):
    address = AddressField("Paste the whole of it.")


class WebhookForm(forms.Form):
    name = forms.CharField(help_text="Such as “Bookkeeping sync”.", max_length=100)
    events = forms.MultipleChoiceField(
        label="Send an event when",
        choices=[(name, group.label) for name, group in GROUPS.items()],
        initial=["waiting", "decisions"],
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": "Tick at least one."},
    )

    field_order = ["name", "address"]


class NewWebhookForm(WebhookForm):
    address = AddressField("Where the other program listens, starting with https://.")
