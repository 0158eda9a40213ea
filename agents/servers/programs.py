"""Servers that run as programs on this computer.

Only a file in the data folder can name a command. No page writes it, and no backup carries it.
"""

from pathlib import Path

from django.conf import settings
from pydantic import BaseModel, Field, ValidationError

from office.errors import RefusedError

FILE = "mcp-servers.json"


class Program(BaseModel, frozen=True):
    command: str = Field(min_length=1)
    args: tuple[str, ...] = ()
    env: dict[str, str] = Field({}, repr=False)
    cwd: Path | None = None


class _File(BaseModel):
    programs: dict[str, Program] = Field(alias="mcpServers")


def configured() -> dict[str, Program]:
    try:
        return _File.model_validate_json((settings.STAFFROOM_HOME / FILE).read_text("utf-8-sig")).programs
    except FileNotFoundError:
        return {}
    except (OSError, UnicodeDecodeError):
        raise RefusedError(f"{FILE} in the data folder cannot be read as UTF-8 text.") from None
    except ValidationError as error:
        first = error.errors()[0]
        where = "".join(f"{step}: " for step in first["loc"])
        raise RefusedError(f"{FILE} in the data folder has a fault. {where}{first['msg']}.") from None


def named(name: str) -> Program:
    if program := configured().get(name):
        return program
    raise RefusedError(f"{FILE} in the data folder names no program called “{name}”.")
