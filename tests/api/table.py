"""Reading who_may_do_what.txt."""

from dataclasses import dataclass
from pathlib import Path

PEOPLE = ("owner", "reviewer", "accountant")
TOKENS = tuple(f"{person}’s token" for person in PEOPLE)
AGENTS = ("agent", "another agent")
CALLERS = (*PEOPLE, *TOKENS, *AGENTS, "removed person", "prometheus", "nobody")
METHODS = ("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS")
USE_UP_A_CODE = {"openid_connect_callback", "mailbox_signed_in"}  # so a link checker's HEAD is refused

GROUPS = {
    "-": (),
    "anyone": CALLERS,
    "staff": PEOPLE,
    "judges": PEOPLE[:2],
    "owners": PEOPLE[:1],
    "holder": ("owner",),  # the scene's token and second step are hers
    "staff-tokens": TOKENS,
    "judge-tokens": TOKENS[:2],
    "owner-tokens": TOKENS[:1],
    "agents": AGENTS,
    "prometheus": ("prometheus",),
}


@dataclass(frozen=True)
class Row:
    name: str
    get: str
    post: str

    def lets(self, caller, method):
        if method == "HEAD" and self.name in USE_UP_A_CODE:
            return False
        return caller in GROUPS[{"GET": self.get, "HEAD": self.get, "POST": self.post}.get(method, "-")]


_lines = Path(__file__).with_name("who_may_do_what.txt").read_text().splitlines()
ROWS = [Row(*line.split()) for line in _lines if line and not line.startswith("#")]
