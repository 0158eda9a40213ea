"""How each tool is put to an agent that runs elsewhere, and what its work still needs."""

from agents.imported.outside import Outside
from agents.imported.scripts import RunScript
from agents.loop.choosing import FINISH
from agents.loop.desk import Desk
from agents.loop.turns import offers_at
from agents.tools.files import SaveFile
from agents.tools.leave_note import LeaveNote
from agents.tools.look_at_list import LookAtList
from agents.tools.pages import PublishPage
from agents.tools.read_documents import ReadDocuments
from agents.tools.send_mail import SendMail
from agents.tools.tool import AnyTool, Offer

_CHECKED_WHOLE = (ReadDocuments, LeaveNote, LookAtList, SendMail, SaveFile, PublishPage, Outside)


def takes_whole_arguments(tool: AnyTool) -> bool:
    """Whether `inspect` takes none of them on trust. For any other tool, code fills in what must be exact."""
    return isinstance(tool, _CHECKED_WHOLE) and not isinstance(tool, RunScript)


def on_offer(desk: Desk) -> dict[str, Offer]:
    return {name: offer for name, offer in offers_at(desk).items() if name != FINISH}


def owed(desk: Desk) -> dict[str, Offer]:
    """The agent words its own mail, so any that it has sent, or been refused, is taken to be the reply."""
    needed = {name: offer for name, offer in on_offer(desk).items() if offer.owed}
    if desk.tried(SendMail.name):
        needed.pop(SendMail.name, None)
    return needed
