from audit.models import Erasure
from office.contacts import book
from office.models import Contact
from tests import cast
from tests.agents import quarter
from tests.audit.erasing.scene import EMAIL, NAME, REASON, her_bill, traces


def found_page(client, url):
    cast.settle()
    return client.get(url)


def test_an_owner_looks_keeps_back_and_signs(new_hire, owner, browse):
    quarter.approve(quarter.do(cast.clear(new_hire), [her_bill()], by=owner), by=owner)
    contact, client = book.add(EMAIL, NAME, by=owner), browse(owner)
    assert "too short or too common" in client.post("/settings/erasure/", {"name": "Zo"}).text
    url = client.post("/settings/erasure/", {"name": " zenobia  QUILLFEATHER", "email": EMAIL}).url
    assert "Looking everywhere" in client.get(url).text

    page = found_page(client, url)
    for words in ("1 contact", "1 document", "1 list row", "for six years", "ZQ-1.txt"):
        assert words in page.text
    assert "keeping back 1 thing" in client.post(f"{url}keep/", {"keep": contact.pk}, follow=True).text
    page = client.post(f"{url}keep/", {"erase": contact.pk}, follow=True)
    form = {"shown": page.context["form"].now_shown, "reason": REASON, "password": cast.PASSWORD}
    for fault in ({"records": "on", "password": "wrong"}, {}):
        assert REASON in client.post(url, form | fault).text
        assert Erasure.objects.get().state == "found"
    client.post(url, form | {"records": "on"})

    assert "The details are erased" in found_page(client, url).text
    assert (Contact.objects.count(), traces("quillfeather")) == (0, set())
    assert REASON in client.get("/settings/erasure/").text


def test_erasing_most_of_the_office_must_be_meant(new_hire, owner, browse):
    work = quarter.do(new_hire, [quarter.bill(f"OT-{number}") for number in range(10)], by=owner)
    client = browse(owner)
    assert f"/settings/erasure/of/{work.pk}/" in client.get(work.get_absolute_url()).text
    url = client.post(f"/settings/erasure/of/{work.pk}/").url
    assert found_page(client, url).context["form"].fields["most"].required
    assert "Nothing was erased" in client.post(f"{url}give-up/", follow=True).text
    assert not Erasure.objects.exists()
