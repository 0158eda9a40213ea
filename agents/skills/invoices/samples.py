"""Sample invoices, dated from today so that they suit the period in hand."""

from django.utils import timezone

from agents.skills.skill import Use


def make_samples(use: Use) -> list[tuple[str, bytes]]:
    from agents.samples.mailbox import sample_invoices, sample_mailbox  # loads the typesetter

    today = timezone.localdate()
    made = sample_invoices(today, 2, seed=1) if use == "exam" else sample_mailbox(today)
    return [(sample.name, sample.data) for sample in made]
