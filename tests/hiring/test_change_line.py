import pytest
from django.urls import reverse

from hiring.forms.lines import LINE_FORMS
from hiring.forms.parts import PART_FORMS


@pytest.fixture
def change(ready, browse):
    def post(line, data):
        return browse(ready.owner).post(reverse("change_line", args=[ready.draft.pk, line]), data)

    return post


@pytest.mark.parametrize(
    ("line", "data", "value"),
    [
        ("name", {"name": "Mabel"}, "Mabel"),
        ("job", {"job": "List the\nreceipts."}, "List the receipts."),
        ("priorities", {"Most": "date", "Second": "gross", "Third": "date"}, ["date", "gross"]),
        ("instructions", {"instructions": "One\r\n\r\n Two "}, ["One", "Two"]),
        ("list_name", {"list_name": "Costs"}, "Costs"),
        ("schedule", {"schedule": "weekly"}, "weekly"),
        ("tools", {"tools": ["send_mail", "read_documents"]}, ["read_documents", "send_mail"]),
        ("reports_to", {"reports_to": "Asha@books.example"}, ["asha@books.example"]),
        ("budget", {"dollars": "1", "turns": 3, "minutes": 5}, {"dollars": 1, "turns": 3, "minutes": 5}),
    ],
)
def test_a_form_changes_its_own_line_alone(ready, change, line, data, value):
    before = ready.sketch.finished()
    assert change(line, data).status_code == 302
    assert ready.sketch.finished() == before.changed(**{line: value})


@pytest.mark.parametrize(
    ("line", "typed", "error"),
    [
        ("job", "Answer the phone", "cannot make or take phone calls"),
        ("instructions", "x" * 501, "500 characters"),
        ("reports_to", "asha at books", "not an email address"),
    ],
)
def test_a_bad_answer_is_explained_and_kept(change, line, typed, error):
    page = change(line, {line: typed}).text
    assert error in page
    assert f"{typed}</textarea>" in page


def test_only_an_owner_or_a_reviewer_can_be_the_signer(ready, change, owner, accountant):
    change("signer", {"signer": owner.pk})
    change("signer", {"signer": accountant.pk})
    assert ready.sketch.signer == owner.pk


def test_the_check_page_links_to_each_form_and_each_comes_back(ready, browse):
    client, check = browse(ready.owner), reverse("check_draft", args=[ready.draft.pk])
    page = client.get(check).text
    for line in (LINE_FORMS | PART_FORMS).keys() - {"reads", "voice", "fallback"}:
        link = reverse("change_line", args=[ready.draft.pk, line]) + "?back=check"
        assert link in page
        assert client.get(link).context["back"] == check
