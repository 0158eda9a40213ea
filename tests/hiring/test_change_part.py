import pytest
from django.urls import reverse


@pytest.fixture
def change(chat, browse):
    def post(line, which, **data):
        url = reverse("change_line", args=[chat.draft.pk, line])
        return browse(chat.owner).post(f"{url}?which={which}", data, follow=True).text

    return post


def test_a_thing_is_added_changed_and_removed_with_no_model(described, change, script):
    before = described.sketch.finished()
    script.prompts.clear()
    assert "Due date" in change("fields", "", label="due date")
    assert described.noted["Due date"] == "date"
    change("fields", "due_date", label="Labour", first="hours", how="product", second="hourly_rate")
    assert (described.noted["Labour"], described.sketch.fields[-1].formula.how) == ("money", "product")
    change("fields", "due_date", remove="")
    assert (described.sketch.finished(), script.prompts) == (before, [])


def test_a_condition_is_added_changed_and_removed(ready, change):
    change("only", "", field="gross", test="above", value="£1,500")
    change("only", "1", field="gross", test="below", other="net")
    assert ready.conditions == ["“Total” is less than “Net”"]
    change("only", "1", remove="")
    assert ready.conditions == []


@pytest.mark.parametrize(
    ("line", "data", "error"),
    [
        ("only", {"field": "date", "test": "above", "value": "soon"}, "Enter a real date"),
        ("only", {"field": "customer", "test": "above", "value": "soon"}, "cannot be compared"),
        ("fields", {"label": "soon", "type": "choice"}, "at least two answers"),
        (
            "fields",
            {"label": "soon", "first": "date", "how": "product", "second": "hours"},
            "cannot be worked",
        ),
    ],
)
def test_a_bad_answer_is_explained_and_kept(described, change, line, data, error):
    page = change(line, "", **data)
    assert error in page
    assert 'value="soon"' in page


def test_a_starter_roles_fields_stay_as_they_are(ready, change):
    before = ready.sketch.finished()
    change("fields", "", label="Colour")
    change("fields", "vat", remove="")
    change("fields", "vat", label="Colour")
    assert ready.sketch.finished() == before
