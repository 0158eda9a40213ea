import pytest
from django.db.models import F, Q

from office.models import Person
from office.paging import END, page_of

ORDERS = [
    ("name", "pk"),
    ("-role", "name", "-pk"),
    (F("provider_account").desc(nulls_first=True), "role", "pk"),
    (F("provider_account").asc(nulls_last=True), "-pk"),
]


@pytest.fixture
def people(db):
    """With ties, and with blanks."""
    Person.objects.bulk_create(
        Person(
            name=f"P{n % 4}",
            email=f"{n}@example.com",
            role=("owner", "reviewer", "accountant")[n % 3],
            provider_account=str(n) if n % 2 else None,
        )
        for n in range(11)
    )
    return Person.objects.order_by("name", "pk")


@pytest.mark.parametrize("among", [(), (Q(role="owner"), Q(name="P1"))])
@pytest.mark.parametrize("order", ORDERS)
def test_turning_pages_either_way_meets_everything_once_and_in_order(people, order, among):
    listed = people.exclude(email="3@example.com").order_by(*order)
    expected = list(listed.filter(Q(*among, _connector=Q.OR)))

    forwards = [page_of(listed, {}, 3, among)]
    while forwards[-1].has_next:
        forwards.append(page_of(listed, {"after": forwards[-1].things[-1].pk}, 3, among))
    assert [person for page in forwards for person in page] == expected

    assert page_of(listed, {"before": END}, 3, among).things == expected[-3:]
    for at in range(3, len(expected)):
        page = page_of(listed, {"before": expected[at].pk}, 3, among)
        assert (page.things, page.has_previous, page.has_next) == (expected[at - 3 : at], at > 3, True)


def test_a_thing_that_has_left_the_list_still_marks_its_place(people):
    everyone = list(people)
    rest = people.exclude(pk=everyone[2].pk)
    assert page_of(rest, {"after": everyone[2].pk}, 3).things == everyone[3:6]


def test_past_the_end_is_the_last_page(people):
    assert page_of(people, {"after": people.last().pk}, 3).things == list(people)[-3:]


@pytest.mark.parametrize("place", ["", "nonsense", "\0", "9" * 40, "00000000-0000-0000-0000-000000000000"])
@pytest.mark.parametrize("side", ["after", "before"])
def test_a_place_that_is_not_there_is_the_first_page(people, side, place):
    assert page_of(people, {side: place}, 3).things == list(people[:3])
