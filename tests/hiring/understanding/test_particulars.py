import pytest


@pytest.mark.parametrize(
    ("message", "change"),
    [
        ("call her mabel", {"name": "Mabel"}),
        ("let's call it “Invoice Bot” instead", {"name": "Invoice Bot"}),
        ("call the list Q3 purchases", {"list_name": "Q3 purchases"}),
        ("no more than 50 cents a run", {"budget": {"dollars": "0.5"}}),
        ("name it Bob and make the total matter most", {"name": "Bob"}),
        ("budget $1.50", {"budget": {"dollars": "1.50"}}),
    ],
)
def test_one_line_changes(ready, message, change):
    before = ready.sketch.finished()
    ready.say(message)
    assert ready.sketch.finished() == before.changed(**change)


@pytest.mark.parametrize(
    ("message", "reply"),
    [
        ("what can it see?", "only the documents that you give it"),
        ("how much does it cost?", "costs nothing"),
        ("who signs?", "Ravi Shah"),
        ("what's the capital of France?", "cannot answer that"),
        ("can it read handwriting?", "may misread"),
        ("who else can see these?", "whom you invite"),
        ("check twice a day", "no such timetable"),
        ("that's not what I meant", "undo"),
        ("short and formal", "no voice"),
        ("what kind of documents can it read?", "It reads PDFs"),
        ("will it email my customers?", "It may: Read"),
        ("what does it note down?", "Supplier, Invoice number"),
        ("hello", "Hello."),
        ("budget £2 a run", "US dollars"),
        ("budget $5000", "$1,000"),
        ("Zed should sign", "Olive Hartley, Ravi Shah"),
        ("use claude", "The office has these models"),
    ],
)
def test_an_answer_that_changes_nothing(ready, message, reply):
    before = ready.sketch
    assert reply in ready.reply_to(message)
    assert ready.sketch == before


@pytest.mark.parametrize(
    ("message", "schedule", "reply"),
    [
        ("first thing on Mondays", "weekly", ""),
        ("once a week is plenty", "weekly", ""),
        ("do it at 5pm every day", "daily", "The nearest timetable is “Each morning at 7, on new mail”."),
        ("straight away please", "as_mail_arrives", ""),
    ],
)
def test_a_timetable_is_the_nearest_that_there_is(ready, message, schedule, reply):
    assert (ready.reply_to(message), ready.sketch.schedule) == (reply, schedule)


def test_a_name_given_before_the_job_is_kept(chat):
    chat.say("call it Bob")
    chat.tap("List my supplier invoices and receipts")
    assert (chat.sketch.name, chat.sketch.skill) == ("Bob", "invoices")
