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
