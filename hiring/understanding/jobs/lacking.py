"""What no agent can do, said plainly, with the nearest thing that one can."""

from dataclasses import dataclass

from agents.skills.catalogue import SKILLS
from hiring.drafts.sketch import Sketch
from hiring.understanding.meaning import Meaning
from hiring.understanding.words import vocabulary as words
from hiring.understanding.words.clauses import Clause
from hiring.understanding.words.vocabulary import has, opens

SPREADSHEET = r"spread ?sheets?|excel|csv|(for|to) (my|our|the) (accountant|bookkeeper)"


@dataclass(frozen=True)
class Lack:
    signs: str
    remark: str
    nearest: str = ""  # a job to offer in its place, in an owner's words


_PROGRAMS = (
    r"xero|quickbooks|sage|freeagent|google sheets?|hmrc|salesforce|hubspot|crm|shopify|slack|trello|myob"
)
_LACKS = (
    Lack(
        r"^(ring|phone|telephone|cold.call|call)(ing)? (up|round|back|(the"
        r"|my|our|all|any|every|each) (?!list|agent)\w+"
        r"(?!.* (column|field|one))|people|\w+s)|(answer|take|make|pick up|handle|man|do)(ing|s)? (\w+ ){0,2}"
        r"(phones?|telephone|calls)(?! (number|message|note|bill|log))"
        r"|^(take|make|book|do|handle)\w* (\w+ ){1,2}(over|by|on) (the )?(tele)?phone"
        r"|^(text|sms|whatsapp) (me|them|the|my|our|\w+s)",
        "Staffroom cannot make or take phone calls, or send texts. "
        "It can log messages that are written down.",
        "Log phone messages",
    ),
    Lack(
        r"^(browse|google|scrape|surf)|^(search|check|look|watch|monitor"
        r"|find|research|go|visit|track|compare|keep)"
        r"\w* .*(online|internet|the web|web ?sites?(?! \w+s)|ebay|amazon for)|log (in|on) ?to"
        r"|^(update|edit|change) (the|my|our) web ?site",
        "Staffroom cannot browse websites or sign in to them. It can read pages that you save as files.",
        "List the item and price from saved price sheets",
    ),
    Lack(
        r"^(post|tweet|run|manage|do|handle|update|put|share|schedule"
        r"|write)\w* .*(social media|socials|instagram"
        r"|facebook|twitter|tiktok|linkedin)|^tweet|^social media",
        "Staffroom cannot post to social media. It can answer and log enquiries that reach you by email.",
        "Answer enquiries and log them",
    ),
    Lack(
        rf"(in|into|to|onto|on|with|update|sync) (my |our |the )?({_PROGRAMS})"
        r"|^(file|submit) (my|the|our) (\w+ )?returns?",
        "It cannot put anything into another program. Its rows go to a list here, which downloads as a "
        "spreadsheet for you to import.",
    ),
    Lack(
        r"^(transfer|move|wire|send) (\w+ ){0,2}(money|funds|cash|wages)"
        r"|(make|do|send) (\w+ )?bank (transfers?|payments?)"
        r"|^pay\w* .*(bank|account|bacs)|^pay (the |my |our "
        r"|all )*(\w+ )?(bills|staff|wages|suppliers|invoices)$",
        "Staffroom cannot move money at a bank. The most that it can do is list what is owed, and record "
        "payment orders for you to approve and take to the bank.",
        "List my supplier invoices",
    ),
    Lack(
        r"^(chas(e|ing)|remind)\b.*(paid|pay|unpaid|overdue|late|debtors?|debts?|owes?|invoices|money"
        r"|payments?)"
        r"|^remind(?! me| us)",
        "Staffroom cannot chase people, since an agent acts only on documents that reach it. "
        "It can list what is due.",
        "List my sales invoices and when each is due",
    ),
    Lack(
        r"^(do|run|work out|calculate) (the |my |our )?(payroll|wages)$",
        "Staffroom cannot run a payroll. It can list the figures that go into one.",
        "Log the hours on timesheets",
    ),
    Lack(
        r"^(re ?order|buy|order (the|my|our|more|new|stock|supplies))",
        "Staffroom cannot buy anything. It can list what is running short.",
        "Read stock counts and list what is short",
    ),
    Lack(
        r"^(write|draft|design|create|make|do)\w* (\w+ ){0,3}(blogs?( posts?)?|newsletters?|articles?"
        r"|adverts?|ads|logos?"
        r"|flyers?|posters?|marketing|web ?site|presentations?|menus?)(?! \w+s)"
        r"|^(raise|issue|create|generate|write|send( out)?|make|prepare)\w* (the |my |our |out |up )*"
        r"((customer|sales) )?(invoices|quotes|estimates|contracts|payslips)(?! (in|into|to an?)\b)"
        r"|^translat(e|ing)",
        "Staffroom cannot write or translate documents. It writes only replies to what it reads.",
        "Answer enquiries and log them",
    ),
    Lack(
        r"^(pick|choose|select|decide|shortlist|rank|judge)\w* (\w+ ){0,2}(best|cheapest|who|which|whether"
        r"|candidates|applicants)|^(shortlist|rank)|(tell me|say) (which|who)\w* (\w+ ){0,2}(best|cheapest)",
        "It cannot choose between documents. It lists the facts side by side, for you to choose.",
    ),
    Lack(
        r"^(clean|sweep|mop|hoover|water|drive|deliver|unload|stack|lift"
        r"|fix|repair|paint|cook|serve|walk|feed|wash"
        r"|shred|print|pack|lock|mow|restock|tidy|make (the )?(tea"
        r"|coffee))(?! (\w+ ){0,2}(rows?|list|notes|sheets|typos))"
        r" (the|my|our|up|out|all|old|\w+s)",
        "Staffroom cannot do physical work. It can keep the paperwork for it.",
        "Log job sheets",
    ),
)
_CROSS_CHECKING = (
    r"reconcil\w+|(against|(match|compare)\w* .*(to|with)) (the|my|our) (\w+ ){0,2}(\w+s|list|bank|rota"
    r"|diary)$"
)
_SHORTFALLS = {
    r"sign(ed)? (it |them )?off (as|with|from)": "Every reply is signed with your business’s name.",
    SPREADSHEET: (
        "Its list downloads as a spreadsheet whenever you want one. Your accountant can fetch it too, "
        "if you invite them under Settings."
    ),
    r"(?<!to )(my|our|the) (inbox|mailbox)|(?<!@)(gmail|outlook)": (
        "It reads mail only if you allow that under “It reads”, and connect the mailbox in Settings."
    ),
    r"dropbox|google drive|onedrive": (
        "It cannot fetch documents for itself. You give it the files or saved emails to read."
    ),
    r"^(chase|chasing|remind)": (
        "It cannot chase people by itself, since it works only on the "
        "documents that reach it. It can list who to chase."
    ),
}


def lack_in(clause: Clause) -> Lack | None:
    if opens(words.NEGATION, clause.plain) or opens(words.NAMING, clause.plain):
        return None
    return next((lack for lack in _LACKS if has(lack.signs, clause.plain)), None)


def shortfalls(clause: Clause, sketch: Sketch) -> list[Meaning]:
    """Whatever these words take for granted, and an agent cannot do."""
    if not sketch.skill:
        return []
    found = [Meaning(remark=remark) for sign, remark in _SHORTFALLS.items() if has(sign, clause.plain)]
    if has(_CROSS_CHECKING, clause.plain) and not SKILLS[sketch.skill].needs:
        remark = "It reads each document by itself, and cannot check one against another or against a list."
        found.append(Meaning(remark=remark, is_unmet=True))
    return found
