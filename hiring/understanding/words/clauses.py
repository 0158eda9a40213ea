"""Cutting a message into clauses that each say one thing."""

import re
from dataclasses import dataclass
from itertools import takewhile

from django.utils.functional import cached_property

from hiring.knowledge.labels import HEADS
from hiring.understanding.words import vocabulary as words
from hiring.understanding.words.spelling import plain
from hiring.understanding.words.vocabulary import has, is_only, opens

_BREAK = re.compile(
    r"\s*\n\s*|(?<!\be\.g)(?<!\bi\.e)(?<!\betc)(?<!\bltd)(?<!\binc)(?<!\bmr)(?<!\bmrs)(?<!\bco)(?<!\bst)"
    r"(?:(?<=[?!])|(?<!\d)\.+|(?<=\d\d)\.|;)\s++(?!then\b)|;(?! ?then\b)",
    re.IGNORECASE,
)
_SHORTENED = re.compile(r"\b(?:[A-Z]\.){2,}(?= [a-z])|\b[Nn]o\.(?= of\b)|(?<=[a-z] )(?:no|ref)\.(?=,| and\b)")
_BULLET = re.compile(r"^[ \t]*(?:[-*•–]|\d{1,2}[.)])[ \t]+", re.MULTILINE)
_SHORT_ITEMS = re.compile(r"(?:;(?: \w+){1,3})+;")  # "name; date of birth; phone" is one list
_SHORT_LINES = re.compile(r":[ \t]*((?:\s*\n[ \t]*\S+(?: \S+){0,5}[ \t\r]*$){2,})", re.MULTILINE)
_JOINT = re.compile(
    r"((?:, | [-–—] | (?=(?:and|n|&|but|then|plus|only|so) |(?:for|of"
    r"|on) (?:any|anything|those|(?:the )?ones) ))"
    r"(?:(?:and|n|&|but|then|plus|so) )*)",
    re.IGNORECASE,
)
_FILLER = re.compile(
    r"(?:(?:hi|hello|hey|ok|okay|so|well|oh|um|erm|and|but|also|plus|please|pls|actually|sorry|wait|hmm|btw"
    r"|right(?=,)|then|basically|hiya|ideally|no(?=,| wait| actually)|i meant?|change of plan"
    r"|(?:scrap|scratch|forget) that(?=,)|on second thoughts?|one more thing|(?:new )?rule:"
    r"|add a rule(?: that| to)?)(?![\w&'’])[\s,:!-]*+)*",
    re.IGNORECASE,
)
_WANT = r"(?:(?:i|we)(?:['’]?d| would| just| really)? )?(?:need|want|like|love|could do with)"
_WORKER = r"some ?one|somebody|something|an? (?:\w+ )?(?:agent|assistant|bot)|it|she|he|her|him|you|u"
_WAYS_TO_ASK = (
    rf"(?:{_WANT}|(?:i['’]?m |i am )?looking for|(?:can|could) i (?:have|get|hire)|hire)(?: to hire)?"
    rf" (?:{_WORKER}|help)(?: to| (?:who|that)(?: can| will)?| with| w/| for)?",
    rf"{_WANT} to stop(?= \w+ing)|(?:i['’]?m |i am )?(?:sick|tired|fed up) (?:of|with)",
    rf"{_WANT} that (?:{_WORKER})|{_WANT} to(?! know)|some ?(?:one|body|thing) to|help(?: me)?(?: to| with)?",
    r"(?:what|all) (?:i|we) (?:need|want) is(?: for)?(?: some ?(?:one|body|thing)| it)? to",
    rf"(?:can|could|will|would|let|have|make) (?:{_WORKER})|allow (?:it|her|him) to|let['’]?s",
    r"(?:it|she|he|you) (?:should|must|can|may|will|needs to|has to)",
    r"(?:it|she|he)(?= (?:should|must|can|won)n?['’]?(?:no)?t)",
    r"(?:change )?(?:the|its|her|his) job (?:is to|is|should be to|to)|job:",
    r"(?:can|could|shall|should|why don['’]?t) we|i(?:['’]?d| would)(?: rather)?(?= put| call| say| make)",
    r"maybe|i think|(?:what|how) about",
    r"(?:every|each|once a) (?:morning|day|week|month|quarter)|please|also|just|instead",
)
_ASKING = re.compile(rf"(?:(?:{'|'.join(_WAYS_TO_ASK)})[\s,:]+)*", re.IGNORECASE)
_NEW_TOPIC = (
    rf"{words.NAMING}|call the list|(the )?budget (is|of|\W?\d+)|never|always|dont|do not|{words.LEAVING_OUT}"
    r"|flag|make sure|only|(\w+ ){1,2}(signs|(should|can|will) sign)|what (can|does|will)|drop|rename|lose"
    r"|(for|of|on) (any|anything|those|(the )?ones)|(i|we) (\w+ )?(need|want|get|have|run)|keep (it|them)"
    r"|(id|wed) (\w+ )?like|need|want|(for|from) each|(\w+ ){1,3}(=|is (\w+ ){1,3}(minus|times))|be|sound"
    r"|forget|no need"
    r"|sign (it |them )?off|(can|could) (it|you)"
    r"|(its|it is|thats|that is|theyre) (a|an|called)"
)
# A verb is known by what follows it: "email the list" is a task, and "email address" is not.
_OBJECT = (
    r"me|us|them|em|it|the|my|our|their|an?|any|all|each|every"
    r"|everything|anything|those|to|back|out|up|down|of"
    r"|what|whats|which|who|whos|when|how|whether|if|people|\w+ly|(\w+ ){0,2}\w{3,}[^s\W]s"
)
_VERB_SIGNS = rf"the|an?|my|our|their|its|me|them|also|{words.NOTING}"
_NEW_TASK = (
    rf"({words.ANY_VERB}):? ({_OBJECT})|(note|list|log|record|extract|add):? (?!please|too|thanks)\w+"
    rf"|{words.REPLYING}"
)


@dataclass(frozen=True)
class Clause:
    said: str
    joint: str = ""  # what ties it to the clause before; empty at the start of a sentence
    reworded: str = ""  # plain words to read in place of the owner's own

    @cached_property
    def text(self) -> str:
        """The owner's own words, with no "oh, and" before them."""
        return _FILLER.sub("", self.said, count=1).strip() or self.said

    @cached_property
    def request(self) -> str:
        """The same, with no "I need someone to" either."""
        return _ASKING.sub("", self.text, count=1) or self.text

    @cached_property
    def plain(self) -> str:
        return self.reworded or plain(self.request).strip(" .!?,")


def split(message: str) -> list[Clause]:
    message = _SHORTENED.sub(lambda short: short[0].replace(".", ""), message)
    message = _SHORT_ITEMS.sub(lambda items: items[0].replace(";", ","), message)
    lines = _SHORT_LINES.sub(_as_one_line, _BULLET.sub("", message))
    sentences = (" ".join(part.split()) for part in _BREAK.split(lines))
    return [part for sentence in sentences for part in _parts(sentence) if any(map(str.isalnum, part.said))]


def _as_one_line(found: re.Match[str]) -> str:
    """A heading with a few words on each line below it is a list, unless those lines are orders."""
    lines = [line.strip() for line in found[1].splitlines() if line.strip()]
    listed = list(takewhile(lambda line: ":" not in line and not _is_new(Clause(line).plain), lines))
    return f": {', '.join(listed)}\n" + "\n".join(lines[len(listed) :])


def _parts(sentence: str) -> list[Clause]:
    first, *rest = _JOINT.split(sentence)
    parts = [["", first]]  # each is joints and pieces, in turn
    for joint, piece in zip(rest[::2], rest[1::2], strict=True):
        so_far, text = "".join(parts[-1][1:]), Clause(piece).plain
        if _FILLER.fullmatch(so_far + joint) or not _starts_afresh(
            Clause(piece), joint, Clause(so_far).plain
        ):
            parts[-1] += [joint, piece]
        elif (
            "and" in joint
            and has(words.MATTERS, text)
            and has("matter|are", text)
            and not opens(words.ANY_VERB, text)
        ):
            # "…, the total and the VAT matter most": the total belongs with what follows it.
            parts[-1:] = [parts[-1][:-2], [*parts[-1][-2:], joint, piece]]
        else:
            parts.append([joint, piece])
    return [Clause("".join(part[1:]).strip(" ,."), part[0]) for part in parts if part]


def _starts_afresh(clause: Clause, joint: str, after: str) -> bool:
    piece = clause.plain
    is_waiting = opens("if|when|whenever|unless|for any", after) and not opens(words.ARRIVING, after)
    if is_waiting or after.count("(") > after.count(")"):
        return False
    if is_only(r"(from|for|on) (each|every|all)( of)?( \w+){1,3}|i|we|id|it|should|but", after):
        return False
    if opens(_NEW_TOPIC, piece) or opens(_NEW_TOPIC, plain(clause.text)) or has(words.MATTERS, piece):
        return True
    if piece.split()[1:2] == ["of"]:
        return False  # "type of work" is a thing, though "type" is a verb too
    if piece.rpartition(" ")[2] in HEADS and len(piece.split()) <= 3 and not has(_VERB_SIGNS, piece):
        return False  # "check out date" is one more thing in a list
    # In "never pay, delete or publish" the "never" runs on. In "never guess, and email me" it does not.
    is_cut_off = has("but", joint) or joint.lower() == ", and " or opens(words.NOTING, piece)
    if opens(words.NEGATION, after) and not is_cut_off:
        return False
    return opens(_NEW_TASK, piece) or (opens(_NEW_TOPIC, after) and has("plus", joint))


def _is_new(text: str) -> bool:
    return opens(_NEW_TOPIC, text) or opens(_NEW_TASK, text) or has(words.MATTERS, text)
