"""Sets a report as a PDF. People's words reach Typst as data, never as markup."""

import json
from collections.abc import Mapping
from pathlib import Path

import typst

PACKAGES = Path(__file__).parent.parent


def typeset(template: Path, data: Mapping[str, object]) -> bytes:
    """The template imports "/office/typesetting.typ" for the house style and `report`, the data."""
    return typst.compile(
        str(template), root=str(PACKAGES), ignore_system_fonts=True, sys_inputs={"report": json.dumps(data)}
    )
