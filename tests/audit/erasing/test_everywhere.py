"""Her name goes in by every route that the product has, and must come out of all of them."""

import io
from email.message import EmailMessage
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from django.db import connection

from agents.cabinet import payments
from agents.handbook import articles
from agents.jobs.versions import revise
from agents.models import Article, Item, PaymentOrder, Work
from agents.rulings.rules import make_rule
from agents.samples.mailbox import SampleFile
from audit.exporting.orders import order_pack
from audit.models import Pack
from audit.rebuild import rebuild
from audit.telling import stretches
from audit.watching.tree import damage
from exams.models import Attempt
from hiring.drafts import starting, turns
from ledger.models import Entry, Position
from ledger.sealing import seal
from office.contacts import book
from probation import corrections, decisions
from probation.models import Freedom, Request
from tests import cast
from tests.agents import quarter
from tests.agents.post.scene import hand_in, letter
from tests.agents.tools.scene import Clerk, email, invoice, reply
from tests.audit.erasing.scene import EMAIL, NAME, crawl, erase, her_bill, traces
from tests.audit.packs import check, export_files, kept
from tests.exams.sitting import instruct, pass_exam

TOOLS = (
    "read_documents",
    "add_rows",
    "leave_note",
    "send_mail",
    "publish_page",
    "order_payment",
    "save_file",
)


def zipped(*samples):
    with ZipFile(file := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for sample in samples:
            archive.writestr(sample.name, sample.data)
    return SampleFile("post.zip", file.getvalue())


def copied_to_her():
    message = EmailMessage()
    message["From"], message["Cc"], message["Subject"] = "tom@oakyard.example", EMAIL, "Lunch"
    message.set_content("Noon suits me.")
    return SampleFile("lunch.eml", message.as_bytes())


@pytest.fixture
def planted(job, owner, reviewer, script):
    ivy = cast.hire(job, by=owner)
    instruct(ivy, f"Be kind to {NAME}.", by=owner)
    revise(ivy, job, by=owner)
    pass_exam(ivy, owner=owner, signer=reviewer, samples=[her_bill("ZQ-8"), quarter.bill("OT-8")])
    post = [zipped(her_bill(), quarter.bill("OT-1")), quarter.mail("Our bill", attached=her_bill("ZQ-2"))]
    work = quarter.do(ivy, post, by=owner)
    quarter.approve(work, by=reviewer)
    make_rule(quarter.rule(work, "ZQ-1", "part_business", share="50%", by=owner), by=owner)
    quarter.approve(quarter.do(ivy, [quarter.bill("OT-2")], by=owner, span=None), by=reviewer)
    waiting = cast.give(ivy, [her_bill("ZQ-3"), quarter.bill("OT-3")], by=owner, note=f"From {NAME.upper()}")
    refused = cast.waiting(cast.give(ivy, [quarter.bill("OT-4")], by=owner))
    decisions.refuse(refused, refused.digest, reason=f"Ask {NAME} first", by=reviewer)
    cast.settle()
    hand_in(letter("Hello", "Any jobs going?", sender=f"{NAME} <{EMAIL}>"), copied_to_her(), by=owner)
    book.add(EMAIL, NAME, by=owner)
    old = articles.write(Article(title=NAME, text="Pays late."), by=owner)
    articles.write(Article(title="Late payers", text=f"Chase {NAME}."), replacing=old, by=owner)
    turns.say(starting.start_hire(by=owner), f"Someone to replace {NAME}", by=owner)

    clem = cast.hire(job.changed(name="Clem", tools=TOOLS, list_name="Post"), by=owner)
    pass_exam(clem, owner=owner, signer=reviewer)
    clem = Clerk(clem, script, owner)
    clem.does({"tool": "publish_page", "title": "Thanks", "text": f"Thank you, {NAME}."})
    hers = SampleFile("bill.txt", invoice().data.replace(b"Oakyard Timber", NAME.encode()))
    clem.does({"tool": "order_payment", "document": "document 1"}, on=[hers])
    payments.make_bank_file([PaymentOrder.objects.get().pk], by=owner)
    clem.tries({"tool": "leave_note", "note": f"{NAME} rang."}, on=[email(words="Is the van free?")])
    answer = clem.tries(reply(body="Dear Zenobia, Friday."), on=[email(EMAIL)])
    corrections.correct(answer, reason="Zenobia is not to be written to", by=reviewer)
    script.steps = []
    order_pack(None, None, by=owner)
    cast.settle()
    return waiting


def counters():
    return list(Freedom.objects.order_by("pk").values_list("approvals", "sittings", "term"))


def test_she_is_left_in_no_table_no_byte_and_no_page_and_all_still_verifies(
    planted, owner, accountant, browse, monkeypatch
):
    words, before, earned = ("zenobia", "quillfeath", "heronmoor"), export_files(), counters()
    monkeypatch.setattr(stretches, "SIZE", 10)
    stretches.summarise()
    assert traces(*words) >= {
        *("ledger.Detail", "office.Contact", "probation.Request", "probation.Correction", "hiring.Turn"),
        *("agents.Item", "agents.Row", "agents.Ruling", "agents.Rule", "agents.ModelCall", "agents.Work"),
        *("agents.Arrival", "agents.Page", "agents.PaymentOrder", "agents.Article", "agents.KeptReading"),
        *("agents.JobVersion", "exams.Exam", "exams.Piece", "exams.Attempt", "audit.Stretch"),
        *([Path(connection.settings_dict["NAME"]).name] if connection.vendor == "sqlite" else []),
    }

    erase(by=owner)

    assert traces(*words) == set()
    stretches.summarise()
    assert traces(*words) == set()
    assert sorted(quarter.listed()) == ["OT-1", "OT-2"]
    assert not Pack.objects.exists()
    assert Item.objects.filter(name="OT-1.txt", file__isnull=False, origin=None).exists()
    assert counters() == earned
    rebuild()
    seal()
    assert damage(Position.objects.count()) is None
    assert check(before).erasures == 0
    after = export_files()
    assert check(after, **kept(before)).erasures == 1
    assert not any(b"quillfeather" in data.lower() for data in after.values())
    assert "took 2 rows out of the lists: “Request 14" in after["activity.csv"].decode()

    everything = [
        each.get_absolute_url() for model in (Work, Item, Request, Attempt) for each in model.objects.all()
    ]
    stories = [f"/ledger/{entry.pk}/" for entry in Entry.objects.filter(detail=None)]
    pages = crawl(browse(owner), "/", "/settings/erasure/", *everything, *stories)
    pages |= crawl(browse(accountant), "/lists/", "/packs/")
    assert not [url for url, page in pages.items() if "quillfeather" in page.lower()]
