"""How a draft differs from the job file that an owner wanted."""

import re
from typing import Any

from django.utils import timezone

from agents.fields import Field
from agents.jobs.conditions import Condition
from hiring.drafts.sketch import Sketch
from hiring.roles import LISTING_TOOLS, ROLES

Owner = dict[str, Any]


def faults(owner: Owner, sketch: Sketch) -> list[str]:
    """The lines that are wrong."""
    if sketch.skill != owner["skill"]:
        return ["skill"]
    right = {
        "fields": has_the_fields(owner, sketch),
        "only": len(sketch.only) == len(owner.get("only", ()))
        and all(any(_is(wanted, one, sketch) for one in sketch.only) for wanted in owner.get("only", ())),
        "first": "first" not in owner or is_meant(owner["first"], sketch.what_matters[0]),
        "voice": all(trait in str(sketch.voice) for trait in owner.get("voice", "").split()),
        "tools": set(sketch.tools) == tools_wanted(owner),
    }
    return [line for line, is_right in right.items() if not is_right]


def tools_wanted(owner: Owner) -> set[str]:
    replies = any(wanted.endswith(": reply") for wanted in owner.get("fields", ()))
    described = (*LISTING_TOOLS, *["send_mail"] * replies)
    return set(owner.get("tools", ROLES[owner["skill"]].tools if owner["skill"] in ROLES else described))


def has_the_fields(owner: Owner, sketch: Sketch) -> bool:
    left = list(sketch.fields)
    for wanted in owner.get("fields", ()):
        names, types = wanted.split(": ")
        types = types.replace("words", "text|name|passage").split("|")
        found = next((field for field in left if is_meant(names, field) and field.type in types), None)
        if found is None:
            return False
        left.remove(found)
    return not owner.get("exactly") or all(field.type == "reply" for field in left)


def is_meant(names: str, field: Field) -> bool:
    called = f"{field.label} {field.name}".casefold()
    return any(all(word in called for word in name.casefold().split()) for name in names.split("|"))


def _is(wanted: str, condition: Condition, sketch: Sketch) -> bool:
    names, found, value = f"{wanted} ".partition(f" {condition.test} ")
    fields, today = {field.name: field for field in sketch.fields}, timezone.localdate()
    value = re.sub(
        r"\{year\}(?=-(\d\d))", lambda m: str(today.year + (int(m[1]) < today.month)), value.strip()
    )
    field = fields[condition.field]
    if not found or not is_meant(names, field):
        return False
    if condition.other:
        return is_meant(value, fields[condition.other])
    return field.essence(field.parse(value)) == field.essence(condition.value or None)
