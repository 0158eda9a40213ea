import pytest

from agents.handbook import misses
from agents.models import Search
from office.errors import RefusedError
from probation.models import Request
from tests import cast
from tests.agents.deliveries import FIELDS, REPLY, approved, note
from tests.agents.tools.scene import Clerk, email


def searched(work):
    return [(hit.article.title, hit.is_cited) for hit in Search.objects.get(item__work=work).hits.all()]


def test_what_was_asked_offered_and_cited_is_kept_and_shown_by_the_rows(dot, write, owner, browse):
    write("Oakyard", "They never send brass.")
    write("Gates", "Hinges for gates come from the smith.")
    write("Holidays", "We close in August.")
    work = cast.give(dot, [note("3 of 5 hinges", "1 of 2 latches")], by=owner)

    assert Search.objects.get().asked == "oakyard hinges latches delivery"
    assert searched(work) == [("Oakyard", True), ("Gates", False)]
    assert Request.objects.get(tool="search_handbook").result == "Cited “Oakyard” from the handbook."
    for page in (cast.waiting(work), work.items.get(line=1)):
        assert "They never send brass." in browse(owner).get(page.get_absolute_url()).text


def test_the_model_settles_a_near_match_with_no_tools_to_hand(dot, write, owner, script):
    write("Ironmongery", "Count hinges and latches twice.")
    script.otherwise = lambda prompt: {"topic": "Ironmongery"} if "handbook" in prompt.purpose else None
    work = cast.give(dot, [note("3 of 5 hinges", "1 of 2 latches")], by=owner)

    assert searched(work) == [("Ironmongery", True)]
    assert not any("hinges" in prompt.question for prompt in script.prompts if "step" in prompt.purpose)


def test_an_empty_handbook_is_not_searched(dot, owner):
    cast.give(dot, [note("3 of 5 hinges")], by=owner)

    assert not Request.objects.filter(tool="search_handbook").exists()


def test_an_article_can_keep_an_earned_freedom_from_running_alone(dot, write, owner, script):
    approved(cast.give(dot, [note("3 of 5 hinges")], by=owner), by=owner)
    Clerk(dot, script, owner).earns("add_rows")
    write("Latches", "The last lot were faulty.", needs_a_look=True)

    assert cast.give(dot, [note("1 of 1 knobs")], by=owner).state == "done"
    waiting = cast.waiting(cast.give(dot, [note("1 of 2 latches")], by=owner))
    assert waiting.caution == "The handbook’s “Latches” asks for a person to check."


@pytest.mark.parametrize("may_be_told", [True, False])
def test_a_reply_says_only_what_the_handbook_lets_it(hire_dot, write, owner, may_be_told):
    write("Latches", "Returns go to the side door.", may_be_told=may_be_told)
    dot = hire_dot(fields=(*FIELDS, REPLY), tools=("read_documents", "send_mail", "search_handbook"))
    body = cast.waiting(cast.give(dot, [email(words="1 of 2 latches")], by=owner)).arguments["body"]

    assert "We have 1 latches." in body
    assert ("side door" in body) == may_be_told


def test_a_person_marks_what_was_missed(dot, write, owner, browse):
    found, passed_over = write("Oakyard", "Slow."), write("Gates", "Hinges come from the smith.")
    unfound = write("Ironmongery", "Count it twice.")
    for count in (1, 2):
        cast.give(dot, [note(f"{count} of 5 hinges")], by=owner)
    first, second = Search.objects.all()
    with pytest.raises(RefusedError, match="found and cited"):
        misses.mark_missed(first, found, by=owner)
    misses.mark_missed(first, passed_over, by=owner)
    assert "Count it twice." in browse(owner).get(second.get_absolute_url()).text
    page = browse(owner).post(second.get_absolute_url(), {"article": unfound.pk}, follow=True)

    assert page.context["review"] == misses.Review(articles=3, searches=2, not_found=1, not_chosen=1)
    assert "Searching by words is enough for now" in page.text


@pytest.mark.parametrize(
    ("articles", "searches", "not_found", "justified"),
    [(200, 200, 10, True), (199, 200, 10, False), (200, 201, 10, False), (200, 20, 9, False)],
)
def test_embeddings_need_both_size_and_misses(articles, searches, not_found, justified):
    assert misses.Review(articles, searches, not_found, not_chosen=50).justifies_embeddings == justified


def test_a_reply_that_rests_on_the_models_choice_is_flagged(hire_dot, write, owner, script):
    write("Faulty latches", "Returns go to the side door.", may_be_told=True)
    script.otherwise = lambda prompt: {"topic": "Faulty latches"} if "handbook" in prompt.purpose else None
    dot = hire_dot(fields=(*FIELDS, REPLY), tools=("read_documents", "send_mail", "search_handbook"))
    work = cast.give(dot, [email(words="1 of 2 latches")], by=owner)

    assert "side door" in cast.waiting(work).arguments["body"]
    assert work.items.get().reading.unsure == ("reply",)


def test_an_article_that_asks_for_a_person_is_not_crowded_out(dot, write, owner):
    for number in ("one", "two", "three"):
        write(f"Oakyard hinges, latches and knobs, part {number}", "Oakyard hinges. Latches and knobs.")
    write("Latches", "The last lot were faulty.", needs_a_look=True)
    work = cast.give(dot, [note("3 of 5 hinges", "1 of 2 latches", "1 of 1 knobs")], by=owner)

    assert ("Latches", True) in searched(work)
