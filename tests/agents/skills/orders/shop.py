"""A bakery's price list, and orders for it."""

from agents.llm.scripted import Scripted
from agents.skills.orders import SKILL
from agents.skills.skill import Brief, Reference
from tests.agents.documents.files import only

PRICES = """Code,Item,Unit,Price (£)
B1,Sourdough loaf,each,4.20
B2,Seeded sourdough loaf,each,4.80
B3,Baguette,each,1.90
P1,Croissant,each,1.60
P2,Almond croissant,each,2.30
P3,Cheese and onion pasty,each,3.10
C1,Chocolate muffin,each,2.00
C2,Lemon drizzle cake,each,14.00
C3,"Carrot cake, small",each,9.00
C4,"Carrot cake, large",each,18.00
C5,Wedding cake,each,POA
G1,Eggs,box of 6,2.40
G2,Cheddar,kg,12.00
G3,Butter,each,2.60
N-10,Blue napkins,box of 100,5.00
N-11,Red napkins,box of 100,5.00
S-20,Wood screws 4 x 40mm,box of 200,6.00
S-21,Wood screws 5 x 50mm,box of 200,8.00
"""


def brief(prices=PRICES):
    data = prices.encode() if isinstance(prices, str) else prices
    return Brief(company="Crumb Bakery", references={"prices": Reference(name="prices.csv", data=data)})


def mail(body, subject="Hello", kind="plain"):
    head = f"From: Jo Fry <jo@fry.example>\nSubject: {subject}\nDate: Mon, 07 Sep 2026 09:00:00 +0100\n"
    return only(f"{head}Content-Type: text/{kind}; charset=utf-8\n\n{body}".encode())


def read(document, prices=PRICES, script=None):
    document = mail(document) if isinstance(document, str) else document
    return SKILL.read(document, brief(prices), Scripted(script))


def told(reading):
    """Such as "2 Baguette; ? 3 Croissant; no 1 kite", where a question mark is a line to check."""
    return "; ".join(
        f"{'? ' * bool(line.unsure)}{'no ' * (line.values['listed'] == 'no')}"
        f"{line.values['quantity'] or '_'} {line.values['item']}"
        for line in reading.lines
    )
