"""Yes and no, as people say them, at the start of a message. What follows is read like any other words."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from hiring.understanding.words import vocabulary as words
from hiring.understanding.words.spelling import plain
from hiring.understanding.words.vocabulary import has, is_only, opens

MOST_WORDS = 20

_FIRM = r"y|ye+s+|yeah?|yeh|yep|yup|aye|go ahead|fine"
_YES_WITH_A_NO_IN_IT = (
    r"(no|not a) (problems?|probs?|worries|objections?)|(dont|cant) see why not|why not|(dont|do not) mind"
)
_YES = (
    rf"{_FIRM}|ok|okay|okey dokey|k|sure|certainly|absolutely|definitely|totally|indeed|of course|agreed?"
    r"|approved?|allow(ed)?|confirm(ed)?|granted|correct|alright|(all|thats|that is|quite) right|righto|good"
    r"|great|perfect|lovely|brilliant|excellent|grand|fab|cool|happy|acceptable|reasonable|sensible|proceed"
    r"|fair enough|go (on|for it)|(carry|crack) on|do (it|that|so)(?! all)|please do|by all means|works"
    r"|suits|will do"
    r"|(it|she|he|they) (may|can)|let (it|her|him)|feel free|be my guest|spot on|(think|suppose|guess) so"
)
_NO = r"n|no+|nope|nah|not|never(?! ?mind)|none|dont|cant|cannot|mustnt|shouldnt|leave (it|that)( out)?"
_UNSURE = r"not (so |too |really )?sure|unsure|maybe|perhaps|(dont|do not) know|dunno|no idea|let me think"
# Words that go round an answer and add nothing to it.
_PADDING = (
    r"please|thanks?( you)?|ta|cheers|sorry|oh|ah|um+|hmm+|well|right|then|mate|actually|really|very|much"
    r"|quite|just|too|so|i|im|id|am|we|were|me|us|you|it|its|she|he"
    r"|her|him|that|thats|thatll|thatd|this|these"
    r"|those|they|theyre|them|all|both|three|everything|lot|things?|the|a|is|are|be|do|does|should|would|will"
    r"|sounds?|looks?|seems?|by|with|for|to|of|at|now|yet|moment|way|rather|prefer|want|need|like|think|many"
)
PHRASES = f"{_YES_WITH_A_NO_IN_IT}|{_UNSURE}|{_YES}|{_NO}|{_PADDING}"

_WORD = re.compile(r"[\w'’]+")
_PAUSE = re.compile(r"\s*$|[ \t]*(?:[,.;!?\n–—]|- )|\s+(?:and|but|also|plus)\b", re.IGNORECASE)
# Where "|" marks the cut: "never|, ever guess" and "yes, do| not guess" are cut in the middle of a rule.
_CUT_SHORT = re.compile(r"\b(?:(?:never|dont|do not|mustnt)\|\s*[,–—-]|do\| not\b)", re.IGNORECASE)
_CONDITION = r"if|unless|only|just|except|apart|not|without|provid(ed|ing)|(as|so) long as|wait|hang on"
_PICKING = r"the (first|second|third|last|other)( one| two| thing| bit)?(?! \w)|(that|this) one"
_GOING_ON = "|".join([words.NAMING, words.RULE_OPENERS, _CONDITION, *words.DOING.values()])


class Answer(Enum):
    YES = auto()
    NO = auto()
    UNCLEAR = auto()  # "not sure", "yeah no", "yes, but only the first"


@dataclass(frozen=True)
class Opening:
    answer: Answer | None
    rest: str
    condition: str = ""  # the words that kept a yes from being plain


def opening(message: str) -> Opening:
    """The longest run of first words that is only an answer."""
    message = message.replace("👍", "yes,").replace("👎", "no,")
    for word in reversed(list(_WORD.finditer(message))[:MOST_WORDS]):
        said, after = plain(message[: word.end()]), message[word.end() :]
        answer = _answer(said) if is_only(PHRASES, said) else None
        runs_on = answer is Answer.YES and has(_FIRM, said) and opens(_GOING_ON, plain(after))
        if answer and (_PAUSE.match(after) or runs_on) and not _CUT_SHORT.search(f"{said}|{after}"):
            return _with_what_follows(answer, said, after)
    return Opening(None, message)


def _answer(said: str) -> Answer | None:
    said = re.sub(rf"\b(?:{_YES_WITH_A_NO_IN_IT})\b", "ok", said)
    if has(_UNSURE, said) or (has(_NO, said) and has(r"ye+s+|yeah?|yep|yup", said)):
        return Answer.UNCLEAR
    if has(_NO, said):
        return Answer.NO
    return Answer.YES if has(_YES, said) else None


def _with_what_follows(answer: Answer, said: str, after: str) -> Opening:
    rest = after.lstrip(" \t\r\n,.;:!?–—-")
    if "?" in said or after.lstrip().startswith("?"):
        return Opening(Answer.UNCLEAR, rest)
    sentence, *later = re.split(r"(?<=[.!?])\s+|\n", rest, maxsplit=1)
    following = re.sub(r"^(and|but|actually)\b\W*", "", plain(sentence))
    takes_it_back = is_only(PHRASES, following) and _answer(following) in (Answer.NO, Answer.UNCLEAR)
    if answer is Answer.YES and (opens(_CONDITION, following) or has(_PICKING, following) or takes_it_back):
        return Opening(Answer.UNCLEAR, "".join(later), sentence)
    # In "ok, what can it see?" the first word only clears the throat.
    if is_only("ok|okay|alright|right|oh|well", said) and rest and not re.match(r"[.!]|,? and\b", after):
        return Opening(None, rest)
    return Opening(answer, rest)
