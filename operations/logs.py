"""A log that can be shipped anywhere and kept for ever, since no erasure would reach it.

An exception's message can quote a document, and a library's can hold a path with a one-time link in it. So
a line holds only words that a programmer wrote, numbers, ids and places in the code.
"""

import json
import logging
import re
import sys
import threading
import traceback
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any
from uuid import UUID

OURS = (
    "staffroom",
    "operations",
    "api",
    "audit",
    "hiring",
    "exams",
    "agents",
    "probation",
    "office",
    "ledger",
)
_WARNING = re.compile(r"\S+\.py:\d+: \w+")  # its place and its kind


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return json.dumps(_facts(record))


class PlainLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        facts = _facts(record)
        lines = ["{time} {level} {logger}: {message}".format_map(facts)]
        for fault in facts.get("faults", ()):
            lines += [f"  {fault['type']}", *(f"    {frame}" for frame in fault["frames"])]
        return "\n".join(lines)


def catch_everything() -> None:
    """Python would print warnings and uncaught exceptions itself, messages and all."""

    def log(kind: type[BaseException], fault: BaseException | None, *rest: object) -> None:
        logging.getLogger(__name__).critical("A fault was not caught.", exc_info=fault)

    logging.captureWarnings(True)
    sys.excepthook = log
    threading.excepthook = lambda caught: log(caught.exc_type, caught.exc_value)


def _facts(record: logging.LogRecord) -> dict[str, Any]:
    is_ours = record.name.partition(".")[0] in OURS
    facts: dict[str, Any] = {
        "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
        "level": record.levelname,
        "logger": record.name,
        "process": record.process,
        "message": _message(record, is_ours),
    }
    if is_ours:
        facts |= getattr(record, "facts", {})
    if record.exc_info:
        facts["faults"] = list(_faults(record.exc_info[1]))
    return facts


def _message(record: logging.LogRecord, is_ours: bool) -> str:
    def shown(value: object) -> object:
        is_safe = isinstance(value, int | float | UUID) or (is_ours and isinstance(value, str))
        return value if is_safe else f"<{type(value).__name__}>"

    if record.name == "py.warnings" and (warning := _WARNING.match(record.getMessage())):
        return warning[0]
    # With no arguments, a library may already have put its values into the text.
    if isinstance(record.msg, str) and isinstance(record.args, tuple) and (record.args or is_ours):
        try:
            return record.msg % tuple(map(shown, record.args)) if record.args else record.msg
        except (TypeError, ValueError):
            return record.msg
    return f"Something was logged at {record.filename}:{record.lineno}."


def _faults(fault: BaseException | None) -> Iterator[dict[str, Any]]:
    """It and its causes, outermost first."""
    seen = set()
    while fault is not None and id(fault) not in seen:
        seen.add(id(fault))
        # The standard codes say "disk full" or "deadlock" as well as the message would.
        code = fault.errno if isinstance(fault, OSError) else None
        code = code or getattr(fault, "sqlstate", None) or getattr(fault, "sqlite_errorname", None)
        yield {
            "type": f"{type(fault).__module__}.{type(fault).__qualname__}" + (f" [{code}]" if code else ""),
            "frames": [
                f"{frame.f_globals.get('__name__')}:{line} in {frame.f_code.co_name}"
                for frame, line in traceback.walk_tb(fault.__traceback__)
            ],
        }
        fault = fault.__cause__ or fault.__context__
