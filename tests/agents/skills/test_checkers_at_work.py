"""The vendor and controls checkers, from their exams to their pages."""

import re
from io import BytesIO
from types import SimpleNamespace

import pytest
from django.urls import reverse
from PIL import Image

from agents.documents.masking import masked
from agents.models import ModelCall
from agents.skills.catalogue import SKILLS
from agents.work.references import give_reference
from tests import cast
from tests.agents.documents.files import only
from tests.agents.skills.vendors.forms import w9
from tests.exams import sitting

PRIORITIES = {
    "vendors": ("finding", "vendor", "tax_number", "signed"),
    "controls": ("finding", "reference", "passage"),
}


def examined(name, job, owner, signer):
    skill = SKILLS[name]
    agent = cast.hire(job.changed(skill=name, fields=skill.fields, priorities=PRIORITIES[name]), by=owner)
    give_reference(agent, skill.needs[0], skill.sample_for(skill.needs[0]), by=owner)
    return agent, sitting.pass_exam(agent, owner=owner, signer=signer)


def test_the_controls_checker_passes_and_lists_every_rule(job, owner, reviewer):
    agent, _ = examined("controls", job, owner, reviewer)
    name, data = SKILLS["controls"].samples("work")[0]
    assert cast.give(agent, [SimpleNamespace(name=name, data=data)], by=owner).items.count() == 13


def test_no_page_shows_a_whole_tax_number(job, owner, reviewer, browse):
    agent, attempt = examined("vendors", job, owner, reviewer)
    form = w9("Kestrel Bookkeeping LLC", "00-5091836", signature="/s/ Jo Kerr", fields=True)
    work = cast.give(agent, [SimpleNamespace(name="kestrel.pdf", data=form)], by=owner)
    client, seen = browse(owner), {}
    waiting = [each.get_absolute_url() for each in (agent, attempt, work)]
    for url in waiting:
        if url not in seen and len(seen) < 60:
            page = client.get(url, follow=True)
            seen[url] = page.content.decode() if "html" in page["Content-Type"] else ""
            waiting += re.findall(r'href="(/[^"#?]*[0-9a-f]{8}-[^"#?]*)', seen[url])
    shown = re.sub(r"[\s-]", "", "".join([*seen.values(), str(list(ModelCall.objects.values()))]))
    assert "•••••1836" in shown
    assert "Employeridentificationnumber:•••••" in shown
    assert not re.search("005091836|004417302|000625148|007730915", shown)

    png = client.get(reverse("file_picture", args=[work.items.get().file_id, 0])).content
    boxes = Image.open(BytesIO(png)).crop((750, 765, 1035, 825))
    assert len(boxes.getcolors(10**6)) == 1


@pytest.mark.parametrize(
    ("text", "is_hidden"),
    [
        ("Vendor,Tax ID\nAcme,123456789\nBolt,12345678\n", True),
        ("Our EIN is 12-3456789.", True),
        ("Mine is 123-45-6789.", True),
        ("Invoice 123456789", False),
    ],
)
def test_nine_digits_are_hidden_where_they_are_a_tax_number(text, is_hidden):
    assert ("12" not in masked(only(text.encode(), "a.csv" if "," in text else "a")).text) == is_hidden
