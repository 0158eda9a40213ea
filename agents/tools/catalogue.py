"""Every tool that a job file may name."""

from agents.extending.catalogue import Catalogue, Source
from agents.extending.tools import MissingTool, checked_tool
from agents.imported import scripts
from agents.imported.opening import OpenSkill
from agents.models import ListedTool
from agents.servers import tool as servers
from agents.tools.add_rows import AddRows
from agents.tools.alter_rows import ChangeRow, DeleteRow
from agents.tools.files import DeleteFile, SaveFile
from agents.tools.hand_off import PassOn
from agents.tools.leave_note import LeaveNote
from agents.tools.look_at_list import LookAtList
from agents.tools.pages import PublishPage, TakeDownPage
from agents.tools.payments import ChangePayment, OrderPayment
from agents.tools.read_documents import ReadDocuments
from agents.tools.search_handbook import SearchHandbook
from agents.tools.send_mail import SendMail
from agents.tools.tool import AnyTool

_ALL: tuple[AnyTool, ...] = (
    ReadDocuments(),
    AddRows(),
    LeaveNote(),
    LookAtList(),
    SearchHandbook(),
    ChangeRow(),
    DeleteRow(),
    SaveFile(),
    DeleteFile(),
    SendMail(),
    PublishPage(),
    TakeDownPage(),
    OrderPayment(),
    ChangePayment(),
    PassOn(),
    OpenSkill(),
)

# Each comes and goes with the colleagues or skills that an owner names, on a page of its own.
ARRANGED_ELSEWHERE = (PassOn.name, OpenSkill.name)

TOOLS = Catalogue[AnyTool](
    {tool.name: tool for tool in _ALL},
    group="staffroom.tools",
    check=checked_tool,
    stand_in=MissingTool,
    sources=[
        Source(scripts.PREFIX, scripts.find_script),
        Source(ListedTool.PREFIX, servers.find_tool, servers.MISSING),
    ],
)
