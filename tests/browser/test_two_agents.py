"""One email goes through two agents, and one approval, into the ledger."""

from email.message import EmailMessage

import pytest
from playwright.sync_api import expect

from agents.samples.mailbox import SampleFile
from tests import cast
from tests.browser.office import as_files, assert_usable, go_to, press
from tests.browser.test_sample_office import PHONE, sign_in

pytestmark = pytest.mark.browser


def carrying(invoice):
    message = EmailMessage()
    message["From"], message["Subject"] = "accounts@supplier.example", "Invoice for Mill Lane"
    message.set_content("Please find our invoice attached.")
    message.add_attachment(invoice.data, "application", "pdf", filename=invoice.name)
    return SampleFile("mill-lane.eml", message.as_bytes())


def test_otto_reads_it_ivy_checks_it_and_olive_approves_it(office):
    [invoice] = cast.invoices(1, seed=23)
    page = sign_in(office, viewport=PHONE)
    page.get_by_role("link", name="Otto", exact=True).click()
    press(page, "When it works, and with whom")
    page.get_by_label("Who checks its work").select_option(label="Ivy")
    assert_usable(page)
    press(page, "Save")

    go_to(page, "Work")
    press(page, "Give the office work")
    page.get_by_label("Drop files here").set_input_files(as_files([carrying(invoice)]))
    press(page, "Give these to the office")
    expect(page.get_by_text("It fits Ivy and Otto alike.")).to_be_visible()
    assert_usable(page)
    go_to(page, "Inbox")
    assert_usable(page)
    press(page, "Otto’s")

    go_to(page, "Work")
    assert_usable(page)
    page.get_by_role("link", name="mill-lane.eml", exact=True).click()
    work = page.url
    press(page, "Review the request")
    expect(page.get_by_text("Ivy checked this and agrees.")).to_be_visible()
    assert_usable(page)
    press(page, "Approve")

    page.goto(work)
    expect(page.locator("#work > header")).to_contain_text("Done")
    go_to(page, "Ledger")
    press(page, "Olive Hartley approved Otto’s request")
    story = page.get_by_role("main")
    for step in (
        "Olive Hartley found that something was Otto’s job: mill-lane.eml",
        "Ivy checked Otto’s work, and agreed",
        "Otto added a row",
        invoice.answers[0].number,
    ):
        expect(story).to_contain_text(step)
    expect(story.get_by_role("listitem").filter(has_text="approved Otto’s request")).to_have_count(1)

    assert office.run("export", "--out", "pack.zip").returncode == 0
    assert office.run("verify", "pack.zip").returncode == 0
