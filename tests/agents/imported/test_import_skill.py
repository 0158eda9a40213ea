import pytest
import skills_ref
from django.core.exceptions import PermissionDenied
from django.core.files.base import ContentFile
from django.urls import reverse

from agents.imported.importing import import_skill
from agents.models import ImportedSkill
from agents.skills.catalogue import SKILLS
from office.errors import RefusedError
from tests.agents.imported.skills import CARD, SOURCE, word_count, zipped
from tests.exams.sitting import entries


@pytest.mark.parametrize("name", SKILLS)
def test_every_built_in_skill_is_a_valid_agent_skill(name):
    assert skills_ref.validate(SKILLS[name].folder) == []


@pytest.mark.parametrize(
    "files",
    [
        {"SKILL.md": CARD, "scripts/count.py": SOURCE},
        {"x-main/skills/x/skill.md": CARD, "x-main/skills/x/scripts/count.py": SOURCE, "x-main/README": ""},
        {"w\\SKILL.md": CARD, "w\\scripts\\count.py": SOURCE, "__MACOSX/w/._SKILL.md": "", "w/.DS_Store": ""},
    ],
)
def test_the_same_files_are_one_skill_however_they_were_zipped(skill, owner, files):
    assert import_skill(zipped(files), by=owner) == skill
    [entry] = entries("skill.imported")
    assert entry.facts["digest"] == skill.digest


def test_a_lone_card_saved_on_windows(owner):
    skill = import_skill(CARD.replace("\n", "\r\n").encode("utf-8-sig"), by=owner)
    assert (skill.name, skill.description) == ("word-count", "Measures how wordy an invoice is.")
    assert skill.body.startswith("Always be frugal.")


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b"Be frugal.", "must start with YAML frontmatter"),
        (CARD.replace("word-count", "Word Count").encode(), "must be lowercase"),
        (b"---\nname: x\n---\n", "Missing required field in frontmatter: description"),
        (b"---\nname:\n  - x\ndescription: y\n---\n", "non-empty string"),
        (b"---\nname: x\x07\n---\n", "control character"),
        (CARD.encode("utf-16"), "UTF-8"),
        (CARD.encode() + b"x" * 100_000, "up to 100,000 characters"),
        (word_count()[:-30], "damaged"),
        (zipped({"notes.txt": ""}), "no SKILL.md"),
        (zipped({"a/SKILL.md": CARD, "b/SKILL.md": CARD}), "several skills"),
        (zipped({"SKILL.md": CARD, "../up.py": ""}), "leads outside"),
        (zipped({"SKILL.md": CARD, "/top.py": ""}), "leads outside"),
        (zipped({"SKILL.md": CARD, "a": "", "a/b": ""}), "same name"),
        (zipped({"SKILL.md": CARD, "big": bytes(11 * 2**20)}), "10 MB"),
        (zipped({"SKILL.md": CARD, **{str(n): "" for n in range(300)}}), "300 files"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_a_skill_is_refused_with_why(owner, data, said):
    with pytest.raises(RefusedError, match=said):
        import_skill(data, by=owner)
    assert not ImportedSkill.objects.exists()


def test_only_an_owner_imports(reviewer):
    with pytest.raises(PermissionDenied):
        import_skill(word_count(), by=reviewer)


def test_an_owner_can_read_all_of_it_as_text(owner, browse):
    client, upload = browse(owner), ContentFile(word_count("print('<b>\u202e')"), "skill.zip")
    page = client.post(reverse("skills"), {"file": upload}, follow=True)
    assert "Always be frugal." in page.text
    assert "nobody has said what it does" in page.text
    source = client.get(page.request["PATH_INFO"], {"file": "scripts/count.py"}).text
    assert "&lt;b&gt;⟦U+202E⟧" in source
    assert "word-count" in client.get(reverse("skills")).text
