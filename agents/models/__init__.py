from agents.models.agent import Agent, JobVersion
from agents.models.arrival import Arrival
from agents.models.cabinet import BankFile, Page, PaymentOrder, SavedFile
from agents.models.connection import Connection
from agents.models.costs import Listing, MonthlyBudget, Spending
from agents.models.extension import Classification, ImportedSkill, KnownHook, Script
from agents.models.handbook import Article, Hit, Search
from agents.models.mailbox import FetchedMessage, Mailbox
from agents.models.period import Period
from agents.models.reference import ReferenceFile
from agents.models.row import Row
from agents.models.ruling import Rule, Ruling
from agents.models.run import ModelCall, Run
from agents.models.server import ListedTool, ToolServer
from agents.models.work import Item, KeptReading, SecondReading, Work

__all__ = [
    "Agent",
    "Arrival",
    "Article",
    "BankFile",
    "Classification",
    "Connection",
    "FetchedMessage",
    "Hit",
    "ImportedSkill",
    "Item",
    "JobVersion",
    "KeptReading",
    "KnownHook",
    "ListedTool",
    "Listing",
    "Mailbox",
    "ModelCall",
    "MonthlyBudget",
    "Page",
    "PaymentOrder",
    "Period",
    "ReferenceFile",
    "Row",
    "Rule",
    "Ruling",
    "Run",
    "SavedFile",
    "Script",
    "Search",
    "SecondReading",
    "Spending",
    "ToolServer",
    "Work",
]
