"""What a reading stands on, and which documents share that."""

import pytest

from tests.agents.skills.described.reading import guesses, read

COVER = "insurance certificates | Expiry date:date"


@pytest.mark.parametrize(
    ("words", "unproven"),
    [
        ("Expiry date: 19 May 2027", ()),
        ("Date of expiry: 19 May 2027", ()),
        ("Expiry date:", ()),
        ("Valid until: 19 May 2027", ("expiry_date",)),
        ("Your old card has the expiry date 19 May 2027, as you know.", ("expiry_date",)),
        ("Thank you.", ("expiry_date",)),
    ],
)
def test_only_the_owners_own_label_proves_a_value_or_a_blank(words, unproven):
    assert read(f"Insurance certificate\n{words}", COVER, guesses).layout.unproven == unproven


def test_a_layout_follows_the_heading_and_the_labels_but_not_the_values():
    def key(heading="Insurance certificate 12", label="Valid until", day="19 May 2027"):
        return read(f"{heading}\n{label}: {day}", COVER).layout.key

    assert key() == key("Insurance certificate 13", day="2 March 2028")
    assert len({key(), key("Lune Insurance certificate"), key(label="Renewal date")}) == 3


def test_a_column_is_proved_by_its_own_heading_alone():
    page = "Delivery note\n\nItem      Supplied\nApples    40\nPears     25"
    assert read(page, "delivery notes | *Item:text | *Delivered:number").layout.unproven == ("delivered",)


def test_words_that_a_form_never_asks_for_are_missing_in_the_same_way_each_time():
    page, job = (
        "Booking form\nName: {}\nTown: {}\nPhone: 07700 900123",
        "booking forms | Name:name | Diet:text",
    )
    one, other = (read(page.format(*who), job, guesses) for who in (("Ann Lee", "Hull"), ("Bo Li", "York")))
    assert (one.layout, one.layout.unproven) == (other.layout, ("diet",))


def test_a_judgement_rests_on_every_word():
    job = "complaint emails | Wants:choice:refund,repair"
    one, other = (read(f"Complaint\n\n{words} a refund.", job).layout for words in ("I want", "Ann once had"))
    assert one.unproven == ("wants",)
    assert one.key != other.key
