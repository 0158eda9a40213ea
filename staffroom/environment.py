"""What the environment says, and the data folder that it points to."""

import os
import re
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Literal

import dj_database_url
from platformdirs import user_data_path
from pydantic import Field, HttpUrl, ValidationInfo, field_validator
from pydantic_settings import BaseSettings


class Environment(BaseSettings, env_prefix="STAFFROOM_", env_ignore_empty=True, hide_input_in_errors=True):
    home: Path = user_data_path("staffroom", appauthor=False)
    url: HttpUrl | None = None
    model_seconds: float = Field(180, gt=0)
    alert_networks: str = ""
    database_url: str | None = Field(None, validation_alias="DATABASE_URL")
    redis_url: str | None = Field(None, validation_alias="REDIS_URL")
    files: str | None = None
    log: Literal["plain", "json", "revealing"] = "plain"
    metrics_token: str | None = Field(None, min_length=20)

    @field_validator("database_url")
    @classmethod
    def _is_a_database(cls, url: str | None) -> str | None:
        if url and not url.startswith(("postgres://", "postgresql://", "pgsql://", "sqlite://")):
            raise ValueError("It should begin postgres://. Leave it unset for SQLite")
        try:
            dj_database_url.parse(url or "sqlite://")
        except dj_database_url.ParseError:
            raise ValueError("Write any / ? # or @ in its password as %2F, %3F, %23 or %40") from None
        return url

    @field_validator("redis_url")
    @classmethod
    def _is_redis(cls, url: str | None) -> str | None:
        if url and not url.startswith(("redis://", "rediss://")):
            raise ValueError("It should begin redis:// or rediss://")
        return url

    @field_validator("files")
    @classmethod
    def _is_a_bucket(cls, url: str | None, given: ValidationInfo) -> str | None:
        if url and not re.fullmatch(r"s3://[\w.-]+(/\w[\w.-]*)*/?", url):
            raise ValueError("It should be s3://BUCKET or s3://BUCKET/PREFIX")
        if url and not given.data.get("database_url"):
            raise ValueError("A bucket is for an office on PostgreSQL, so set DATABASE_URL too")
        return url and url.rstrip("/")


def key(home: Path, name: str) -> bytes:
    """The named 32-byte key, made on first use and readable by this user alone."""
    path = home / "keys" / name
    if not path.exists():
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.parent.mkdir(mode=0o700, exist_ok=True)
        # Linking a finished file means that two processes starting together agree on one key.
        with tempfile.NamedTemporaryFile(dir=path.parent) as draft, suppress(FileExistsError):
            draft.write(secrets.token_hex(32).encode())
            draft.flush()
            os.fsync(draft.fileno())
            os.link(draft.name, path)
    return bytes.fromhex(path.read_text())
