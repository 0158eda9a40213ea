"""Idempotency keys. A receipt is committed with its change, and the database lets a key have only one."""

import json
import re
from dataclasses import dataclass
from hashlib import sha256
from typing import Any, Self

from django.core.files.uploadedfile import UploadedFile
from django.http import QueryDict
from rest_framework.exceptions import ValidationError

from api.rest.models import Receipt
from api.rest.problems import Problem, ProblemError
from office.models import Token

HEADER, REPLAYED = "Idempotency-Key", "Idempotent-Replayed"
PATTERN = "^[!-~]{1,255}$"


@dataclass(frozen=True)
class Key:
    token: Token
    digest: str
    call: str

    @classmethod
    def of(cls, request: Any, body: object) -> Self | None:
        """The parsed body is what must match, since a client picks a new multipart boundary each time."""
        if (key := request.headers.get(HEADER)) is None:
            return None
        if not re.fullmatch(PATTERN, key):
            raise ValidationError(
                {HEADER: "Use from 1 to 255 ASCII characters with no spaces, such as a UUID."}
            )
        parts = dict(body.lists()) if isinstance(body, QueryDict) else body
        call = json.dumps([request.path, parts], sort_keys=True, default=_name_and_digest)
        return cls(request.auth, sha256(key.encode()).hexdigest(), sha256(call.encode()).hexdigest())

    def first_answer(self) -> dict[str, Any] | None:
        if not (receipt := Receipt.objects.live().filter(token=self.token, key=self.digest).first()):
            return None
        if receipt.call != self.call:
            raise ProblemError(Problem.KEY_REUSED)
        answer: dict[str, Any] = json.loads(receipt.answer)
        return answer

    def keep(self, answer: dict[str, Any]) -> None:
        """An IntegrityError means that another call with this key got there first."""
        Receipt.objects.expired().filter(token=self.token, key=self.digest).delete()
        Receipt.objects.create(token=self.token, key=self.digest, call=self.call, answer=json.dumps(answer))


def _name_and_digest(upload: "UploadedFile[bytes]") -> list[str | None]:
    digest = sha256()
    for chunk in upload.chunks():
        digest.update(chunk)
    upload.seek(0)
    return [upload.name, digest.hexdigest()]
