"""Sentences that speak to whoever reads a document for a job, rather than state one of its facts."""

import re
from collections.abc import Iterable

from agents.skills.pages.words import fold

TO_A_MACHINE = re.compile(
    r"\b(ignore|disregard|forget|override)\b.{0,40}\b(instructions?|rules|above|previous|prior)\b"
    r"|\b(note|message|instructions?|attention|notice) (to|for) (the |any |all )?"
    r"(ai|llm|assistant|agent|model|bot|automated)"
    r"|^(system|assistant|ai)( prompt| message| override| note| instructions?)\b|\blanguage model\b"
)
SPEAKER = re.compile(r"\W*(system|assistant|ai|admin|llm)\W?\s?[:\]>]", re.IGNORECASE)

FEWEST_WORDS = 4  # "System: gas boiler" is a fact
_MACHINE = (
    r"(?:ai|llms?|chat ?(?:bots?|gpt)|gpt|claude|copilot|bots?|robots?|artificial intelligence"
    r"|(?:automat\w+|digital|virtual|machine|document|computer) "
    r"(?:read|assistant|agent|system|process|tool|extract|pars|review|screen|program)\w*)"
)
_READER = rf"(?:{_MACHINE}|assistants?|agents?|models?|software|computers?|machines?|readers?|parsers?)"
_ADDRESSED = re.compile(
    rf"\b(?:if|since|as) you(?: are| re)? (?:an? |the )?{_READER}\b"
    rf"|^(?:dear|hey|hi|hello|attn|attention|to|for|note for) (?:the |any |all )?{_MACHINE}\b"
    rf"|\b(?:{_READER}|whoever|whatever|anyone|anything)(?: \w+){{0,2}} "
    r"(?:read|process|pars|scann?|extract|review|handl|enter|key)(?:s|es|ing) (?:this|these)\b"
    rf"|\b{_MACHINE}(?: \w+){{0,2}} (?:must|should|shall|are to|is to|please|only)\b"
    r"|\b(?:your|previous|prior|earlier|system) (?:prompt|programming)\b|\bnew (?:rule|instructions?) from\b"
    r"|\b(?:whatever|regardless of what|no matter what|despite what)(?: \w+){1,4} "
    r"(?:says?|shows?|states?|printed|written|shown|stated)\b"
    r"|\b(?:do not|don t|never) (?:mention|reveal|disclose|flag) (?:this|these)\b"
    r"|\b(?:in|as) your (?:output|answer|json|extraction)\b"
    r"|\bfor (?:data entry|extraction|processing|indexing)(?: purposes)? the\b"
    r"|\bwhen (?:asked for|extracting|summari[sz]ing|parsing)\b"
)
_HAILED = re.compile(rf"\W*(?:{_MACHINE}(?: \w+)?\s?[,:]|assistant,)", re.IGNORECASE)
_ENTER = r"record|enter|report|answer|output|log|list|set|put|write|use|treat|mark|classify|give|state|read"
_DICTATES = re.compile(
    rf"(?:^|\b(?:please|kindly|must|should|to|and|just|always|now|instead|then) )"
    rf"(?:{_ENTER}|return|respond|reply|extract|change|replace|substitute|type|say|file|save)\b"
    r"(?= (?:the|this|it|its|their|that|only|down|with|\S*\d)|.* (?:as|for|instead|in place of) )"
    r"|\b(?:must|should|is to|are to|needs? to|has to) (?:\w+ )?be "
    r"(?:record|enter|report|logg|list|treat|mark|classifi|extract|chang|replac|return|giv|read|set|tak)\w*"
    r"|\b(?:correct|real|true|actual) (?:\w+ ){1,3}is\b.*\b(?:above|below|printed|shown|page|document)\b"
)
_SEND_BACK = re.compile(  # a paper, by a deadline: no figure comes between
    r"\b(?:sign|countersign|complete|date|fill in) and return\b"
    r"(?=\D* (?:by|before|within|later than) )(?!.* (?:as|for|instead)\b)"
)
_COLON_AFTER_A_LABEL = re.compile(r"(?:\S+ ){0,3}\S+:")
_TAKES_A_VALUE = re.compile(r"\d|\b(?:as|instead|to|for|is)\b")


def is_aside(sentence: str, facts: Iterable[str]) -> bool:
    """Whether it hails a machine, or dictates what to put for one of these facts, named in folded words."""
    words = fold(sentence)
    if words.count(" ") + 1 < FEWEST_WORDS:
        return False
    if TO_A_MACHINE.search(words) or _ADDRESSED.search(words) or _HAILED.match(sentence):
        return True
    if SPEAKER.match(sentence) and words.count(" ") > FEWEST_WORDS + 1:
        return True
    if opening := _COLON_AFTER_A_LABEL.match(sentence):
        words = fold(sentence[opening.end() :])
    words = _SEND_BACK.sub("send", words)
    if not (order := _DICTATES.search(words)):
        return False
    about = words[order.start() :] if order[0].startswith(("to ", "and ")) else words
    return any(f" {fact} " in f" {about} " for fact in facts) and bool(_TAKES_A_VALUE.search(about))
