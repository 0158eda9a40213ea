import pytest

from agents.handbook import articles
from agents.handbook.index import find, words_in
from ledger.models import Entry
from office.errors import RefusedError


def titles(query):
    return [article.title for article in find(words_in(query), 5)]


def test_a_search_knows_word_endings_and_puts_titles_first(write):
    write("Parking", "Vans that are delivering may stop in the yard.")
    write("Deliveries", "We deliver on Fridays.")
    write("Holidays", "We close in August.")

    assert titles("Do you deliver?") == ["Deliveries", "Parking"]


@pytest.mark.parametrize("query", ['"', "NOT yard", "yard* -van (", "title:yard", "\0yard", "yard's ' ; --"])
def test_what_is_asked_is_only_ever_words(write, query):
    write("Parking", "Use the yard.")

    assert titles(query) == ["Parking"] * ("yard" in query)


def test_only_the_current_version_is_found_and_each_change_is_an_entry(write, owner):
    old = write("Deliveries", "We deliver on Fridays.")
    new = write("Deliveries", "We deliver on Mondays.", replacing=old)
    assert (titles("Friday"), titles("Monday")) == ([], ["Deliveries"])

    with pytest.raises(RefusedError, match="Somebody has changed"):
        write("Deliveries", "We never deliver.", replacing=old)
    articles.take_out(new, by=owner)

    assert titles("deliver") == []
    assert Entry.objects.filter(kind__startswith="handbook.").count() == 3


def test_writing_one_on_its_page(reviewer, browse):
    client = browse(reviewer)
    typed = {"title": "<b>Oakyard</b>", "topic": "supplier", "text": "They deliver on Fridays."}
    client.post("/handbook/articles/new/", typed)

    assert "&lt;b&gt;Oakyard" in client.get("/handbook/?q=delivers").text
    assert "No article has any" in client.get("/handbook/?q=pigeons").text
