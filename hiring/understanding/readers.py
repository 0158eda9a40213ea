"""Each reader is sure of one sort of clause. The order settles which has a clause that two could read."""

from collections.abc import Callable

from hiring.understanding import (
    conditions,
    enquiries,
    particulars,
    priorities,
    rules,
    talk,
    timetable,
    tools,
    writing,
)
from hiring.understanding.fields import correcting, noting, sums
from hiring.understanding.jobs import changing
from hiring.understanding.meaning import Meaning, Situation
from hiring.understanding.words.clauses import Clause

Reader = Callable[[Clause, Situation], Meaning | None]

# A clause can say any of these beside something else: "every Friday, answer them politely".
BESIDES: tuple[Reader, ...] = (
    writing.reply,
    writing.point,
    writing.summary,
    writing.voice,
    timetable.schedule,
)
READERS: tuple[Reader, ...] = (
    rules.lifts_the_gate,
    rules.dictated,
    changing.everything,
    talk.small_talk,
    writing.drafts_only,
    correcting.rename,
    particulars.name,
    particulars.budget,
    particulars.model,
    rules.drop,
    enquiries.enquiry,
    particulars.signer,
    changing.separate_hire,
    sums.work_out,
    noting.swap,
    correcting.drop,
    correcting.correct,
    priorities.reorder,
    tools.forbidden,
    conditions.limit,
    tools.wanted,
    changing.reworded,
    noting.note_down,
)
