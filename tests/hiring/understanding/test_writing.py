import pytest


@pytest.fixture
def writing(chat):
    chat.say("answer complaint emails and log them")
    chat.say("yes")
    return chat


def test_a_job_that_replies_is_asked_its_voice_and_then_about_email(writing):
    assert (writing.noted["Reply"], writing.question.key) == ("reply", "voice")
    assert [field.label for field in writing.sketch.fields if field.varies] == ["Reply"]
    writing.say("friendly, not too short")
    assert str(writing.sketch.voice) == "detailed, casual and cautious"
    assert "Send email" in [item.text for item in writing.question.items]
    assert writing.sketch.tools == ()


def test_the_fallback_is_kept_word_for_word(writing):
    writing.say("The fallback should be: Sorry! Never fear, we will call you.")
    assert (writing.sketch.fallback, writing.sketch.instructions) == (
        "Sorry! Never fear, we will call you.",
        (),
    )


def test_what_a_reply_is_to_say_is_kept_in_the_form_that_the_writer_knows(chat):
    chat.say("Tenants email about repairs. I want the name and address, and a reply saying we've got it")
    assert (list(chat.noted), chat.sketch.instructions) == (
        ["Name", "Address", "Reply"],
        ("Say that we've got it",),
    )


def test_replies_can_be_only_drafted(writing):
    writing.say("don't send the replies, just draft them")
    assert (writing.sketch.writes, "send_mail" in writing.sketch.proposed) == (True, False)


def test_a_field_can_be_set_free_to_vary(writing):
    writing.say("the problem can vary")
    assert [field.label for field in writing.sketch.fields if field.varies] == ["Problem", "Reply"]


def test_with_no_replies_go_the_voice_the_fallback_and_the_tool(writing):
    writing.agree()
    writing.say("don't reply to them")
    sketch = writing.sketch
    assert (sketch.writes, sketch.voice, sketch.fallback, "send_mail" in sketch.tools) == (
        False,
        None,
        "",
        False,
    )
