import re
from datetime import timedelta
from html import unescape

import pytest
import time_machine
from django.core.exceptions import PermissionDenied
from django.utils import timezone
from pypdfium2 import PdfDocument

from office import tasks, tokens
from office.errors import RefusedError
from office.models import Invitation, Task
from office.people import invitations
from office.people.roles import change_role
from tests.api.sign_in.devices import SECOND_STEP, App, after_password, browser, history, is_in
from tests.audit.packs import check, export_files
from tests.smtp_sink import sink  # noqa: F401

NEW = "tongue and groove"


def link_from(owner, person, **ticked):
    page = after_password(owner).post(f"/settings/people/{person.pk}/link/", ticked, follow=True)
    return re.search(r"/join/[\w-]+/", page.text)[0]


def use(link):
    client = browser()
    client.post(link, {"password": NEW})
    return client


def ask_for_link(email, client=None):
    page = (client or browser()).post("/sign-in/forgotten/", {"email": email})
    tasks.run_due()
    return page


def mailed_link(sink):  # noqa: F811
    return re.search(r"\S+/join/\S+", sink.messages[-1].get_content())[0]


def ledger_as(person):
    return unescape(after_password(person).get("/ledger/").text)


def test_an_owners_link_replaces_a_password_and_all_that_came_of_it(owner, reviewer):
    elsewhere = after_password(reviewer)
    _, token = tokens.make("Books", life=timedelta(days=1), by=reviewer)
    link = link_from(owner, reviewer)
    assert is_in(after_password(reviewer))

    assert is_in(use(link))
    assert (is_in(elsewhere), tokens.bearer_of(f"Bearer {token}")) == (False, None)
    assert browser().get(link).status_code == 410


def test_the_ledger_and_the_report_say_whose_link_it_was(owner, reviewer, accountant):
    use(link_from(owner, reviewer))

    said = "Whoever held a link that Olive Hartley made replaced Ravi Shah’s password."
    assert said in ledger_as(accountant)
    pack = export_files()
    report = " ".join(page.get_textpage().get_text_range() for page in PdfDocument(pack["report.pdf"]))
    assert said in " ".join(report.split())
    assert check(pack)


def test_the_colleague_is_told_by_email_without_the_link(owner, reviewer, sink):  # noqa: F811
    link_from(owner, reviewer)
    tasks.run_due()

    body = sink.messages[0].get_content()
    assert sink.recipients == [[reviewer.email]]
    assert ("Olive Hartley has made a link" in body, "/join/" in body) == (True, False)


@pytest.mark.parametrize("maker", ["owner", "server", "mail"])
def test_a_link_is_no_way_round_a_second_step(owner, reviewer, maker):
    app = App.added_in(after_password(reviewer))
    make = {
        "owner": lambda person: invitations.give_link(person, by=owner),
        "server": invitations.invite_back,
        "mail": invitations.invite_back_by_mail,
    }[maker]

    client = use(invitations.path(make(reviewer)))
    assert not is_in(client)
    client.post(SECOND_STEP, {"code": app.next_code()})
    assert is_in(client)


def test_a_lost_phone_is_given_up_when_the_link_is_used_and_on_record(owner, reviewer):
    App.added_in(after_password(reviewer))
    link = link_from(owner, reviewer, lost_phone="on")
    assert not is_in(after_password(reviewer))

    assert is_in(use(link))
    assert "Ravi Shah’s password and took away their second step" in ledger_as(owner)


def test_the_only_owner_gets_back_in_at_the_server(owner):
    App.added_in(after_password(owner))
    client = use(invitations.path(invitations.invite_back(owner, lost_phone=True)))
    assert "a link made at the server replaced" in client.get("/ledger/").text


def test_an_owner_sees_a_waiting_link_and_can_cancel_it(owner, reviewer):
    link, client = link_from(owner, reviewer), after_password(owner)
    assert "A sign-in link for Ravi Shah" in client.get("/settings/people/").text

    client.post(f"/settings/invitations/{Invitation.objects.get().pk}/cancel/")
    assert (browser().get(link).status_code, history(reviewer)) == (410, ["given_link", "link_cancelled"])


def test_who_may_make_one_for_whom(owner, reviewer, accountant, browse):
    with pytest.raises(PermissionDenied):
        invitations.give_link(accountant, by=reviewer)
    with pytest.raises(RefusedError, match="your own password"):
        invitations.give_link(owner, by=owner)
    assert "/confirm/" in browse(owner).post(f"/settings/people/{reviewer.pk}/link/").url
    change_role(reviewer, None, by=owner)
    with pytest.raises(RefusedError, match="no access"):
        invitations.give_link(reviewer, by=owner)


def test_a_mailed_link_goes_to_the_offices_own_address_and_lasts_an_hour(owner, sink, settings):  # noqa: F811
    settings.SITE_URL = "https://office.example"
    ask_for_link(owner.email.upper(), browser(Host="localhost:9", **{"X-Forwarded-Host": "other.example"}))
    link = mailed_link(sink)

    assert (sink.recipients, link.startswith("https://office.example/join/")) == ([[owner.email]], True)
    with time_machine.travel(timezone.now() + timedelta(minutes=61)):
        assert browser().get(link).status_code == 410
    assert "Whoever held an emailed link" in use(link).get("/ledger/").text


def test_asking_tells_nobody_who_has_an_account(owner, reviewer, sink):  # noqa: F811
    change_role(reviewer, None, by=owner)
    pages = set()
    for email in (owner.email, reviewer.email, "nobody@hartleyfinch.example"):
        page = browser().post("/sign-in/forgotten/", {"email": email})
        pages.add(page.text.partition("<main")[2].replace(email, ""))

    assert (len(pages), Task.objects.count()) == (1, 3)
    tasks.run_due()
    assert sink.recipients == [[owner.email]]


def test_asking_floods_no_mailbox_and_cancels_no_owners_link(owner, reviewer, sink):  # noqa: F811
    link = invitations.path(invitations.invite_back(reviewer))
    pages = [ask_for_link(reviewer.email).text for _ in range(4)]

    assert (len(sink.messages), "Too many" in pages[-1]) == (3, True)
    assert (browser().get(link).status_code, Invitation.objects.count()) == (200, 2)


def test_without_a_mail_server_the_page_says_whom_to_ask(owner):
    page = ask_for_link(owner.email).text
    assert ("An owner of this office can make" in page, "Email me" in page) == (True, False)
    assert history(owner) == []
