from datetime import date
from pathlib import Path

import pytest

from agents.documents.document import UnreadableError
from agents.skills.bookings.ics import busy_times
from tests.agents.skills.bookings.salon import LONDON

WEEKLY = "UID:a|DTSTART;TZID=Europe/London:20270322T090000|DURATION:PT1H|RRULE:FREQ=WEEKLY;"
MOVED = "UID:a|RECURRENCE-ID:20270329T080000Z|DTSTART:20270330T140000|DURATION:PT1H"


def busy(*events):
    inner = "".join(f"BEGIN:VEVENT|{event}|END:VEVENT|" for event in events)
    data = f"\ufeffBEGIN:VCALENDAR|{inner}END:VCALENDAR|".replace("|", "\r\n").encode()
    return [f"{start:%d %H}-{end:%d %H}" for start, end in busy_times(data, LONDON, date(2027, 3, 1)).spans]


@pytest.mark.parametrize(
    ("events", "spans"),
    [
        ([WEEKLY + "UNTIL=20270329"], ["22 09-22 10", "29 09-29 10"]),  # across the change of clocks
        ([WEEKLY + "COUNT=2|EXDATE:20270329T080000Z"], ["22 09-22 10"]),
        ([WEEKLY + "COUNT=2", MOVED], ["22 09-22 10", "30 14-30 15"]),
        ([WEEKLY + "COUNT=2", MOVED + "|STATUS:CANCELLED"], ["22 09-22 10"]),
        (["DTSTART:20270601T090000Z|DTEND:20270601T100000Z"], ["01 10-01 11"]),
        (['DTSTART;TZID="W. Europe Standard Time":20270302T090000|DURATION:PT1H'], ["02 08-02 09"]),
        (["DTSTART;VALUE=DATE:20270302"], ["02 00-03 00"]),
        (["DTSTART;VALUE=DATE:20270302|TRANSP:TRANSPARENT"], []),
    ],
)
def test_finds_the_busy_times(events, spans):
    assert busy(*events) == spans


@pytest.mark.parametrize("program", ["google", "outlook", "apple"])
@pytest.mark.parametrize("ending", [b"\r\n", b"\r"])
def test_one_diary_is_the_same_from_each_program(program, ending):
    data = (Path(__file__).parent / "exports" / f"{program}.ics").read_bytes().replace(b"\n", ending)
    spans = busy_times(data, LONDON, date(2027, 3, 1)).spans

    assert [f"{start:%d %H:%M}-{end:%d %H}" for start, end in spans] == [
        "02 10:00-02 11",
        "04 14:00-04 15",
        "08 00:00-10 00",
        "30 10:00-30 11",
    ]


@pytest.mark.parametrize(
    "event", ["DTSTART:soon", "DTSTART;TZID=Nowhere:20270302T090000", WEEKLY.replace("WEEKLY", "SECONDLY")]
)
def test_names_an_event_that_it_cannot_place(event):
    with pytest.raises(UnreadableError, match="Dentist"):
        busy(f"SUMMARY:Dentist|{event}")


@pytest.mark.parametrize(("data", "why"), [(b"PK\x03\x04", "unzip"), (b"BEGIN:VCALENDAR\nBEGIN:", "stops")])
def test_refuses_what_is_not_a_whole_calendar(data, why):
    with pytest.raises(UnreadableError, match=why):
        busy_times(data, LONDON, date(2027, 3, 1))
