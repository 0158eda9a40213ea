import pytest

from agents.writing.checking import Terms, facts_in, faults_in

OFFER = "We can offer Tuesday 5 January at 9am or Friday 8 January at 2pm."
TERMS = Terms(("Nothing is booked yet.", OFFER), given="Tom", borrowed=("sundial",))
GOOD = f"Hi Tom,\n\nNothing is booked yet. {OFFER}"
FIGURES = Terms(("Rent was £500.00 over budget.", "Travel was £80.00 under budget."))


@pytest.mark.parametrize(
    ("one", "other"),
    [("2pm", "14:00"), ("£1,200", "£1200.00"), ("5th of March", "March 5"), ("12", "twelve")],
)
def test_two_spellings_are_one_fact(one, other):
    assert facts_in(one) == facts_in(other) != frozenset()


def test_passes_the_same_facts_in_other_words():
    text = "Hi Tom,\n\nYou're not booked yet. How about 09:00 on Tuesday 5th January or 2pm on Friday 8 Jan?"

    assert faults_in(f"{text}\n\nCheers,\nFern Studio", TERMS) == []


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (" ", "was empty"),
        (f"{GOOD} Or 4pm.", "said “4pm”"),
        (f"{GOOD} It costs £30.", "said “30”"),
        (f"{GOOD} Visit pay.example/now.", "said “pay.example/now”"),
        (f"{GOOD} Have a discount.", "promised a discount"),
        (f"{GOOD} We'll send someone round.", "promised something of its own"),
        (f"{GOOD} Ask for {{name}}.", "had a blank"),
        (f"{GOOD} Ask for [Name].", "had a blank"),
        (f"{GOOD} Sundials are lovely.", "copied"),
        (f"{GOOD} Please tell us which of", "was cut off"),
        (GOOD.replace("Tom", "John"), "greeted"),
        (GOOD.replace("Nothing is booked yet", "You are booked"), "promised a booking"),
        (GOOD.replace(" or Friday 8 January at 2pm", ""), "left out"),
        (
            "Nothing is booked. We can offer Tuesday 5 January at 2pm or Friday 8 January at 9am.",
            "not offered",
        ),
    ],
)
def test_names_the_fault(text, fault):
    assert fault in " ".join(faults_in(text, TERMS))


@pytest.mark.parametrize(
    "text",
    [
        "Rent was £500.00 under budget. Travel was £80.00 under budget.",
        "Rent was £80.00 under budget. Travel was £500.00 over budget.",
    ],
)
def test_a_figure_keeps_its_subject_and_its_direction(text):
    assert "changed the meaning" in faults_in(text, FIGURES)[0]
