"""The skill of turning customers' orders into priced lines."""

from pathlib import Path

from agents.skills.orders.fields import FIELDS
from agents.skills.orders.price_list import PRICES
from agents.skills.orders.reader import read_order
from agents.skills.orders.varying import vary
from agents.skills.skill import Skill

SKILL = Skill(folder=Path(__file__).parent, fields=FIELDS, needs=(PRICES,), read=read_order, vary=vary)
