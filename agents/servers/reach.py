"""How a server is reached, and the ways in which that can go wrong."""

from dataclasses import dataclass, field

from agents.models import ToolServer
from agents.servers import programs
from agents.servers.definitions import Definition
from agents.servers.programs import Program
from office import secrets

SHORTEST_SECRET = 8


class TroubleError(Exception):
    """The tool was not called, or did not run. The message is fit to show an owner."""


class CutOffError(Exception):
    """The call was sent, and no answer says that it was done, or that it never ran."""


class ChangedError(Exception):
    """The tool was not called, since its server no longer describes it in the same way."""

    def __init__(self, listed: list[Definition]) -> None:
        self.listed = listed


@dataclass(frozen=True)
class Reach:
    key: str  # its server's
    program: Program | None = None
    address: str = field(default="", repr=False)
    headers: dict[str, str] = field(default_factory=dict, repr=False)

    @classmethod
    def of(cls, server: ToolServer) -> "Reach":
        if server.program:
            return cls(server.key, programs.named(server.program))
        headers = {server.header: secrets.decrypt(server.encrypted_secret)} if server.header else {}
        return cls(server.key, address=secrets.decrypt(server.encrypted_address), headers=headers)

    def hushed(self, text: str) -> str:
        """A server may quote its key back, above all in an error."""
        for value in self.headers.values():
            if len(secret := value.split()[-1]) >= SHORTEST_SECRET:
                text = text.replace(secret, "[secret]")
        return text
