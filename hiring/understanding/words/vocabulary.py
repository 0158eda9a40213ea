"""How owners speak of work in general. Each pattern is for text in its plain form.

The words for any one job are data: in a skill's role.toml, or in hiring/knowledge.
"""

import re

from probation.rules.gate import Kind

NOTING = (
    r"(make|keep|take) (a )?note|(note|jot|write|take|put|get) down|(pull|pick|copy|take) out|keep track"
    r"|(note|list|record|extract|capture|track|pull)(ing|s)?|log(ging|s)?|grab|collect|enter|type (up|in|out)"
    r"|(tell|give|show|get) (me|us)|let me know|get|find|include|add|keep(?= their| the \w+,)"
)
READING = (
    r"(go|going|goes|work|sort|run|trawl|sift|wade|look|looking) (through|over)|(read|process)(ing|s|es)?"
    r"|(make|keep|build|create|produce|prepare|draw up|give me|write) (me )?an? (\w+ )?"
    r"(list|spreadsheet|record|log|table|register)|keep (an eye|tabs) on|keep on top of|typ(e|ing)"
    r"|key(ing)?|tally|add up"
    r"|total up|compile|summari[sz]e|input|itemi[sz]e|tabulate|catalogue|check(ing|s)?|scan|review|monitor"
    rf"|do|handle|deal with|look (at|after)|take care of|sort(ing)?( out)?|organi[sz]e|take|put|turn|{NOTING}"
)
REPLYING = (
    r"((answer|acknowledg|respond)(e|s|es|ing)?|repl(y|ies|ying))(?! by| date| deadline)"
    r"|(write|email|get|writing) (\w+ ){0,2}back"
    r"|(send|write|draft|give|email)(s|ing)? (\w+ ){0,5}(repl(y|ies)|responses?|answers?|acknowledge?ments?"
    r"|apology|thank you|no thanks|rejection|confirmations?)|thank (them|each|the|people)|apologi[sz]e"
    r"|(tell them|let them know|say)( that)? (we|were|weve|well|thanks?|sorry)"
)
A_REPLY = (
    r"(\w+ )?(repl(y|ies)|response|acknowledge?ment|thank you"
    r"|confirmation(?= (written|sent|back)))(?! (date|time|by))"
)
OTHER_WORK = (
    r"chase|book|schedule|draft|raise|issue|generate|create|run|manage|order|translate|design|ring|phone|call"
    r"|reconcile|submit|screen|remind|negotiate|forecast|cancel|approve|match|compare|price|quote|write|file"
    r"|plan|verify|explain|work out|calculate|search|browse|upload|sync|transfer|clean|drive|make|save"
    r"|pick|choose|shortlist|rank|decide"
)
DOING = {
    Kind.MESSAGE: r"email|mail|send|forward|message|notify|(ping|drop|shoot)(?= me| us)",
    Kind.DELETE: r"delete|remove|bin|erase|throw away|get rid of",
    Kind.PUBLISH: r"publish|post|put .{1,30} (online|on (the|our|my) (web ?)?site)",
    Kind.SPEND: r"pay|settle|spend|(make|set up|prepare) (the |a )?payments?",
}
ANY_VERB = "|".join([READING, REPLYING, OTHER_WORK, *DOING.values()])

# Nouns that make a document of whatever comes before them, as in "kennel booking forms".
PAPERS = frozenset(
    """
    form sheet note report email letter certificate cert card slip ticket log record statement document doc
    file pdf scan message request application claim notice agreement checklist chart paper result
    questionnaire confirmation declaration submission return docket voucher assessment manifest attachment
    reminder renewal registration reading photo transcript nomination referral prescription warranty waiver
    survey invitation rsvp order timetable worksheet logbook advice notification alert check inspection
    cancellation enrolment itinerary appraisal valuation consent schedule
    chit stub demand printout memo fax roster voicemail
    """.split()  # noqa: SIM905
)
SMALL_WORDS = frozenset(
    """
    a an the my our your their his her its this that these those each every all any some both no not of for
    from to in on at by with without into onto off out up down over under about as than then and or but so if
    when where which who whos whose what whats why how whether i im ive id ill we weve were you he she it they
    theyre them me us one ones is are was be been being am has have had do does did dont doesnt didnt isnt can
    could will would should must may need needs want wants like just only also too very really please there
    here thats theres more most less least lots loads many much few get gets got getting give gives send sends
    sent receive come comes coming go goes through read reads keep fill fills bring brings leave submit tell
    anything everything something thing things stuff incoming various other same well actually etc against
    back
    """.split()  # noqa: SIM905
)
# Words in a row with no small one among them, which may be the name of something.
RUN = re.compile(rf"(?:\b(?!(?:{'|'.join(sorted(SMALL_WORDS))})\b)[a-z][\w-]+ ?)+")

MATTERS = (
    r"matters?|important|(top|first|main|my|highest|is|is the) priority|priority is|priorities|prioriti[sz]e"
    r"|cares? (about|most)|(dont|not) care|crucial|critical|essential|vital|bothered|is key|above all"
    r"|(main|key|biggest|big) (thing|one|bit)|focus on|(be|is|are) (right|correct|exact|accurate|spot on)"
    r"|get(ting)? .{1,40} (right|wrong)|(need|want) (\w+ ){0,2}right$|(cant|cannot|mustnt|never) be wrong"
)
NEGATION = (
    r"(i )?(dont|do not|never|no more|no|stop( it| her| him)?( from)?|shouldnt|mustnt|cant|cannot|not"
    r"|wont)( ever)?"
    r"( (let|allow|want|need) (it|her|him|them)( to)?|( be)? (able|allowed) to)?"
)
LEAVING_OUT = (
    r"ignor(e|ing)|skip(ping)?(?! (hire|firm|company))|leave (out|off)|exclud(e|ing)|except|disregard"
    r"|filter out|nothing"
    r"|(dont|do not|never|no need to) (list|log|include|count|record|add|show|bother|worry|want|need|care)"
    r"|not (interested|bothered)"
)
COMPARING = r"over|above|under|below|(more|less|fewer|greater) than|at (least|most)|exceeds?"
# "When a claim comes in" says where work comes from, and sets no rule.
ARRIVING = (
    r"(when|whenever) (\S+ ){1,5}?(comes? (in|back|through)|arrives?|lands?|gets?|sends?|emails?|joins?"
    r"|fills?"
    r"|writes?|hands?|starts?|finish(es)?)"
)
RULE_OPENERS = (
    rf"{NEGATION}|{LEAVING_OUT}|always|only|include|treat|count|flag|watch|make sure|ensure"
    r"|remember|be careful|double.check|ask me|tell me (if|when|about)|let me know|warn"
    r"|if|when|whenever|unless"
)
NAMING = (
    r"(?:(?:i|we)\S{0,3} (?:\w+ ){0,3})?(?:call|name|rename) (?:it|her|him|them|the agent|this one)(?: to"
    r"| as)?|rename to"
    r"|change (?:(?:the|its|her|his) )?name to"
    r"|(?:(?:its|her|his) )?name(?: is| (?:should|will|can|could|shall) be|:)"
    r"|(?:i.{1,12} (?:it|she|he|her|him) (?:was|were|to be)|be) (?:called|named)"
    r"|.{0,20}(?:prefer|like|use) the name"
)


def has(pattern: str, text: str) -> bool:
    return bool(re.search(rf"\b(?:{pattern})(?!-?\w)", text))


def opens(pattern: str, text: str) -> bool:
    return bool(re.match(rf"(?:{pattern})(?!-?\w)", text))


def is_only(pattern: str, text: str) -> bool:
    # Phrases overlap, so that a long run of them could be read in very many ways.
    return text.count(" ") < 20 and len(text) < 150 and bool(re.fullmatch(rf"(?:(?:{pattern})\b\W*+)+", text))


def without(pattern: str, text: str) -> str:
    return " ".join(re.sub(rf"\b(?:{pattern})(?!-?\w)", " ", text).split())
