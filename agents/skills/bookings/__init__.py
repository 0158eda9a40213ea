"""The skill of booking appointments from customers' emails."""

from pathlib import Path

from agents.skills.bookings.diary import CALENDAR, recheck
from agents.skills.bookings.fields import FIELDS
from agents.skills.bookings.hours import say_back
from agents.skills.bookings.ics import describe
from agents.skills.bookings.reader import read_request
from agents.skills.bookings.varying import vary
from agents.skills.skill import Need, Skill

HINT = (
    "An .ics file exported from Google Calendar, Outlook or Apple Calendar. Nothing is booked while it shows "
    "you as busy. Replace it when your calendar changes."
)

SKILL = Skill(
    folder=Path(__file__).parent,
    fields=FIELDS,
    read=read_request,
    needs=(Need(CALENDAR, "Calendar", HINT, describe),),
    vary=vary,
    recheck=recheck,
    says_back=say_back,
    keeps_a_diary=True,
)
