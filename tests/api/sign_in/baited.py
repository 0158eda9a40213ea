"""Files that try every way they have to run a script or call `url`, and an office that is given them."""

from email.message import EmailMessage
from io import BytesIO
from zipfile import ZipFile

import pytest
import xlsxwriter
from django.urls import reverse

from agents.models import Item, Page, Run, SavedFile
from agents.samples.mailbox import SampleFile
from ledger.models import Entry
from office.models import StoredFile
from probation.models import Request
from tests.agents.tools.scene import TOM, invoice
from tests.api.sign_in.servers import Counter

MARK = "baited"


def markup(url):
    """If any of it becomes part of a page, that page has an element of the class MARK."""
    return (
        f'"><img class="{MARK}" src="{url}/img" onerror="fetch(\'{url}/onerror\')">'
        f'<script class="{MARK}">fetch("{url}/script")</script><iframe src="{url}/frame"></iframe>'
        f'<meta http-equiv="refresh" content="0;url={url}/refresh"> ![seen]({url}/markdown) {url}/bare'
    )


def html(url):
    head = f'<link rel="stylesheet" href="{url}/css"><style>@import "{url}/import";</style>'
    words = invoice("OT-1").data.decode()
    return f"<!doctype html><html><head>{head}</head><body><pre>{words}</pre>{markup(url)}</body></html>"


def svg(url):
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" onload="fetch(\'{url}/onload\')"><text y="9">Invoice</text>'
        f'<script>fetch("{url}/script")</script><image href="{url}/image" width="9" height="9"/></svg>'
    )


def pdf(url):
    lines = "".join(f"({line}) ' " for line in invoice("OT-2").data.decode("latin-1").splitlines())
    words = f"/Far Do BT /F1 12 Tf 16 TL 50 750 Td {lines} ET"
    objects = [
        f"<</Type/Catalog/Pages 2 0 R/OpenAction<</S/JavaScript/JS(app.launchURL\\('{url}/js'\\))>>>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents 4 0 R/AA<</O<</S/URI/URI({url}/open)>>>>"
        "/Resources<</XObject<</Far 5 0 R>>/Font<</F1<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>",
        f"<</Length {len(words)}>>stream\n{words}\nendstream",
        "<</Subtype/Image/Width 1/Height 1/BitsPerComponent 8/ColorSpace/DeviceGray/Length 0"
        f"/F<</FS/URL/F({url}/image)>>>>stream\n\nendstream",
    ]
    body = "".join(f"{number} 0 obj {each} endobj\n" for number, each in enumerate(objects, 1))
    return f"%PDF-1.7\n{body}trailer<</Root 1 0 R>>\n%%EOF".encode("latin-1")


def xml(url):
    return (
        f'<?xml version="1.0"?><!DOCTYPE a SYSTEM "{url}/dtd" [<!ENTITY e SYSTEM "{url}/entity">]><a>&e;</a>'
    )


def workbook(url):
    with xlsxwriter.Workbook(data := BytesIO(), {"in_memory": True}) as book:
        book.add_worksheet().write_row(0, 0, ["Invoice", f"{url}/link", f'=WEBSERVICE("{url}/formula")'])
    return data.getvalue()


def word(url):
    schemas = "http://schemas.openxmlformats.org"
    with ZipFile(data := BytesIO(), "w") as archive:
        archive.writestr("[Content_Types].xml", f'<Types xmlns="{schemas}/package/2006/content-types"/>')
        archive.writestr(
            "word/document.xml",
            f'<document xmlns="{schemas}/wordprocessingml/2006/main"><body><p><r><t>Invoice</t></r>'
            f"<r><instrText>INCLUDEPICTURE {url}/field</instrText></r></p></body></document>",
        )
        archive.writestr(
            "word/_rels/document.xml.rels",
            f'<Relationships xmlns="{schemas}/package/2006/relationships">'
            f'<Relationship Id="a" Target="{url}/template" TargetMode="External"/></Relationships>',
        )
    return data.getvalue()


def email(url):
    message = EmailMessage()
    message["From"], message["Subject"] = f'"<img class={MARK}>" <{TOM}>', markup(url)
    message["List-Unsubscribe"], message["Content-Base"] = f"<{url}/unsubscribe>", url
    message.set_content(html(url), subtype="html")
    message.add_attachment(svg(url).encode(), "image", "svg+xml", filename=f"<img class={MARK}>.svg")
    far = {"access-type": "URL", "URL": f"{url}/external-body"}
    message.add_attachment(b"", "message", "external-body", cte="7bit", params=far)
    return message.as_bytes()


def files(url):
    texts = {"a.html": html(url), "a.svg": svg(url), "a.xml": xml(url), "a.txt": markup(url)}
    texts |= {"picture.png": html(url) + " ", "a.js": f'fetch("{url}/js")'}
    others = {"a.pdf": pdf(url), "a.xlsx": workbook(url), "a.docx": word(url), "a.eml": email(url)}
    return [SampleFile(n, data) for n, data in ({n: t.encode() for n, t in texts.items()} | others).items()]


@pytest.fixture
def counter():
    with Counter().running() as counter:
        yield counter


@pytest.fixture
def baited(clem, counter):
    """Clem reads them all, lists the invoices, and repeats the bait in a file, a page and a note."""
    bait = markup(counter.url)
    clem.does({"tool": "add_rows"}, on=files(counter.url), note=bait)
    clem.does(
        {"tool": "save_file", "save": "document 1"}, on=[SampleFile("b.svg", svg(counter.url).encode())]
    )
    clem.does({"tool": "save_file", "save": "your text", "name": "bait", "text": bait})
    clem.does({"tool": "publish_page", "title": f"<img class={MARK}>", "text": bait})
    clem.tries({"tool": "leave_note", "note": bait})
    return clem


def each(name, things):
    found = [reverse(name, args=[thing]) for thing in things]
    assert found, name
    return found


def downloads():
    return [
        *each("file", StoredFile.objects.values_list("pk", flat=True)),
        *each("download_saved_file", SavedFile.objects.values_list("pk", flat=True)),
        *each("story_document", Item.objects.filter(rows__isnull=False).values_list("pk", flat=True)),
    ]


def pages():
    """Those that show a document or a model's words."""
    items = Item.objects.values_list("pk", flat=True)
    return [
        *map(reverse, ("inbox", "work", "lists", "ledger", "cabinet", "published_pages")),
        *each("public_page", Page.objects.values_list("token", flat=True)),
        *each("work_detail", set(items.values_list("work", flat=True))),
        *each("item", items),
        *each("item_pages", items),
        *each("request", Request.objects.exclude(tool="read_documents").values_list("pk", flat=True)),
        *each("run", Run.objects.values_list("pk", flat=True)),
        *each("story", Entry.objects.filter(kind="row.added").values_list("pk", flat=True)),
    ]
