from datetime import date
from pathlib import Path

from staffroom.kit import Kind, No, tool

ROOMS = {"Olive Hartley": "the front office", "Ravi Shah": "the workshop"}


@tool("Find the host’s room", kind=Kind.READ)
def find_room(host: str) -> str | No:
    return f"They are in {ROOMS[host]}." if host in ROOMS else No(because="Nobody of that name works here.")


@tool("Print a visitor’s badge", kind=Kind.CHANGE)
def print_badge(visitor: str, day: date) -> str:
    with Path("badges.txt").open("a", encoding="utf-8") as badges:
        badges.write(f"{visitor}, {day:%d %B %Y}\n")
    return "The badge was printed."
