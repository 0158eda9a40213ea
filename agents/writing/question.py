"""The prompt for one text. Each voice has its own worked examples, as a small model follows nothing else."""

from pydantic import BaseModel

from agents.jobs.voice import Voice
from agents.llm.prompt import Prompt
from agents.writing.material import Material

SAY = "Say:"
TOKENS = 160  # for the greeting, the voice's own sentences and the sign-off
BORROWED = ("Amara", "Okoro", "Thistle", "trellis", "sundial", "Postage", "Tuition")

_TRAITS = {
    "brief": "Be brief.",
    "detailed": "Be full and helpful.",
    "formal": "Be formal.",
    "casual": "Be warm and casual.",
    "cautious": "Be careful, and invite corrections.",
    "bold": "Be confident.",
}
_RULES = "Say every point, copying its names and figures exactly. Add no other fact or promise."

_ORDER = Material(
    points=("We have your order for 4 trellis panels, at £86.00.", "We do not stock sundials."),
    to="Amara Okoro",
    signed="Thistle Yard",
)
_ENQUIRY = Material(
    points=("We have received your message.",), details=("About: trellis repair",), signed="Thistle Yard"
)
_FIGURES = Material(points=("Postage was £310.00 over budget.", "Tuition was £95.00 under budget."))


class Written(BaseModel):
    text: str


def prompt_for(material: Material, voice: Voice) -> Prompt[Written]:
    traits = " ".join(_TRAITS[trait] for trait in (voice.length, voice.tone, voice.stance))
    if material.signed:
        purpose, task, examples = (
            "Write a reply",
            "You write a business's email to a customer.",
            _replies(voice),
        )
    else:
        purpose, task, examples = (
            "Write a comment",
            "You write a note for a business's owner.",
            _comments(voice),
        )
    # A small model gives every amount the examples' sign, whatever its own facts have.
    sign = next((sign for sign in "£$€" if sign in _question(material)), "")
    worked = ((_question(given), Written(text=text).model_dump_json()) for given, text in examples)
    return Prompt(
        purpose=purpose,
        instructions=" ".join(
            (task, traits, _RULES, *(["The owner's rules:"] if material.rules else []), *material.rules)
        ),
        examples=tuple((asked.replace("£", sign), text.replace("£", sign)) for asked, text in worked),
        question=_question(material),
        answer=Written,
        max_tokens=TOKENS + sum(map(len, material.points)),
    )


def _question(material: Material) -> str:
    heading = [f"From: {material.signed}", f"To: {material.to or '(no name)'}"] if material.signed else []
    return "\n".join([*heading, *material.details, SAY, *(f"- {point}" for point in material.points)])


def _replies(voice: Voice) -> list[tuple[Material, str]]:
    formal, detailed, cautious = (
        voice.tone == "formal",
        voice.length == "detailed",
        voice.stance == "cautious",
    )
    if formal:
        greetings, farewell = ("Dear Customer,", "Dear Amara Okoro,"), "Kind regards,"
        opening = "Thank you for taking the time to write to us."
        received = "We have received your message about the trellis repair."
        order = "We have your order for 4 trellis panels, at £86.00. We do not stock sundials."
        stance = (
            "Please tell us if anything is incorrect." if cautious else "We are delighted to be of service."
        )
        closing = "Should you have any questions, simply reply to this email and we will be glad to help."
    else:
        greetings, farewell = ("Hi there,", "Hi Amara,"), "Cheers,"
        opening = "Thanks so much for getting in touch, it's lovely to hear from you!"
        received = "We've received your message about the trellis repair."
        order = "We've got your order for 4 trellis panels, at £86.00. Sorry, we don't stock sundials."
        stance = "Just shout if we've got anything wrong." if cautious else "Always happy to help!"
        closing = "Any questions at all, just hit reply and we'll give you a hand."

    def letter(greeting: str, body: str) -> str:
        paragraphs = [f"{opening} {body}", f"{stance} {closing}"] if detailed else [f"{body} {stance}"]
        return "\n\n".join([greeting, *paragraphs, f"{farewell}\nThistle Yard"])

    return [(_ENQUIRY, letter(greetings[0], received)), (_ORDER, letter(greetings[1], order))]


def _comments(voice: Voice) -> list[tuple[Material, str]]:
    cautious = voice.stance == "cautious"
    if voice.tone == "formal":
        opening = "The main points are set out below."
        body = "Postage was £310.00 over budget. Tuition was £95.00 under budget."
        stance = "This may merit a closer look." if cautious else "This deserves your attention."
        closing = "The list holds the full details."
    else:
        opening = "Here's a quick run through what stands out."
        body = "Postage came in £310.00 over budget. Tuition was £95.00 under budget."
        stance = "Might be worth a look." if cautious else "Definitely take a look!"
        closing = "You'll find the rest in the list."
    parts = (opening, body, stance, closing) if voice.length == "detailed" else (body, stance)
    return [(_FIGURES, " ".join(parts))]
